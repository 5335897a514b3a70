"""The absent candidates that a reviewer itself puts first. They are the mistakes among its suggestions."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints, Pairs
from kgarev.reviewer.calibration import FEWEST_LOOK_ALIKES
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.scorer import Scorer

LISTS = 192
"""For each end. A list costs as much as hundreds of triplets."""
LISTS_AT_ONCE = 96
"""Lists share many candidates, whose features are then read once."""


@dataclass(frozen=True, eq=False)
class Firsts:
    """The first false candidate of each of some lists. Those of well connected nodes tend to come first."""

    logits: Floats
    withheld: int
    """In so many of the lists a withheld edge, which is true, stood higher still."""


class TopRanked:
    """`whole` has every edge, the withheld ones too. No false candidate is a pair that it joins."""

    def __init__(self, whole: GraphArrays, scorer: Scorer, seed: int) -> None:
        self._whole, self._scorer, self._random = whole, scorer, np.random.default_rng(seed)
        self._links, self._visible_links = Links(whole), Links(scorer.graph)

    def firsts(self, relation_id: str, deadline: float = math.inf) -> dict[str, Firsts]:
        """Of the lists of heads, and of those of tails.

        Past the `deadline`, a `time.monotonic()`, samples are only as large as a threshold needs.
        """
        found = {}
        for end in ("head",) if self._whole.schema.relation(relation_id).symmetric else ("head", "tail"):
            logits, withheld = np.zeros(0, np.float32), 0
            for pairs, hits in self._batches(relation_id, forward=end == "tail"):
                logits = np.append(logits, self._scorer.logits(relation_id, *pairs))
                withheld += hits
                if len(logits) >= FEWEST_LOOK_ALIKES and time.monotonic() > deadline:
                    break
            if len(logits):
                found[f"top-ranked {end}"] = Firsts(logits, withheld)
        return found

    def _batches(self, relation_id: str, forward: bool) -> Iterator[tuple[Pairs, int]]:
        relation = self._whole.schema.relation(relation_id)
        nodes = self._whole.of_type(relation.tail if forward else relation.head)
        sources = self._sources(relation_id, forward)
        edges = self._whole.matrix(*self._whole.ends(relation_id))
        for start in range(0, len(sources), LISTS_AT_ONCE):
            lists = [
                np.stack(self._scorer.prefilter(relation_id, forward, np.array([source]), candidates))
                for source in sources[start : start + LISTS_AT_ONCE]
                if len(candidates := self._visible_links.apart(source, nodes))
            ]
            if not lists:
                continue
            heads, tails = np.hstack(lists)
            logits = self._scorer.graph_logits(relation_id, heads, tails)
            false, true = ~self._links.join(heads, tails), edges[heads, tails] > 0
            best, hits = [], 0
            for rows in np.split(np.arange(len(heads)), np.cumsum([one.shape[1] for one in lists])[:-1]):
                if len(absent := rows[false[rows]]):
                    best.append(absent[logits[absent].argmax()])
                    if np.any(true[rows] & (logits[rows] > logits[best[-1]])):
                        hits += 1
            yield (heads[best], tails[best]), hits

    def _sources(self, relation_id: str, forward: bool) -> Ints:
        """Drawn by their edges: people ask about the well studied, whose candidates also score highest."""
        heads, tails = self._whole.ends(relation_id)
        drawn = self._random.permutation(heads if forward else tails)
        return drawn[np.sort(np.unique(drawn, return_index=True)[1])][:LISTS]
