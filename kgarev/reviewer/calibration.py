"""From the network's logit to a probability, and to a decision that keeps a false-accept rate."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from scipy.special import bdtrc

from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.base import Judgement

CONFIDENCE = 0.8
"""That a threshold keeps its rate. Without a margin, half of all thresholds would exceed it."""
MARGIN = 0.5
"""Thresholds on look-alikes aim at this share of the rate, since real mistakes are not drawn as ours are."""
FEWEST_LOOK_ALIKES = 65
"""So many of one kind can vouch for a rate of 5%. Where a graph has fewer, every one must be refused."""
_CERTAINTY = 0.999
_PRECISION = 1000
_TRUE_IN_A_BIN = 5
_MOST_BINS = 10


class _CalibrationRecord(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class LookAlikeKind(_CalibrationRecord):
    """What the look-alikes of one kind scored."""

    count: int = Field(gt=0)
    cutoffs: tuple[float, ...] = Field(min_length=1)
    """Their highest logits, falling."""

    def threshold(self, rate: float) -> float | None:
        if self.count < FEWEST_LOOK_ALIKES:
            return self.cutoffs[0]
        return _cutoff(self.cutoffs, self.count, MARGIN * rate)


class LookAlikeLimits(_CalibrationRecord):
    """The limits that look-alikes put on one relation's probabilities and on its threshold."""

    kinds: dict[str, LookAlikeKind]
    logits: tuple[float, ...] = Field(min_length=1)
    ceilings: tuple[float, ...] = Field(min_length=1)
    """At each of the `logits`, the share that is true in an even mix with the look-alikes. None falls."""

    @classmethod
    def fitted(cls, true: Floats, look_alikes: Mapping[str, Floats]) -> "LookAlikeLimits":
        """From the logits of held-out edges, and those of each kind of look-alike."""
        bins = min(max(len(true) // _TRUE_IN_A_BIN, 2), _MOST_BINS)
        marks = np.quantile(true, np.linspace(0, 1, 2 * bins + 1))
        centres, borders = marks[1::2], marks[2:-1:2]
        every = np.concatenate([np.zeros(0, np.float32), *look_alikes.values()])
        shares = _falling_shares(every, borders)
        tops = [
            np.mean(logits > borders[-1])
            for logits in look_alikes.values()
            if len(logits) >= FEWEST_LOOK_ALIKES
        ]
        # Nothing is likelier true than false without enough of any kind, or if one kind crowds the very top.
        if max(tops, default=1) >= 1 / bins:
            shares = np.maximum(shares, 1 / bins)
        return cls(
            kinds={
                name: LookAlikeKind(count=len(logits), cutoffs=_highest(logits))
                for name, logits in look_alikes.items()
            },
            logits=centres.round(3).tolist(),
            ceilings=(1 / (1 + bins * shares)).round(4).tolist(),
        )

    @property
    def vouching(self) -> list[int]:
        """The sizes of the kinds that are large enough to show a rate."""
        return [kind.count for kind in self.kinds.values() if kind.count >= FEWEST_LOOK_ALIKES]

    @property
    def separable(self) -> bool:
        """Whether at any logit true edges outnumber the look-alikes."""
        return self.ceilings[-1] > 0.5

    def ceiling(self, logit: float) -> float:
        return float(np.interp(logit, self.logits, self.ceilings))

    def threshold(self, rate: float) -> float | None:
        """Above it every kind keeps the rate, and true edges outnumber the look-alikes."""
        found = [kind.threshold(rate) for kind in self.kinds.values()]
        if None in found or not self.separable:
            return None
        first = sum(ceiling <= 0.5 for ceiling in self.ceilings)
        around = slice(first - 1, first + 1)
        even = float(np.interp(0.5, self.ceilings[around], self.logits[around])) if first else -math.inf
        return max(even, *(threshold for threshold in found if threshold is not None))


class Calibration(_CalibrationRecord):
    """Of one relation. All but the limits is fitted on true edges and degree-matched false ones."""

    slope: float = Field(ge=0)
    intercept: float
    false_accepts: float = Field(gt=0, lt=1)
    """The rate that holds unless another is asked for."""
    negatives: int = Field(ge=0)
    """How many false triplets the cutoffs were taken from."""
    cutoffs: tuple[float, ...]
    """Their highest logits, falling, down to that of an even chance. Empty if the network has no skill."""
    look_alikes: LookAlikeLimits | None = None
    """Format 1 has none. Without them nothing is accepted, and no probability passes a half."""
    top_ranked: LookAlikeLimits | None = None
    """Further limits, on the reviewer's own suggestions. In format 2 they are among `look_alikes`."""

    def with_look_alikes(
        self, true: Floats, look_alikes: Mapping[str, Floats], top_ranked: Mapping[str, Floats]
    ) -> "Calibration":
        """With limits from the logits of held-out edges, and of each kind of false triplet."""
        found = {"look_alikes": look_alikes, "top_ranked": top_ranked}
        return self.model_copy(
            update={key: LookAlikeLimits.fitted(true, kinds) for key, kinds in found.items()}
        )

    def probability(self, logit: float, suggested: bool = False) -> float:
        """The probability that a triplet with this logit is true, capped by the look-alikes."""
        matched = 0.5 + 0.5 * math.tanh((self.slope * logit + self.intercept) / 2)
        ceiling = min((limits.ceiling(logit) for limits in self._limits(suggested)), default=0.5)
        return round(max(min(matched, ceiling, _CERTAINTY), 1 - _CERTAINTY), 4)

    def threshold(self, false_accepts: float | None = None, suggested: bool = False) -> float | None:
        """The logit above which a triplet is accepted. None if nothing can be, at that rate."""
        rate = self.false_accepts if false_accepts is None else false_accepts
        alike = [limits.threshold(rate) for limits in self._limits(suggested)]
        found = [_cutoff(self.cutoffs, self.negatives, rate), *alike]
        return None if None in found or not alike else max(one for one in found if one is not None)

    def judgement(
        self, logit: float, false_accepts: float | None = None, suggested: bool = False
    ) -> Judgement:
        """The probability, and whether the logit passes the threshold at that rate."""
        threshold = self.threshold(false_accepts, suggested)
        return Judgement(self.probability(logit, suggested), threshold is not None and logit > threshold)

    def _limits(self, suggested: bool) -> list[LookAlikeLimits]:
        return [limits for limits in (self.look_alikes, self.top_ranked if suggested else None) if limits]

    @property
    def lowest_rate(self) -> float | None:
        """The smallest false-accept rate at which anything is accepted, rounded up. None if there is none."""
        if not (self.cutoffs and self.look_alikes and self.look_alikes.separable):
            return None
        rates = (_vouched(count) / MARGIN for count in self.look_alikes.vouching)
        return math.ceil(max(_vouched(self.negatives), *rates) * 10_000) / 10_000


def rounded_up(logits: Floats) -> tuple[float, ...]:
    """As cutoffs are stored. Rounding up can only lower the rate."""
    return tuple((np.ceil(logits.astype(np.float64) * _PRECISION) / _PRECISION).tolist())


def _highest(logits: Floats) -> tuple[float, ...]:
    """Enough for any rate up to a half."""
    return rounded_up(np.sort(logits)[::-1][: math.ceil(len(logits) * MARGIN / 2)])


def _falling_shares(logits: Floats, borders: Floats) -> Floats:
    """The share of the logits in each bin, evened out so that it never rises. No bin counts as empty."""
    from scipy.optimize import isotonic_regression

    counts = np.bincount(np.searchsorted(borders, logits), minlength=len(borders) + 1)
    return np.asarray(isotonic_regression((counts + 1) / max(len(logits), 1), increasing=False).x)


def _vouched(negatives: int) -> float:
    """The smallest false-accept rate that so many false triplets can vouch for."""
    return 1 - math.pow(1 - CONFIDENCE, 1 / max(negatives, 1))


def _cutoff(cutoffs: tuple[float, ...], negatives: int, rate: float) -> float | None:
    rank = min(_rank(negatives, rate), len(cutoffs))
    return cutoffs[rank - 1] if rank else None


@cache
def _rank(negatives: int, rate: float) -> int:
    """The greatest k for which the k-th highest negative is a safe threshold; 0 if there is none.

    It is safe if at least k negatives fell in the top `rate` of their distribution, and that count is
    binomial whatever the distribution is.
    """
    return int(np.sum(bdtrc(np.arange(negatives), negatives, rate) >= CONFIDENCE))
