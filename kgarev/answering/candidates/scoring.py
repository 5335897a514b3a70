"""From candidates' features to the probability of each. `scripts/fit_weighing.py` fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from kgarev.answering.candidates.features import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.yaml")
_LEAST_ODDS = 1e-3


@dataclass(frozen=True)
class Scorer:
    """A linear score of the evidence, and a calibration that cannot change its order."""

    weights: Features
    sharpness: float
    """The factor of the score, for a question of one word."""
    damping: float
    """The power of the question's length by which that falls: a long text shares words with everything."""
    trust_in_model: float
    """The power of a model's own odds."""

    def evidence(self, features: Sequence[Features], wants_exception: bool) -> NDArray[np.float64]:
        """A score for each. The exception is the one that fits least, of those that the graph has."""
        scores: NDArray[np.float64] = np.array(features) @ np.array(self.weights)
        lacking = np.array([one.lacking > 0 for one in features])
        return np.where(lacking, -scores.mean(), -scores) if wants_exception else scores

    def probabilities(
        self, evidence: NDArray[np.float64], length: int, odds: Sequence[float] = ()
    ) -> NDArray[np.float64]:
        """`length` is the question's number of telling words, and `odds` are the model's, if it gave any."""
        logits = evidence * self.sharpness / max(1, length) ** self.damping
        if odds:
            logits = logits + self.trust_in_model * np.log(np.maximum(odds, _LEAST_ODDS))
        shares: NDArray[np.float64] = np.exp(logits - logits.max())
        return shares / shares.sum()


@cache
def shipped_scorer() -> Scorer:
    """The same for every graph."""
    stored = yaml.safe_load(WEIGHTS_FILE.read_text())
    return Scorer(Features(**stored.pop("weights")), **stored)
