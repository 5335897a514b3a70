"""Whether probabilities mean what they say, in an even mix of true and false triplets."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgarev.train.reviewer.metrics import Values

BINS = 10


@dataclass(frozen=True)
class Bin:
    """The triplets whose probability lies in one tenth of the scale."""

    tenth: int
    share: float
    predicted: float
    observed: float
    noise: float
    """The standard error that `observed` would have if `predicted` were right."""


@dataclass(frozen=True)
class Reliability:
    error: float
    """The expected calibration error."""
    noise: float
    """The error that perfect probabilities would show, on average, on so few triplets."""
    bins: tuple[Bin, ...]


def reliability(true: Values, false: Values) -> Reliability:
    """Of the probabilities given to true and to false triplets. Each side weighs a half."""
    probabilities = np.concatenate([true, false])
    truths = np.arange(len(probabilities)) < len(true)
    weights = np.where(truths, 0.5 / len(true), 0.5 / len(false))
    tenths = np.minimum((probabilities * BINS).astype(np.int64), BINS - 1)
    bins = []
    for tenth in np.unique(tenths).tolist():
        inside = weights * (tenths == tenth)
        share = float(inside.sum())
        predicted, observed = float(inside @ probabilities) / share, float(inside @ truths) / share
        noise = _noise(share, predicted, len(true), len(false))
        bins.append(_bin(tenth, share, predicted, observed, noise))
    return _summed(bins)


def pooled(parts: Sequence[Reliability], sizes: Sequence[int]) -> Reliability:
    """Of several relations' triplets together, each relation an even mix and weighing as its size."""
    grouped: dict[int, list[tuple[float, float, float, float]]] = defaultdict(list)
    for part, size in zip(parts, sizes, strict=True):
        for each in part.bins:
            grouped[each.tenth].append(
                (each.share * size / sum(sizes), each.predicted, each.observed, each.noise)
            )
    bins = []
    for tenth, rows in sorted(grouped.items()):
        shares, predicted, observed, noise = np.array(rows).T
        weights = shares / shares.sum()
        bins.append(
            _bin(tenth, shares.sum(), weights @ predicted, weights @ observed, math.hypot(*weights * noise))
        )
    return _summed(bins)


def _noise(share: float, predicted: float, true: int, false: int) -> float:
    """The bin's count of each side is binomial, and a triplet moves the gap by how unexpected it is."""
    variance = 0.0
    for chance, count in ((predicted, true), (1 - predicted, false)):
        falls_here = min(2 * share * chance, 1)
        variance += (1 - chance) ** 2 * falls_here * (1 - falls_here) / count
    return math.sqrt(variance) / (2 * share)


def _bin(tenth: int, share: float, *rest: float) -> Bin:
    return Bin(tenth, float(f"{share:.4g}"), *(round(float(value), 4) for value in rest))


def _summed(bins: Sequence[Bin]) -> Reliability:
    error = sum(each.share * abs(each.observed - each.predicted) for each in bins)
    noise = math.sqrt(2 / math.pi) * sum(each.share * each.noise for each in bins)
    return Reliability(round(error, 4), round(noise, 4), tuple(bins))
