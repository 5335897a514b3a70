"""`kgarev chat`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, note, print_json, show
from kgarev.errors import InputError, ModelError
from kgarev.serialization import to_json

if TYPE_CHECKING:
    from kgarev.settings import Settings

_ENDINGS = ("exit", "quit", "/exit", "/quit")


@flags.taking(flags.ANSWERING)
def chat(chosen: "Settings", as_json: JsonFlag = False) -> None:
    """Ask one question a line, with the model kept loaded. A question may follow on from the one before.

    "/new" forgets the last question, and "exit" or Ctrl-D ends the chat.
    """
    from kgarev.api import Kgarev
    from kgarev.cli.view import answer_view
    from kgarev.conversation.small_talk import is_talk

    previous = None
    with Kgarev(chosen, progress=_slow_steps) as kgarev:
        for question in _questions(chosen.graph):
            if question == "/new":
                previous = None
                continue
            try:
                answer = kgarev.answer(question, previous=previous)
            except (InputError, ModelError) as error:
                note(f"kgarev: {error}")
                if as_json:
                    print_json({"question": question, "status": "error", "error": str(error)})
                continue
            previous = previous if is_talk(answer) else answer
            if as_json:
                print_json(to_json(answer))
            else:
                show(answer_view(answer), "")


def _slow_steps(message: str, fraction: float | None = None) -> None:
    if message.startswith(("Loading", "Downloading", "Building", "Route", "Using")):
        note(message)


def _questions(graph: str) -> Iterator[str]:
    if at_terminal := sys.stdin.isatty():
        note(f'Ask about the graph {graph}. "/new" starts afresh, and "exit" ends.')
    while True:
        if at_terminal:
            print("> ", end="", file=sys.stderr, flush=True)
        line = ""
        with suppress(KeyboardInterrupt):
            line = sys.stdin.buffer.readline().decode(errors="replace")
        if not line or line.strip().lower() in _ENDINGS:
            return
        if question := line.lstrip("\ufeff").strip():
            yield question
