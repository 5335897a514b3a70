"""The vocabulary: entities, edges, claims and answers, as plain frozen data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

Properties = Mapping[str, tuple[str, ...]]
Identity = tuple[str | None, str]
Verdict = Literal["confirmed", "inferred", "rejected", "ungrounded"]
STRONGEST_FIRST: tuple[Verdict, ...] = ("confirmed", "inferred", "rejected", "ungrounded")
Origin = Literal["question", "model", "graph", "caller"]
Rejection = Literal["absent", "type_mismatch", "recorded_negative"]
Status = Literal["answered", "inferred", "suggested", "not_recorded", "abstained", "unverified"]
Kind = Literal["boolean", "choice", "list", "number", "path", "text"]
How = Literal[
    "id", "xref", "pin", "name", "synonym", "words", "abbreviation", "variant", "salt",
    "spelling", "form", "broader", "initials", "meaning",
]  # fmt: skip
Standing = Literal[
    "supported", "suggested", "predicted", "literature", "contradicted", "not_recorded", "unchecked"
]
Overall = Literal["contradicted", "incomplete", "unsupported", "unchecked", "supported"]
"""The worst first."""
Value = bool | int | str | tuple[str, ...] | None

_WHY = {
    "id": "ID",
    "xref": "the cross-reference {}",
    "pin": "the pin on {!r}",
    "name": "name",
    "synonym": "synonym {!r}",
    "words": "words of {!r}",
    "abbreviation": "the text's own definition of {!r}",
    "variant": "being another spelling or national name of {!r}",
    "salt": "being a salt, or the acid, of {!r}",
    "spelling": "a likely typo of {!r}",
    "form": "being another form of {!r}",
    "broader": "the broader name {!r}",
    "initials": "the initials of {!r}",
    "meaning": "closeness in meaning to {!r}",
}

DISCLAIMER = "kgarev is a research tool. This is not medical advice."
SPECIFIC = 5.0
"""The least specificity at which a path supports a prediction."""


# Punctuation that only parts words. That in "1,25-dihydroxy", "CD4-" and "(+)-catechin" says something.
_PARTING = re.compile(r"[,;:.](?= )|(?<=\w)[-/](?=[^\W\d])|(?<=[^\W\d])[-/](?=\w)")


@lru_cache(maxsize=1 << 18)
def folded_name(name: str) -> str:
    """What names share that differ only by case or punctuation, as "Ataxia, type 1" and "ataxia type 1"."""
    return " ".join(_PARTING.sub(" ", name.casefold()).split())


@dataclass(frozen=True)
class Entity:
    """A node, identified by `type` and `id` together. An ungrounded end has its text as name, and no ID."""

    id: str | None
    name: str
    type: str | None

    @property
    def identity(self) -> Identity:
        """The type and the folded name. Entries that share it are one thing in lists and counts."""
        return self.type, folded_name(self.name)


@dataclass(frozen=True)
class Predicate:
    """A relation as the source names it. One that the schema lacks has no ID."""

    id: str | None
    name: str


@dataclass(frozen=True)
class Edge:
    """A row of the source files, with what they say of it. A `negative` one denies the triplet."""

    head: Entity
    relation: Predicate
    tail: Entity
    negative: bool = False
    properties: Properties = field(default_factory=dict, hash=False)

    @property
    def extracted(self) -> bool:
        """Whether a machine took the row from text. Such a row may be wrong, and settles nothing alone."""
        return "yes" in self.properties.get("extracted", ())


@dataclass(frozen=True)
class Path:
    """Recorded edges that lead from one entity to another. Each edge stands in the schema's direction."""

    nodes: tuple[Entity, ...]
    edges: tuple[Edge, ...]
    specificity: float | None = None
    """Its degree-weighted count, as a multiple of what all paths of its kind give an average pair at most.

    None for a chain through the hierarchy, which proves its claim.
    """


@dataclass(frozen=True)
class Match:
    """An entity that a name may mean. `via` is the ID, name or synonym that matched."""

    entity: Entity
    score: float
    how: How
    via: str

    @property
    def approximate(self) -> bool:
        """Whether the match is only likely. Such a match verifies nothing until it is pinned."""
        return self.how in ("spelling", "form", "broader", "initials", "meaning")

    @property
    def why(self) -> str:
        """How the name matched, as words that can follow "by"."""
        return _WHY[self.how].format(self.via)


def is_ambiguous(matches: Sequence[Match]) -> bool:
    """Whether different things of one type, or with one ID, fit a name equally well."""
    best = [match for match in matches if match.score == matches[0].score]
    kinds = {"id" if match.how == "id" else match.entity.type for match in best}
    return len({match.entity.identity for match in best}) > len(kinds)


@dataclass(frozen=True)
class RecordedInstead:
    """What the graph records in the place of one end of a triplet that it does not confirm."""

    text: str
    """Such as "The graph records HEXA, and not HEXB."."""
    claims: tuple["Claim", ...]


@dataclass(frozen=True)
class Claim:
    """A triplet after Review. `verdict` is about the triplet; `negated` says that the question denied it."""

    id: str = field(default="", kw_only=True)
    head: Entity
    relation: Predicate
    tail: Entity
    verdict: Verdict
    reason: Rejection | None = None
    negated: bool = False
    probability: float | None = None
    paths: tuple[Path, ...] = ()
    round: int = 0
    sources: tuple[Edge, ...] = ()
    """The rows behind the verdict; both positive and negative ones where the sources disagree."""
    near: tuple[Entity, ...] = ()
    """Names close to an ungrounded end, or those that an ambiguous one may mean."""
    origin: Origin = "question"
    """The question states the triplet, a model or the caller volunteered it, or it was found in the graph."""
    instead: RecordedInstead | None = None
    """Set by `check` and `verify`. In an answer, the text says it and `related` holds the claims."""
    extracted: bool = False
    """It is confirmed only by rows that a machine took from text. This always follows from `sources`."""
    citations: tuple[str, ...] = field(default=(), compare=False)
    """Each of `sources` in words, with its links. It is filled in when the claim is given out."""

    def __post_init__(self) -> None:
        kinds = {row.extracted for row in self.sources if not row.negative}
        object.__setattr__(self, "extracted", kinds == {True})


@dataclass(frozen=True)
class CheckedClaim(Claim):
    """The result of checking one triplet."""

    sent_to: tuple[str, ...] = ()
    """The hosts off this machine that were sent its names."""


@dataclass(frozen=True)
class Question:
    """A question as it was asked, with any options to choose from."""

    text: str
    options: Mapping[str, str] = field(default_factory=dict, hash=False)
    """From label to text. Empty when there are none, or when they stand inside the text."""
    id: str | int | None = None
    triplets: tuple[tuple[str, str, str], ...] = ()
    """The caller's own proposals, each a head, a relation and a tail."""


@dataclass(frozen=True)
class Proposed:
    """A triplet as it was written in one round of the loop, with what Review made of it."""

    id: str
    triplet: tuple[str, str, str]
    origin: Origin
    round: int
    verdict: Verdict
    why: str
    """The verdict in words."""
    reason: Rejection | None = None
    extracted: bool = False
    claim: str | None = None
    """The ID of its claim, which has the entities and the sources."""
    replaces: tuple[str, ...] = ()
    """For a repair, the IDs of the proposals that failed, and that it was given for."""


@dataclass(frozen=True)
class Meaning:
    """What a name in the question was taken to mean."""

    text: str
    entities: tuple[Entity, ...]


@dataclass(frozen=True)
class Item:
    """One thing in a list, a count or a ranking."""

    name: str
    entity: Entity
    claims: tuple[str, ...]
    """The IDs of the claims that make its own chain of evidence."""
    count: int | None = None
    """What it was ranked or bounded by."""
    matched: tuple[str, ...] = ()
    """Where several findings were asked for, those that the graph agrees with."""
    unrecorded: tuple[str, ...] = ()
    contradicted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Candidate:
    """An option, or an answer that a model came up with, weighed by its evidence."""

    name: str
    label: str | None
    score: float
    """The estimated probability that it is the right one of the candidates."""
    claims: tuple[str, ...] = ()
    """The IDs of the verified claims that tie it to what the question says."""
    against: tuple[str, ...] = ()
    """The IDs of the claims that speak against it."""
    entities: tuple[Entity, ...] = ()
    """What its name was taken to mean. Empty if the graph lacks it."""
    definition: str | None = None
    """The graph's definition of it, where that bears on the question."""


@dataclass(frozen=True)
class Alternative:
    """One way to read the question, with its share of the vote and what it would give."""

    reading: str | None
    share: float
    status: Status
    value: Value


@dataclass(frozen=True)
class Span:
    """Part of a text. Its ends count characters from 0, and `end` is past it."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Quote:
    """Words from the literature. They are never an edge, and confirm nothing."""

    id: str = field(default="", kw_only=True)
    text: str
    source: str
    """The document's ID, or the page's address."""
    title: str
    origin: Literal["corpus", "web"]
    stance: Literal["supports", "contradicts", "related"] = "related"
    statement: str | None = None
    """What the entailment model was asked about."""
    probability: float | None = None
    page: int | None = None

    @property
    def citation(self) -> str:
        """The title, the source and the page, on one line."""
        page = f"page {self.page}" if self.page else ""
        return ", ".join(filter(None, (self.title, self.source, page)))


@dataclass(frozen=True)
class Unread:
    """Words in which no triplet was found."""

    span: Span
    reason: str
    names: tuple[str, ...] = ()
    """The names of the graph that stand in them."""
    standing: Standing = "unchecked"
    passages: tuple[Quote, ...] = ()
    status: Overall = "unsupported"
    """The best status that a text with these words can have.

    It is `incomplete` where they were not even searched for claims, and `unchecked` for a mere courtesy.
    """


@dataclass(frozen=True)
class Consulted:
    """A source that a question was sent to."""

    source: Literal["graph", "passages", "web", "none"]
    why: str


@dataclass(frozen=True)
class Sentence:
    """A sentence of a model's draft, with the claims that it cites. One with a `fault` was removed."""

    text: str
    cites: tuple[str, ...]
    fault: str | None = None


@dataclass(frozen=True)
class Explanation:
    """The outcome of checking a model's prose against the evidence."""

    approved: bool
    reason: str
    plain: str
    """The plain rendering. Unless the draft was approved, it is also the answer's text."""
    sentences: tuple[Sentence, ...] = ()
    rounds: int = 0
    """How often more evidence was sought."""


@dataclass(frozen=True)
class Usage:
    """What one answer cost in model calls, tokens and time."""

    model_calls: int = 0
    tokens: int = 0
    """Tokens read and written, less those of a cached prefix."""
    seconds: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The result of one question, with its evidence. The fields, in this order, are those of the JSON."""

    id: str | int | None = None
    question: str = ""
    graph: str = ""
    status: Status
    kind: Kind
    value: Value = None
    text: str
    by_absence: bool = False
    unchecked: tuple[str, ...] = ()
    reading: str | None = None
    confidence: float | None = None
    """The share of the readings that give this result, or the score of the best of the `candidates`."""
    alternatives: tuple[Alternative, ...] = ()
    """All the readings that were voted on, if there were several."""
    names: tuple[Meaning, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict, hash=False)
    candidates: tuple[Candidate, ...] = ()
    """Where candidates were weighed, all of them, the best first."""
    proposals: tuple[Proposed, ...] = ()
    """The triplets of a model or the caller, and any that Revise repaired, each with its verdict."""
    items: tuple[Item, ...] = ()
    paths: tuple[Path, ...] = ()
    claims: tuple[Claim, ...] = ()
    related: tuple[Claim, ...] = ()
    """Recorded facts beside the question, such as a neighbouring relation. They never decide the value."""
    suggestions: tuple[Claim | Item, ...] = ()
    """Predictions or partial matches beside a list, best first. They never decide the value or the status."""
    caveats: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    usage: Usage = Usage()
    passages: tuple[Quote, ...] = ()
    route: tuple[Consulted, ...] = ()
    rewritten: str | None = None
    """The full question, where a follow-up was asked."""
    explanation: Explanation | None = None
    sent_to: tuple[str, ...] = ()
    """The hosts off this machine that were sent the question, or names from it."""
