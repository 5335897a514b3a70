"""The neighbours proposer: the recorded facts that tie a candidate to what a question says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log
from typing import Literal

from kgarev.claims import Entity, Identity
from kgarev.graph.graph import Graph, Neighbour
from kgarev.proposers.neighbours.story import StoryFinding
from kgarev.proposers.neighbours.topic import Topic, Words
from kgarev.questions.reading import Triplet

TieKind = Literal["named", "other_relation", "denied", "family_path", "path", "family", "words"]
DIRECT: tuple[TieKind, ...] = ("named", "family", "words")
"""The kinds that speak for a candidate in one step."""
_MOST_BY_WORDS = 4
_MOST_PATHS = 5
_STEPS_TO_A_DIAGNOSIS = 2


@dataclass(frozen=True)
class Tie:
    """The triplets that lead from a candidate to something that the question says.

    | Kind | Leads to |
    |---|---|
    | `named` | a thing that the question names |
    | `other_relation` | the same, by a relation other than the one that it asks for |
    | `denied` | a thing that it denies |
    | `family_path` | a thing that it names, by way of a parent or a subtype |
    | `path` | the same, by any other two steps |
    | `family` | a parent or a subtype, whose name has words of the question |
    | `words` | another neighbour whose name has |
    """

    kind: TieKind
    triplets: tuple[Triplet, ...]
    words: Words = field(hash=False)
    anchor: str = ""
    """The question's own words for the thing that it leads to."""
    rarity: float = 0
    """From 0 to 1: how few other things have such a tie."""


@dataclass(frozen=True)
class Neighbours:
    """Finds the ties of one question's candidates."""

    graph: Graph
    topic: Topic

    def ties(self, candidate: Sequence[Entity]) -> list[Tie]:
        """Each tie to a named thing, and those by words and by paths that account for something new."""
        edges = [edge for edge in self.graph.neighbours(candidate) if not edge.relation.equivalence]
        direct = list(filter(None, map(self.tie, edges)))
        to_things = _best_for_each_anchor(tie for tie in direct if tie.anchor)
        reached = {tie.anchor for tie in to_things}
        paths = _best_for_each_anchor(tie for tie in self._paths(edges) if tie.anchor not in reached)
        family, others = (
            _covering([tie for tie in direct if tie.kind == kind]) for kind in ("family", "words")
        )
        return [*to_things, *family, *others, *paths[:_MOST_PATHS]]

    def through(self, candidate: Sequence[Entity], diagnosis: Sequence[Entity]) -> list[Tie]:
        """The candidate's ties to a disease that the question does not name, if its facts bear that out."""
        if not diagnosis or any(one.identity in self.topic.named for one in diagnosis):
            return []
        steps = [tie for tie in self.ties(diagnosis) if tie.kind in ("named", "words")][
            :_STEPS_TO_A_DIAGNOSIS
        ]
        words = {word: weight for tie in steps for word, weight in tie.words.items()}
        if len(steps) < _STEPS_TO_A_DIAGNOSIS:
            return []
        onward = [triplet for tie in steps for triplet in tie.triplets]
        return _best_for_each_anchor(
            Tie("named", (triplet_of(edge), *onward), words, diagnosis[0].name, self._rarity(edge, sharing))
            for edge in self.graph.neighbours(candidate)
            if edge.other in diagnosis and edge.relation.id not in self.topic.unasked
            if not edge.relation.hierarchy and (sharing := self.graph.degree(edge.other, edge.relation))
        )

    def open_questions(self, candidate: Sequence[Entity]) -> Iterator[Tie]:
        """Edges to the named things that Review may find denied, or that the reviewer may accept."""
        recorded = {(edge.relation, edge.other.identity) for edge in self.graph.neighbours(candidate)}
        relations = [one for one in self.graph.schema.relations if one in self.topic.asked or one.negatives]
        for own in candidate:
            for other in (finding.entities[0] for finding in self.topic.story.present):
                for relation in relations:
                    fits = {own.type, other.type} == {relation.head, relation.tail} and not relation.hierarchy
                    if fits and (relation, other.identity) not in recorded and own.identity != other.identity:
                        yield from filter(
                            None, [self.tie(Neighbour(own, relation, other, own.type == relation.head))]
                        )

    def tie(self, edge: Neighbour) -> Tie | None:
        """What an edge of a candidate accounts for, if anything."""
        finding, words = self.topic.named.get(edge.other.identity), self.topic.spoken_of(edge.other)
        if finding is None and not words:
            return None
        triplets, otherwise = (triplet_of(edge),), edge.relation.id in self.topic.unasked
        if finding is None:
            return (
                None if otherwise else Tie("family" if edge.relation.hierarchy else "words", triplets, words)
            )
        kind: TieKind = "other_relation" if otherwise else "named"
        if finding.presence == "absent":  # What "should not be treated with X" is contraindicated for X.
            kind = "named" if otherwise else "denied"
        counted = words if kind == "named" else {}
        return Tie(kind, triplets, counted, finding.text, self._rarity(edge, self._sharing(finding, edge)))

    def _paths(self, edges: Sequence[Neighbour]) -> Iterator[Tie]:
        for first in edges:
            for finding, second in self._beside_named.get(first.other.identity, ()):
                if second.own.identity != first.own.identity and first.relation.id not in self.topic.unasked:
                    sharing = self.graph.degree(first.other, first.relation)
                    rarity = self._rarity(first, sharing * self._sharing(finding, second) ** 0.5)
                    is_family = first.relation.hierarchy or second.relation.hierarchy
                    kind: TieKind = "family_path" if is_family else "path"
                    yield Tie(kind, (triplet_of(first), triplet_of(second)), {}, finding.text, rarity)

    @cached_property
    def _beside_named(self) -> Mapping[Identity, Sequence[tuple[StoryFinding, Neighbour]]]:
        """By its far end, each edge of a thing that the question affirms."""
        found: dict[Identity, list[tuple[StoryFinding, Neighbour]]] = {}
        for finding in self.topic.story.present:
            for edge in self.graph.neighbours(finding.entities):
                if not (edge.relation.equivalence or edge.relation.id in self.topic.unasked):
                    found.setdefault(edge.other.identity, []).append((finding, edge))
        return found

    def _sharing(self, finding: StoryFinding, edge: Neighbour) -> int:
        """About how many things have an edge of this relation to the finding."""
        ends = [end for end in (edge.own, edge.other) if end.identity in self.topic.named]
        return max(self.graph.degree(one, edge.relation) for one in (*finding.entities, *ends))

    def _rarity(self, edge: Neighbour, sharing: float) -> float:
        count = next(kind.count for kind in self.graph.schema.types if kind.name == edge.own.type)
        return max(0, 1 - log(1 + sharing) / log(2 + count))


def triplet_of(edge: Neighbour) -> Triplet:
    """The edge in words, for Review to check."""
    triplet = Triplet(edge.own.name, (edge.relation.id,), edge.other.name, origin="graph")
    return triplet if edge.own_is_head else triplet.turned()


def _best_for_each_anchor(ties: Iterable[Tie]) -> list[Tie]:
    best: dict[tuple[str, TieKind], Tie] = {}
    for tie in sorted(ties, key=lambda tie: -tie.rarity):
        best.setdefault((tie.anchor, tie.kind), tie)
    return list(best.values())


def _covering(ties: Sequence[Tie]) -> list[Tie]:
    """A few that together account for the most of the question's words."""
    chosen: list[Tie] = []
    covered: dict[str, float] = {}

    def gain(tie: Tie) -> float:
        return sum(max(0, weight - covered.get(word, 0)) for word, weight in tie.words.items())

    while ties and len(chosen) < _MOST_BY_WORDS and gain(best := max(ties, key=gain)) > 0:
        chosen.append(best)
        covered |= {word: max(weight, covered.get(word, 0)) for word, weight in best.words.items()}
    return chosen
