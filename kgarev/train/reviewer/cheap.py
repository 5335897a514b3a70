"""Fitting the cheap score, from which the language model starts."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.features import FeatureReader, Features, columns, evidence, standardised
from kgarev.reviewer.manifest import CheapScore, Metapath, TunedRelation
from kgarev.train.reviewer.split import Examples, Share, Sort

_FEWEST_WITH_A_PATH = 10
_REGULARISATION = 0.1


def fit_cheap_score(
    reader: FeatureReader, relation: Relation, routes: list[Metapath], examples: Examples
) -> tuple[TunedRelation, Floats]:
    """Fit it on the tuning share, and return with it the evidence for the examples of every share."""
    found = reader.read(relation.id, routes, examples.heads, examples.tails)
    tuning = examples.shares == Share.TUNING
    # A route that the examples hardly ever take has no known meaning, and must not move a judgement later.
    kept = np.flatnonzero((found.counts[tuning] > 0).sum(axis=0) >= _FEWEST_WITH_A_PATH)
    features = Features(found.plain, found.counts[:, kept])
    typical = tuple(float(np.median(counts[counts > 0])) for counts in features.counts[tuning].T)
    values = columns(features, typical)[tuning]
    mean, spread = values.mean(axis=0).tolist(), np.maximum(values.std(axis=0), 0.1).tolist()
    model = LogisticRegression(C=_REGULARISATION, class_weight="balanced", max_iter=1000)
    model.fit(standardised(values, mean, spread).astype(np.float64), examples.sorts[tuning] == Sort.TRUE)
    cheap = CheapScore(
        metapaths=tuple(routes[column] for column in kept),
        typical=typical,
        mean=mean,
        spread=spread,
        weights=model.coef_[0].tolist(),
        bias=float(model.intercept_[0]),
    )
    tuned = TunedRelation(id=relation.id, name=relation.name, description=relation.description, cheap=cheap)
    return tuned, evidence(cheap, features)
