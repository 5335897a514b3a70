"""Concluding from a model's own triplets where there is no candidate to weigh. They never change a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.citations import Citations
from kgarev.answering.readings.descriptions import NOTHING_BEARS
from kgarev.claims import Answer, Claim
from kgarev.graph.schema import Schema
from kgarev.pipeline.answer import Reviewed
from kgarev.proposers.candidates import CandidatesProposal
from kgarev.proposers.knowledge.facts import asks_why_or_how


@dataclass(frozen=True)
class VolunteeredFacts:
    schema: Schema

    def __call__(self, reviewed: Sequence[Reviewed[CandidatesProposal]], so_far: Answer) -> Answer:
        """Every verdict joins the claims. Unless the question is settled, the text tells what passed."""
        proposal, findings = reviewed[0].proposal, reviewed[0].findings
        claims = [findings[triplet].strongest for triplet in proposal.triplets]
        passed = _bearing(reviewed[0])
        citations = Citations(self.schema, "c", so_far.claims)
        answer = so_far
        if passed and (so_far.value is None or asks_why_or_how(so_far)):
            said = f"From the model's own knowledge, these passed review. {citations.sentences(passed)}"
            answer = replace(
                so_far, text=f"{so_far.text.removesuffix(NOTHING_BEARS).strip()}\n\n{said}".strip()
            )
            if asks_why_or_how(so_far):
                answer = replace(answer, status="suggested", value=answer.text)
        citations.cite(claims)
        return replace(answer, claims=citations.claims)


def _bearing(reviewed: Reviewed[CandidatesProposal]) -> list[Claim]:
    """What passed about the first thing named, and what leads from the other things to any of that."""
    first, *others = (
        [reviewed.findings[t].strongest for t in one.volunteered if reviewed.findings[t].passed]
        for one in reviewed.proposal.candidates
    )
    reached = {entity.identity for entity in reviewed.proposal.candidates[0].entities}
    reached |= {end.identity for claim in first for end in (claim.head, claim.tail)}
    reached |= reviewed.proposal.topic.named.keys()
    joining = (c for own in others for c in own if {c.head.identity, c.tail.identity} <= reached)
    return [claim for claim in (*first, *joining) if not claim.extracted]
