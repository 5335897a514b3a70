"""What a node's list of edges lacks, by a ridge regression of that list on the lists of other nodes.

Unlike likeness, it counts many near copies of one list only once.
"""

import numpy as np

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints

_MOST_LISTS = 2000
_RIDGE = 3.0
"""As a multiple of the mean length of a list."""
_CHUNK = 1024


class Completion:
    """Of one relation. The lists are those of its smaller side, and the longest of them explain all."""

    def __init__(self, graph: GraphArrays, relation_id: str) -> None:
        heads, tails = graph.ends(relation_id)
        self._of_heads = len(np.unique(heads)) <= len(np.unique(tails))
        self._lists = graph.matrix(heads, tails) if self._of_heads else graph.matrix(tails, heads)
        self._lengths = np.diff(self._lists.indptr)
        self._listings = np.bincount(self._lists.indices, minlength=graph.size)
        basis = np.argsort(-self._lengths, kind="stable")[: min(np.count_nonzero(self._lengths), _MOST_LISTS)]
        self._places = np.full(graph.size, -1)
        self._places[basis] = np.arange(len(basis))
        self._holders = self._lists[basis].T.tocsr()
        overlaps = (self._lists[basis] @ self._holders).toarray().astype(np.float64)
        ridge = _RIDGE * overlaps.diagonal().mean() * np.eye(len(basis))
        self._inverse = np.linalg.inv(overlaps + ridge)

    def measure(self, heads: Ints, tails: Ints) -> Floats:
        """For absent pairs. Never negative, and less for well connected ends."""
        owners, members = (heads, tails) if self._of_heads else (tails, heads)
        found = np.zeros(len(owners))
        # Pairs with one owner share the costly product.
        order = np.argsort(owners, kind="stable")
        for start in range(0, len(owners), _CHUNK):
            rows = order[start : start + _CHUNK]
            distinct, places = np.unique(owners[rows], return_inverse=True)
            weights = (self._lists[distinct] @ self._holders) @ self._inverse
            # A list of the basis must be explained without itself, which the inverse gives directly.
            inside = self._places[distinct] >= 0
            own = self._places[distinct[inside]]
            weights[inside] = -self._inverse[own] / self._inverse[own, own, None]
            found[rows] = self._holders[members[rows]].multiply(weights[places]).sum(axis=1)
        popularity = np.sqrt((self._lengths[owners] + 1) * (self._listings[members] + 1))
        return np.asarray(np.maximum(found, 0) / popularity, np.float32)
