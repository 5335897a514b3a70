"""The false triplets that a reviewer will meet, of each kind, dealt into the shares of a split."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from kgarev.graph.opposites import opposites
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask, Pairs
from kgarev.reviewer.features import in_order
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.look_alikes import DENIED, LookAlikes
from kgarev.train.reviewer.proposals import Proposals
from kgarev.train.reviewer.split import Examples, Share, Sort, Split

OPPOSITE = "opposite relation"
PROPOSED = "proposed by a model"
LACKING = 0.1
"""Estimates of how many mistakes are true assume that a graph lacks so many edges for each that it has."""
_PARTS = np.array([0.32, 0.08, 0.36, 0.24])
"""Of each kind, by share. Thresholds rest on the highest few, so calibration gets the most."""
_FEWEST_DENIALS_TO_FIT = 300
_FEWEST_TO_REPORT = 150

_Part = tuple[str, Share, Pairs]
"""The negatives of one kind in one share."""


class Mistakes:
    """Makes the negatives of each kind for a split. No pair is given to two shares, whatever the relation.

    `plan.with_mistakes` adds them to all examples, whose `kinds` then tell them apart. For chosen true edges:

        mistakes = Mistakes(whole, split, seed=0)
        by_kind = mistakes.look_alikes("treats", true_heads, true_tails, Share.TUNING)
        heads, tails = by_kind["head with a like name"]

    Args:
        whole: The graph with all its edges.
        split: Its held-out edges. The pairs of its examples stay in their shares.
        seed: For ties, and for samples.
        seen: The edges that imported embeddings were trained on. None of their pairs is a negative.
    """

    def __init__(self, whole: GraphArrays, split: Split, seed: int, seen: GraphArrays | None = None) -> None:
        self._whole, self._split, self._random = whole, split, np.random.default_rng(seed)
        self._visible = whole.without(split.hidden)
        self._look_alikes = LookAlikes(self._visible, seed)
        self._links, self._visible_links = Links(whole), Links(self._visible)
        self._seen = Links(seen) if seen else None
        self._shares: dict[int, int] = {}
        for found in split.examples.values():
            # A split's denials are not dealt yet while they have no kind.
            dealt = (found.sorts != Sort.CURATED) | (found.kinds != "")
            keys = whole.pair_keys(found.heads[dealt], found.tails[dealt])
            self._shares.update(zip(keys.tolist(), found.shares[dealt].tolist(), strict=True))
        # Whole heads are dealt, or a fit could learn one disease's denials by heart.
        self._share_of = self._random.choice(len(Share), whole.size, p=_PARTS)[whole.things]

    def look_alikes(
        self, relation_id: str, heads: Ints, tails: Ints, share: Share, most: int | None = None
    ) -> dict[str, Pairs]:
        """By kind, up to `most` look-alikes of these true edges. From then on they belong to the share."""
        found = self._look_alikes.of(relation_id, heads, tails, self._links)
        return {kind: self._claimed(pairs, share, most) for kind, pairs in found.items()}

    def added(self, each_kind: int, proposals: Mapping[str, Proposals]) -> Split:
        """The split with up to `each_kind` mistakes of every kind among each relation's examples."""
        examples, mislabelled = {}, {}
        limits = np.round(_PARTS * each_kind).astype(np.int64).tolist()
        # The recorded kinds are scarce, so they choose their pairs first.
        recorded = {
            key: [
                *self._denied(key),
                *self._opposed(key, limits),
                *self._proposed(proposals.get(key), limits),
            ]
            for key in self._split.examples
        }
        for relation_id, found in self._split.examples.items():
            made, mislabelled[relation_id] = self._made(relation_id, limits)
            examples[relation_id] = self._joined(relation_id, found, [*recorded[relation_id], *made])
            mislabelled[relation_id] |= self._mislabelled(relation_id, proposals.get(relation_id))
        return replace(self._split, examples=examples, mislabelled=mislabelled)

    def _made(self, relation_id: str, limits: list[int]) -> tuple[list[_Part], dict[str, float]]:
        """Look-alikes of recorded edges, as users' mistakes are, and of held-out ones.

        Without the latter, a fit would learn that any gene is right for a disease that has none yet.
        With them comes each kind's `true_share`, from how often it hits a hidden edge.
        """
        found, (heads, tails) = self._split.examples[relation_id], self._visible.ends(relation_id)
        sources = self._random.permutation(len(heads))[: sum(limits) * 2 // 3]
        share_of = self._random.choice(len(Share), len(sources), p=_PARTS)
        made: list[_Part] = []
        hits: dict[str, list[Mask]] = {}
        hidden = self._whole.without(~self._split.hidden)
        lacked = hidden.matrix(*hidden.ends(relation_id))
        for share in reversed(Share):
            true = np.flatnonzero((found.sorts == Sort.TRUE) & (found.shares == share))[: limits[share]]
            own = sources[share_of == share]
            edges = {
                "": (heads[own], tails[own]),
                ", of a held-out edge": (found.heads[true], found.tails[true]),
            }
            for origin, ends in edges.items():
                for kind, pairs in self._look_alikes.of(relation_id, *ends, self._visible_links).items():
                    if len(pairs[0]):
                        absent = ~self._links.join(*pairs)
                        hit = lacked[pairs] > 0
                        hits.setdefault(kind + origin, []).append(hit[hit | absent])
                        kept = self._claimed((pairs[0][absent], pairs[1][absent]), share, limits[share])
                        made.append((kind + origin, share, kept))
        whole, pool = (int(graph.of_relation(relation_id).sum()) for graph in (self._whole, hidden))
        counts = {kind: np.bincount(np.concatenate(parts), minlength=2) for kind, parts in hits.items()}
        return made, {kind: true_share(true, false, pool / whole) for kind, (false, true) in counts.items()}

    def _denied(self, relation_id: str) -> Iterator[_Part]:
        """Few denials all go to calibration and the report, where they are needed most."""
        found = self._split.examples[relation_id]
        heads, tails = found.heads[found.sorts == Sort.CURATED], found.tails[found.sorts == Sort.CURATED]
        shares = self._share_of[heads]
        if len(heads) < _FEWEST_DENIALS_TO_FIT:
            reported = (shares == Share.REPORT) & (len(heads) >= _FEWEST_TO_REPORT)
            shares = np.where(reported, Share.REPORT, Share.CALIBRATION)
        return self._dealt(DENIED, heads, tails, shares, [len(heads)] * len(Share))

    def _opposed(self, relation_id: str, limits: list[int]) -> Iterator[_Part]:
        """Only hidden edges serve: the embeddings have learnt the rest. A held-out one keeps its share."""
        whole, split = self._whole, self._split
        others = opposites(whole.schema, whole.schema.relation(relation_id))
        if not others:
            return iter(())
        opposed = np.any([whole.of_relation(other.id) for other in others], axis=0)
        edges = self._random.permutation(np.flatnonzero(opposed & split.hidden))
        heads, tails = whole.heads[edges], whole.tails[edges]
        keys = zip(whole.pair_keys(heads, tails).tolist(), self._share_of[heads].tolist(), strict=True)
        shares = np.array([self._shares.get(key, share) for key, share in keys], np.int64)
        false = ~Links(whole.without(opposed)).join(heads, tails)
        unseen = np.where(
            shares >= Share.CALIBRATION,
            ~Links(whole.without(split.withheld)).join(heads, tails),
            ~self._visible_links.join(heads, tails),
        )
        fit = false & unseen
        return self._dealt(OPPOSITE, heads[fit], tails[fit], shares[fit], limits)

    def _proposed(self, proposals: Proposals | None, limits: list[int]) -> Iterator[_Part]:
        if proposals is None:
            return iter(())
        pairs = self._random.permutation(np.array(proposals.rejected), axis=1)
        heads, tails = pairs[:, ~self._links.join(*pairs)]
        return self._dealt(PROPOSED, heads, tails, self._share_of[heads], limits)

    def _mislabelled(self, relation_id: str, proposals: Proposals | None) -> dict[str, float]:
        """Of the kinds that are not made: by how often a pair of that kind is a recorded edge."""
        whole, found = self._whole, {}
        own = whole.pair_keys(*whole.ends(relation_id))
        if others := opposites(whole.schema, whole.schema.relation(relation_id)):
            both = np.concatenate([np.isin(whole.pair_keys(*whole.ends(other.id)), own) for other in others])
            found[OPPOSITE] = true_share(int(both.sum()), int((~both).sum()))
        if proposals:
            found[PROPOSED] = true_share(proposals.confirmed, len(proposals.rejected[0]))
        return found

    def _dealt(self, kind: str, heads: Ints, tails: Ints, shares: Ints, limits: list[int]) -> Iterator[_Part]:
        for share in reversed(Share):
            own = shares == share
            yield kind, share, self._claimed((heads[own], tails[own]), share, limits[share])

    def _claimed(self, pairs: Pairs, share: Share, most: int | None) -> Pairs:
        """The first share to ask for a pair keeps it."""
        if self._seen:
            unseen = ~self._seen.join(*pairs)
            pairs = pairs[0][unseen], pairs[1][unseen]
        keys = self._whole.pair_keys(*pairs).tolist()
        chosen = [place for place, key in enumerate(keys) if self._shares.get(key, share) == share][:most]
        self._shares.update((keys[place], share) for place in chosen)
        return pairs[0][chosen], pairs[1][chosen]

    def _joined(self, relation_id: str, found: Examples, dealt: list[_Part]) -> Examples:
        """The split's own examples stay first, in their order."""
        kinds, shares, pairs = zip(*dealt, strict=True)
        sizes = [len(heads) for heads, _ in pairs]
        order = self._random.permutation(sum(sizes))
        heads, tails = in_order(self._whole, relation_id, *np.hstack(pairs)[:, order])
        named, kept = np.repeat(kinds, sizes)[order], found.sorts != Sort.CURATED
        return Examples(
            np.append(found.heads[kept], heads),
            np.append(found.tails[kept], tails),
            np.append(found.shares[kept], np.repeat(shares, sizes)[order]),
            np.append(found.sorts[kept], np.where(named == DENIED, Sort.CURATED, Sort.MISTAKE)),
            np.append(found.kinds[kept], named),
        )


def true_share(hits: int, misses: int, findable: float = 1.0) -> float:
    """The share of a kind's negatives that are true edges, if the graph lacks `LACKING` of its number.

    Args:
        hits: How many triplets of the kind turned out to be edges.
        misses: How many did not, and so count as false.
        findable: The share of the relation's edges that a triplet could have hit.
    """
    return round(min(float(hits * LACKING / findable / max(misses, 1)), 1.0), 4)
