"""How long work reports on itself, without knowing who listens."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, message: str, fraction: float | None = None) -> None:
        """Report a step. Calls that repeat a message with a growing `fraction` (0 to 1) move one bar."""


def silent(message: str, fraction: float | None = None) -> None:
    """The `Progress` of a caller that wants none."""
