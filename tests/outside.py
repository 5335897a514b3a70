"""Programs from outside Python that some tests need. .ci/run installs them, and forbids skipping."""

import os
import shutil
from pathlib import Path

import pytest

TOOLS = Path(__file__).with_name("tools")


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("NEED_ALL_TOOLS") else pytest.skip)(
            f"{what}; scripts/setup-tools installs it"
        )
    return found


def npm_file(path):
    return need(
        shutil.which("node") and (file := TOOLS / "node_modules" / path).exists() and file, f"no {path}"
    )


def launch_chromium(playwright):
    own = playwright.chromium.executable_path
    found = shutil.which("chromium") or shutil.which("google-chrome") or (Path(own).exists() and own)
    return playwright.chromium.launch(executable_path=need(found, "no Chromium"))
