"""From candidates' features to the probability of each. `scripts/fit_weighing.py` fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from kgarev.answering.candidates.features import EvidenceFeatures

WEIGHTS_FILE = Path(__file__).with_name("weights.yaml")
_LEAST_ODDS = 1e-3
SHORT_QUESTION = 12
"""Telling words."""


@dataclass(frozen=True)
class CandidateScorer:
    """A linear score of the evidence, and a calibration that cannot change its order."""

    weights: EvidenceFeatures
    sharpness: float
    """The factor of the score, for a short question."""
    damping: float
    """The power of the question's length by which that falls: a long text shares words with everything."""
    lacking: float
    lacking_share: float
    """A candidate that the graph lacks is given `lacking`, and this share of the others' mean."""
    trust_in_model: float
    """The power of a model's own odds."""

    def fits(self, features: Sequence[EvidenceFeatures | None]) -> NDArray[np.float64]:
        """The score of each candidate's evidence. It is NaN for None, which is one that the graph lacks."""
        return np.array([np.nan if one is None else np.dot(one, self.weights) for one in features])

    def probabilities(
        self, fits: NDArray[np.float64], length: int, wants_exception: bool, odds: Sequence[float] = ()
    ) -> NDArray[np.float64]:
        """`length` is the question's number of telling words, and `odds` are the model's, if it gave any."""
        logits = fits * self.sharpness / max(1, length / SHORT_QUESTION) ** self.damping
        known = logits[~np.isnan(logits)]
        mean = known.mean() if known.size else 0
        if wants_exception:
            logits = -np.nan_to_num(logits, nan=mean)
        logits = np.nan_to_num(logits, nan=self.lacking + self.lacking_share * mean)
        if odds:
            logits += self.trust_in_model * np.log(np.maximum(odds, _LEAST_ODDS))
        shares: NDArray[np.float64] = np.exp(logits - np.logaddexp.reduce(logits))
        return shares


@cache
def shipped_scorer() -> CandidateScorer:
    """The same for every graph."""
    stored = yaml.safe_load(WEIGHTS_FILE.read_text())
    return CandidateScorer(EvidenceFeatures(**stored.pop("weights")), **stored)
