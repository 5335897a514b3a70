"""Concluding from a model's own triplets where there is no candidate to weigh. They never change a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.citations import Citations
from kgarev.claims import Answer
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
        passed = [claim for claim in claims if claim.verdict in ("confirmed", "inferred")]
        citations = Citations(self.schema, "c", so_far.claims)
        answer = so_far
        if passed and (so_far.value is None or asks_why_or_how(so_far)):
            said = f"From the model's own knowledge, these passed review. {citations.sentences(passed)}"
            answer = replace(so_far, text=f"{so_far.text}\n\n{said}")
            if asks_why_or_how(so_far):
                answer = replace(answer, status="suggested", value=answer.text)
        citations.cite(claims)
        return replace(answer, claims=citations.claims)
