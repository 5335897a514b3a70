"""What a question was taken to ask: triplets over names and variables, and what is wanted of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from kgarev.claims import Origin

Formula = Literal["check", "list", "count", "top", "bottom", "compare"]
About = Literal["path", "link", "describe", "explain", "identify", "common", "contrast"]
"""These have subjects and no triplets. "identify" asks for IDs, "common" for all that two things share, and
"contrast" for all that sets them apart."""
Ask = Literal[Formula, About, "several", "none"]
Detail = Literal["frequency", "onset"]
Comparison = Literal["more than", "fewer than", "at least", "at most", "exactly"]
ORDINALS = ("", "other ", "third ")
RANKINGS = ("top", "bottom")
ABOUT_TWO = ("path", "link", "common", "contrast")


@dataclass(frozen=True)
class Variable:
    """Any entity of a type. `number` tells the variables of one type apart."""

    type: str
    number: int = 0

    @property
    def noun(self) -> str:
        return ORDINALS[self.number] + self.type.lower()


End = str | Variable


@dataclass(frozen=True)
class Triplet:
    """A proposed claim, still in words. With several verbs it holds if it holds for any of them."""

    head: End
    verbs: tuple[str, ...]
    tail: End
    negated: bool = False
    round: int = field(default=0, compare=False)
    origin: Origin = "question"
    replaces: tuple["Triplet", ...] = field(default=(), compare=False, repr=False)
    """For a repair, the triplets that failed, and that it was given for."""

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


Clause = tuple[Triplet, ...]


@dataclass(frozen=True)
class Bound:
    """A condition on a count: against a number, or against the same count for another name."""

    comparison: Comparison
    than: int | str


@dataclass(frozen=True)
class PathOptions:
    """Which paths are wanted."""

    shortest: bool = True
    max_hops: int | None = None
    """Between two stops."""
    limit: int | None = None


@dataclass(frozen=True)
class Reading:
    ask: Ask
    clauses: tuple[Clause, ...] = ()
    """Alternatives, each a conjunction. Any mix of and, or and not can be put in this form."""
    denied: bool = False
    """The whole formula is negated, as in "not both"."""
    target: Variable | None = None
    """What is listed, counted or ranked."""
    counted: Variable | None = None
    """What a ranking or a bound counts."""
    places: int = 1
    """How many places of a ranking are wanted. 0 is all of them."""
    bound: Bound | None = None
    among: tuple[str, ...] = ()
    """The only names that may fill the target."""
    subjects: tuple[str, ...] = ()
    """The names that a reading without triplets is about."""
    excluded: tuple[str, ...] = ()
    """Names to leave out of a list."""
    unread: tuple[str, ...] = ()
    """Conditions of the question that no triplet expresses."""
    itinerary: PathOptions = PathOptions()
    detail: Detail | None = None
    """A property that is wanted of the edges of a lone triplet, as in "how common is X in Y"."""
    actions: tuple[str, ...] = ()
    """The `action` of a lone triplet's edge must hold one of these words, such as "inhibitor"."""
    besides: tuple[Triplet, ...] = ()
    """Open triplets that add things of another type to a list: a disease's procedures beside its drugs."""

    @property
    def triplets(self) -> Iterator[Triplet]:
        return (triplet for clause in self.clauses for triplet in clause)

    @property
    def variables(self) -> set[Variable]:
        return {variable for triplet in self.triplets for variable in triplet.variables}

    @property
    def names(self) -> tuple[str, ...]:
        in_triplets = (name for triplet in self.triplets for name in triplet.names)
        rival = [self.bound.than] if self.bound and isinstance(self.bound.than, str) else []
        return tuple(dict.fromkeys((*in_triplets, *self.subjects, *self.among, *rival, *self.excluded)))

    @property
    def negative(self) -> bool:
        return self.denied or any(triplet.negated for triplet in self.triplets)

    def replaced(self, triplets: Mapping[Triplet, Triplet]) -> "Reading":
        clauses = tuple(
            tuple(triplets.get(triplet, triplet) for triplet in clause) for clause in self.clauses
        )
        return replace(self, clauses=clauses)
