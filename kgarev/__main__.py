"""`python -m kgarev`."""

import sys

from kgarev.cli.main import main

sys.exit(main())
