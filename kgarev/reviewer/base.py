"""The one interface that the loop has to a reviewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from kgarev.claims import Entity


@dataclass(frozen=True)
class Judgement:
    """The reviewer's verdict on one triplet."""

    probability: float
    """That the triplet is true, in an even mix of missing edges and the hardest kind of look-alike."""
    accepted: bool


class Judge(Protocol):
    """Judges triplets that the graph lacks. `Reviewer` is the trained one."""

    def judge(self, triplets: Sequence[tuple[Entity, str, Entity]]) -> list[Judgement | None]:
        """Judge absent (head, relation ID, tail) triplets, each for itself. None where it cannot."""

    def shortlist(
        self,
        heads: Sequence[Entity] | None,
        relation_id: str,
        tails: Sequence[Entity] | None,
        limit: int,
        among: Sequence[Entity] | None = None,
    ) -> list[Entity]:
        """The most promising absent candidates for the one end that is None, best first.

        With `among`, only those. Empty for a relation in which the reviewer has no skill. A candidate need
        not be one that `judge` accepts.
        """
