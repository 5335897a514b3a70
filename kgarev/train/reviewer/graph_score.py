"""Fitting the graph score, from which the language model starts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from kgarev.reviewer.arrays import Floats, Ints, Mask
from kgarev.reviewer.features import POPULARITY, Features, columns, evidence, standardised
from kgarev.reviewer.manifest import GraphScore, Metapath, View
from kgarev.reviewer.similarity import MEASURES

Values = NDArray[np.float64]
_FEWEST_WITH_A_COUNT = 10
_PENALTIES = (100.0, 30.0, 10.0, 3.0)
_FOLDS = 4


def fit_graph_score(
    features: Features, routes: Sequence[Metapath], views: Sequence[View], truths: Mask, fitted: Mask
) -> tuple[GraphScore, Floats]:
    """Fit it on the `fitted` rows, and return with it the evidence for all rows.

    A fitted row's logit comes from a fit without it, so the language model sees errors of the real size.
    """
    features, routes, views = _informative(features, routes, views, fitted)
    typical = [float(np.median(c[c > 0])) if c.any() else 1.0 for c in features.counts[fitted].T]
    raw = columns(features, typical)[fitted]
    mean, spread = raw.mean(axis=0).tolist(), np.maximum(raw.std(axis=0), 0.1).tolist()
    values, truths = standardised(raw, mean, spread).astype(np.float64), truths[fitted]
    unseen = {penalty: _out_of_fold(values, truths, penalty) for penalty in _PENALTIES}
    penalty = min(unseen, key=lambda penalty: _loss(unseen[penalty], truths, _even(truths)))
    *weights, bias = _regression(values, truths, penalty).tolist()
    graph_score = GraphScore(
        metapaths=tuple(routes),
        views=tuple(views),
        typical=tuple(typical),
        mean=mean,
        spread=spread,
        weights=weights,
        bias=bias,
    )
    rows = evidence(graph_score, features)
    rows[fitted, 0] = unseen[penalty]
    return graph_score, rows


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
