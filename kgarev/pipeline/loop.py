"""The method on one screen."""

from collections.abc import Callable
from dataclasses import dataclass

from kgarev.answering.readings.voting import vote
from kgarev.claims import Answer, Question
from kgarev.pipeline import trace
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Finding, Findings, Review
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.proposers.reader.reader import Reader
from kgarev.proposers.reader.repair import Repair
from kgarev.questions.reading import Triplet


@dataclass(frozen=True)
class Loop:
    generate: Reader
    ground: Ground
    review: Review
    revise: Repair
    conclude: Callable[[ReadingProposal, Findings], Answer]
    max_revisions: int
    report: Callable[[str], None]

    def answer(self, question: Question) -> Answer:
        return vote([self._follow(proposal) for proposal in self.generate(question)])

    def _follow(self, proposal: ReadingProposal) -> Answer:
        self.report(trace.generated(proposal))
        findings = self._check(proposal, {})
        for round in range(1, self.max_revisions + 1):
            revised = self.revise(proposal, findings, round)
            if revised == proposal:
                break
            self.report(trace.revised(proposal, revised, round))
            proposal, findings = revised, self._check(revised, findings)
        return self.conclude(proposal, findings)

    def _check(self, proposal: ReadingProposal, findings: Findings) -> dict[Triplet, Finding]:
        """Ground and review what is new. What was found before stays."""
        grounded = [self.ground(triplet) for triplet in proposal.triplets if triplet not in findings]
        if not grounded:
            return dict(findings)
        self.report(trace.grounded(grounded))
        reviewed = self.review(grounded, proposal.wide)
        self.report(trace.reviewed(reviewed))
        return {**findings, **reviewed}
