"""False triplets that resemble true ones, as a person's or a model's mistakes do.

They are found from the graph's structure and names alone, so every graph has them.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

from kgarev.reviewer.arrays import GraphArrays, Ints, Mask, Pairs
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.similarity import name_traits, weighted

DENIED = "recorded negative"
"""The kind of those that the sources deny. Someone had reason to check each, so they are look-alikes too."""
_NEAREST = 2
"""Of all nodes of the type, and as many again of those that have an edge of the relation."""
_CHUNK = 128


class LookAlikes:
    """Replaces one end of an edge by a node that could be mistaken for it, by what `graph` shows of both.

    For example:

        found = LookAlikes(graph, seed=0).of("causes", *graph.ends("causes"), links=Links(graph))
        heads, tails = found["head with a like name"]
    """

    def __init__(self, graph: GraphArrays, seed: int) -> None:
        self._graph, self._random = graph, np.random.default_rng(seed)
        self._names: dict[str, sparse.csr_array] = {}

    def of(self, relation_id: str, heads: Ints, tails: Ints, links: Links) -> dict[str, Pairs]:
        """By kind, the look-alikes of these edges that `links` does not join. Distinct, in random order."""
        relation = self._graph.schema.relation(relation_id)
        ends = (
            {"head": relation.head} if relation.symmetric else {"head": relation.head, "tail": relation.tail}
        )
        found = {}
        for end, type_name in ends.items():
            replaced, kept = (heads, tails) if end == "head" else (tails, heads)
            # Shuffled, so that ties fall at random.
            nodes = self._random.permutation(self._graph.of_type(type_name))
            usual = np.isin(nodes, self._graph.ends(relation_id)[0 if end == "head" else 1])
            traits = {
                f"sibling {end}": self._parents,
                f"{end} with a like name": self._names_of(type_name),
                f"{end} with like edges": self._neighbours,
            }
            for kind, matrix in traits.items():
                distinct, places = np.unique(replaced, return_inverse=True)
                nearest = self._nearest(distinct, nodes, usual, matrix)[places]
                pairs = self._absent(nearest.ravel(), np.repeat(kept, nearest.shape[1]), links)
                found[kind] = pairs if end == "head" else pairs[::-1]
        return found

    @cached_property
    def _parents(self) -> sparse.csr_array:
        graph = self._graph
        return weighted(graph.matrix(graph.heads[graph.in_hierarchy], graph.tails[graph.in_hierarchy]))

    @cached_property
    def _neighbours(self) -> sparse.csr_array:
        """Drugs of one class share targets, and genes of one family share pathways."""
        graph = self._graph
        return weighted(
            graph.matrix(np.append(graph.heads, graph.tails), np.append(graph.tails, graph.heads))
        )

    def _names_of(self, type_name: str) -> sparse.csr_array:
        if type_name not in self._names:
            self._names[type_name] = name_traits(self._graph, self._graph.of_type(type_name))
        return self._names[type_name]

    def _nearest(self, sources: Ints, nodes: Ints, usual: Mask, traits: sparse.csr_array) -> Ints:
        """A row for each source, with -1 where too few others share a trait with it.

        Half are among the `usual` nodes. Otherwise most would be obscure, and told by that alone.
        """
        things, columns = self._graph.things, sparse.csr_array(traits[nodes].T)
        found = np.full((len(sources), 2 * _NEAREST), -1, np.int64)
        having = np.flatnonzero(np.diff(traits.indptr)[sources])
        for start in range(0, len(having), _CHUNK):
            rows = having[start : start + _CHUNK]
            likeness = (traits[sources[rows]] @ columns).toarray()
            likeness[things[sources[rows], None] == things[nodes]] = 0
            for column in range(2 * _NEAREST):
                if column == _NEAREST:
                    likeness *= usual
                best = np.arange(len(rows)), likeness.argmax(axis=1)
                found[rows, column] = np.where(likeness[best] > 0, nodes[best[1]], -1)
                likeness[best] = 0
        return found

    def _absent(self, new: Ints, kept: Ints, links: Links) -> Pairs:
        new, kept = new[new >= 0], kept[new >= 0]
        distinct = np.unique(self._graph.pair_keys(new, kept), return_index=True)[1]
        chosen = self._random.permutation(distinct[~links.join(new[distinct], kept[distinct])])
        return new[chosen], kept[chosen]
