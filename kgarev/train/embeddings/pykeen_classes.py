"""PyKEEN's classes. Importing it makes a tree of data folders in the user's home, which this avoids."""

import os
import tempfile

with tempfile.TemporaryDirectory() as _scratch:
    _home = os.environ.setdefault("PYKEEN_HOME", _scratch)
    try:
        from pykeen import losses, models, regularizers, training, triples
        from pykeen.nn import modules
    finally:
        if _home == _scratch:
            del os.environ["PYKEEN_HOME"]

__all__ = ["losses", "models", "modules", "regularizers", "training", "triples"]
