"""Predictions beside a list: the best candidates that the graph lacks. They change no value and no status."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from kgarev.answering.citations import Citations, relative_clause, shown_probability
from kgarev.answering.logic import holds
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer, Claim, Entity, Identity
from kgarev.phrasebook.inflection import with_s
from kgarev.pipeline.ground import Fit
from kgarev.proposers.reader.hypothetical_words import asks_for_candidates
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Reading, Triplet
from kgarev.reviewer.base import Judge

MOST_SUGGESTIONS = 10
_USUAL_SUGGESTIONS = 5
_SHORTLIST = 100
"""Long, because twins and the hierarchy strike many off. Only the first few that remain are judged."""
_JUDGED_PER_SUGGESTION = 2
_NONE_ACCEPTED = "Not recorded, and too doubtful to predict; the reviewer's closest candidates to be"
_CAVEAT = "A candidate is a lead to test, not a fact. A path cannot tell benefit from harm."


@dataclass(frozen=True)
class _Gap:
    """One condition that a prediction may fill, while recorded facts must meet the others."""

    fit: Fit
    triplet: Triplet
    others: tuple[Triplet, ...]

    def filler(self, claim: Claim) -> Entity:
        return claim.head if self.fit.heads is None else claim.tail


def with_suggestions(answer: Answer, case: Evidence, proposal: ReadingProposal, most: int | None) -> Answer:
    """The answer with up to `most` of the reviewer's candidates. With None, only if they are asked for."""
    reading, asked = proposal.stem.reading, asks_for_candidates(proposal.stem.masked.rest)
    if most is None:
        most = _USUAL_SUGGESTIONS if asked else 0
    # "Is there anything else that might..." asks for the same as a list does.
    wanted = reading.ask == "list" or (reading.ask == "check" and asked and not reading.denied)
    # Nothing can be known to meet a condition that was not checked.
    if not wanted or proposal.question.options or answer.unchecked or answer.status == "abstained":
        return answer
    if answer.suggestions or not (gaps := list(_gaps(case, reading))):
        return answer
    if most < 1 or case.closed_world or not (judge := case.review.judge()):
        note = "Only recorded facts are listed: predictions are turned off, or this graph has no reviewer."
        return replace(answer, caveats=(*answer.caveats, note)) if asked else answer
    most, taken = min(most, MOST_SUGGESTIONS), _taken(case, reading)
    each = max(most, _JUDGED_PER_SUGGESTION * most // len(gaps))
    candidates = [(gap, fit) for gap in gaps for fit in islice(_open(case, judge, gap, taken), each)]
    claims = case.review.judged(judge, [fit for _, fit in candidates], suggested=True)
    judged = zip(candidates, claims, strict=True)
    ranked = sorted(judged, key=lambda pair: -(pair[1].probability or 0))
    accepted = [pair for pair in ranked if pair[1].verdict == "inferred"]
    best: dict[Identity, tuple[_Gap, Claim]] = {}
    # Where none is accepted, the closest are still leads for someone who asked for candidates.
    for (gap, _), claim in accepted or ranked:
        if claim.probability is not None and len(best) < most:
            best.setdefault(gap.filler(claim).identity, (gap, replace(claim, round=gap.triplet.round)))
    if not best:
        return replace(
            answer, text=f"{answer.text}\n\nThe reviewer predicts nothing beyond what is recorded."
        )
    return _worded(answer, case, [(gap, case.review.with_paths(claim)) for gap, claim in best.values()])


def _gaps(case: Evidence, reading: Reading) -> Iterator[_Gap]:
    """A prediction never stands in a chain, where its doubt would multiply."""
    for clause in (
        reading.clauses if len(reading.variables) == 1 and not (reading.among or reading.bound) else ()
    ):
        for triplet in (t for t in clause if t.variables and not t.negated):
            others = tuple(other for other in clause if other != triplet)
            yield from (_Gap(fit, triplet, others) for fit in case.findings[triplet].grounded.fits)


def _taken(case: Evidence, reading: Reading) -> set[Identity]:
    """What is on the list already, and what the question names, whether to ask about it or to exclude it."""
    (variable,) = reading.variables
    named = (entity for name in reading.names for entity in case.ground.entities(name, variable.type))
    return {*(entity.identity for entity in named), *case.join(reading)}


def _open(case: Evidence, judge: Judge, gap: _Gap, taken: Collection[Identity]) -> Iterator[Fit]:
    """The most promising ways to fill a gap, of which the graph says nothing."""
    fit, type = gap.fit, gap.triplet.variables[0].type
    among = [e for e in case.graph.entities(type) if _meets(case, gap.others, e)] if gap.others else None
    if among == []:
        return
    seen = {*taken, *case.findings[gap.triplet].items}
    for candidate in judge.shortlist(fit.heads, fit.relation.id, fit.tails, _SHORTLIST, among):
        if candidate.identity in seen:
            continue
        seen.add(candidate.identity)
        twins = (e for e in case.ground.entities(candidate.name, type) if e.identity == candidate.identity)
        group = tuple(dict.fromkeys((candidate, *twins)))
        filled = Fit(fit.relation, fit.heads or group, fit.tails or group)
        if not (
            case.graph.find(fit.relation.id, filled.heads, filled.tails) or _under_a_denial(case, filled)
        ):
            yield filled


def _meets(case: Evidence, conditions: Sequence[Triplet], entity: Entity) -> bool:
    return all(
        holds(case.findings[triplet].items.get(entity.identity, ()), "closed") != triplet.negated
        for triplet in conditions
    )


def _under_a_denial(case: Evidence, fit: Fit) -> bool:
    """Whether the sources deny a broader term. That settles no verdict, but makes a poor suggestion."""
    graph, relation = case.graph, fit.relation
    hierarchies = [
        other for other in graph.schema.relations if other.hierarchy and other.tail == relation.tail
    ]
    if not (relation.negatives and hierarchies):
        return False
    denied = [support.tail for support in graph.find(relation.id, fit.heads, None) if support.edge.negative]
    return any(graph.find(hierarchy.id, fit.tails, denied) for hierarchy in hierarchies)


def _worded(answer: Answer, case: Evidence, found: Sequence[tuple[_Gap, Claim]]) -> Answer:
    """The facts that meet a suggestion's other conditions stand in `related`."""
    suggestions, related = (
        Citations(case.graph.schema, "s"),
        Citations(case.graph.schema, "r", answer.related),
    )
    accepted = all(claim.verdict == "inferred" for _, claim in found)
    items: dict[str, list[str]] = {}
    for gap, claim in found:
        entity = gap.filler(claim)
        notes = [f"probability {shown_probability(claim)}"]
        if accepted and not claim.paths:
            notes.append("no specific path")
        facts = (fact for t in gap.others for fact in case.findings[t].items.get(entity.identity, ()))
        if met := related.cite(fact for fact in facts if (fact.verdict == "confirmed") != fact.negated):
            notes.append(f"other conditions recorded {met}")
        kind = f"{with_s(str(entity.type).lower())} {relative_clause([gap.fit], True)}"
        items.setdefault(kind, []).append(f"{entity.name} ({', '.join(notes)}) {suggestions.cite([claim])}")
    lead = "Not recorded; predicted to be" if accepted else _NONE_ACCEPTED
    text = " ".join(f"{lead} among the {kind}: {', '.join(some)}." for kind, some in items.items())
    caveats = [_CAVEAT]
    if any(other.negated for gap, _ in found for other in gap.others):
        caveats.append('A prediction meets a "not" wherever the graph does not record the opposite.')
    return replace(
        answer,
        text=f"{answer.text}\n\n{text}",
        related=related.claims,
        suggestions=suggestions.claims,
        caveats=(*answer.caveats, *caveats),
    )
