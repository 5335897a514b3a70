"""What a reader should know beside an answer: neighbouring facts, and caveats. Neither changes the value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from kgarev.answering.citations import Citations, no_edge_at_all, relative_clause, subtype_notes
from kgarev.answering.logic import settle
from kgarev.answering.readings.choice import NO_OPTION
from kgarev.answering.readings.evidence import VERDICT, Evidence
from kgarev.answering.readings.extracted import curated_evidence
from kgarev.answering.recorded_instead import MOST_ALTERNATIVES, recorded_instead
from kgarev.answering.sources import EXTRACTED
from kgarev.claims import Answer, Claim, Entity
from kgarev.graph.evidence_strength import strength, tie_at_the_cut
from kgarev.graph.graph import Support
from kgarev.graph.schema import Relation
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import enumeration, listed
from kgarev.pipeline.ground import Ground, Grounded
from kgarev.pipeline.review import Finding, Review, claim_on
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Reading, Triplet

_MOST_RELATED = 50
_MOST_EXAMPLES = 5
_MOST_NAMED = 3
_MOST_PROBED = 500
_MOST_ROWS_ASIDE = 1_000


def with_related(answer: Answer, case: Evidence, triplets: Iterable[Triplet]) -> Answer:
    """Where a triplet has nothing, show apart what other relations hold between its ends."""
    citations, notes = Citations(case.graph.schema, "r", answer.related), []
    for triplet in (t for t in triplets if t.names and not case.findings[t].curated):
        for finding in neighbours(case.ground, case.review, case.findings[triplet].grounded):
            confirmed = [claim for claim in finding.claims if claim.verdict == "confirmed"]
            if confirmed and triplet.variables:
                notes.append(_beside(finding, confirmed, citations))
            elif confirmed:
                notes.append(citations.sentences(confirmed))
    if not notes:
        return answer
    text = f"{answer.text} Related, but not what was asked: {' '.join(dict.fromkeys(notes))}"
    return replace(answer, text=text, related=citations.claims)


def _beside(finding: Finding, confirmed: Sequence[Claim], citations: Citations) -> str:
    """How many things another relation leads to, with the strongest. Extracted rows count only if alone."""
    claims = [claim for claim in confirmed if not claim.extracted] or confirmed
    citations.cite(claims[:_MOST_RELATED])
    who = f"Rows {EXTRACTED} suggest" if claims[0].extracted else "The graph records"
    things = counted(len(claims), citations.schema.noun(finding.grounded.triplet.variables[0].type))
    clause = relative_clause(finding.grounded.fits, len(claims) > 1)
    named = [
        citations.item(finding.filler(c), [c], subtype_notes(finding, [c])) for c in claims[:_MOST_NAMED]
    ]
    return f"{who} {things} {clause}{', among them' if claims[_MOST_NAMED:] else ':'} {', '.join(named)}."


def with_recorded_instead(answer: Answer, case: Evidence, proposal: ReadingProposal) -> Answer:
    """Where the graph records another answer than the one that was asked about, that leads the text."""
    reading = proposal.stem.reading
    chosen = answer.status == "answered" and (answer.kind == "choice" or answer.value != reading.negative)
    if reading.denied or chosen or answer.related or (answer.status, answer.value) == ("suggested", False):
        return answer
    citations, leads = Citations(case.graph.schema, "r", answer.related), []
    if not reading.variables and answer.status != "abstained":
        for triplet in reading.triplets:
            if instead := recorded_instead(case.review, case.findings[triplet]):
                leads.append(f"{instead.text} {citations.sentences(instead.claims)}")
    elif proposal.cases and _no_option_is_recorded(case, proposal) and not reading.negative:
        leads += _instead_of_the_options(case, reading, citations)
    if not leads:
        return answer
    if any(claim.extracted for claim in case.citations.claims):
        return replace(answer, text=f"{answer.text} {' '.join(leads)}", related=citations.claims)
    verdict = re.match(rf"(\S+: )?{VERDICT.pattern} ", answer.text)
    opening = verdict[0] if verdict else ""
    rest = answer.text.removeprefix(opening).removeprefix(NO_OPTION).strip()
    return replace(answer, text=f"{opening}{' '.join(leads)} {rest}".strip(), related=citations.claims)


def with_subtypes(answer: Answer, case: Evidence, reading: Reading) -> Answer:
    """Beside a disease's own list, show apart what only its subtypes have."""
    triplets = list(reading.triplets)
    if not answer.items or len(triplets) != 1 or reading.negative or not triplets[0].names:
        return answer
    own = case.findings[triplets[0]]
    theirs = (
        None if own.subtypes or reading.detail else case.review.of_subtypes(own.grounded, _MOST_ROWS_ASIDE)
    )
    found = ((i, claims[0]) for i, claims in theirs.items.items()) if theirs else ()
    added = [(identity, claim) for identity, claim in found if not (identity in own.items or claim.extracted)]
    if not (theirs and added):
        return answer
    citations = Citations(case.graph.schema, "r", answer.related)
    citations.cite(claim for _, claim in added[:_MOST_RELATED])
    examples = [
        f"{case.entity(identity).name} (for {theirs.subtypes_in(claim)[0].name}) {citations.cite([claim])}"
        for identity, claim in added[:_MOST_EXAMPLES]
    ]
    lead = ", among them" if len(added) > len(examples) else ":"
    tie = tie_at_the_cut([strength(theirs.items[identity]) for identity, _ in added], _MOST_EXAMPLES)
    things = counted(len(added), f"more {case.graph.schema.noun(triplets[0].variables[0].type)}")
    text = f"{answer.text} Its subtypes have {things}{lead} {', '.join(examples)}.{tie}"
    return replace(answer, text=text, related=citations.claims)


def with_parents(answer: Answer, case: Evidence, reading: Reading) -> Answer:
    """Where a subtype has no curated record, show apart what its family has. That confirms nothing of it."""
    triplets, families = list(reading.triplets), case.review.families
    own = case.findings.get(triplets[0]) if len(triplets) == 1 else None
    if not own or own.curated or answer.status == "abstained":
        return answer
    above = families.parents if triplets[0].variables else families.ancestors
    citations, notes = Citations(case.graph.schema, "r", answer.related), []
    for fit in (fit for fit in own.grounded.fits if not fit.relation.hierarchy):
        schema, relation = case.graph.schema, fit.relation
        wider: list[tuple[Sequence[Entity] | None, Sequence[Entity] | None]] = []
        if fit.heads and schema.has_subtypes(relation.head):
            wider.append((above(fit.heads), fit.tails))
        if fit.tails and schema.has_subtypes(relation.tail):
            wider.append((fit.heads, above(fit.tails)))
        found = (one for ends in wider for one in case.graph.find(relation.id, *ends))
        pairs: dict[tuple[Entity, Entity], list[Support]] = {}
        for support in (one for one in found if not one.edge.negative):
            pairs.setdefault((support.head, support.tail), []).append(support)
        claims = [claim_on(triplets[0], fit, supports) for supports in pairs.values()]
        claims = sorted((c for c in claims if not c.extracted), key=lambda c: strength([c]), reverse=True)
        if claims:
            more = (
                f" The family has {len(claims) - _MOST_EXAMPLES:,} more." if claims[_MOST_EXAMPLES:] else ""
            )
            notes.append(citations.sentences(claims[:_MOST_EXAMPLES]) + more)
    if not notes:
        return answer
    text = (
        f"{answer.text} Recorded for a wider family, which need not hold for this subtype: {' '.join(notes)}"
    )
    return replace(answer, text=text, related=citations.claims)


def caveats(answer: Answer, case: Evidence) -> Iterator[str]:
    """Sentences on what the answer rests on: absence, or sources that disagree."""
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


def neighbours(ground: Ground, review: Review, grounded: Grounded) -> Iterator[Finding]:
    """The other relations that could join a triplet's ends, looked up."""
    triplet, asked = grounded.triplet, {fit.relation for fit in grounded.fits}
    for verb in dict.fromkeys(relation.name for relation in ground.schema.relations):
        for way in (triplet, triplet.turned()):
            neighbour = Triplet(way.head, (verb,), way.tail)
            relations = {fit.relation for fit in ground.fits(neighbour)}
            repeats = relations & asked if way is triplet else any(r.symmetric for r in relations)
            if relations and not repeats and not any(relation.equivalence for relation in relations):
                yield review.look_up(ground(neighbour))


def _no_option_is_recorded(case: Evidence, proposal: ReadingProposal) -> bool:
    stem = proposal.stem.reading
    readings = (stem, *proposal.cases.values())
    if any(triplet not in case.findings for reading in readings for triplet in reading.triplets):
        return False
    if not proposal.choices or any(case.findings[triplet].grounded.fault for triplet in stem.triplets):
        return False
    # An option that could not be grounded may be a recorded one in other words.
    return not any(
        settle(reading, case.findings, "recorded")
        or any(case.findings[t].grounded.fault for t in reading.triplets)
        for reading in proposal.cases.values()
    )


def _instead_of_the_options(case: Evidence, reading: Reading, citations: Citations) -> Iterator[str]:
    with case.graph.curated_only():
        case = curated_evidence(case)
        members = case.join(reading)
    found = (item for triplet in reading.triplets for item in case.findings[triplet].items.items())
    held = (claim for identity, claims in found if identity in members for claim in claims)
    recorded = [claim for claim in held if claim.verdict == "confirmed"]
    if recorded:
        citations.cite(recorded[:_MOST_RELATED])
        names = enumeration([case.entity(identity).name for identity in islice(members, MOST_ALTERNATIVES)])
        if len(members) > MOST_ALTERNATIVES:
            examples = citations.cite(recorded[:MOST_ALTERNATIVES])
            yield f"The graph records {len(members):,} others {examples}, and none of the options."
        else:
            yield f"The graph records {names}, and none of the options. {citations.sentences(recorded)}"


def _silences(claims: Sequence[Claim], case: Evidence) -> Iterator[str]:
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
