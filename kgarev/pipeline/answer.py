"""Answer: a conclusion reaches the result from reviewed triplets, and a wording puts it into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from kgarev.pipeline.generate import Proposal, Proposer
from kgarev.pipeline.review import Findings
from kgarev.pipeline.review_passages import Passages
from kgarev.pipeline.revise import Reviser

_Proposal = TypeVar("_Proposal", bound=Proposal)
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Reviewed(Generic[_Proposal]):
    """A proposal after its last revision, with what Review found in the graph and in the literature."""

    proposal: _Proposal
    findings: Findings
    passages: Passages


class Conclusion(Protocol[_Proposal, _Result]):
    """A way of concluding, such as evaluating a reading, or weighing the options of an exam question."""

    def __call__(self, reviewed: Sequence[Reviewed[_Proposal]], so_far: _Result, /) -> _Result:
        """The new result, or `so_far` if the evidence adds nothing. There is at least one proposal."""


@dataclass(frozen=True)
class Strategy(Generic[_Proposal, _Result]):
    """Who proposes, and how Answer concludes. A look-up, a story and a fact-check differ in nothing else."""

    proposer: Proposer[_Proposal, _Result]
    conclusion: Conclusion[_Proposal, _Result]
    reviser: Reviser[_Proposal] | None = None


def plain_wording(result: _Result) -> _Result:
    """The default wording: the conclusion's own text, which is built from the sources' words."""
    return result
