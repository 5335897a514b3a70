"""Filtered ranks: where an edge's true end comes among the nodes of its type that make no other edge."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from kgarev.reviewer.arrays import GraphArrays, Ints
from kgarev.reviewer.vectors import Vectors

_CELLS = 2_000_000
_TOP = 10


@dataclass(frozen=True)
class Ranking:
    """The mean reciprocal rank of so many edges, and the share of them that rank in the first ten."""

    mrr: float
    hits_at_10: float
    edges: int


def rank(vectors: Vectors, whole: GraphArrays, relation_id: str, heads: Ints, tails: Ints) -> Ranking:
    """The means over both directions, or NaN for no edges.

    Tied candidates count as if shuffled, so vectors that score all alike get what chance gets.
    """
    if not len(heads):
        return Ranking(math.nan, math.nan, 0)
    relation, place = whole.schema.relation(relation_id), whole.relation_ids.index(relation_id)
    known = whole.matrix(*whole.ends(relation_id))
    onward = _standings(vectors, place, True, heads, tails, whole.of_type(relation.tail), known)
    back = _standings(vectors, place, False, tails, heads, whole.of_type(relation.head), known.T.tocsr())
    ahead, level = np.hstack([onward, back])
    # The mean of 1/n for n from ahead + 1 to ahead + level.
    reciprocals = (special.digamma(ahead + level + 1) - special.digamma(ahead + 1)) / level
    hits = np.clip((_TOP - ahead) / level, 0, 1)
    return Ranking(float(reciprocals.mean()), float(hits.mean()), len(heads))


def _standings(
    vectors: Vectors,
    place: int,
    forward: bool,
    sources: Ints,
    targets: Ints,
    candidates: Ints,
    known: sparse.csr_array,
) -> NDArray[np.int64]:
    """For each pair, how many rivals beat its target, and how many candidates equal it, itself included."""
    standings = np.empty((2, len(sources)), np.int64)
    known = known[:, candidates]
    size = max(_CELLS // len(candidates), 1)
    for start in range(0, len(sources), size):
        chunk = slice(start, start + size)
        distinct, rows = np.unique(sources[chunk], return_inverse=True)
        scores = vectors.against(place, forward, distinct, candidates)[rows]
        own = np.arange(len(rows)), candidates.searchsorted(targets[chunk])
        true = scores[own][:, None]
        scores[known[sources[chunk]].nonzero()] = scores[own] = -np.inf
        standings[:, chunk] = (scores > true).sum(axis=1), (scores == true).sum(axis=1) + 1
    return standings
