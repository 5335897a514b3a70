"""The `kgarev` command. It imports only the subcommand asked for, and ends each failure in one line."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kgarev.cli.common import note
from kgarev.errors import InputError, KgarevError

# Command: its module under kgarev.cli, the function or Typer in it, and its line in the help.
COMMANDS = {
    "answer": ("answer", "answer", "Answer a question with what the graph supports."),
    "chat": ("chat", "chat", "Ask questions and follow-ups, with the model kept loaded."),
    "verify": ("verify", "verify", "Fact-check a text, claim by claim."),
    "check": ("check", "check", "Check a triplet against the graph."),
    "link": ("link", "link", "Find the graph's entries for a name."),
    "paths": ("paths", "paths", "Find how things are connected."),
    "graph": ("graph", "app", "Load, update, push, describe and delete graphs."),
    "corpus": ("corpus", "app", "Index your own documents, as evidence beside the graph."),
    "serve": ("serve", "serve", "Open the web page and the HTTP API."),
    "mcp": ("serve", "mcp", "Offer the same operations as MCP tools, over stdio."),
    "eval": ("evaluate", "evaluate", "Measure accuracy on question sets, beside baselines."),
    "train-reviewer": ("train_reviewer", "train_reviewer", "Train the reviewer that judges absent edges."),
    "train-proposer": ("train_proposer", "train_proposer", "Train the adapter that reads questions."),
    "train-writer": ("train_writer", "train_writer", "Tune a writer of prose on approved answers."),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default that of this process, and return its exit status.

    The status is 0 for success, 1 for a failure, 2 for wrong input, and 3 if `verify --fail-on` fails.
    """
    _escape_what_cannot_be_encoded()
    if arguments is None:
        # Importing torch makes millions of lasting objects. Sweeping them, then and at exit, takes seconds.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("KGAREV_DEBUG"):
            raise
        status, message = _explain(error)
        with suppress(OSError):
            note(f"kgarev: {message}")
        _drop_unwritable_output()
    return status


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(_app(arguments))
    _accept_everywhere(command, next(flag for flag in command.params if "--settings" in flag.opts))
    # Not `command.main`, which handles Ctrl-C and broken pipes itself, and prints errors on several lines.
    try:
        with command.make_context("kgarev", arguments) as context:
            command.invoke(context)
    except typer.Exit as done:
        return done.exit_code
    return 0


def _app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    for name, (module, attribute, summary) in COMMANDS.items():
        # A command that is not on the line can only be listed, so it need not be imported.
        found = (
            getattr(import_module(f"kgarev.cli.{module}"), attribute) if name in arguments else lambda: None
        )
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name, short_help=summary)
        else:
            app.command(name, short_help=summary)(found)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"kgarev {version('kgarev')}")
        raise typer.Exit


def _choose_settings(file: Path | None) -> None:
    if file is not None:
        os.environ["KGAREV_SETTINGS"] = str(file)


def _root(
    settings: Annotated[
        Path | None,
        typer.Option(
            "--settings",
            metavar="FILE",
            help="A YAML or .env settings file.",
            callback=_choose_settings,
            expose_value=False,
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Answer biomedical questions with what a knowledge graph supports, and show that support.

    \b
    kgarev answer "Which genes are associated with Marfan syndrome?"
    """


def _accept_everywhere(command: Any, flag: Any) -> None:
    """Let every subcommand take a flag of the main command."""
    if isinstance(command, TyperGroup):
        for child in command.commands.values():
            child.params.append(flag)
            _accept_everywhere(child, flag)


def _explain(error: BaseException) -> tuple[int, str]:
    """The exit status and the one line for a failure."""
    match error:
        case InputError():
            return 2, str(error)
        case KgarevError():
            return 1, str(error)
        case typer.TyperException():
            context = getattr(error, "ctx", None)
            path = context.command_path if context else "kgarev"
            cause = error.format_message()
            # A group that is called bare raises its whole help as the message.
            cause = "Missing command." if cause.startswith("Usage:") else cause
            return 2, f"{cause}{'' if cause.endswith(('.', '?')) else '.'} See '{path} --help'."
        case KeyboardInterrupt() | typer.Abort():
            return 1, "Interrupted; run the command again to finish it."
        case BrokenPipeError():
            return 1, "The program reading the output closed it early; write to a file to get all of it."
        case ConnectionAbortedError() if error.errno is None:
            return 1, f"{error}; see its message, then run the command again."
        case MemoryError():
            return 1, "Out of memory; close other programs, or choose a smaller model or graph."
        case OSError():
            return 1, _explain_system(error)
    return 1, f"Unexpected {type(error).__name__}: {error}; set KGAREV_DEBUG=1 to see where, and report it."


def _explain_system(error: OSError) -> str:
    where = f" ({error.filename})" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk is full{where}; free some space, then run the command again."
    return f"{error.strerror or error}{where}; check the path and its permissions, then try again."


def _escape_what_cannot_be_encoded() -> None:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written. Python would retry at exit, and end with status 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
