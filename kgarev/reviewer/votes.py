"""How the groups that one end of a triplet belongs to vote on the other end, for it or against it.

If most drugs of a class treat a disease, the class votes for the next drug. If each disease of a numbered
series has a gene of its own, the series votes against a gene that one of them already has.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kgarev.graph.schema import Relation, Schema
from kgarev.reviewer import names
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.linked_pairs import ancestors
from kgarev.reviewer.manifest import Grouping, Step
from kgarev.reviewer.paths import typed_steps
from kgarev.reviewer.similarity import chunks

_MEASURES = 6
_CELLS = 4_000_000
_DOUBT = 2.0
"""So many silent members are added to each group, so that a small one's vote counts for less."""
_FLOOR = 1e-3


def groupings(schema: Schema, relation: Relation) -> list[Grouping]:
    """For each end: its name's words and stem, its ancestors, and every step that leaves its type."""
    found: list[Grouping] = []
    for of_head, kind in ((True, relation.head), (False, relation.tail)):
        found += [(of_head, "words"), (of_head, "stem")]
        if any(other.hierarchy and other.head == kind for other in schema.relations):
            found.append((of_head, "ancestors"))
        found += [(of_head, step) for step, start, _ in typed_steps(schema) if start == kind]
    return found


@dataclass(frozen=True, eq=False)
class _Groups:
    """One grouping of the nodes at one end of a relation."""

    of: sparse.csr_array
    """For each node, its groups."""
    voters: Floats
    """For each group, how many members have an edge of the relation."""
    edges: Floats
    """For each group, how many such edges its members have."""


class Votes:
    """Matrices are built on first use, so that answering pays only for the relations that it needs."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        self._memberships: dict[tuple[str, Step | str], sparse.csr_array] = {}
        self._groups: dict[tuple[str, Grouping], _Groups] = {}
        self._partners: dict[tuple[str, bool], sparse.csr_array] = {}

    def measure(self, relation_id: str, chosen: Sequence[Grouping], heads: Ints, tails: Ints) -> Floats:
        """A row for each absent pair, and six logarithms for each grouping.

        They are of the number of the end's groups, their strongest vote, their mean vote, how many members
        already hold the place, the size of the largest group in which none does, and its members' degree.
        """
        found = np.zeros((len(heads), len(chosen), _MEASURES), np.float32)
        for column, grouping in enumerate(chosen):
            ends, others = (heads, tails) if grouping[0] else (tails, heads)
            groups = self._grouped(relation_id, grouping)
            # Pairs with one other end share the costly product.
            for rows in chunks(others, max(_CELLS // len(groups.voters), 1)):
                found[rows, column] = self._measure(
                    relation_id, grouping[0], groups, ends[rows], others[rows]
                )
        return found.reshape(len(heads), len(chosen) * _MEASURES)

    def _measure(self, relation_id: str, of_head: bool, groups: _Groups, ends: Ints, others: Ints) -> Floats:
        distinct, rows = np.unique(others, return_inverse=True)
        holders = (self._partners_of(relation_id, not of_head)[distinct] @ groups.of).toarray()
        own = groups.of[ends]
        counts = np.diff(own.indptr)
        owners = np.repeat(np.arange(len(ends)), counts)
        starts = self._partners_of(relation_id, of_head).indptr
        degrees = (starts[ends + 1] - starts[ends])[owners]
        # An end has no vote on itself.
        voters, edges = groups.voters[own.indices] - (degrees > 0), groups.edges[own.indices] - degrees
        held = holders[rows[owners], own.indices]
        votes = held / (voters + _DOUBT)
        # A small group says more of its member than a large one does.
        weights = np.where(voters > 0, (voters + _DOUBT) ** -0.5, 0)

        def greatest(values: Floats) -> Floats:
            found = np.zeros(len(ends), np.float32)
            found[counts > 0] = np.maximum.reduceat(values, own.indptr[:-1][counts > 0])
            return found

        total = np.maximum(np.bincount(owners, weights, len(ends)), _FLOOR)
        return np.column_stack(
            [
                np.log1p(counts),
                np.log(greatest(votes) + 10 * _FLOOR),
                np.log(np.bincount(owners, weights * votes, len(ends)) / total + _FLOOR),
                np.log1p(greatest(held)),
                np.log1p(greatest(voters * (held == 0))),
                np.log1p(np.bincount(owners, weights * edges / np.maximum(voters, 1), len(ends)) / total),
            ]
        )

    def _partners_of(self, relation_id: str, of_head: bool) -> sparse.csr_array:
        """For each head its tails, or for each tail its heads."""
        if (relation_id, of_head) not in self._partners:
            ends = self._graph.ends(relation_id)
            self._partners[relation_id, of_head] = self._graph.matrix(*(ends if of_head else ends[::-1]))
        return self._partners[relation_id, of_head]

    def _grouped(self, relation_id: str, grouping: Grouping) -> _Groups:
        if (relation_id, grouping) not in self._groups:
            of_head, by = grouping
            relation = self._graph.schema.relation(relation_id)
            key = relation.head if of_head else relation.tail, by
            if key not in self._memberships:
                self._memberships[key] = _compact(self._membership(*key))
            of = self._memberships[key]
            degrees = np.diff(self._partners_of(relation_id, of_head).indptr).astype(np.float32)
            self._groups[relation_id, grouping] = _Groups(of, np.sign(degrees) @ of, degrees @ of)
        return self._groups[relation_id, grouping]

    def _membership(self, kind: str, by: Step | str) -> sparse.csr_array:
        graph = self._graph
        if not isinstance(by, str):
            return self._partners_of(*by)
        if by == "ancestors":
            return ancestors(graph, graph.heads[graph.in_hierarchy], graph.tails[graph.in_hierarchy])
        return names.name_groups(graph, graph.of_type(kind), names.words if by == "words" else names.stem)


def _compact(matrix: sparse.csr_array) -> sparse.csr_array:
    """Without its empty columns, but for one."""
    places = np.cumsum(np.bincount(matrix.indices, minlength=1) > 0)
    return sparse.csr_array(
        (matrix.data, places[matrix.indices], matrix.indptr), (matrix.shape[0], places[-1] + 1)
    )
