"""Which pairs a graph joins, by an edge or through its hierarchy."""

from functools import cached_property

import numpy as np
from scipy import sparse

from kgarev.reviewer.arrays import GraphArrays, Ints, Mask


class Links:
    """Tells whether the graph links two nodes. Nodes of one type and name count as one."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        plain = ~graph.in_hierarchy
        keys = graph.pair_keys(graph.heads[plain], graph.tails[plain])
        # The last key is beyond every pair, so that a search always lands on one.
        self._keys = np.append(np.sort(keys), graph.size**2)
        above = ancestors(graph, graph.things[graph.heads[~plain]], graph.things[graph.tails[~plain]])
        self._relatives = sparse.csr_array(above + above.T)

    def join(self, first: Ints, second: Ints) -> Mask:
        """Whether each pair is one thing, or it or an equivalent has an edge: of any relation, either way."""
        owners, ones, others = self.equivalents(first, second)
        keys = self._graph.pair_keys(ones, others)
        joined: Mask = self._graph.things[first] == self._graph.things[second]
        joined[owners[self._keys[np.searchsorted(self._keys, keys)] == keys]] = True
        return joined

    def apart(self, source: int, nodes: Ints) -> Ints:
        """Those of the nodes that `join` would not join to the source. It is much quicker for many."""
        things = self._graph.things
        own = [things[source]]
        joined = (self._relatives[own] @ self._adjacent + self._adjacent[own] @ self._relatives).toarray()[
            0
        ] > 0
        joined[own] = True
        found: Ints = nodes[~joined[things[nodes]]]
        return found

    @cached_property
    def _adjacent(self) -> sparse.csr_array:
        ones, others = np.divmod(self._keys[:-1], self._graph.size)
        return self._graph.matrix(np.append(ones, others), np.append(others, ones))

    def equivalents(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
        """Each pair, and those with an ancestor or descendant at one end: its place, and the two ends."""
        of_first = self._relatives[self._graph.things[first]].tocoo()
        of_second = self._relatives[self._graph.things[second]].tocoo()
        return (
            np.concatenate([of_first.row, of_second.row]),
            np.concatenate([of_first.col, first[of_second.row]]),
            np.concatenate([second[of_first.row], of_second.col]),
        )


def ancestors(graph: GraphArrays, children: Ints, parents: Ints) -> sparse.csr_array:
    """A row for each node, with a one for itself and for each node above it."""
    everyone = np.arange(graph.size)
    above = graph.matrix(np.append(children, everyone), np.append(parents, everyone))
    while (further := above @ above).nnz > above.nnz:
        above = further.sign()
    return above
