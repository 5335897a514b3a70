"""What the graph and its embeddings say of a triplet, and the cheap score that sums it up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.manifest import CheapScore, Metapath
from kgarev.reviewer.paths import PathCounter

_RIVALS = 256
_LIMIT = 5.0
_FAINT = 0.02


@dataclass(frozen=True, eq=False)
class Vectors:
    """ComplEx embeddings, with real and imaginary parts interleaved."""

    entities: NDArray[np.float16]
    relations: NDArray[np.float16]
    """For each relation, one vector that leads to tails and a reciprocal one that leads to heads."""


@dataclass(frozen=True, eq=False)
class Features:
    plain: Floats
    """Embedding scores and degrees."""
    counts: Floats
    """Path counts, a column for each metapath."""


class FeatureReader:
    """Reads the graph that the embeddings saw. Training and answering both do, so they agree."""

    def __init__(self, visible: GraphArrays, vectors: Vectors) -> None:
        self._graph = visible
        self._vectors = vectors
        self._paths = PathCounter(visible)
        self._degrees = np.bincount(np.concatenate([visible.heads, visible.tails]), minlength=visible.size)

    def read(self, relation_id: str, routes: Sequence[Metapath], heads: Ints, tails: Ints) -> Features:
        onward, back = self._vectors.relations[self._graph.relation_ids.index(relation_id)]
        known_heads, known_tails = self._graph.ends(relation_id)
        leaving = self._paths.degrees((relation_id, True), heads)
        entering = self._paths.degrees((relation_id, False), tails)
        plain = [
            *self._scores(heads, onward, tails, known_tails),
            *self._scores(tails, back, heads, known_heads),
            *np.log1p([leaving, entering, self._degrees[heads], self._degrees[tails]]),
            leaving == 0,
            entering == 0,
        ]
        return Features(np.column_stack(plain).astype(np.float32), self._paths.count(routes, heads, tails))

    def _scores(
        self, sources: Ints, relation: NDArray[np.float16], targets: Ints, known: Ints
    ) -> tuple[Floats, Floats]:
        """The ComplEx score, as it is and against rival targets: softmax training leaves its level open."""
        entities = self._vectors.entities
        queries = (_complex(entities[sources]) * _complex(relation)).view(np.float32)
        scores = (queries * entities[targets]).sum(axis=1)
        rivals = queries @ entities[np.sort(known)[:: len(known) // _RIVALS + 1]].astype(np.float32).T
        top = rivals.max(axis=1)
        return scores, scores - top - np.log(np.exp(rivals - top[:, None]).mean(axis=1))


def columns(features: Features, typical: Sequence[float]) -> Floats:
    """Counts span orders of magnitude, so each enters by its logarithm, with a low floor and a high one."""
    relative = features.counts / np.array(typical, np.float32)
    return np.hstack([features.plain, np.log(relative + _FAINT), np.log1p(relative)])


def standardised(values: Floats, mean: Sequence[float], spread: Sequence[float]) -> Floats:
    """Clipped, so that a triplet unlike any in training cannot get an extreme score from one feature."""
    return np.asarray(np.clip((values - np.array(mean)) / np.array(spread), -_LIMIT, _LIMIT), np.float32)


def evidence(cheap: CheapScore, features: Features) -> Floats:
    """A row for each triplet: the cheap score as a logit, then the features behind it."""
    values = standardised(columns(features, cheap.typical), cheap.mean, cheap.spread)
    return np.column_stack([values @ np.array(cheap.weights) + cheap.bias, values]).astype(np.float32)


def in_order(graph: GraphArrays, relation_id: str, heads: Ints, tails: Ints) -> tuple[Ints, Ints]:
    """The ends of a symmetric relation in one fixed order, so that both ways get one judgement."""
    if graph.schema.relation(relation_id).symmetric:
        return np.minimum(heads, tails), np.maximum(heads, tails)
    return heads, tails


def _complex(vectors: NDArray[np.float16]) -> NDArray[np.complex64]:
    return vectors.astype(np.float32).view(np.complex64)
