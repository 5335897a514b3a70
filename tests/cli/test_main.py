import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from rich.console import Console

from kgarev.cli.common import reporting
from kgarev.cli.main import COMMANDS
from kgarev.cli.steps import LiveSteps
from kgarev.errors import InputError, ModelError

KGAREV = [sys.executable, "-m", "kgarev"]


@pytest.mark.parametrize("arguments", [["--help"], ["answer", "--help"], ["check", "--help"]])
def test_the_help_imports_nothing_heavy(arguments):
    code = f"import sys; from kgarev.cli.main import main; main({arguments}); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert output.startswith("Usage: kgarev")
    heavy = {"rich", "dotenv", "filelock", "numpy", "pyarrow", "polars", "torch", "ladybug"}
    if arguments == ["--help"]:
        heavy.add("pydantic")  # Typer imports it on the way to any subcommand.
    assert not heavy & set(output.splitlines()[-1].split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_takes_a_settings_file(run, command):
    assert f"  {command} " in run().out
    assert "--settings FILE" in run(command, "-h").out


def test_version(run):
    assert run("--version").out == "kgarev 0.1.0\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["anwser"], "Did you mean 'answer'?"),
        (["graph"], "See 'kgarev graph --help'."),
        (["answer"], "There is no question"),
        (["answer", "q", "--max-revisions", "many"], "See 'kgarev answer --help'."),
        (["answer", "q", "--max-revisions", "-1"], "max_revisions"),
        (["answer", "q", "--strict", "--closed-world"], "exclude each other"),
        (["answer", "q", "--input", "f"], "--input brings its own"),
        (["answer", "q", "--output", "f"], "--output goes with --input"),
        (["answer", "q", "--settings", "missing.yaml"], "Cannot read the settings file"),
        (["answer", "Is", "this", "quoted?"], "unexpected extra argument"),
        (["check", "a", "b"], "3 parts, not 2"),
        (["check", "a", "b", "c", "--input", "f"], "--input brings its own"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(run, arguments, expected):
    outcome = run(*arguments)
    assert outcome.failed(2, expected)
    assert (outcome.out, outcome.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    ("error", "status", "expected"),
    [
        (InputError("Too long; shorten it."), 2, "kgarev: Too long; shorten it."),
        (ModelError("Down;\nstart \x1b[2J[red]it."), 1, r"Down; start \x1b[2J[red]it."),
        (OSError(errno.ENOSPC, "No space left on device"), 1, "The disk is full"),
        (PermissionError(errno.EACCES, "Permission denied", "/x"), 1, "Permission denied (/x)"),
        (KeyboardInterrupt(), 1, "Interrupted"),
        (MemoryError(), 1, "Out of memory"),
        (ZeroDivisionError("by zero"), 1, "Unexpected ZeroDivisionError: by zero"),
    ],
)
def test_a_failure_is_one_line(run, loop, error, status, expected):
    loop.faults["q"] = iter([error])
    assert run("answer", "q").failed(status, expected)


def test_debugging_shows_the_traceback(run, loop, monkeypatch):
    monkeypatch.setenv("KGAREV_DEBUG", "1")
    loop.faults["q"] = iter([ZeroDivisionError()])
    with pytest.raises(ZeroDivisionError):
        run("answer", "q")


def test_a_closed_pipe_is_one_line():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        ended = subprocess.run([*KGAREV, "--version"], stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "closed it early" in ended.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*KGAREV, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "The disk is full" in ended.stderr


@pytest.mark.parametrize("arguments", ["--settings s.yaml answer q", "answer q --settings=s.yaml"])
def test_flags_and_the_settings_file_reach_the_loop(run, loop, arguments):
    Path("s.yaml").write_text("graph: mine\nstrict: true\nmodel: theirs")
    flags = "--no-strict --closed-world --model m --endpoint http://localhost:1/v1 --max-revisions 0"
    more = "--knowledge never --reviewer r --option a --option b --json"
    outcome = run(*arguments.split(), *flags.split(), *more.split())
    assert (outcome.status, outcome.rows[0]["value"], outcome.err) == (0, True, "Reading q\n")
    assert loop.asked == [("q", ["a", "b"], None)]
    chosen = loop.settings
    assert (chosen.graph, chosen.strict, chosen.closed_world, chosen.model) == ("mine", False, True, "m")
    assert (chosen.max_revisions, chosen.knowledge, chosen.reviewer) == (0, "never", Path("r").absolute())


def test_progress_in_a_log_is_few_plain_lines(capsys):
    with reporting() as progress:
        progress("Reading [bold]\x1b]0;title\x07\u202e")
        for step in range(1001):
            progress("Loading", step / 1000)
    bar = [f"Loading {percent}%" for percent in range(0, 101, 10)]
    assert capsys.readouterr().err.splitlines() == [r"Reading [bold]\x1b]0;title\x07\u202e", *bar]


def test_progress_on_a_terminal_keeps_markup_as_text_and_restores_the_cursor():
    screen = io.StringIO()
    steps = LiveSteps(Console(file=screen, force_terminal=True, force_interactive=True, markup=False))
    steps.report("Reading [/red]", None)
    steps.report("Loading {name}", 0.5)
    steps.close()
    assert "Reading [/red]" in screen.getvalue() and "Loading {name}" in screen.getvalue()
    assert screen.getvalue().count("\x1b[?25l") == screen.getvalue().count("\x1b[?25h")
