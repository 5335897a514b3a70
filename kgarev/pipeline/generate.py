"""Generate: a proposer turns a question, or a text, into triplets for the graph to check."""

from collections.abc import Collection, Sequence
from typing import Protocol, TypeVar

from kgarev.claims import Question
from kgarev.pipeline.review import Findings
from kgarev.pipeline.review_passages import PassageQuery
from kgarev.questions.reading import Triplet


class Proposal:
    """What a proposer hands to the loop. A subclass adds whatever its conclusion needs to know."""

    @property
    def wants_probabilities(self) -> bool:
        """Whether its absent triplets are judged even by a reviewer that cannot accept any."""
        return True

    @property
    def triplets(self) -> Sequence[Triplet]:
        """All that is to be grounded and reviewed."""
        return ()

    @property
    def wide(self) -> Collection[Triplet]:
        """The triplets whose variable also matches the ancestors of a recorded term."""
        return ()

    @property
    def summary(self) -> str | None:
        """A line for the trace."""
        return None

    def passage_query(self, findings: Findings) -> PassageQuery | None:
        """What Review should look for in the literature, given what it found in the graph."""
        return None


_Proposal = TypeVar("_Proposal", bound=Proposal, covariant=True)
_Result = TypeVar("_Result", contravariant=True)


class Proposer(Protocol[_Proposal, _Result]):
    """Gives triplets. It decides nothing: whatever it proposes goes through Ground and Review.

    For example, a proposer that takes every question for one fixed triplet:

        class Fixed:
            def propose(self, question, so_far):
                return [GivenTriplets((Triplet("FBN1", ("associated with",), "Marfan syndrome"),))]
    """

    def propose(self, question: Question, so_far: _Result, /) -> Sequence[_Proposal]:
        """One proposal for each way to take the question, best first, or none if it has nothing to add.

        `so_far` is the result of the strategies that were tried before this one.
        """
