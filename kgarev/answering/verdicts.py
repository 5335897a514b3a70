"""Concluding for a caller's own triplets: each one's verdict, and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.citations import Citations
from kgarev.answering.recorded_instead import for_the_family, recorded_instead
from kgarev.answering.rounds import with_proposals
from kgarev.answering.sources import cited
from kgarev.claims import Answer, Claim
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.review import Finding, Review
from kgarev.proposers.caller import GivenTriplets


@dataclass(frozen=True)
class Verdicts:
    review: Review

    def __call__(self, reviewed: Sequence[Reviewed[GivenTriplets]], so_far: list[Claim]) -> list[Claim]:
        """One claim for each triplet, in their order."""
        findings = (one.findings[triplet] for one in reviewed for triplet in one.proposal.triplets)
        return [cited(_verdict(self.review, finding), "c1") for finding in findings]


@dataclass(frozen=True)
class VerdictsBesideTheAnswer:
    """Adds the caller's triplets, and their repairs, to an answer. Its status, value and text stay."""

    review: Review

    def __call__(self, reviewed: Sequence[Reviewed[GivenTriplets]], so_far: Answer) -> Answer:
        (given,) = reviewed
        claims = {
            triplet: replace(_verdict(self.review, finding), round=triplet.round, origin=triplet.origin)
            for triplet, finding in given.findings.items()
        }
        citations = Citations(self.review.graph.schema, "c", so_far.claims)
        citations.cite(claims.values())
        answer = replace(so_far, claims=citations.claims)
        return with_proposals(answer, given.proposal.triplets, claims.__getitem__)


def _verdict(review: Review, finding: Finding) -> Claim:
    if finding.partial:
        return for_the_family(finding)
    return replace(finding.strongest, instead=recorded_instead(review, finding))
