"""Predictions against the gold: one outcome each, and the figures of a set."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from math import sqrt
from statistics import NormalDist, fmean, median
from typing import Literal

from kgarev.claims import Value
from kgarev.evaluate.items import EvalItem, Gold, Prediction, Reach, TripletCounts

Outcome = Literal["right", "wrong", "no answer"]
_Z = NormalDist().inv_cdf(0.975)
_BINS = 10


@dataclass(frozen=True)
class Difference:
    """One method's accuracy less another's, on the same questions."""

    gained: int
    lost: int
    difference: float
    interval: tuple[float, float]
    """Bonett and Price's adjusted Wald interval for paired proportions, at 95%."""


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
    """By the step most likely to blame, or by what the graph lacks."""
    decided: float
    """The share that got a value from evidence: one whose status is not `unverified`."""
    accuracy_decided: float | None
    calibration_error: float | None
    """Of the values that have a confidence."""
    reach: dict[Reach, int]
    """Of the questions whose options were weighed, how far the graph reaches towards the right one."""
    accuracy_tied: float | None
    """Among those whose right option is `tied`."""
    triplets: TripletCounts
    versus_direct: Difference | None


def outcome(gold: Gold, found: Prediction) -> Outcome:
    if (value := found.value) is None:
        # An error is no abstention, even where abstaining is right.
        return "right" if gold.value is None and found.status != "error" else "no answer"
    if isinstance(value, tuple) and isinstance(gold.value, tuple):
        return "right" if list_f1(gold, value) == 1 else "wrong"
    # True equals 1, but a yes is no count.
    return "right" if (type(value), value) == (type(gold.value), gold.value) else "wrong"


def cause(gold: Gold, found: Prediction) -> str:
    """Why a prediction failed. No step of the loop is to blame where the graph cannot cover the question."""
    reach = found.reach.get(str(gold.value), "tied")
    return found.suspect if reach == "tied" or found.suspect in ("model", "error") else reach


def list_f1(gold: Gold, value: Value) -> float:
    if not (isinstance(value, tuple) and isinstance(gold.value, tuple)):
        return 0
    said = ", ".join(value).split(", ") if gold.joined else value
    found, wanted = ({name.strip().casefold() for name in names} for names in (said, gold.value))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def figures(pairs: Sequence[tuple[EvalItem, Prediction]], alone: Sequence[Prediction] = ()) -> SetFigures:
    """`alone` has the predictions of the model alone for the same items, if it was asked."""
    judged = [(outcome(item.gold, found), found) for item, found in pairs]
    failed = [found for result, found in judged if result != "right"]
    lists = [list_f1(item.gold, found.value) for item, found in pairs if isinstance(item.gold.value, tuple)]
    right, usages = len(pairs) - len(failed), [found.usage for _, found in pairs]
    is_right = [result == "right" for result, _ in judged]
    valued = [(found, result == "right") for result, found in judged if found.value is not None]
    decided = [correct for found, correct in valued if found.status != "unverified"]
    reaches = [found.reach.get(str(item.gold.value)) for item, found in pairs]
    alone_is_right = [
        outcome(item.gold, own) == "right" for (item, _), own in zip(pairs, alone, strict=False)
    ]
    counts = zip(*(astuple(found.triplets) for _, found in pairs), strict=True)
    causes = (cause(item.gold, found) for item, found in pairs if outcome(item.gold, found) != "right")
    return SetFigures(
        questions=len(pairs),
        right=right,
        accuracy=right / len(pairs),
        interval=wilson(right, len(pairs)),
        coverage=len(valued) / len(pairs),
        accuracy_answered=_share([correct for _, correct in valued]),
        wrong_as_answered=sum(found.status == "answered" for found in failed),
        list_f1=fmean(lists) if lists else None,
        model_calls=fmean(usage.model_calls for usage in usages),
        tokens=fmean(usage.tokens for usage in usages),
        median_seconds=median(usage.seconds for usage in usages),
        failures=dict(Counter(causes).most_common()),
        decided=len(decided) / len(pairs),
        accuracy_decided=_share(decided),
        calibration_error=calibration_error(
            [(found.confidence, correct) for found, correct in valued if found.confidence is not None]
        ),
        reach=dict(Counter(filter(None, reaches))),
        accuracy_tied=_share([own for own, reach in zip(is_right, reaches, strict=True) if reach == "tied"]),
        triplets=TripletCounts(*map(sum, counts)),
        versus_direct=paired_difference(is_right, alone_is_right) if alone else None,
    )


def calibration_error(outcomes: Sequence[tuple[float, bool]]) -> float | None:
    """The expected calibration error of confidences, each with whether it was right, in ten equal bins."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, is_right in outcomes:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - (1 if is_right else 0)
    return sum(map(abs, gaps.values())) / len(outcomes) if outcomes else None


def paired_difference(ours: Sequence[bool], theirs: Sequence[bool]) -> Difference:
    """From whether each of two methods was right, question by question."""
    pairs, total = list(zip(ours, theirs, strict=True)), len(ours) + 2
    gained, lost = pairs.count((True, False)), pairs.count((False, True))
    centre = (gained - lost) / total
    spread = _Z * sqrt(((gained + lost + 2) / total - centre**2) / total)
    interval = max(centre - spread, -1), min(centre + spread, 1)
    return Difference(gained, lost, (gained - lost) / len(pairs), interval)


def _share(are_right: Sequence[bool]) -> float | None:
    return are_right.count(True) / len(are_right) if are_right else None


def wilson(right: int, total: int) -> tuple[float, float]:
    centre, spread = right + _Z**2 / 2, _Z * sqrt(right * (total - right) / total + _Z**2 / 4)
    return max((centre - spread) / (total + _Z**2), 0), min((centre + spread) / (total + _Z**2), 1)
