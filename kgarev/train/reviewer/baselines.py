"""The baselines that read only the graph. None of them is fitted on mistakes."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from kgarev.reviewer.arrays import Floats, Mask
from kgarev.train.reviewer.graph_score import stratified_folds
from kgarev.train.reviewer.split import Examples, Sort

GRAPH_BASELINES = ("degree", "embedding", "trees", "linear")
_FOLDS = 3
_ENOUGH_FOR_DEEP_TREES = 2000


def graph_baselines(
    examples: Examples,
    degrees: Floats,
    embedding_scores: Floats,
    path_counts: Floats,
    linear: Floats,
    seed: int,
) -> dict[str, Floats]:
    """A score for every example, from arrays with a row for each.

    `degrees` counts the edges of the head and of the tail in the relation, then of each in all relations.
    `embedding_scores` starts with the two directions; the trees read any further columns too.
    `linear` is the logit of the graph score's regression.
    """
    embedding = embedding_scores[:, :2].mean(axis=1)
    degree = np.log1p(degrees[:, :2]).sum(axis=1)
    features = np.column_stack(
        [embedding, embedding_scores, path_counts, path_counts.sum(axis=1), degree, degrees]
    )
    scores = degree, embedding, _boosted(examples, features, seed), linear
    return {name: values.astype(np.float32) for name, values in zip(GRAPH_BASELINES, scores, strict=True)}


def _boosted(examples: Examples, features: Floats, seed: int) -> Floats:
    """An ensemble whose members each stop early on another fold, so that all examples serve both ends."""
    known = ~examples.tested & examples.swapped
    truths = examples.sorts == Sort.TRUE
    folds = np.full(len(truths), -1)
    folds[known] = stratified_folds(truths[known], _FOLDS)
    members = [
        _fitted(features, truths, known & (folds != fold), known & (folds == fold), seed + fold)
        for fold in range(_FOLDS)
    ]
    return np.asarray(np.mean([member.decision_function(features) for member in members], axis=0))


def _fitted(
    features: Floats, truths: Mask, training: Mask, checked: Mask, seed: int
) -> HistGradientBoostingClassifier:
    trees = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=400,
        max_leaf_nodes=12 if training.sum() >= _ENOUGH_FOR_DEEP_TREES else 5,
        min_samples_leaf=int(np.clip(training.sum() // 20, 2, 20)),
        l2_regularization=5.0,
        max_features=0.3,
        max_bins=63,
        class_weight="balanced",
        early_stopping=True,
        n_iter_no_change=20,
        random_state=seed % 2**32,
    )
    return trees.fit(features[training], truths[training], X_val=features[checked], y_val=truths[checked])
