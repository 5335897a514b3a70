"""Revise: whoever proposed a triplet that failed is told why, and may repair it."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.review import Findings

_Proposal = TypeVar("_Proposal", bound=Proposal)


@dataclass(frozen=True)
class Revision(Generic[_Proposal]):
    """A proposal with its repairs, and each repair in words for the trace."""

    proposal: _Proposal
    changes: tuple[str, ...]


class Reviser(Protocol[_Proposal]):
    """Repairs triplets. It never changes what was asked, whichever edges the graph has."""

    def revise(self, proposal: _Proposal, findings: Findings, round: int, /) -> Revision[_Proposal] | None:
        """None if there is nothing to repair. Rounds count from 1."""
