"""Which pairs a graph joins, by an edge or through its hierarchy."""

import numpy as np
from scipy import sparse

from kgarev.reviewer.arrays import GraphArrays, Ints, Mask


class Links:
    """Works on things rather than nodes, so same-named twins always share a fate."""

    def __init__(self, graph: GraphArrays) -> None:
        self._graph = graph
        plain = ~graph.in_hierarchy
        keys = graph.pair_keys(graph.heads[plain], graph.tails[plain])
        # The last key is beyond every pair, so that a search always lands on one.
        self._keys = np.append(np.sort(keys), graph.size**2)
        above = ancestors(graph, graph.things[graph.heads[~plain]], graph.things[graph.tails[~plain]])
        self._kin = sparse.csr_array(above + above.T)

    def join(self, first: Ints, second: Ints) -> Mask:
        """Whether each pair is one thing, or it or an equivalent has an edge: of any relation, either way."""
        owners, ones, others = self.equivalents(first, second)
        keys = self._graph.pair_keys(ones, others)
        joined: Mask = self._graph.things[first] == self._graph.things[second]
        joined[owners[self._keys[np.searchsorted(self._keys, keys)] == keys]] = True
        return joined

    def equivalents(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
        """Each pair, and those with an ancestor or descendant at one end: its place, and the two ends."""
        of_first = self._kin[self._graph.things[first]].tocoo()
        of_second = self._kin[self._graph.things[second]].tocoo()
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
