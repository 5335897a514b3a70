"""Predictions against the gold: one outcome each, and the figures of a set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, median
from typing import Literal

from kgarev.claims import Value
from kgarev.evaluate.items import EvalItem, Gold, Prediction

Outcome = Literal["right", "wrong", "no answer"]
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class SetFigures:
    """The figures of one method on one question set."""

    questions: int
    right: int
    accuracy: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    coverage: float
    accuracy_answered: float | None
    wrong_as_answered: int
    """Wrong values that were shown as settled by recorded facts."""
    list_f1: float | None
    model_calls: float
    tokens: float
    median_seconds: float
    failures: dict[str, int]
    """By the step most likely to blame."""


def outcome(gold: Gold, found: Prediction) -> Outcome:
    if (value := found.value) is None:
        # An error is no abstention, even where abstaining is right.
        return "right" if gold.value is None and found.status != "error" else "no answer"
    if isinstance(value, tuple) and isinstance(gold.value, tuple):
        return "right" if list_f1(gold, value) == 1 else "wrong"
    # True equals 1, but a yes is no count.
    return "right" if (type(value), value) == (type(gold.value), gold.value) else "wrong"


def list_f1(gold: Gold, value: Value) -> float:
    if not (isinstance(value, tuple) and isinstance(gold.value, tuple)):
        return 0
    said = ", ".join(value).split(", ") if gold.joined else value
    found, wanted = ({name.strip().casefold() for name in names} for names in (said, gold.value))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def figures(pairs: Sequence[tuple[EvalItem, Prediction]]) -> SetFigures:
    judged = [(outcome(item.gold, found), found) for item, found in pairs]
    answered = [result for result, found in judged if found.value is not None]
    failed = [found for result, found in judged if result != "right"]
    lists = [list_f1(item.gold, found.value) for item, found in pairs if isinstance(item.gold.value, tuple)]
    right, usages = len(pairs) - len(failed), [found.usage for _, found in pairs]
    return SetFigures(
        questions=len(pairs),
        right=right,
        accuracy=right / len(pairs),
        interval=wilson(right, len(pairs)),
        coverage=len(answered) / len(pairs),
        accuracy_answered=answered.count("right") / len(answered) if answered else None,
        wrong_as_answered=sum(found.status == "answered" for found in failed),
        list_f1=fmean(lists) if lists else None,
        model_calls=fmean(usage.model_calls for usage in usages),
        tokens=fmean(usage.tokens for usage in usages),
        median_seconds=median(usage.seconds for usage in usages),
        failures=dict(Counter(found.suspect for found in failed).most_common()),
    )


def wilson(right: int, total: int) -> tuple[float, float]:
    centre, spread = right + _Z**2 / 2, _Z * sqrt(right * (total - right) / total + _Z**2 / 4)
    return max((centre - spread) / (total + _Z**2), 0), min((centre + spread) / (total + _Z**2), 1)
