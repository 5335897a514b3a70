"""The one interface that the loop has to a reviewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from kgarev.claims import Entity


@dataclass(frozen=True)
class Judgement:
    """The reviewer's verdict on one triplet."""

    probability: float
    """That the triplet is true, in an even mix of missing edges and look-alikes."""
    accepted: bool


class Judge(Protocol):
    """Judges triplets that the graph lacks. `Reviewer` is the trained one."""

    def judge(
        self, triplets: Sequence[tuple[Entity, str, Entity]], suggested: bool = False
    ) -> list[Judgement | None]:
        """Judge absent (head, relation ID, tail) triplets, each for itself. None where it cannot.

        They are `suggested` if they come from `shortlist`. The best of thousands scores high by luck, and so
        is held to a stricter standard than a triplet that was asked about.
        """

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
