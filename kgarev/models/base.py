"""The one interface that the loop has to a language model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Request:
    """One line of text is wanted, in a given form."""

    context: str
    """The part of the prompt that many requests share. A local model caches it."""
    text: str
    pattern: str
    """A regular expression for the whole reply, in the syntax common to Python and Rust: no look-around."""
    instructions: str = ""
    examples: tuple[tuple[str, str], ...] = ()
    """Pairs of text and reply. These and the instructions are for a model that was not tuned for the task."""
    max_tokens: int = 64
    opening: str = ""
    """How the reply must begin. Only a model that reports forks is given one."""
    sample: int | None = None
    """The seed of a reply that is drawn by chance. None asks for the likeliest."""
    tidy: Callable[[str], str] = field(default=str, compare=False)
    """Mends harmless slips in a line from a model that cannot be held to the pattern."""
    topic: str = ""
    """Stands before `text`, and is read once for all that share it, as options share a question."""
    optional: bool = False
    """Whether a reply that cannot be used is merely empty, and no error."""
    wants_odds: bool = False
    """Whether the reply is one token, such as a letter, and the probability of each is wanted."""


@dataclass(frozen=True)
class Fork:
    """A way in which a reply might have gone, up to the first token that differs."""

    opening: str
    probability: float
    ends: bool
    """It would have stopped there."""


@dataclass(frozen=True)
class Reply:
    text: str
    """Matches the request's pattern in full, or is empty if the model ran past `max_tokens`."""
    tokens: int
    """Tokens read and written, less those of a cached prefix."""
    confidence: float | None = None
    """The probability that a tuned model, left unconstrained, gives to this reply. None for other models."""
    forks: tuple[Fork, ...] = ()
    seconds: float = 0
    """Time spent on it before it was asked for."""
    odds: Mapping[str, float] = field(default_factory=dict, hash=False)
    """For a request that wants them, from a model that can give them. They add up to 1."""


class LanguageModel(Protocol):
    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        """Reply to each request, together where that is quicker, or raise `ModelError`."""
