"""Concluding for a caller's own triplets: each one's verdict, and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.recorded_instead import for_the_family, recorded_instead
from kgarev.answering.sources import cited
from kgarev.claims import Claim
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.review import Finding, Review
from kgarev.proposers.caller import GivenTriplets


@dataclass(frozen=True)
class Verdicts:
    review: Review

    def __call__(self, reviewed: Sequence[Reviewed[GivenTriplets]], so_far: list[Claim]) -> list[Claim]:
        """One claim for each triplet, in their order."""
        findings = (one.findings[triplet] for one in reviewed for triplet in one.proposal.triplets)
        return [cited(self._verdict(finding), "c1") for finding in findings]

    def _verdict(self, finding: Finding) -> Claim:
        if finding.partial:
            return for_the_family(finding)
        return replace(finding.strongest, instead=recorded_instead(self.review, finding))
