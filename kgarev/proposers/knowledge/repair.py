"""The knowledge model's part in Revise: it is told why each of its triplets failed, and gives others.

Only what the model volunteered is ever replaced. What passed stays, and so do the question's own claims.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kgarev.claims import Claim, Entity
from kgarev.linking.forms import form_of
from kgarev.pipeline.review import Finding, Findings, Review
from kgarev.pipeline.revise import Revision
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.knowledge import prompts
from kgarev.proposers.knowledge.volunteer import Volunteer
from kgarev.questions.reading import Triplet, Variable
from kgarev.questions.reading_text import triplet_text

_MOST_OFFERS = 2
"""For each triplet that failed."""
_REASONS = {
    "name": prompts.UNKNOWN_NAME,
    "ambiguous": prompts.AMBIGUOUS_NAME,
    "types": prompts.WRONG_TYPES,
    "verb": prompts.WRONG_TYPES,
    "absent": prompts.ABSENT,
    "recorded_negative": prompts.RECORDED_AS_FALSE,
}


@dataclass(frozen=True)
class KnowledgeRepair:
    """Revises the triplets that a model volunteered."""

    find_volunteer: Callable[[], Volunteer | None]
    review: Review

    @cached_property
    def volunteer(self) -> Volunteer:
        """The model that proposed the triplets."""
        volunteer = self.find_volunteer()
        assert volunteer is not None
        return volunteer

    def revise(
        self, proposal: CandidatesProposal, findings: Findings, round: int
    ) -> Revision[CandidatesProposal] | None:
        """One request for each candidate whose latest triplets failed, all in one batch."""
        if not any(candidate.volunteered for candidate in proposal.candidates):
            return None
        asking = self.volunteer.prompts(proposal.question)
        repairs: dict[ProposedCandidate, list[Triplet]] = {}
        offered: dict[ProposedCandidate, dict[str, Triplet]] = {}
        told: dict[ProposedCandidate, list[Finding]] = {}
        requests = []
        for candidate in proposal.candidates:
            failed = [
                findings[t] for t in candidate.volunteered if t.round == round - 1 and not findings[t].passed
            ]
            swapped = [finding for finding in failed if self._has_swapped_ends(finding)]
            repairs[candidate] = [_in_place_of([one], one.grounded.triplet.turned()) for one in swapped]
            if others := [finding for finding in failed if finding not in swapped]:
                notation, told[candidate] = self.volunteer.notation(candidate), others
                text = proposal.question.text
                offers = (
                    _in_place_of([one], t) for one in others for t in self._offers(one, candidate, text)
                )
                offered[candidate] = {notation.write(t): t for t in offers if t not in candidate.volunteered}
                failures = [f"{notation.write(one.grounded.triplet)}: {_reason(one)}" for one in others]
                requests.append(asking.repairs(notation, failures, list(offered[candidate])))
        replies = self.volunteer.model.complete(requests)
        for (candidate, lines), reply in zip(offered.items(), replies, strict=True):
            chosen = [triplet for line, triplet in lines.items() if line in reply.text]
            written = self.volunteer.notation(candidate).parse(reply.text)
            repairs[candidate] += chosen if lines else [_in_place_of(told[candidate], t) for t in written]
        return _revision(proposal, repairs, round)

    def _has_swapped_ends(self, finding: Finding) -> bool:
        grounded = finding.grounded
        return grounded.fault == "types" and bool(self.volunteer.ground.fits(grounded.triplet.turned()))

    def _offers(self, failed: Finding, candidate: ProposedCandidate, question: str) -> Iterator[Triplet]:
        """The triplet with another name at one end: a recorded one that is like it, or else a near one."""
        triplet, claim = failed.grounded.triplet, failed.strongest
        keeps_head = (
            triplet.tail != self.volunteer.notation(candidate).candidate and claim.head.id is not None
        )
        replaced = str(triplet.tail if keeps_head else triplet.head)
        recorded = [c.tail if keeps_head else c.head for c in self._recorded(triplet, keeps_head)]
        for entity in (_most_like(recorded, replaced, question) or claim.near)[:_MOST_OFFERS]:
            yield triplet.with_ends({replaced: entity.name})

    def _recorded(self, triplet: Triplet, keeps_head: bool) -> Iterator[Claim]:
        ground = self.volunteer.ground
        for relation in ground.relations(triplet.verbs[0]):
            if keeps_head:
                blank = Triplet(triplet.head, triplet.verbs, Variable(relation.tail))
            else:
                blank = Triplet(Variable(relation.head), triplet.verbs, triplet.tail)
            if ground.fits(blank):
                claims = self.review.look_up(ground(blank)).claims
                yield from (claim for claim in claims if claim.verdict == "confirmed")


def _most_like(recorded: Sequence[Entity], name: str, question: str) -> tuple[Entity, ...]:
    """Those that share words with the name or the question, the closest first. A few need share none."""
    wanted = {*form_of(name).stems, *form_of(question).stems}

    def share(entity: Entity) -> float:
        stems = form_of(entity.name).stems
        return len(wanted.intersection(stems)) / max(1, len(stems))

    ranked = sorted(dict.fromkeys(recorded), key=share, reverse=True)
    return tuple(ranked if len(ranked) <= _MOST_OFFERS else (one for one in ranked if share(one) > 0))


def _in_place_of(failed: Sequence[Finding], repair: Triplet) -> Triplet:
    return replace(repair, replaces=tuple(finding.grounded.triplet for finding in failed))


def _reason(failed: Finding) -> str:
    return _REASONS[failed.grounded.fault or failed.strongest.reason or "absent"]


def _revision(
    proposal: CandidatesProposal, repairs: dict[ProposedCandidate, list[Triplet]], round: int
) -> Revision[CandidatesProposal] | None:
    candidates, changes = [], []
    for candidate in proposal.candidates:
        new = [
            replace(t, round=round)
            for t in dict.fromkeys(repairs[candidate])
            if t not in candidate.volunteered
        ]
        candidates.append(replace(candidate, volunteered=(*candidate.volunteered, *new)))
        changes += [f"try {triplet_text(triplet)}" for triplet in new]
    return Revision(replace(proposal, candidates=tuple(candidates)), tuple(changes)) if changes else None
