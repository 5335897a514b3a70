"""Fitting a relation's probabilities and thresholds on the calibration share."""

import math
from typing import TYPE_CHECKING

import numpy as np

from kgarev.reviewer.calibration import Calibration, rounded_up
from kgarev.train.reviewer.metrics import Values, auroc
from kgarev.train.reviewer.recipe import AcceptanceRecipe
from kgarev.train.reviewer.split import Share, Sort

if TYPE_CHECKING:
    from kgarev.train.reviewer.scoring import Scores

_FEWEST_TRUE = 6
_FEWEST_FALSE = 20
_STANDARD_ERRORS = 2
_IDENTITY = np.array([1.0, 0.0])
# How far slope and intercept are expected to lie from the identity. Heavy tails let clear data overrule it.
_PRIOR_SPREAD = 0.2
_PRIOR_FREEDOM = 3


def calibrate(scores: "Scores", recipe: AcceptanceRecipe) -> Calibration | None:
    """None if there are too few examples even for a probability."""
    chosen = scores.scored(Share.CALIBRATION)
    logits, sorts = scores.network[chosen].astype(np.float64), scores.examples.sorts[chosen]
    true, false = logits[sorts == Sort.TRUE], logits[sorts == Sort.MATCHED]
    if len(true) < _FEWEST_TRUE or len(false) < _FEWEST_FALSE:
        return None
    slope, intercept = _platt(true, false)
    least = max(recipe.min_auroc, _luck(len(true), len(false)))
    skilled = slope > 0 and auroc(true, false).value >= least
    matched = Calibration(
        slope=slope,
        intercept=intercept,
        false_accepts=recipe.false_accepts,
        negatives=len(false),
        cutoffs=_cutoffs(false, even=-intercept / slope) if skilled else (),
    )
    return matched.with_look_alikes(
        true, scores.look_alikes_in(Share.CALIBRATION), scores.top_ranked_in(Share.CALIBRATION)
    )


def _platt(true: Values, false: Values) -> tuple[float, float]:
    """Platt scaling for an even mix. The logit is near calibrated, so few examples move it little."""
    from scipy.optimize import minimize

    # So many examples of each side would be as informative as the uneven numbers at hand.
    size = 2 / (1 / len(true) + 1 / len(false))

    def cost(line: Values) -> float:
        slope, intercept = line
        missed = np.logaddexp(0, -(slope * true + intercept)).mean()
        mistaken = np.logaddexp(0, slope * false + intercept).mean()
        distance = ((line - _IDENTITY) / _PRIOR_SPREAD) ** 2
        prior = (_PRIOR_FREEDOM + 1) / 2 * np.log1p(distance / _PRIOR_FREEDOM).sum()
        return float(missed + mistaken + prior / size)

    slope, intercept = minimize(cost, _IDENTITY, bounds=[(0, None), (None, None)]).x
    return round(float(slope), 4), round(float(intercept), 4)


def _cutoffs(false: Values, even: float) -> tuple[float, ...]:
    """They end at an even chance: nothing is accepted that is more likely false than true."""
    return rounded_up(np.append(np.sort(false[false > even])[::-1], even))


def _luck(true: int, false: int) -> float:
    """An AUROC that guessing seldom reaches on so many examples, by the variance of Mann-Whitney's U."""
    return 0.5 + _STANDARD_ERRORS * math.sqrt((true + false + 1) / (12 * true * false))
