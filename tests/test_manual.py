"""The README's commands run as they stand, and the manual's links lead somewhere."""

import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from graphs import med_catalog

from kgarev.cli.main import COMMANDS
from kgarev.settings import Settings

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
# What the output of each command must hold, by some words of the command.
EXPECTED = {
    "Which genes": r"Answered.*FBN1.* \[c1\].*was read.*Evidence.*omim.org/entry/154700.*not medical",
    "A child": "Marfan syndrome",
    "--option": '"value": "B"',
    "--explain": "Yes.*How the prose was checked",
    "verify": "2 supported, 1 contradicted",
    "paths": "1. +FBN1",
    "graph load": "Loaded mine",
    "Which drugs": "Answered.*allopurinol",
    "corpus add": "1 added",
    "--corpus": "Suggested.*Literature.*within a day",
}


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", README)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder to work in, and a home that the commands may change."""
    home = shutil.copytree(med_catalog().home, tmp_path / "home", symlinks=True)
    monkeypatch.setenv("KGAREV_HOME", str(home))
    monkeypatch.chdir(tmp_path)


def test_the_commands(kgarev, folder):
    """`scripts/run` is `kgarev` after an install, which has tests of its own."""
    seen = set()
    for line in "".join(blocks("sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program not in ("kgarev", "scripts/run"):
            subprocess.run(["bash", "-c", line], check=True)
        elif arguments != ["serve"]:
            status, out, err = kgarev(*arguments)
            assert status == 0, err
            for words in (words for words in EXPECTED if words in line):
                seen.add(words)
                assert re.search(EXPECTED[words], " ".join(out.split())), out
    assert seen == set(EXPECTED)


def test_the_installed_program_serves(folder):
    assert re.search(r"(?m)^scripts/run serve$", README)
    command = [Path(sys.executable).with_name("kgarev"), "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            assert httpx2.get(f"{address}/api/health", timeout=120, trust_env=False).json()["graph"] == "med"
        finally:
            server.send_signal(signal.SIGTERM)


def test_the_python(monkeypatch, capsys):
    monkeypatch.setenv("KGAREV_HOME", str(med_catalog().home))
    exec(*blocks("python"))
    assert capsys.readouterr().out.startswith("answered True Yes.")


def test_every_link_leads_to_a_file_and_its_heading():
    broken = []
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            file = page.parent / target if target else page
            headings = (
                re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8")) if anchor and file.exists() else []
            )
            anchors = ["", *(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings)]
            broken += [f"{page.name}: {target}#{anchor}"] * (not file.exists() or anchor not in anchors)
    assert broken == []


def test_every_command_and_setting_is_in_the_manual():
    commands, settings = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "settings.md")
    )
    assert [name for name in COMMANDS if f"`kgarev {name}`" not in commands] == []
    assert [name for name in Settings.model_fields if f"`{name}" not in settings] == []
