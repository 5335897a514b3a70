"""What a reader should know beside an answer: neighbouring facts, and caveats. Neither changes the value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kgarev.claims import Answer, Claim, Meaning
from kgarev.graph.schema import Relation
from kgarev.loop.citing import Citations, listed, no_edge_at_all, relative_clause
from kgarev.loop.ground import Ground, Grounded
from kgarev.loop.inflect import counted
from kgarev.loop.outcome import Case
from kgarev.loop.reading import Triplet
from kgarev.loop.review import Finding, Review

_MOST_RELATED = 50
_MOST_PROBED = 500


def with_related(answer: Answer, case: Case, review: Review, triplets: Iterable[Triplet]) -> Answer:
    """Where a triplet has nothing, show apart what other relations hold between its ends."""
    citations, notes = Citations(case.graph.schema, "r"), []
    for triplet in (
        t for t in triplets if t.names and not any(c.verdict == "confirmed" for c in case.findings[t].claims)
    ):
        for finding in neighbours(case.ground, review, case.findings[triplet].grounded):
            confirmed = [claim for claim in finding.claims if claim.verdict == "confirmed"]
            if confirmed and triplet.variables:
                citations.cite(confirmed[:_MOST_RELATED])
                things = counted(len(confirmed), triplet.variables[0].type.lower())
                clause = relative_clause(finding.grounded.fits, len(confirmed) > 1)
                notes.append(f"The graph records {things} {clause} {citations.cite(confirmed[:3])}.")
            elif confirmed:
                notes.append(citations.sentences(confirmed))
    if not notes:
        return answer
    text = f"{answer.text} Related, but not what was asked: {' '.join(dict.fromkeys(notes))}"
    return replace(answer, text=text, related=citations.claims)


def caveats(answer: Answer, case: Case) -> Iterator[str]:
    if answer.by_absence:
        yield "This rests on what the graph does not record" + (
            "; it was taken as complete." if case.closed_world else ", and absence is not proof."
        )
    if answer.by_absence or answer.status == "not_recorded":
        yield from _silences(answer.claims, case)
    disputed = [
        c.id for c in answer.claims if c.verdict == "confirmed" and any(e.negative for e in c.sources)
    ]
    if disputed:
        yield f"The sources disagree on {listed(disputed)}: some record it, and some deny it."
    for meaning in answer.names:
        yield from _subtypes(meaning, case)


def neighbours(ground: Ground, review: Review, grounded: Grounded) -> Iterator[Finding]:
    """The other relations that could join a triplet's ends, looked up."""
    triplet, asked = grounded.triplet, {fit.relation for fit in grounded.fits}
    for verb in dict.fromkeys(relation.name for relation in ground.schema.relations):
        for way in (triplet, triplet.turned()):
            neighbour = Triplet(way.head, (verb,), way.tail)
            relations = {fit.relation for fit in ground.fits(neighbour)}
            repeats = relations & asked if way is triplet else any(r.symmetric for r in relations)
            if relations and not repeats:
                yield review.look_up(ground(neighbour))


def _silences(claims: Sequence[Claim], case: Case) -> Iterator[str]:
    """Absence means even less for an entity that has no edge of that kind at all."""
    absent = [claim for claim in claims if claim.reason == "absent"]
    by_relation: dict[Relation, list[Claim]] = {}
    for claim in absent:
        by_relation.setdefault(case.graph.schema.relation_of(claim), []).append(claim)
    for relation, own in by_relation.items():
        heads = list(dict.fromkeys(claim.head for claim in own if claim.head.id))
        probed = [
            twin for head in heads[:_MOST_PROBED] for twin in case.ground.entities(head.name, relation.head)
        ]
        linked = {support.head.identity for support in case.graph.find(relation.id, probed, None)}
        silent = [head.name for head in heads[:_MOST_PROBED] if head.identity not in linked]
        for tail in list(dict.fromkeys(claim.tail for claim in own if claim.tail.id))[:5]:
            if not case.graph.find(relation.id, None, case.ground.entities(tail.name, relation.tail)):
                silent.append(tail.name)
        if silent:
            yield no_edge_at_all(relation.name, silent)


def _subtypes(meaning: Meaning, case: Case) -> Iterator[str]:
    """Numbered subtypes are entries of their own, and may hold what the parent lacks."""
    for entity in {entity.identity: entity for entity in meaning.entities}.values():
        if " " not in entity.name:
            continue
        numbered = re.compile(rf"{re.escape(entity.name)},? (?:type )?(?:\d+[A-Z]?|[IVX]+[A-D]?)", re.I)
        names = {
            other.name for other in case.graph.entities(str(entity.type)) if numbered.fullmatch(other.name)
        }
        if names:
            subtypes = listed(sorted(names, key=lambda name: (len(name), name)), 5)
            yield f"{entity.name} has subtypes with facts of their own, which are not included: {subtypes}."
