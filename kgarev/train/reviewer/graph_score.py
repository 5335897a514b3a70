"""Fitting the graph score: how plausible a triplet is, and how unlike the mistakes that it may be one of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from kgarev.reviewer.arrays import Floats, Ints, Mask
from kgarev.reviewer.features import (
    POPULARITY,
    Features,
    columns,
    combined,
    evidence,
    linear_logits,
    standardised,
)
from kgarev.reviewer.manifest import GraphScore, Grouping, Metapath, View
from kgarev.reviewer.similarity import MEASURES
from kgarev.train.reviewer.perceptrons import FOLDS, fit_perceptron
from kgarev.train.reviewer.split import Examples, Sort

Values = NDArray[np.float64]
_FEWEST_WITH_A_COUNT = 10
_PENALTIES = (100.0, 30.0, 10.0, 3.0)
_FOLDS = 4
_PENALTY_ON_MATCHED, _PENALTY_ON_MISTAKES = 0.03, 0.01
_FULL_KIND = 150
"""A kind with fewer examples counts for less, or they would be learnt by heart."""


@dataclass(frozen=True, eq=False)
class Fitted:
    """A graph score, and what it makes of each example."""

    graph_score: GraphScore
    evidence: Floats
    """A fitted row's logit comes from a fit without it, so a language model sees errors of the real size."""
    linear: Floats
    """The logits of the regression alone."""


def fit_graph_score(
    features: Features,
    routes: Sequence[Metapath],
    views: Sequence[View],
    groupings: Sequence[Grouping],
    examples: Examples,
    seed: int,
) -> Fitted:
    """Fit it on the examples that are not tested. `features` has a row for every example."""
    fitted, truths = ~examples.tested, examples.sorts == Sort.TRUE
    swapped = fitted & examples.swapped
    features, routes, views = _informative(features, routes, views, fitted)
    typical = [float(np.median(c[c > 0])) if c.any() else 1.0 for c in features.counts[swapped].T]
    raw = columns(features, typical)
    mean = raw[fitted].mean(axis=0, dtype=np.float64).round(4).tolist()
    spread = raw[fitted].std(axis=0, dtype=np.float64).clip(0.1).round(4).tolist()
    values = standardised(raw, mean, spread)
    line, unseen = _best_regression(values[swapped, : -features.votes.shape[1]], truths[swapped])
    # By head, so that no fold is told by the others what one head's examples are.
    folds = np.unique(examples.heads, return_inverse=True)[1] % FOLDS
    (plausible, unseen_plausible), (discerning, unseen_discerning) = (
        fit_perceptron(values[rows], truths[rows], _weights(examples, rows), folds[rows], penalty, seed)
        for rows, penalty in ((swapped, _PENALTY_ON_MATCHED), (fitted, _PENALTY_ON_MISTAKES))
    )
    graph_score = GraphScore(
        metapaths=tuple(routes),
        views=tuple(views),
        typical=tuple(typical),
        mean=mean,
        spread=spread,
        weights=line[:-1].tolist(),
        bias=line[-1],
        groupings=tuple(groupings),
        networks=(plausible, discerning),
    )
    rows = evidence(graph_score, features)
    linear, matched = linear_logits(graph_score, values), plausible.logits(values)
    linear[swapped], matched[swapped] = unseen, unseen_plausible
    rows[fitted, 0] = combined(linear[fitted], matched[fitted], unseen_discerning)
    return Fitted(graph_score, rows, linear)


def _weights(examples: Examples, rows: Mask) -> Floats:
    """True and false examples count alike, and so does each kind of false one."""
    truths = examples.sorts[rows] == Sort.TRUE
    _, kinds, counts = np.unique(examples.kinds[rows][~truths], return_inverse=True, return_counts=True)
    false = 1 / np.maximum(counts, _FULL_KIND)[kinds]
    weights = np.ones(len(truths), np.float32)
    weights[~truths] = false * truths.sum() / false.sum()
    return weights


def _best_regression(values: Floats, truths: Mask) -> tuple[Values, Values]:
    """Its weights and bias, at the penalty that does best out of fold; and the logits that it gave there."""
    exact = values.astype(np.float64)
    unseen = {penalty: _out_of_fold(exact, truths, penalty) for penalty in _PENALTIES}
    penalty = min(unseen, key=lambda penalty: _loss(unseen[penalty], truths, _even(truths)))
    return _regression(exact, truths, penalty), unseen[penalty]


def _informative(
    features: Features, routes: Sequence[Metapath], views: Sequence[View], fitted: Mask
) -> tuple[Features, list[Metapath], list[View]]:
    """A route or view that the examples hardly ever show has no known meaning, so it is dropped."""
    taken, seen = (
        (counts[fitted] > 0).sum(axis=0) >= _FEWEST_WITH_A_COUNT
        for counts in (features.paths, features.likenesses[:, :-2:MEASURES])
    )
    likenesses = features.likenesses[:, np.append(np.repeat(seen, MEASURES), [True, True])]
    return (
        replace(features, paths=features.paths[:, taken], likenesses=likenesses),
        list(compress(routes, taken)),
        list(compress(views, seen)),
    )


def stratified_folds(truths: Mask, count: int) -> Ints:
    """The fold of each example. True and false ones are dealt out separately."""
    folds = np.zeros(len(truths), np.int64)
    for side in (truths, ~truths):
        folds[side] = np.arange(side.sum()) % count
    return folds


def _out_of_fold(values: Values, truths: Mask, penalty: float) -> Values:
    folds, logits = stratified_folds(truths, _FOLDS), np.zeros(len(truths))
    for fold in range(_FOLDS):
        line = _regression(values[folds != fold], truths[folds != fold], penalty)
        logits[folds == fold] = values[folds == fold] @ line[:-1] + line[-1]
    return logits


def _regression(values: Values, truths: Mask, penalty: float) -> Values:
    """The weights, then the bias. No evidence may count against a triplet, which keeps a small fit sane."""
    inputs, shares = np.column_stack([values, np.ones(len(values))]), _even(truths)
    penalties = np.append(np.full(values.shape[1], penalty), 0)

    def cost(line: Values) -> tuple[float, Values]:
        logits = inputs @ line
        slope = inputs.T @ (shares * (expit(logits) - truths)) + penalties * line
        return (_loss(logits, truths, shares) + penalties @ line**2 / 2) / len(inputs), slope / len(inputs)

    bounds = [(None, None)] * POPULARITY + [(0, None)] * (values.shape[1] - POPULARITY) + [(None, None)]
    found = minimize(cost, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"ftol": 1e-7})
    return np.asarray(found.x)


def _even(truths: Mask) -> Values:
    """Weights by which the false examples together count as much as the true ones."""
    return np.where(truths, 1.0, truths.sum() / (~truths).sum())


def _loss(logits: Values, truths: Mask, shares: Values) -> float:
    return float(shares @ np.logaddexp(0, np.where(truths, -logits, logits)))
