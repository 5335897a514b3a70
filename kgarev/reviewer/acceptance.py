"""From the network's logit to a probability, and to a decision that keeps a false-accept rate."""

import math
from functools import cache

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from scipy.special import bdtrc

from kgarev.reviewer.base import Judgement

CONFIDENCE = 0.8
"""That a threshold keeps its rate. Without a margin, half of all thresholds would exceed it."""
_CERTAINTY = 0.999


class Calibration(BaseModel):
    """Of one relation, for an even mix of true triplets and degree-matched false ones."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    slope: float = Field(ge=0)
    intercept: float
    false_accepts: float = Field(gt=0, lt=1)
    """The rate that holds unless another is asked for."""
    negatives: int = Field(ge=0)
    """How many false triplets the cutoffs were taken from."""
    cutoffs: tuple[float, ...]
    """Their highest logits, falling, down to that of an even chance. Empty if the network has no skill."""

    def probability(self, logit: float) -> float:
        exact = 0.5 + 0.5 * math.tanh((self.slope * logit + self.intercept) / 2)
        return round(min(max(exact, 1 - _CERTAINTY), _CERTAINTY), 4)

    def threshold(self, false_accepts: float | None = None) -> float | None:
        """The logit above which a triplet is accepted. None if nothing can be, at that rate."""
        rate = self.false_accepts if false_accepts is None else false_accepts
        rank = min(_rank(self.negatives, rate), len(self.cutoffs))
        return self.cutoffs[rank - 1] if rank else None

    def judgement(self, logit: float, false_accepts: float | None = None) -> Judgement:
        threshold = self.threshold(false_accepts)
        return Judgement(self.probability(logit), accepted=threshold is not None and logit > threshold)


def lowest_rate(negatives: int) -> float:
    """The smallest false-accept rate that so many false triplets can vouch for, rounded up."""
    return math.ceil((1 - math.pow(1 - CONFIDENCE, 1 / max(negatives, 1))) * 10_000) / 10_000


@cache
def _rank(negatives: int, rate: float) -> int:
    """The greatest k for which the k-th highest negative is a safe threshold; 0 if there is none.

    It is safe if at least k negatives fell in the top `rate` of their distribution, and that count is
    binomial whatever the distribution is.
    """
    return int(np.sum(bdtrc(np.arange(negatives), negatives, rate) >= CONFIDENCE))
