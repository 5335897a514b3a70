"""The edges that would give a held-out pair away, and so must be hidden with it."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import sparse

from kgarev.graph.schema import Schema
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.manifest import Step
from kgarev.reviewer.paths import typed_steps


@dataclass(frozen=True)
class Derivation:
    """A relation whose edges follow from two steps, as a gene's phenotypes follow from its diseases'."""

    relation: str
    steps: tuple[Step, Step]


class Leakage:
    """Finds the edges that reveal a held-out pair. Nodes of one type and name count as one."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        self._heads, self._tails = graph.things[graph.heads], graph.things[graph.tails]
        self.links = Links(graph)
        self._derivations = derivations(graph.schema)

    def hidden_with(self, first: Ints, second: Ints) -> Mask:
        """Which edges must go, for the graph to look as if it had never known of these pairs."""
        hidden = self._between(first, second)
        for derivation in self._derivations:
            hidden |= self._between(*self._sources(derivation, hidden))
        for derivation in self._derivations:
            nothing = np.zeros_like(hidden)
            hidden |= self._derived(derivation, nothing) & ~self._derived(derivation, hidden)
        return hidden

    def _between(self, first: Ints, second: Ints) -> Mask:
        _, ones, others = self.links.equivalents(first, second)
        keys = self._graph.pair_keys
        return np.isin(keys(self._heads, self._tails), keys(ones, others)) & ~self._graph.in_hierarchy

    def _sources(self, derivation: Derivation, hidden: Mask) -> tuple[Ints, Ints]:
        """The pairs from which hidden derived edges could be read off. Each walk loses one of its steps."""
        gone = self._matrix((derivation.relation, True), ~hidden)
        first, second = (self._matrix(step) for step in derivation.steps)
        # That of the larger relation, where an edge explains less else.
        larger_first = first.nnz > second.nnz
        sources = first.multiply(gone @ second.T) if larger_first else second.multiply(first.T @ gone)
        rows, columns = sources.nonzero()
        return rows.astype(np.int64), columns.astype(np.int64)

    def _derived(self, derivation: Derivation, hidden: Mask) -> Mask:
        """The relation's edges that still follow from the two steps, with the hidden edges gone."""
        first, second = (self._matrix(step, hidden) for step in derivation.steps)
        rows, columns = (first @ second).nonzero()
        size = self._graph.size
        follows = np.isin(self._heads * size + self._tails, rows.astype(np.int64) * size + columns)
        return follows & self._graph.of_relation(derivation.relation)

    def _matrix(self, step: Step, hidden: Mask | None = None) -> sparse.csr_array:
        relation_id, forward = step
        chosen = self._graph.of_relation(relation_id)
        if hidden is not None:
            chosen &= ~hidden
        heads, tails = self._heads[chosen], self._tails[chosen]
        return self._graph.matrix(heads, tails) if forward else self._graph.matrix(tails, heads)


def derivations(schema: Schema) -> list[Derivation]:
    """The relations that overlap two others, which lead from their head to their tail over a third type.

    An overlap between relations of the same two types needs no such care: a pair loses all its edges.
    """
    found = []
    for relation in schema.relations:
        steps = [step for step in typed_steps(schema) if step[0][0] in relation.overlaps]
        for (first, start, middle), (second, onward, end) in product(steps, repeat=2):
            if (start, middle, end) == (relation.head, onward, relation.tail) and middle not in (start, end):
                found.append(Derivation(relation.id, (first, second)))
    return found
