"""What the commands share: common flags, settings, and output that cannot control the terminal."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from kgarev.progress import Progress

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from kgarev.api import Kgarev
    from kgarev.settings import Settings

GraphFlag = Annotated[
    str | None, typer.Option("--graph", metavar="NAME", help="The graph to use (default: med).")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_BREAKS = re.compile("\r\n|[\t\n\r\u2028\u2029]")
# Terminal controls, bidirectional controls, and the lone surrogates that stand for undecodable bytes.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def settings(**flags: Any) -> "Settings":
    """Load the settings. A flag that is None was not given, and leaves the choice to other sources."""
    from kgarev.settings import load_settings

    return load_settings(**flags)


def safe(text: object) -> str:
    """Make a text safe to print: line breaks become spaces, and control characters are escaped."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", str(text)))


def console(stream: TextIO) -> "Console":
    """A rich console that prints texts as they are, without reading markup or emoji codes in them."""
    from rich.console import Console

    return Console(file=stream, markup=False, emoji=False, highlight=False)


def show(*renderables: "RenderableType") -> None:
    """Print results. Strings are made `safe` here; text inside a rich object must be safe already."""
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
    """Print JSON on one line, in ASCII, so that it is safe in any encoding and on any terminal."""
    print(json.dumps(data), flush=True)


@contextmanager
def reporting(plain: bool = False) -> Iterator[Progress]:
    """Report progress on standard error: as a live bar on a terminal, and otherwise as lines.

    Pass `plain=True` for lines on a terminal too, if results are printed while the work runs.
    """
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


@contextmanager
def opened(chosen: "Settings") -> Iterator["Kgarev"]:
    """Open a `Kgarev` that reports its progress on standard error."""
    from kgarev.api import Kgarev

    with reporting() as progress, Kgarev(chosen, progress=progress) as kgarev:
        yield kgarev
