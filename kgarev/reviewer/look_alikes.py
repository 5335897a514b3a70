"""False triplets that resemble true ones, as a person's or a model's mistakes do.

They are found from the graph's structure and names alone, so every graph has them.
"""

import math
import time
from collections.abc import Iterable, Iterator
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.calibration import FEWEST_LOOK_ALIKES
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.similarity import name_traits, weighted

Pairs = tuple[Ints, Ints]
"""Heads and tails."""

_SAMPLE = 1200
"""Of each kind."""
_LISTS = 192
"""For each end. A list costs as much as hundreds of triplets."""
_EDGES_TRIED = 3000
_NEAREST = 3
_CHUNK = 128
_BATCH = 300
_LISTS_AT_ONCE = 96
"""Lists share many candidates, whose features are then read once."""


class LookAlikes:
    """`whole` has every edge, the withheld ones too. Only a recorded negative is a pair that it may join."""

    def __init__(self, whole: GraphArrays, scorer: Scorer, seed: int) -> None:
        self._whole, self._scorer, self._random = whole, scorer, np.random.default_rng(seed)
        self._links = Links(whole)

    def logits(self, relation_id: str, deadline: float = math.inf) -> dict[str, Floats]:
        """Of a sample of each kind that the relation has, in random order.

        Past the `deadline`, a `time.monotonic()`, samples are only as large as a threshold needs.
        """
        found = {}
        for kind, batches in self.pairs(relation_id).items():
            logits = np.zeros(0, np.float32)
            for heads, tails in batches:
                logits = np.append(logits, self._scorer.logits(relation_id, heads, tails))
                if len(logits) >= FEWEST_LOOK_ALIKES and time.monotonic() > deadline:
                    break
            if len(logits):
                found[kind] = logits
        return found

    def pairs(self, relation_id: str) -> dict[str, Iterable[Pairs]]:
        """Each kind's sample, in batches."""
        relation = self._whole.schema.relation(relation_id)
        ends = {"head": relation.head}
        if not relation.symmetric:
            ends["tail"] = relation.tail
        found: dict[str, Iterable[Pairs]] = {"recorded negative": self._denied(relation_id)}
        for end, type_name in ends.items():
            nodes = self._whole.of_type(type_name)
            swapped = partial(self._swapped, relation_id, end, nodes)
            found[f"sibling {end}"] = swapped(self._parents)
            found[f"{end} with a like name"] = swapped(name_traits(self._whole, nodes))
            found[f"{end} with like edges"] = swapped(self._neighbours)
            found[f"top-ranked {end}"] = self._top_ranked(relation_id, end, nodes)
        return found

    @cached_property
    def _parents(self) -> sparse.csr_array:
        graph = self._whole
        return weighted(graph.matrix(graph.heads[graph.in_hierarchy], graph.tails[graph.in_hierarchy]))

    @cached_property
    def _neighbours(self) -> sparse.csr_array:
        """Drugs of one class share targets, and genes of one family share pathways."""
        graph = self._whole
        return weighted(
            graph.matrix(np.append(graph.heads, graph.tails), np.append(graph.tails, graph.heads))
        )

    def _denied(self, relation_id: str) -> list[Pairs]:
        heads, places, tails = self._whole.denials
        own = places == self._whole.relation_ids.index(relation_id)
        return self._sample(heads[own], tails[own])

    def _swapped(self, relation_id: str, end: str, nodes: Ints, traits: sparse.csr_array) -> list[Pairs]:
        """Recorded edges, with that end replaced by one of the `nodes` whose traits are nearest its own."""
        heads, tails = self._whole.ends(relation_id)
        replaced, kept = (heads, tails) if end == "head" else (tails, heads)
        edges = self._random.permutation(np.flatnonzero(np.diff(traits.indptr)[replaced]))[:_EDGES_TRIED]
        distinct, places = np.unique(replaced[edges], return_inverse=True)
        nearest = self._nearest(distinct, nodes, traits)[places].ravel()
        kept = np.repeat(kept[edges], _NEAREST)
        kept, nearest = kept[nearest >= 0], nearest[nearest >= 0]
        apart = ~self._links.join(kept, nearest)
        kept, nearest = kept[apart], nearest[apart]
        return self._sample(nearest, kept) if end == "head" else self._sample(kept, nearest)

    def _nearest(self, sources: Ints, nodes: Ints, traits: sparse.csr_array) -> Ints:
        """A row for each source, filled with -1 where too few others share a trait with it."""
        # Shuffled, so that ties fall at random.
        nodes, things = self._random.permutation(nodes), self._whole.things
        found, columns = np.full((len(sources), _NEAREST), -1, np.int64), sparse.csr_array(traits[nodes].T)
        most = min(_NEAREST, len(nodes))
        for start in range(0, len(sources), _CHUNK):
            rows = slice(start, start + _CHUNK)
            likeness = (traits[sources[rows]] @ columns).toarray()
            likeness[things[sources[rows], None] == things[nodes]] = 0
            for column in range(most):
                best = np.arange(len(likeness)), likeness.argmax(axis=1)
                found[rows, column] = np.where(likeness[best] > 0, nodes[best[1]], -1)
                likeness[best] = 0
        return found

    def _top_ranked(self, relation_id: str, end: str, nodes: Ints) -> Iterator[Pairs]:
        """For some nodes at the other end, the absent candidate that the reviewer itself puts first."""
        forward = end == "tail"
        heads, tails = self._whole.ends(relation_id)
        # Drawn by their edges, since people ask about the well studied, whose candidates also score highest.
        drawn = self._random.permutation(heads if forward else tails)
        sources = drawn[np.sort(np.unique(drawn, return_index=True)[1])][:_LISTS]
        for start in range(0, len(sources), _LISTS_AT_ONCE):
            lists = [
                np.stack(self._scorer.prefilter(relation_id, forward, np.array([source]), candidates))
                for source in sources[start : start + _LISTS_AT_ONCE]
                if len(candidates := self._links.apart(source, nodes))
            ]
            if lists:
                logits = self._scorer.graph_logits(relation_id, *np.hstack(lists))
                parts = np.split(logits, np.cumsum([one.shape[1] for one in lists])[:-1])
                best = np.array([one[:, part.argmax()] for one, part in zip(lists, parts, strict=True)])
                yield best[:, 0], best[:, 1]

    def _sample(self, heads: Ints, tails: Ints) -> list[Pairs]:
        distinct = np.unique(self._whole.pair_keys(heads, tails), return_index=True)[1]
        chosen = self._random.permutation(distinct)[:_SAMPLE]
        batches = (chosen[start : start + _BATCH] for start in range(0, len(chosen), _BATCH))
        return [(heads[batch], tails[batch]) for batch in batches]
