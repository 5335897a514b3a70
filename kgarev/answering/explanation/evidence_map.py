"""All that an answer rests on, each thing once and with its source."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from kgarev.answering.sources import source_lines
from kgarev.answering.urls import address_of
from kgarev.claims import Answer, Claim, Entity, Identity, Path, Quote, Rejection, Verdict
from kgarev.graph.schema import Schema

Role = Literal["answer", "considered", "related", "suggestion", "path"]


@dataclass(frozen=True)
class Thing:
    """Same-named entries of one type are one thing."""

    id: str
    name: str
    type: str | None
    ids: tuple[str, ...]
    """Those of the source files. None for a name that the graph lacks."""
    source: str
    url: str | None


@dataclass(frozen=True)
class Fact:
    """A triplet with its verdict and its sources. Its ends are IDs of things in the map."""

    id: str
    head: str
    relation: str
    tail: str
    verdict: Verdict
    reason: Rejection | None
    probability: float | None
    role: Role
    triplet: str
    """In the graph's words, whether or not it holds."""
    sources: tuple[str, ...]
    cited_as: tuple[str, ...]
    """The IDs that it has in the answer."""
    extracted: bool = False
    """It is recorded only in rows that a machine took from text."""

    @property
    def statement(self) -> str:
        """One sentence that says the triplet and how it stands."""
        if self.extracted:
            return f"A source that a machine extracted from text suggests that {self.triplet}."
        if self.verdict == "confirmed":
            return f"{self.triplet[0].upper()}{self.triplet[1:]}."
        if self.verdict == "inferred":
            return f"It is predicted, but not recorded, that {self.triplet}."
        if self.reason == "recorded_negative":
            return f"It is false that {self.triplet}."
        return f"The graph does not record that {self.triplet}."


@dataclass(frozen=True)
class Chain:
    """A path, as IDs of things and facts in the map."""

    id: str
    entities: tuple[str, ...]
    relations: tuple[str, ...]
    supports: str | None
    specificity: float | None
    source: str


@dataclass(frozen=True)
class Caveat:
    """A limit of the answer, and whether it comes from the question or from kgarev."""

    text: str
    source: Literal["question", "kgarev"]


@dataclass(frozen=True)
class EvidenceMap:
    """The fields, in this order, are those of the JSON."""

    format_version: int
    question: str
    graph: str
    status: str
    text: str
    entities: tuple[Thing, ...]
    relations: tuple[Fact, ...]
    paths: tuple[Chain, ...]
    passages: tuple[Quote, ...]
    caveats: tuple[Caveat, ...]


def evidence_map(answer: Answer, schema: Schema, credit: str) -> EvidenceMap:
    """The map of an answer. `credit` names the graph's sources."""
    builder = _Builder(schema, credit or f"the graph {answer.graph}")
    cited = set(re.findall(r"\w+", answer.explanation.plain if answer.explanation else answer.text))
    cited |= {id for item in answer.items for id in item.claims}
    predictions = [one for one in answer.suggestions if isinstance(one, Claim)]
    for claim in answer.claims:
        builder.add(claim, "answer" if claim.id in cited or answer.kind == "path" else "considered")
    for claim in answer.related:
        builder.add(claim, "related")
    for claim in predictions:
        builder.add(claim, "suggestion")
    for claim in (*answer.claims, *answer.related, *predictions):
        builder.add_paths(claim.paths, builder.fact_of(claim).id)
    builder.add_paths(answer.paths, None)
    for entity in (entity for meaning in answer.names for entity in meaning.entities):
        builder.thing(entity)
    caveats = [Caveat(f"Not checked: {words}", "question") for words in answer.unchecked]
    caveats += (Caveat(text, "kgarev") for text in answer.caveats)
    return EvidenceMap(
        1,
        answer.rewritten or answer.question,
        answer.graph,
        answer.status,
        answer.text,
        tuple(builder.things.values()),
        tuple(builder.facts.values()),
        tuple(builder.chains.values()),
        answer.passages,
        tuple(dict.fromkeys(caveats)),
    )


class _Builder:
    def __init__(self, schema: Schema, credit: str) -> None:
        self._schema, self._credit = schema, credit
        self.things: dict[Identity, Thing] = {}
        self.facts: dict[object, Fact] = {}
        self.chains: dict[object, Chain] = {}
        self._steps = 0

    def thing(self, entity: Entity, on_a_path: bool = False) -> str:
        source = self._credit if entity.id or on_a_path else "the question"
        new = Thing(f"e{len(self.things) + 1}", entity.name, entity.type, (), source, address_of(entity))
        thing = self.things.get(entity.identity, new)
        self.things[entity.identity] = replace(thing, ids=_merged(thing.ids, filter(None, [entity.id])))
        return thing.id

    def fact_of(self, claim: Claim) -> Fact:
        return self.facts[self._key(claim)]

    def add(self, claim: Claim, role: Role) -> str:
        key, ends = self._key(claim), [self.thing(end, role == "path") for end in (claim.head, claim.tail)]
        if key not in self.facts:
            if not claim.id:
                self._steps += 1
            wording = self._schema.relation_of(claim).wording if claim.relation.id else None
            words = {"head": claim.head.name, "tail": claim.tail.name}
            triplet = (
                wording.format(**words)
                if wording
                else f"{claim.head.name} {claim.relation.name} {claim.tail.name}"
            )
            about = claim.verdict, claim.reason, claim.probability, role, triplet
            self.facts[key] = Fact(
                claim.id or f"x{self._steps}",
                ends[0],
                claim.relation.name,
                ends[1],
                *about,
                (),
                (),
                claim.extracted,
            )
        fact, judge = self.facts[key], "the reviewer" if claim.verdict == "inferred" else self._credit
        sources = _merged(fact.sources, source_lines(claim)) or (judge,)
        self.facts[key] = replace(
            fact, sources=sources, cited_as=_merged(fact.cited_as, filter(None, [claim.id]))
        )
        return fact.id

    def add_paths(self, paths: Iterable[Path], supports: str | None) -> None:
        for path in paths:
            steps = tuple(
                self.add(Claim(edge.head, edge.relation, edge.tail, "confirmed", sources=(edge,)), "path")
                if not edge.negative
                else ""
                for edge in path.edges
            )
            things = tuple(map(self.thing, path.nodes))
            chain = Chain(f"w{len(self.chains) + 1}", things, steps, supports, path.specificity, self._credit)
            self.chains.setdefault(frozenset(steps), chain)

    def _key(self, claim: Claim) -> object:
        ends = claim.head.identity, claim.tail.identity
        symmetric = claim.relation.id is not None and self._schema.relation_of(claim).symmetric
        return frozenset(ends) if symmetric else ends, claim.relation, claim.verdict


def _merged(old: tuple[str, ...], new: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*old, *new)))
