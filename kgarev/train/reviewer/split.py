"""Holding edges out, and making false triplets to set against them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask
from kgarev.reviewer.features import in_order
from kgarev.train.reviewer.giveaways import Giveaways
from kgarev.train.reviewer.recipe import SplitRecipe

_TRIES = 30
# A small relation gets several false triplets for each true one, since its threshold rests on the false.
_ENOUGH_FALSE = 300
_MOST_SWAPS = 4


class Share(IntEnum):
    TUNING = 0
    VALIDATION = 1
    """For choosing among fits, and for early stopping."""
    CALIBRATION = 2
    REPORT = 3


class Sort(IntEnum):
    TRUE = 0
    MATCHED = 1
    """False, and made by swapping tails among true ones, so that degree tells nothing."""
    RANDOM = 2
    """False, with any tail of the right type. Only the report has these."""
    CURATED = 3
    """Denied by the graph's sources. Only the report has these."""


@dataclass(frozen=True, eq=False)
class Examples:
    """The triplets of one relation, in random order."""

    heads: Ints
    tails: Ints
    shares: Ints
    sorts: Ints


@dataclass(frozen=True, eq=False)
class Split:
    hidden: Mask
    """The edges that neither embeddings nor path counts may see."""
    examples: dict[str, Examples]


def split_graph(graph: GraphArrays, relations: Sequence[Relation], recipe: SplitRecipe, seed: int) -> Split:
    splitter = _Splitter(graph, recipe, np.random.default_rng(seed))
    examples = {relation.id: splitter.examples(relation) for relation in relations}
    heads = np.concatenate([found.heads[found.sorts == Sort.TRUE] for found in examples.values()])
    tails = np.concatenate([found.tails[found.sorts == Sort.TRUE] for found in examples.values()])
    return Split(splitter.giveaways.hidden_with(heads, tails), examples)


class _Splitter:
    def __init__(self, graph: GraphArrays, recipe: SplitRecipe, random: np.random.Generator) -> None:
        self._graph, self._recipe, self._random = graph, recipe, random
        self.giveaways = Giveaways(graph)
        # One draw for each pair, whatever its relations. So no pair is in two shares, and relations that
        # repeat one another lose the same pairs rather than twice as many.
        self._keys = graph.pair_keys(graph.heads, graph.tails)
        pairs, places = np.unique(self._keys, return_inverse=True)
        self._draws = random.random(len(pairs))[places]
        fitting = 1 - recipe.calibration - recipe.report
        shares = [0.8 * fitting, 0.2 * fitting, recipe.calibration, recipe.report]
        self._shares = random.choice(len(Share), len(pairs), p=shares)[places]
        self._false_shares: dict[int, Share] = {}

    def examples(self, relation: Relation) -> Examples:
        edges = self._held_out(relation)
        parts = []
        for share in Share:
            chosen = edges[self._shares[edges] == share]
            for sort, (heads, tails) in self._triplets(relation, share, chosen).items():
                parts.append(np.stack([heads, tails, np.full_like(heads, share), np.full_like(heads, sort)]))
        heads, tails, shares, sorts = self._random.permutation(np.hstack(parts), axis=1)
        return Examples(*in_order(self._graph, relation.id, heads, tails), shares, sorts)

    def _held_out(self, relation: Relation) -> Ints:
        graph = self._graph
        edges = np.flatnonzero(
            graph.of_relation(relation.id) & (graph.things[graph.heads] != graph.things[graph.tails])
        )
        edges = self._random.permutation(edges)
        edges = edges[np.unique(self._keys[edges], return_index=True)[1]]
        count = min(round(len(edges) * self._recipe.held_out), self._recipe.max_edges)
        return edges[np.argsort(self._draws[edges])[:count]]

    def _triplets(self, relation: Relation, share: Share, edges: Ints) -> dict[Sort, tuple[Ints, Ints]]:
        heads, tails = self._graph.heads[edges], self._graph.tails[edges]
        partners = self._swap(heads, tails, share)
        # An edge that found no partner, as between two hubs, would let degree tell true from false.
        heads, tails, false_tails = heads[partners >= 0], tails[partners >= 0], tails[partners[partners >= 0]]
        matched = [np.stack([heads, false_tails])]
        for _ in range(min(math.ceil(_ENOUGH_FALSE / max(len(heads), 1)), _MOST_SWAPS) - 1):
            partners = self._swap(heads, tails, share)
            matched.append(np.stack([heads, tails[partners]])[:, partners >= 0])
        false_heads, false_tails = np.hstack(matched)
        triplets = {Sort.TRUE: (heads, tails), Sort.MATCHED: (false_heads, false_tails)}
        if share == Share.REPORT:
            triplets[Sort.RANDOM] = self._any_tails(relation, heads)
        return triplets

    def _swap(self, heads: Ints, tails: Ints, share: Share) -> Ints:
        """For each edge another, such that exchanging their tails makes two false triplets; else -1."""
        partners = np.full(len(heads), -1, np.int64)
        for _ in range(_TRIES):
            free = self._random.permutation(np.flatnonzero(partners < 0))
            if len(free) < 2:
                break
            ones, others = free[: len(free) // 2 * 2].reshape(2, -1)
            fit = self._false(heads[ones], tails[others], share) & self._false(
                heads[others], tails[ones], share
            )
            partners[ones[fit]], partners[others[fit]] = others[fit], ones[fit]
        return partners

    def _any_tails(self, relation: Relation, heads: Ints) -> tuple[Ints, Ints]:
        candidates = self._graph.of_type(relation.tail)
        tails = np.full(len(heads), -1, np.int64)
        for _ in range(_TRIES):
            free = np.flatnonzero(tails < 0)
            drawn = self._random.choice(candidates, len(free))
            tails[free] = np.where(self._false(heads[free], drawn, Share.REPORT), drawn, -1)
        return heads[tails >= 0], tails[tails >= 0]

    def _false(self, heads: Ints, tails: Ints, share: Share) -> Mask:
        """Which pairs may serve this share as false. The first share to ask for a pair keeps it.

        A held-out pair has no edge left. If a false one had any, that edge would come to mean false.
        """
        fit = ~self.giveaways.linked(heads, tails)
        fit &= self._graph.things[heads] != self._graph.things[tails]
        keys = self._graph.pair_keys(heads[fit], tails[fit]).tolist()
        fit[fit] = [self._false_shares.setdefault(key, share) == share for key in keys]
        return fit
