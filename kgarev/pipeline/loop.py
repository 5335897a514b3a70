"""The method on one screen. Every question, story, text and triplet goes through `Loop.run`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from kgarev.claims import Question
from kgarev.pipeline import trace
from kgarev.pipeline.answer import Reviewed, Strategy, plain_wording
from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Findings, Review
from kgarev.pipeline.review_passages import PassageReview, Passages
from kgarev.pipeline.revise import Reviser

_Proposal = TypeVar("_Proposal", bound=Proposal)
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Loop:
    """Generate, Ground, Review, Revise, Answer. `factory.loop` builds one from the settings."""

    ground: Ground
    review: Review
    review_passages: PassageReview | None
    max_revisions: int
    report: Callable[[str], None]

    def run(
        self,
        question: Question,
        strategies: Iterable[Strategy[Any, _Result]],
        result: _Result,
        wording: Callable[[_Result], _Result] = plain_wording,
    ) -> _Result:
        """Take the strategies in turn, from an empty `result`. Each sees what those before it reached.

        For example: `loop.run(question, [read_the_question, weigh_the_options], unanswered)`.
        """
        for strategy in strategies:
            proposals = strategy.proposer.propose(question, result)
            if reviewed := [self._verify(proposal, strategy.reviser) for proposal in proposals]:
                result = strategy.conclusion(reviewed, result)
        return wording(result)

    def _verify(self, proposal: _Proposal, reviser: Reviser[_Proposal] | None) -> Reviewed[_Proposal]:
        if summary := proposal.summary:
            self.report(summary)
        findings = self._check(proposal, {})
        for round in range(1, self.max_revisions + 1):
            revision = reviser.revise(proposal, findings, round) if reviser else None
            if revision is None:
                break
            self.report(trace.revised(revision.changes, round))
            proposal, findings = revision.proposal, self._check(revision.proposal, findings)
        if self.review_passages and (query := proposal.passage_query(findings)):
            return Reviewed(proposal, findings, self.review_passages(query))
        return Reviewed(proposal, findings, Passages())

    def _check(self, proposal: Proposal, findings: Findings) -> Findings:
        """Ground what is new, and review it as one batch. What was found before stays."""
        new = [triplet for triplet in dict.fromkeys(proposal.triplets) if triplet not in findings]
        if not new:
            return findings
        grounded = [self.ground(triplet) for triplet in new]
        self.report(trace.grounded(grounded))
        predict = proposal.wants_probabilities or self.review.may_infer()
        reviewed = self.review(grounded, proposal.wide, predict)
        self.report(trace.reviewed(reviewed))
        return {**findings, **reviewed}
