"""The recorded edges between the things of a case and its candidate answers, weighed by how rare they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import log

from kgarev.claims import Claim, Identity
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation, Schema
from kgarev.linking.english import FUNCTION_WORDS, nouns_of
from kgarev.phrasebook.schema_wording import Sense, wording_of
from kgarev.pipeline.ground import Fit, Group, verb_roots
from kgarev.pipeline.review import claim_on
from kgarev.questions.reading import Triplet


@dataclass(frozen=True)
class Link:
    """From something in the case to a candidate."""

    relation: Relation
    anchor: Group
    candidate: Identity
    candidate_is_head: bool
    weight: float

    def triplet(self, candidate_name: str) -> Triplet:
        triplet = Triplet(candidate_name, (self.relation.id,), self.anchor[0].name)
        return triplet if self.candidate_is_head else triplet.turned()


def rarity(graph: Graph, type: str, count: int) -> float:
    """The weight of a fact that `count` things of a type share."""
    return log(1 + next(kind.count for kind in graph.schema.types if kind.name == type) / count)


def links(graph: Graph, anchor: Group, relations: Iterable[Relation], type: str) -> Iterator[Link]:
    """To everything of a type. Where two relations mirror each other, only one counts."""
    known = {entity.identity for entity in anchor}
    seen: set[Identity] = set()
    for relation in sorted(relations, key=lambda relation: relation.head != type):
        is_head = relation.head == type
        if {relation.head, relation.tail} != {type, anchor[0].type} or relation.hierarchy:
            continue
        nested = is_head and graph.schema.is_nested(relation.tail)
        pairs = graph.pairs(
            relation.id, None if is_head else known, known if is_head else None, descendants=nested
        )
        others = {head if is_head else tail for head, tail in pairs}
        for other in sorted(others - seen - known):
            yield Link(relation, anchor, other, is_head, rarity(graph, type, len(others)))
        seen |= others


def claim_of(graph: Graph, link: Link) -> Claim:
    ends = tuple(graph.named([link.candidate])), link.anchor
    fit = Fit(link.relation, *(ends if link.candidate_is_head else ends[::-1]))
    claim = claim_on(Triplet("", (), ""), fit, graph.find(link.relation.id, fit.heads, fit.tails))
    return replace(claim, origin="graph")


def bearing_on(asked: str, schema: Schema, or_the_only: bool = True) -> list[Relation]:
    """Between each two types, the relations that the asking words point to. With no choice, the only one."""
    world = wording_of(schema)
    said = set(verb_roots(asked)) - nouns_of(schema) - set(verb_roots(" ".join(FUNCTION_WORDS)))
    by_types: dict[frozenset[str], list[Sense]] = {}
    for sense in world.senses:
        ends = frozenset(world.types[kind] for kind in (sense.meaning.head, sense.meaning.tail))
        by_types.setdefault(ends, []).append(sense)
    chosen = []
    for ends, senses in by_types.items():
        words = [said & _roots(sense) for sense in senses]
        # A word that several meanings have counts for less in each.
        scores = [sum(1 / sum(word in other for other in words) for word in own) for own in words]
        best = [sense for sense, score in zip(senses, scores, strict=True) if score == max(scores)]
        verbs = {verb for sense in best if sense.held for verb in sense.verbs}
        own = [relation for relation in schema.relations if {relation.head, relation.tail} == ends]
        if max(scores) or (or_the_only and len(own) == 1):
            chosen += [relation for relation in own if relation.name in verbs]
    return chosen


def _roots(sense: Sense) -> set[str]:
    phrases = (
        phrase for value in vars(sense.meaning).values() if isinstance(value, list) for phrase in value
    )
    return set(verb_roots(" ".join(phrases)))
