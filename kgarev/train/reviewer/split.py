"""Holding edges out, and making false triplets to set against them."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask
from kgarev.reviewer.features import in_order
from kgarev.reviewer.linked_pairs import Links
from kgarev.train.reviewer.leakage import Leakage
from kgarev.train.reviewer.recipe import SplitRecipe

_TRIES = 30
_MOST_SWAPS = 12
_MOST_CURATED = 500

Kinds = NDArray[np.str_]


class Share(IntEnum):
    """The part of the held-out examples to which one belongs."""

    TUNING = 0
    VALIDATION = 1
    """For choosing among fits, and for early stopping."""
    CALIBRATION = 2
    REPORT = 3


class Sort(IntEnum):
    """Whether an example is true, or else how it was made."""

    TRUE = 0
    MATCHED = 1
    """False, and made by swapping tails among true ones, so that degree tells nothing."""
    RANDOM = 2
    """False, with any tail of the right type. Only the report has these."""
    CURATED = 3
    """Denied by the graph's sources."""
    MISTAKE = 4
    """A look-alike, an edge of the opposite relation, or a triplet that a model proposed."""


@dataclass(frozen=True, eq=False)
class Examples:
    """The triplets of one relation, in random order."""

    heads: Ints
    tails: Ints
    shares: Ints
    sorts: Ints
    kinds: Kinds
    """For a mistake or a denial, the name of its kind. Empty for the other sorts."""

    @property
    def tested(self) -> Mask:
        """Those that no fit may see."""
        return self.shares >= Share.CALIBRATION

    @property
    def swapped(self) -> Mask:
        """The true ones and their degree-matched negatives."""
        return self.sorts <= Sort.MATCHED

    @property
    def mistaken(self) -> Mask:
        """The mistakes of every kind, and the denials."""
        return self.sorts >= Sort.CURATED


@dataclass(frozen=True, eq=False)
class Split:
    """The held-out edges of a graph, and the examples of each relation."""

    hidden: Mask
    """The edges that the embeddings never see, nor the graph's features of the examples to tune on."""
    withheld: Mask
    """Those among them that calibration and the report rest on. The others return after tuning."""
    examples: dict[str, Examples]
    mislabelled: dict[str, dict[str, float]] = field(default_factory=dict)
    """By relation and kind of mistake, the estimated share that are true edges which the graph lacks."""

    def digest(self) -> str:
        """Of the examples, in their order."""
        digest = hashlib.sha256()
        for found in self.examples.values():
            digest.update(np.array([found.heads, found.tails, found.shares, found.sorts], "<i8").tobytes())
        return digest.hexdigest()[:32]


def split_graph(
    graph: GraphArrays,
    relations: Sequence[Relation],
    recipe: SplitRecipe,
    seed: int,
    seen: GraphArrays | None = None,
    extracted: Mask | None = None,
) -> Split:
    """`seen` has the edges that imported embeddings were trained on. None of its pairs is an example.

    Nor is an edge that is marked as `extracted`.
    """
    splitter = _Splitter(graph, recipe, np.random.default_rng(seed), Links(seen) if seen else None)
    curated = np.ones(len(graph.heads), np.bool_) if extracted is None else ~extracted
    examples = {relation.id: splitter.examples(relation, curated) for relation in relations}
    heads, tails, sorts, tested = (
        np.concatenate([getattr(found, name) for found in examples.values()])
        for name in ("heads", "tails", "sorts", "tested")
    )
    true = sorts == Sort.TRUE
    hidden, withheld = (
        splitter.leakage.hidden_with(heads[some], tails[some]) for some in (true, true & tested)
    )
    return Split(hidden, withheld, examples)


class _Splitter:
    def __init__(
        self, graph: GraphArrays, recipe: SplitRecipe, random: np.random.Generator, seen: Links | None
    ) -> None:
        self._graph, self._recipe, self._random, self._seen = graph, recipe, random, seen
        self.leakage = Leakage(graph)
        # One draw for each pair, whatever its relations. So no pair is in two shares, and relations that
        # repeat one another lose the same pairs rather than twice as many.
        self._keys = graph.pair_keys(graph.heads, graph.tails)
        pairs, places = np.unique(self._keys, return_inverse=True)
        self._draws = random.random(len(pairs))[places]
        self._shares = random.choice(len(Share), len(pairs), p=recipe.shares)[places]
        self._false_shares: dict[int, Share] = {}

    def examples(self, relation: Relation, curated: Mask) -> Examples:
        edges = self._held_out(relation, curated)
        parts = []
        # The tested shares choose their negatives first, or tuning could use up those of a small relation.
        for share in reversed(Share):
            chosen = edges[self._shares[edges] == share]
            for sort, (heads, tails) in self._triplets(relation, share, chosen).items():
                parts.append(np.stack([heads, tails, np.full_like(heads, share), np.full_like(heads, sort)]))
        heads, tails, shares, sorts = self._random.permutation(np.hstack(parts), axis=1)
        return Examples(
            *in_order(self._graph, relation.id, heads, tails), shares, sorts, np.full(len(sorts), "")
        )

    def _held_out(self, relation: Relation, curated: Mask) -> Ints:
        graph = self._graph
        edges = np.flatnonzero(
            graph.of_relation(relation.id)
            & curated
            & (graph.things[graph.heads] != graph.things[graph.tails])
        )
        edges = self._random.permutation(edges)
        edges = edges[np.unique(self._keys[edges], return_index=True)[1]]
        count = min(round(len(edges) * self._recipe.held_out), self._recipe.max_edges)
        if self._seen:
            edges = edges[~self._seen.join(graph.heads[edges], graph.tails[edges])]
        return edges[np.argsort(self._draws[edges])[:count]]

    def _triplets(self, relation: Relation, share: Share, edges: Ints) -> dict[Sort, tuple[Ints, Ints]]:
        heads, tails = self._graph.heads[edges], self._graph.tails[edges]
        partners = self._swap(heads, tails, share)
        # An edge that found no partner, as between two hubs, would let degree tell true from false.
        heads, tails, false_tails = heads[partners >= 0], tails[partners >= 0], tails[partners[partners >= 0]]
        matched = [np.stack([heads, false_tails])]
        # A small relation gets several false triplets for each true one: its threshold rests on them.
        wanted = self._recipe.negatives // (4 if share == Share.VALIDATION else 1)
        for _ in range(min(math.ceil(wanted / max(len(heads), 1)), _MOST_SWAPS) - 1):
            partners = self._swap(heads, tails, share)
            matched.append(np.stack([heads, tails[partners]])[:, partners >= 0])
        false_heads, false_tails = np.hstack(matched)
        triplets = {Sort.TRUE: (heads, tails), Sort.MATCHED: (false_heads, false_tails)}
        if share == Share.REPORT:
            triplets[Sort.RANDOM] = self._any_tails(relation, heads)
            triplets[Sort.CURATED] = self._denied(relation)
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

    def _denied(self, relation: Relation) -> tuple[Ints, Ints]:
        heads, places, tails = self._random.permutation(self._graph.denials, axis=1)
        own = places == self._graph.relation_ids.index(relation.id)
        fit = np.flatnonzero(self._false(heads[own], tails[own], Share.REPORT))[:_MOST_CURATED]
        return heads[own][fit], tails[own][fit]

    def _false(self, heads: Ints, tails: Ints, share: Share) -> Mask:
        """Which pairs may serve this share as false. The first share to ask for a pair keeps it.

        A held-out pair has no edge left. If a false one had any, that edge would come to mean false.
        """
        fit = ~self.leakage.links.join(heads, tails)
        if self._seen:
            fit &= ~self._seen.join(heads, tails)
        keys = self._graph.pair_keys(heads[fit], tails[fit]).tolist()
        fit[fit] = [self._false_shares.setdefault(key, share) == share for key in keys]
        return fit
