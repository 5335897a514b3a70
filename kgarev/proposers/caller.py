"""The caller as proposer: a program passes in what is to be checked, and no model reads anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from kgarev.claims import Question
from kgarev.pipeline.generate import Proposal
from kgarev.questions.reading import Triplet

_Proposal = TypeVar("_Proposal", bound=Proposal)


@dataclass(frozen=True)
class GivenTriplets(Proposal):
    given: Sequence[Triplet]

    @property
    def triplets(self) -> Sequence[Triplet]:
        return self.given


@dataclass(frozen=True)
class Caller(Generic[_Proposal]):
    """Proposes just what it was made with."""

    proposal: _Proposal

    def propose(self, question: Question, so_far: object) -> list[_Proposal]:
        return [self.proposal]


@dataclass(frozen=True)
class BesideTheQuestion:
    """Proposes the triplets that the caller passed in with a question."""

    def propose(self, question: Question, so_far: object) -> list[GivenTriplets]:
        return [GivenTriplets(callers_triplets(question))] if question.triplets else []


def callers_triplets(question: Question) -> tuple[Triplet, ...]:
    """In the order in which they were given."""
    return tuple(Triplet(head, (verb,), tail, origin="caller") for head, verb, tail in question.triplets)
