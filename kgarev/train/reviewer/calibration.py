"""From logits to probabilities and a threshold, and the figures that the report gives for them."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.manifest import Calibration
from kgarev.train.reviewer.recipe import AcceptanceRecipe
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share, Sort

_FEWEST_TRUE = 6
_STANDARD_ERRORS = 2


@dataclass(frozen=True)
class Contrast:
    """The true edges of the report share against one sort of false triplet."""

    false: int
    auroc: float
    cheap_auroc: float
    false_accepts: float


@dataclass(frozen=True)
class Figures:
    true: int
    true_accepts: float
    matched: Contrast
    random: Contrast | None


def calibrate(scores: Scores, recipe: AcceptanceRecipe) -> Calibration | None:
    """Platt scaling for an even mix of true and matched false triplets. None if there are too few."""
    true, false = (
        _logits(scores, scores.network, Share.CALIBRATION, sort) for sort in (Sort.TRUE, Sort.MATCHED)
    )
    # A new false triplet beats the k-th highest of n with probability k / (n + 1).
    rank = math.floor(recipe.false_accepts * (len(false) + 1))
    if len(true) < _FEWEST_TRUE or rank < 1:
        return None
    logits, truths = _labelled(true, false)
    model = LogisticRegression(class_weight="balanced").fit(logits[:, None].astype(np.float64), truths)
    slope, intercept = float(model.coef_[0, 0]), float(model.intercept_[0])
    if slope <= 0:
        return Calibration(slope=0, intercept=0, threshold=None)
    # Nothing is accepted that is more likely false than true.
    threshold = max(float(np.sort(false)[-rank]), -intercept / slope)
    skilled = _auroc(true, false) >= max(recipe.min_auroc, _luck(len(true), len(false)))
    return Calibration(slope=slope, intercept=intercept, threshold=threshold if skilled else None)


def measure(scores: Scores, calibration: Calibration) -> Figures | None:
    """Figures on the report share, which no earlier step has seen."""
    true = _logits(scores, scores.network, Share.REPORT, Sort.TRUE)
    matched = _contrast(scores, calibration, Sort.MATCHED)
    if matched is None:
        return None
    return Figures(
        len(true), _accepts(true, calibration), matched, _contrast(scores, calibration, Sort.RANDOM)
    )


def _contrast(scores: Scores, calibration: Calibration, sort: Sort) -> Contrast | None:
    true, false, cheap_true, cheap_false = (
        _logits(scores, values, Share.REPORT, wanted)
        for values in (scores.network, scores.cheap)
        for wanted in (Sort.TRUE, sort)
    )
    if not (len(true) and len(false)):
        return None
    return Contrast(
        len(false), _auroc(true, false), _auroc(cheap_true, cheap_false), _accepts(false, calibration)
    )


def _logits(scores: Scores, values: Floats, share: Share, sort: Sort) -> Floats:
    chosen = scores.scored(share)
    return np.compress(scores.examples.sorts[chosen] == sort, values[chosen])


def _labelled(true: Floats, false: Floats) -> tuple[Floats, list[bool]]:
    return np.concatenate([true, false]), [True] * len(true) + [False] * len(false)


def _auroc(true: Floats, false: Floats) -> float:
    logits, truths = _labelled(true, false)
    return round(float(roc_auc_score(truths, logits)), 4)


def _luck(true: int, false: int) -> float:
    """An AUROC that guessing seldom reaches on so many examples, by the variance of Mann-Whitney's U."""
    return 0.5 + _STANDARD_ERRORS * math.sqrt((true + false + 1) / (12 * true * false))


def _accepts(logits: Floats, calibration: Calibration) -> float:
    return round(sum(calibration.judgement(logit).accepted for logit in logits.tolist()) / len(logits), 4)
