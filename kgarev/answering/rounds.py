"""The record of the loop's rounds in an answer: what was proposed, why it failed, and what it became."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kgarev.answering.sources import EXTRACTED
from kgarev.claims import Answer, Claim, Entity, Proposed, folded_name
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.answer import Conclusion, Reviewed
from kgarev.pipeline.review import Finding
from kgarev.questions.reading import Triplet
from kgarev.questions.reading_text import triplet_parts, triplet_text

_REASONS = {"absent": "not recorded", "recorded_negative": "recorded as false"}
_MOST_MEANINGS = 5


@dataclass(frozen=True)
class WithRounds:
    """A conclusion whose answer also lists the model's triplets, and the repairs of the chosen reading."""

    conclusion: Conclusion[Any, Answer]

    def __call__(self, reviewed: Sequence[Reviewed[Any]], so_far: Answer) -> Answer:
        answer = self.conclusion(reviewed, so_far)
        findings = {triplet: found for one in reviewed for triplet, found in one.findings.items()}
        repaired = {_key(claim) for claim in answer.claims if claim.round}

        def is_shown(triplet: Triplet) -> bool:
            if triplet.origin != "question" or not triplet.replaces:
                return triplet.origin == "model"
            is_cited = not repaired.isdisjoint(map(_key, findings[triplet].claims))
            return is_cited or triplet_text(triplet) in (answer.reading or "")

        shown = filter(is_shown, (triplet for one in reviewed for triplet in one.proposal.triplets))
        triplets = dict.fromkeys(earlier for triplet in shown for earlier in _history(triplet))
        return with_proposals(answer, triplets, lambda triplet: _verdict(findings[triplet]))


def with_proposals(
    answer: Answer, triplets: Iterable[Triplet], verdict: Callable[[Triplet], Claim]
) -> Answer:
    """Add the triplets to the answer's `proposals`, round by round."""
    ordered = sorted(triplets, key=lambda triplet: triplet.round)
    numbered = [(f"t{number}", one) for number, one in enumerate(ordered, len(answer.proposals) + 1)]
    cited = {_key(claim): claim.id for claim in answer.claims}
    proposals = []
    for id, triplet in numbered:
        claim = verdict(triplet)
        earlier = (other for other, one in numbered if one in triplet.replaces and one.round < triplet.round)
        proposals.append(
            Proposed(
                id,
                triplet_parts(triplet),
                triplet.origin,
                triplet.round,
                claim.verdict,
                _why(claim) + _as_read(claim, triplet),
                claim.reason,
                claim.extracted,
                None if triplet.variables else cited.get(_key(claim)),
                tuple(earlier),
            )
        )
    return replace(answer, proposals=(*answer.proposals, *proposals))


def _history(triplet: Triplet) -> Iterator[Triplet]:
    for earlier in triplet.replaces:
        yield from _history(earlier)
    yield triplet


def _key(claim: Claim) -> object:
    return claim.head, claim.relation, claim.tail, claim.negated, claim.verdict


def _verdict(finding: Finding) -> Claim:
    """A triplet with a variable that nothing fills has no claim of its own."""
    if finding.claims:
        return finding.strongest
    relation = finding.grounded.fits[0].relation
    head, tail = (Entity(None, type, type) for type in (relation.head, relation.tail))
    return Claim(head, relation.predicate, tail, "rejected", "absent")


def _why(claim: Claim) -> str:
    head, tail = claim.head, claim.tail
    if claim.verdict == "confirmed":
        return f"recorded only in rows {EXTRACTED}" if claim.extracted else "recorded"
    if claim.verdict == "inferred":
        return "not recorded; predicted"
    if claim.reason == "type_mismatch":
        return f'"{claim.relation.name}" cannot lead from the type {head.type} to {tail.type}'
    if claim.reason:
        return _REASONS[claim.reason]
    if claim.relation.id is None:
        return f'the graph has no relation "{claim.relation.name}"'
    if unknown := [f'"{end.name}"' for end in (head, tail) if end.type is None]:
        return f"the graph has no name {' or '.join(unknown)}"
    return f"a name is ambiguous: {listed([entity.name for entity in claim.near], _MOST_MEANINGS)}"


def _as_read(claim: Claim, triplet: Triplet) -> str:
    """The verdict is about the graph's entries, whose names may not be those that were written."""
    names = {folded_name(end.name) for end in (claim.head, claim.tail)}
    if triplet.variables or claim.verdict == "ungrounded" or names == set(map(folded_name, triplet.names)):
        return ""
    return f", read as ({claim.head.name}, {claim.relation.name}, {claim.tail.name})"
