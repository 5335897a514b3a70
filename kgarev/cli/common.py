"""What the commands share: flags, settings, and output in which every text stays text."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from kgarev.progress import Progress
from kgarev.storage.text_files import read_lines

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from kgarev.settings import Settings

__all__ = [
    "GraphFlag",
    "JsonFlag",
    "console",
    "note",
    "print_json",
    "read_lines",
    "reporting",
    "safe",
    "settings",
    "show",
]

GraphFlag = Annotated[
    str | None, typer.Option("--graph", metavar="NAME", help="The graph to use (default: the starter, hpo).")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_BREAKS = re.compile("\r\n|[\t\n\r\u2028\u2029]")
# Terminal controls, bidirectional controls, and the lone surrogates that stand for undecodable bytes.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def settings(**flags: Any) -> "Settings":
    """The settings in force. None flags are unset."""
    from kgarev.settings import load_settings

    return load_settings(**flags)


def safe(text: object) -> str:
    """One line that a terminal shows and never obeys: control characters are spelt out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", str(text)))


def console(stream: TextIO) -> "Console":
    """A console that reads no markup."""
    from rich.console import Console

    return Console(file=stream, markup=False, emoji=False, highlight=False)


def show(*renderables: "RenderableType") -> None:
    """Print results. A str is plain text, sanitised line by line; text inside anything else needs `safe`."""
    for renderable in renderables:
        if isinstance(renderable, str):
            lines = [safe(line) for line in renderable.split("\n")]
        else:
            screen = console(sys.stdout)
            with screen.capture() as capture:
                screen.print(renderable)
            lines = [line.rstrip() for line in capture.get().splitlines()]
        print("\n".join(lines), flush=True)


def note(text: str) -> None:
    """Print one line on standard error."""
    print(safe(text), file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    """Print one line. It is ASCII, so no encoding garbles it and no terminal obeys it."""
    print(json.dumps(data), flush=True)


@contextmanager
def reporting(plain: bool = False) -> Iterator[Progress]:
    """A `Progress` on standard error, live on a terminal. Use `plain` lines to print results meanwhile."""
    from kgarev.cli.steps import LiveSteps, PlainSteps

    screen = console(sys.stderr) if sys.stderr.isatty() and not plain else None
    if screen is None or not screen.is_interactive:
        lines = PlainSteps(sys.stderr)
        yield lambda message, fraction=None: lines.report(safe(message), fraction)
        return
    live = LiveSteps(screen)
    try:
        yield lambda message, fraction=None: live.report(safe(message), fraction)
    finally:
        live.close()
