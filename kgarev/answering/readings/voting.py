"""Self-consistency: readings vote with their results. An empty result is a vote like any other."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from kgarev.claims import Alternative, Answer
from kgarev.proposers.reader.audit.answerability import NOT_UNDERSTOOD
from kgarev.proposers.reader.proposal import MAJORITY

_SPLIT = "The question can be read in several ways, which give different results; try saying it more plainly."
_CAUTIOUS = 0.25
"""If this much of a majority leaves a condition unchecked, so does the answer."""


def vote(answers: Sequence[Answer]) -> Answer:
    """Each answer's `confidence` is the share of its reading. That of the result is the share that agrees."""
    if answers[0].confidence is None:
        return answers[0]
    camps: dict[Hashable, list[Answer]] = {}
    for answer in answers:
        camps.setdefault(_result(answer), []).append(answer)
    winners = max(camps.values(), key=_share)
    hedged = [answer for answer in winners if answer.status != "answered"]
    chosen = (hedged if _share(hedged) >= _CAUTIOUS * _share(winners) and hedged else winners)[0]
    alternatives = tuple(Alternative(a.reading, round(_share([a]), 3), a.status, a.value) for a in answers)
    if _share(winners) < MAJORITY and chosen.status != "abstained":
        chosen = _undecided(chosen, split=len(camps) > 1)
    return replace(
        chosen,
        confidence=round(_share(winners), 3),
        alternatives=alternatives if answers[1:] or chosen.status == "abstained" != answers[0].status else (),
    )


def _result(answer: Answer) -> Hashable:
    """Two lists of the same things are one result, in whatever order their evidence puts them."""
    if answer.value is None:
        return answer.status
    return answer.kind, frozenset(answer.value) if isinstance(answer.value, tuple) else answer.value


def _share(answers: Sequence[Answer]) -> float:
    return sum(answer.confidence or 0 for answer in answers)


def _undecided(answer: Answer, split: bool) -> Answer:
    return Answer(
        id=answer.id,
        graph=answer.graph,
        status="abstained",
        kind=answer.kind,
        text=_SPLIT if split else NOT_UNDERSTOOD,
        names=answer.names,
        options=answer.options,
    )
