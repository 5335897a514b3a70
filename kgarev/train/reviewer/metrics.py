"""How well scores tell true from false, and how sure we can be of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.floating[Any]]

FALSE_RATES = (0, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
"""Where a ROC curve is read."""
_Z = 1.96
_RESAMPLES = 500
_RESAMPLES_AT_ONCE = 50


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    """The standard error."""
    low: float
    high: float
    """The ends of a 95% interval."""

    @classmethod
    def of(cls, value: float, error: float, least: float = 0) -> "Estimate":
        """Rounded, with a normal interval that stays between `least` and 1."""
        ends = max(value - _Z * error, least), min(value + _Z * error, 1)
        return cls(round(value, 4), round(error, 5), *(round(float(end), 4) for end in ends))


def mean(estimates: Sequence[Estimate], least: float = 0) -> Estimate:
    """Of independent estimates."""
    value, error = sum(each.value for each in estimates), math.hypot(*(each.error for each in estimates))
    return Estimate.of(value / len(estimates), error / len(estimates), least)


def auroc(true: Values, false: Values) -> Estimate:
    """With DeLong's standard error. Ties count half."""
    beats, loses = _placements(true, false), _placements(false, true)
    variance = sum(float(side.var()) / max(len(side) - 1, 1) for side in (beats, loses))
    # A perfect separation has no variance, but one more example could still spoil it.
    return Estimate.of(float(beats.mean()), max(math.sqrt(variance), 1 / min(len(true), len(false))))


def auroc_difference(first: Values, second: Values, truths: NDArray[np.bool_]) -> Estimate:
    """The first scorer's AUROC less the second's. The error is by a paired bootstrap."""
    random = np.random.default_rng(0)
    sides = [(scores[truths], scores[~truths]) for scores in (first, second)]
    differences = []
    for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE):
        counts = [_drawn(len(side), random) for side in sides[0]]
        differences.append(_resampled(*sides[0], *counts) - _resampled(*sides[1], *counts))
    value = float(_placements(*sides[0]).mean() - _placements(*sides[1]).mean())
    return Estimate.of(value, float(np.std(differences, ddof=1)), least=-1)


def roc(true: Values, false: Values) -> tuple[float, ...]:
    """The share of true triplets above the threshold, at each of `FALSE_RATES`."""
    levels = np.unique(np.concatenate([true, false]))[::-1]
    passed = [np.append(0, 1 - np.searchsorted(np.sort(side), levels) / len(side)) for side in (false, true)]
    return tuple(np.interp(np.array(FALSE_RATES) + 1e-12, passed[0], passed[1]).round(3).tolist())


def _placements(scores: Values, others: Values) -> Values:
    """For each score, the share of others below it."""
    ordered = np.sort(others)
    places = np.searchsorted(ordered, scores, "left") + np.searchsorted(ordered, scores, "right")
    return places / (2 * len(others))


def _drawn(size: int, random: np.random.Generator) -> Values:
    """For each resample, how often each example is in it."""
    draws = (
        random.integers(size, size=(_RESAMPLES_AT_ONCE, size)) + size * np.arange(_RESAMPLES_AT_ONCE)[:, None]
    )
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(np.float64)


def _resampled(true: Values, false: Values, true_counts: Values, false_counts: Values) -> Values:
    """Each resample's AUROC, from one sort for all."""
    order = np.argsort(false)
    below = np.pad(false_counts[:, order].cumsum(axis=1), ((0, 0), (1, 0)))
    lower, upper = np.searchsorted(false[order], true, "left"), np.searchsorted(false[order], true, "right")
    wins: Values = ((below[:, lower] + below[:, upper]) * true_counts).sum(axis=1)
    return wins / (2 * len(true) * len(false))
