"""The edges that would give a held-out pair away, and so must be hidden with it."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import sparse

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import GraphArrays, Ints, Links, Mask
from kgarev.reviewer.manifest import Step

_REPEATED = 0.5


@dataclass(frozen=True)
class Derivation:
    """A relation whose edges follow from two steps, as a gene's phenotypes follow from its diseases'."""

    relation: str
    steps: tuple[Step, Step]
    copied: int
    """Which of the steps the relation overlaps. The other is only a bridge."""


class Giveaways:
    """Works on things rather than nodes, so same-named twins always share a fate."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        self._heads, self._tails = graph.things[graph.heads], graph.things[graph.tails]
        self._links = Links(graph)
        self._kin = self._lineages()
        self.derivations = self._derivations()

    def linked(self, first: Ints, second: Ints) -> Mask:
        """Whether the graph joins each pair, or an equivalent one, by any relation."""
        owners, ones, others = self._equivalents(first, second)
        linked = np.zeros(len(first), np.bool_)
        linked[owners[self._links.join(ones, others)]] = True
        return linked

    def hidden_with(self, first: Ints, second: Ints) -> Mask:
        """Which edges must go, for the graph to look as if it had never known of these pairs."""
        hidden = self._between(first, second)
        for derivation in self.derivations:
            hidden |= self._between(*self._sources(derivation, hidden))
        for derivation in self.derivations:
            nothing = np.zeros_like(hidden)
            hidden |= self._derived(derivation, nothing) & ~self._derived(derivation, hidden)
        return hidden

    def _between(self, first: Ints, second: Ints) -> Mask:
        _, ones, others = self._equivalents(first, second)
        keys = self._graph.pair_keys
        return np.isin(keys(self._heads, self._tails), keys(ones, others)) & ~self._graph.in_hierarchy

    def _equivalents(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
        """Each pair, and those with an ancestor or descendant at one end: its place, and the two ends."""
        of_first = self._kin[self._graph.things[first]].tocoo()
        of_second = self._kin[self._graph.things[second]].tocoo()
        return (
            np.concatenate([of_first.row, of_second.row]),
            np.concatenate([of_first.col, first[of_second.row]]),
            np.concatenate([second[of_first.row], of_second.col]),
        )

    def _lineages(self) -> sparse.csr_array:
        """For each thing: itself, its ancestors and its descendants."""
        chosen, everyone = self._graph.in_hierarchy, np.arange(self._graph.size)
        above = self._graph.matrix(
            np.append(self._heads[chosen], everyone), np.append(self._tails[chosen], everyone)
        )
        while (further := above @ above).nnz > above.nnz:
            above = further.sign()
        return sparse.csr_array(above + above.T)

    def _sources(self, derivation: Derivation, hidden: Mask) -> tuple[Ints, Ints]:
        """The pairs of the overlapped relation from which the hidden derived edges could be read off."""
        gone = self._matrix((derivation.relation, True), ~hidden)
        first, second = (self._matrix(step) for step in derivation.steps)
        sources = (
            first.multiply(gone @ second.T) if derivation.copied == 0 else second.multiply(first.T @ gone)
        )
        rows, columns = sources.nonzero()
        return rows.astype(np.int64), columns.astype(np.int64)

    def _derived(self, derivation: Derivation, hidden: Mask) -> Mask:
        """The relation's edges that still follow from the two steps, with the hidden edges gone."""
        first, second = (self._matrix(step, hidden) for step in derivation.steps)
        rows, columns = (first @ second).nonzero()
        size = self._graph.size
        follows = np.isin(self._heads * size + self._tails, rows.astype(np.int64) * size + columns)
        return follows & self._graph.of_relation(derivation.relation)

    def _derivations(self) -> list[Derivation]:
        """Overlapping relations of unlike types, with a third that closes the triangle.

        Of the three sides, the derived one is that which most of the two-step walks end in. All sides have
        the same triangles, so it is the one with the fewest walks. The schema does not say which it is.
        """
        relations = [relation for relation in self._graph.schema.relations if not relation.hierarchy]
        triangles: dict[frozenset[str], list[Derivation]] = {}
        for relation, copied in product(relations, repeat=2):
            if copied.id in relation.overlaps or relation.id in copied.overlaps:
                for bridge in relations:
                    for derivation in _arrangements(relation, copied, bridge):
                        triangles.setdefault(frozenset({relation.id, copied.id, bridge.id}), []).append(
                            derivation
                        )
        likeliest = [min(sides, key=lambda side: self._rank(side)) for sides in triangles.values()]
        return [derivation for derivation in likeliest if self._holds(derivation)]

    def _rank(self, derivation: Derivation) -> tuple[float, int]:
        """Fewest walks first. Where both steps overlap the relation, the larger one is what it copies."""
        steps = [self._matrix(step) for step in derivation.steps]
        return float(steps[0].sum(axis=0) @ steps[1].sum(axis=1)), -steps[derivation.copied].nnz

    def _holds(self, derivation: Derivation) -> bool:
        first, second = (self._matrix(step) for step in derivation.steps)
        walks = first @ second
        return bool(walks.multiply(self._matrix((derivation.relation, True))).nnz > _REPEATED * walks.nnz)

    def _matrix(self, step: Step, hidden: Mask | None = None) -> sparse.csr_array:
        relation_id, forward = step
        chosen = self._graph.of_relation(relation_id)
        if hidden is not None:
            chosen &= ~hidden
        heads, tails = self._heads[chosen], self._tails[chosen]
        return self._graph.matrix(heads, tails) if forward else self._graph.matrix(tails, heads)


def _arrangements(relation: Relation, copied: Relation, bridge: Relation) -> list[Derivation]:
    """The ways in which two relations lead from a third's head to its tail, over a type that is neither."""
    found = []
    for place, (first, second) in enumerate([(copied, bridge), (bridge, copied)]):
        for onward, further in product([True, False], repeat=2):
            start, middle = (first.head, first.tail) if onward else (first.tail, first.head)
            between, end = (second.head, second.tail) if further else (second.tail, second.head)
            if (start, middle, end) == (relation.head, between, relation.tail) and len(
                {start, middle, end}
            ) == 3:
                found.append(Derivation(relation.id, ((first.id, onward), (second.id, further)), place))
    return found
