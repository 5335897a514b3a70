"""The one ranker of findings: what has all of several things, and what comes closest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum

from kgarev.answering.citations import Citations
from kgarev.answering.logic import holds
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer, Claim, Entity, Identity, Item
from kgarev.graph.evidence_strength import strength
from kgarev.graph.graph import Graph
from kgarev.pipeline.review import Findings
from kgarev.proposers.neighbours.links import rarity
from kgarev.questions.reading import Reading, Triplet
from kgarev.questions.variable_tree import root_of

MOST_PARTIAL = 10
_IN_TEXT = 5


@dataclass(frozen=True)
class Criterion:
    """A finding to match, with the claims that the graph has on it for each candidate."""

    name: str
    records: Mapping[Identity, Sequence[Claim]]
    denied: bool = False

    @property
    def label(self) -> str:
        return f"no {self.name}" if self.denied else self.name

    def agrees(self, candidate: Identity) -> bool | None:
        """None where the graph records nothing either way."""
        recorded = holds(self.records.get(candidate, ()), "recorded")
        return None if recorded is None else recorded != self.denied


@dataclass(frozen=True)
class RankedEntity:
    identity: Identity
    met: tuple[Criterion, ...]
    """The findings that are present, and that the graph records for it."""
    score: float
    """The sum of their rarities. It is no probability."""
    contradictions: int

    def ties_with(self, other: "RankedEntity") -> bool:
        """Whether the findings fit both equally well, so that only the evidence orders them."""
        return (self.score, self.contradictions) == (other.score, other.contradictions)

    @property
    def evidence(self) -> tuple[float, ...]:
        """The strength of its findings' claims, added up. Larger is stronger."""
        strengths = [strength(criterion.records[self.identity]) for criterion in self.met]
        return tuple(map(fsum, zip(*strengths, strict=True)))


def criteria_of(triplets: Iterable[Triplet], findings: Findings) -> list[Criterion]:
    """One for each reviewed triplet of a name and a variable."""
    return [Criterion(triplet.names[0], findings[triplet].items, triplet.negated) for triplet in triplets]


def rank(graph: Graph, type: str, criteria: Sequence[Criterion]) -> list[RankedEntity]:
    """Everything of a type that has one of the findings, the best first.

    Rare findings weigh more. Ties go to the fewer contradictions, and then to the stronger evidence.
    """
    met: dict[Identity, list[tuple[Criterion, float]]] = {}
    for criterion in (criterion for criterion in criteria if not criterion.denied):
        having = [identity for identity in criterion.records if criterion.agrees(identity)]
        weight = rarity(graph, type, max(len(having), 1))
        for identity in having:
            met.setdefault(identity, []).append((criterion, weight))
    candidates = [
        RankedEntity(
            identity,
            tuple(criterion for criterion, _ in own),
            fsum(weight for _, weight in own),
            sum(1 for criterion in criteria if criterion.agrees(identity) is False),
        )
        for identity, own in sorted(met.items())
    ]
    return sorted(candidates, key=lambda one: (one.score, -one.contradictions, one.evidence), reverse=True)


def item_of(entity: Entity, criteria: Sequence[Criterion], citations: Citations) -> Item:
    """A candidate with its claims cited, and with each finding as matched, unrecorded or contradicted."""
    claims = (claim for criterion in criteria for claim in criterion.records.get(entity.identity, ()))
    return _sorted_out(Item(entity.name, entity, citations.ids(claims)), criteria)


def in_words(ranked: Sequence[RankedEntity], items: Sequence[Item]) -> str:
    """The first few items, and how many that tie with the last of them are left out."""
    shown = items[:_IN_TEXT]
    said, last = "; ".join(map(_with_findings, shown)), ranked[len(shown) - 1]
    tied = [candidate for candidate in ranked[len(shown) :] if candidate.ties_with(last)]
    if not tied:
        return f"{said}."
    equal = sum(1 for candidate in tied if candidate.evidence == last.evidence)
    order = f"{equal:,} of them with equal evidence" if equal else "with weaker evidence"
    return f"{said}. The list is cut inside a tie: {len(tied):,} more fit as well as the last, {order}."


def _with_findings(item: Item) -> str:
    parts = (
        ("matched", item.matched),
        ("not recorded", item.unrecorded),
        ("contradicted", item.contradicted),
    )
    said = "; ".join(f"{label}: {', '.join(names)}" for label, names in parts if names)
    return f"{item.name} ({said}) [{', '.join(item.claims)}]"


def with_partial_matches(
    answer: Answer, graph: Graph, criteria: Sequence[Criterion], ranked: Sequence[RankedEntity], heading: str
) -> Answer:
    """Put the first of `ranked` in `suggestions`, with their claims in `related`."""
    if not ranked:
        return answer
    related = Citations(graph.schema, "r")
    related.cite(answer.related)
    items = [item_of(graph.named([one.identity])[0], criteria, related) for one in ranked[:MOST_PARTIAL]]
    return replace(
        answer,
        text=f"{answer.text}\n\n{heading}: {in_words(ranked, items)}",
        related=related.claims,
        suggestions=tuple(items),
    )


def is_profile(reading: Reading) -> bool:
    """Whether a list is asked of what has several names by one relation."""
    if reading.ask != "list" or reading.among or len(reading.clauses) != 1 or len(reading.variables) != 1:
        return False
    (clause,) = reading.clauses
    alike = all((triplet.head, triplet.verbs) == (reading.target, clause[0].verbs) for triplet in clause)
    return alike and len([triplet for triplet in clause if not triplet.negated]) > 1


def with_matches(answer: Answer, case: Evidence, reading: Reading) -> Answer:
    """Show each item's findings, and rank in `suggestions` what has at least half of them."""
    criteria = [Criterion(t.names[0], case.findings[t].items, t.negated) for t in reading.triplets]
    answer = replace(answer, items=tuple(_sorted_out(item, criteria) for item in answer.items))
    if len(criteria) < 3 and answer.items:
        return answer
    taken = {item.entity.identity for item in answer.items}
    taken |= {entity.identity for name in reading.excluded for entity in case.ground.entities(name)}
    present = [criterion for criterion in criteria if not criterion.denied]
    closest = [
        candidate
        for candidate in rank(case.graph, root_of(reading).type, criteria)
        if candidate.identity not in taken and 2 * len(candidate.met) >= len(present)
    ]
    heading = "Partial matches, which do not answer the question"
    return with_partial_matches(answer, case.graph, criteria, closest, heading)


def _sorted_out(item: Item, criteria: Sequence[Criterion]) -> Item:
    def those(agreement: bool | None) -> tuple[str, ...]:
        return tuple(one.label for one in criteria if one.agrees(item.entity.identity) is agreement)

    return replace(item, matched=those(True), unrecorded=those(None), contradicted=those(False))
