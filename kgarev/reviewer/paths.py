"""Degree-weighted path counts: each path counts for less, the more connected the nodes on it are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kgarev.graph.schema import Relation, Schema
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.manifest import Metapath, Step

_DAMPING = 0.5
_CHUNK = 128


def typed_steps(schema: Schema) -> list[tuple[Step, str, str]]:
    """Each way to follow a relation, with the types that it leads from and to."""
    onward = [((item.id, True), item.head, item.tail) for item in schema.relations]
    back = [((item.id, False), item.tail, item.head) for item in schema.relations if not item.symmetric]
    return onward + back


def metapaths(schema: Schema, relation: Relation) -> list[Metapath]:
    """Every two-hop route between the relation's types, the zigzag along itself, and that over a sibling."""
    steps = typed_steps(schema)
    found: list[Metapath] = [
        (first, second)
        for first, start, middle in steps
        for second, onward, end in steps
        if (start, middle, end) == (relation.head, onward, relation.tail)
    ]
    own = (relation.id, True)
    found.append((own, (relation.id, False), own))
    found += [
        (own, (other.id, True), (other.id, False))
        for other in schema.relations
        if other.hierarchy and other.head == relation.tail
    ]
    return found


class PathCounter:
    """Counts the paths between pairs of nodes, along given metapaths."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        self._matrices: dict[Step, sparse.csr_array] = {}

    def degrees(self, step: Step, nodes: Ints) -> Ints:
        """The number of edges by which that step leaves each node."""
        starts = self._matrix(step).indptr
        return np.asarray(starts[nodes + 1] - starts[nodes], np.int64)

    def count(self, routes: Sequence[Metapath], heads: Ints, tails: Ints) -> Floats:
        """A row for each pair, and a column for each route of two or three hops."""
        counts = np.zeros((len(heads), len(routes)), np.float32)
        # Pairs with one head share the costly product.
        order = np.argsort(heads, kind="stable")
        for start in range(0, len(order), _CHUNK):
            rows = order[start : start + _CHUNK]
            for column, route in enumerate(routes):
                counts[rows, column] = self._count(route, heads[rows], tails[rows])
        return counts

    def _count(self, route: Metapath, heads: Ints, tails: Ints) -> Floats:
        last, forward = route[-1]
        arriving = self._matrix((last, not forward))[tails]
        if len(route) == 2:
            return np.asarray(self._matrix(route[0])[heads].multiply(arriving).sum(axis=1), np.float32)
        distinct, places = np.unique(heads, return_inverse=True)
        reached = (self._matrix(route[0])[distinct] @ self._matrix(route[1])).toarray()
        arriving.data *= reached[np.repeat(places, np.diff(arriving.indptr)), arriving.indices]
        return np.asarray(arriving.sum(axis=1), np.float32)

    def _matrix(self, step: Step) -> sparse.csr_array:
        """Built on first use, so that answering pays only for the relations that it needs."""
        if step not in self._matrices:
            relation_id, forward = step
            heads, tails = self._graph.ends(relation_id)
            matrix = self._graph.matrix(heads, tails) if forward else self._graph.matrix(tails, heads)
            leaving, entering = np.diff(matrix.indptr), np.bincount(matrix.indices)
            products = np.repeat(leaving, leaving).astype(np.float32) * entering[matrix.indices]
            matrix.data = (products**-_DAMPING).astype(np.float32)
            self._matrices[step] = matrix
        return self._matrices[step]
