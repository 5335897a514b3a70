"""How long work reports on itself and lets itself be stopped, without knowing who listens."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Protocol, Self

is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


class Stopped(BaseException):
    """Nobody waits for this work any more. Like Ctrl-C, it is no error for the work to handle."""


class Step(str):
    """A step's line, with more lines for a listener that has room for them."""

    details: tuple[str, ...]

    def __new__(cls, text: str, details: Iterable[str] = ()) -> Self:
        step = super().__new__(cls, text)
        step.details = tuple(details)
        return step


class Progress(Protocol):
    def __call__(self, message: str, fraction: float | None = None) -> None:
        """Report a step. Calls that repeat a message with a growing `fraction` (0 to 1) move one bar."""


def silent(message: str, fraction: float | None = None) -> None:
    """The `Progress` of a caller that wants none."""


def may_stop() -> None:
    """Slow loops call this where they can end with no harm."""
    if is_unwanted.get()():
        raise Stopped
