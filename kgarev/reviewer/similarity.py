"""How like an end of a triplet is to the entities that the other end already has.

A drug may treat a disease if it is like the drugs that do: by its targets, its side effects or its name.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kgarev.graph.schema import Relation, Schema
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.linked_pairs import ancestors
from kgarev.reviewer.manifest import Step, View
from kgarev.reviewer.paths import typed_steps

MEASURES = 4
"""Columns for each view: the sum of the likenesses, that of their cubes, the greatest, and the lift."""
_GRAMS = (4, 5)
_LONGEST_NAME = 80
_MOST_PEERS = 512
_CELLS = 4_000_000
_PAIRS = 4096
_PRIOR = 0.5
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HASH_BITS = 20


def views(schema: Schema, relation: Relation) -> list[View]:
    """For each end, its name and every step that leaves its type."""
    return [
        (of_head, step)
        for of_head, kind in ((True, relation.head), (False, relation.tail))
        for step in (None, *(step for step, start, _ in typed_steps(schema) if start == kind))
    ]


@dataclass(frozen=True, eq=False)
class _Peers:
    """The nodes that stand at one end of a relation."""

    nodes: Ints
    of: sparse.csr_array
    """For each node at the other end, its peers by their places in `nodes`. A hub counts for less."""
    usual: Floats
    """What each counts for in the average list of peers. It sums to one."""


class Similarity:
    """Matrices are built on first use, so that answering pays only for the relations that it needs."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        self._traits: dict[Step | str, sparse.csr_array] = {}
        self._peers: dict[tuple[str, bool], _Peers] = {}
        self._columns: dict[tuple[str, View], sparse.csr_array] = {}

    def measure(self, relation_id: str, chosen: Sequence[View], heads: Ints, tails: Ints) -> Floats:
        """A row for each pair, and `MEASURES` columns for each view. None is negative."""
        found = np.zeros((len(heads), len(chosen), MEASURES), np.float32)
        for column, view in enumerate(chosen):
            ends, others = (heads, tails) if view[0] else (tails, heads)
            peers = self._peers_at(relation_id, view[0])
            for rows in chunks(ends, max(_CELLS // max(len(peers.nodes), 1), 1)):
                found[rows, column] = self._measure(relation_id, view, peers, ends[rows], others[rows])
        return found.reshape(len(heads), -1)

    def of_names(self, relation_id: str, heads: Ints, tails: Ints) -> Floats:
        """How like the two ends' own names are."""
        relation = self._graph.schema.relation(relation_id)
        first, second = self._names(relation.head)[heads], self._names(relation.tail)[tails]
        return np.asarray(first.multiply(second).sum(axis=1), np.float32)

    def _measure(self, relation_id: str, view: View, peers: _Peers, ends: Ints, others: Ints) -> Floats:
        traits = self._traits_in(relation_id, view)
        if (relation_id, view) not in self._columns:
            self._columns[relation_id, view] = sparse.csr_array(traits[peers.nodes].T)
        distinct, rows = np.unique(ends, return_inverse=True)
        cosines = (traits[distinct] @ self._columns[relation_id, view]).toarray()
        # An end is never a peer of the other, so its likeness to itself must not count as usual.
        _, own, places = np.intersect1d(distinct, peers.nodes, assume_unique=True, return_indices=True)
        cosines[own, places] = 0
        lists = peers.of[others]
        owners = np.repeat(np.arange(len(ends)), np.diff(lists.indptr))
        found = cosines[rows[owners], lists.indices]
        plain, cubes, weights = (
            np.bincount(owners, lists.data * values, len(ends)) for values in (found, found**3, 1)
        )
        greatest = np.zeros(len(ends), np.float32)
        np.maximum.at(greatest, owners, found)
        usual = (cosines @ peers.usual)[rows]
        lift = (plain / np.maximum(usual, 1e-6) + _PRIOR) / (weights + _PRIOR)
        return np.column_stack([plain, cubes, greatest, lift])

    def _peers_at(self, relation_id: str, of_head: bool) -> _Peers:
        if (relation_id, of_head) not in self._peers:
            ends = self._graph.ends(relation_id)
            own, others = ends if of_head else ends[::-1]
            nodes, places, degrees = np.unique(own, return_inverse=True, return_counts=True)
            # Of a very long list, the least connected tell the most.
            order = np.lexsort((places, degrees[places], others))
            order = order[np.arange(len(order)) - np.searchsorted(others[order], others[order]) < _MOST_PEERS]
            weights = (degrees[places[order]] ** -0.5).astype(np.float32)
            of = sparse.csr_array((weights, (others[order], places[order])), (self._graph.size, len(nodes)))
            totals = of.sum(axis=0)
            self._peers[relation_id, of_head] = _Peers(nodes, of, totals / totals.sum())
        return self._peers[relation_id, of_head]

    def _traits_in(self, relation_id: str, view: View) -> sparse.csr_array:
        of_head, step = view
        graph = self._graph
        if step is None:
            relation = graph.schema.relation(relation_id)
            return self._names(relation.head if of_head else relation.tail)
        if step not in self._traits:
            ends = graph.ends(step[0])
            rows, columns = ends if step[1] else ends[::-1]
            upward = graph.schema.relation(step[0]).hierarchy and step[1]
            self._traits[step] = weighted(
                ancestors(graph, rows, columns) if upward else graph.matrix(rows, columns)
            )
        return self._traits[step]

    def _names(self, kind: str) -> sparse.csr_array:
        if kind not in self._traits:
            self._traits[kind] = name_traits(self._graph, self._graph.of_type(kind))
        return self._traits[kind]


def chunks(nodes: Ints, most: int) -> list[Ints]:
    """The places of the nodes, in groups of at most so many distinct ones. Equal ones share a product."""
    order = np.argsort(nodes, kind="stable")
    firsts = np.unique(nodes[order], return_index=True)[1][::most]
    return np.split(order, np.union1d(firsts, np.arange(0, len(nodes), _PAIRS))[1:]) if len(nodes) else []


def name_traits(graph: GraphArrays, nodes: Ints) -> sparse.csr_array:
    """A row for each node of the graph. The product of two of these nodes' rows is their names' likeness."""
    return weighted(_grams(graph, nodes))


def weighted(matrix: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, in which a rare trait counts for more."""
    lengths = np.diff(matrix.indptr)
    values = np.log1p(np.count_nonzero(lengths) / np.bincount(matrix.indices)[matrix.indices])
    rows = np.repeat(np.arange(len(lengths)), lengths)
    matrix.data = (values / np.sqrt(np.bincount(rows, values**2))[rows]).astype(np.float32)
    return matrix


def _grams(graph: GraphArrays, nodes: Ints) -> sparse.csr_array:
    """A row for each node of the graph, and a hashed column for each run of a few letters in these names."""
    names = [f" {graph.names[node][:_LONGEST_NAME].lower()} " for node in nodes.tolist()]
    letters = np.frombuffer("".join(names).encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    owners = np.repeat(nodes, [len(name) for name in names])
    rows, columns, hashes = [], [], letters * _MIXER
    for size in range(2, max(_GRAMS) + 1):
        hashes = (hashes[:-1] + letters[size - 1 :]) * _MIXER
        if size in _GRAMS:
            inside = owners[: len(hashes)] == owners[size - 1 :]
            rows.append(owners[: len(hashes)][inside])
            columns.append((hashes[inside] >> np.uint64(64 - _HASH_BITS)).astype(np.int64))
    places = np.concatenate(rows), np.concatenate(columns)
    return sparse.csr_array((np.ones(len(places[0]), np.float32), places), (graph.size, 1 << _HASH_BITS))
