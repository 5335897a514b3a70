"""What a question was taken to ask: triplets over names and variables, and what is wanted of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

Ask = Literal["check", "list", "count", "top", "path", "describe", "explain", "none"]


@dataclass(frozen=True)
class Variable:
    """Any entity of a type. `other` tells a second variable of that type from the first."""

    type: str
    other: bool = False


End = str | Variable


@dataclass(frozen=True)
class Triplet:
    """A proposed claim, still in words. With several verbs it holds if it holds for any of them."""

    head: End
    verbs: tuple[str, ...]
    tail: End
    negated: bool = False
    round: int = field(default=0, compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(end for end in (self.head, self.tail) if isinstance(end, str))

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(end for end in (self.head, self.tail) if isinstance(end, Variable))

    def turned(self) -> "Triplet":
        return replace(self, head=self.tail, tail=self.head)

    def with_ends(self, ends: Mapping[End, End]) -> "Triplet":
        return replace(self, head=ends.get(self.head, self.head), tail=ends.get(self.tail, self.tail))


@dataclass(frozen=True)
class Reading:
    ask: Ask
    clauses: tuple[tuple[Triplet, ...], ...] = ()
    """Alternatives, each a conjunction. Any mix of and, or and not can be put in this form."""
    denied: bool = False
    """The whole formula is negated, as in "not both"."""
    target: Variable | None = None
    """What is listed, counted or ranked."""
    counted: Variable | None = None
    """What a ranking counts."""
    subjects: tuple[str, ...] = ()
    """The names that a description, an explanation or a path is about."""
    excluded: tuple[str, ...] = ()
    """Names to leave out of a list."""
    unread: tuple[str, ...] = ()
    """Conditions of the question that no triplet expresses."""

    @property
    def triplets(self) -> Iterator[Triplet]:
        return (triplet for clause in self.clauses for triplet in clause)

    @property
    def variables(self) -> set[Variable]:
        return {variable for triplet in self.triplets for variable in triplet.variables}

    @property
    def names(self) -> tuple[str, ...]:
        in_triplets = (name for triplet in self.triplets for name in triplet.names)
        return tuple(dict.fromkeys((*in_triplets, *self.subjects, *self.excluded)))

    @property
    def negative(self) -> bool:
        return self.denied or any(triplet.negated for triplet in self.triplets)

    def replaced(self, triplets: Mapping[Triplet, Triplet]) -> "Reading":
        clauses = tuple(
            tuple(triplets.get(triplet, triplet) for triplet in clause) for clause in self.clauses
        )
        return replace(self, clauses=clauses)
