"""Finds the most specific walks between nodes.

A walk's weight is that of the degree-weighted path count (DWPC): each edge counts for one over the square
root of its two ends' degrees, in its own relation. Its route is its sequence of relations. All the walks of
one route together give the average pair at most 1 / sqrt(possible starts * possible ends), and a walk's
specificity is its weight as a multiple of that. So it compares across routes, lengths and graphs.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]

MAX_HOPS = 3
MAX_SHORTEST = 10
_POOL = 500
"""How many of a pair's best walks are looked through for ones that differ."""


@dataclass(frozen=True)
class Walk:
    nodes: tuple[int, ...]
    route: tuple[int, ...]
    """The relation of each hop, by its place among those that `Walks` was given."""
    specificity: float


@dataclass(frozen=True)
class _Fan:
    """The best hop from one end of a walk to each node. It is worth 0 where there is none."""

    worth: Floats
    relation: Ints


class Walks:
    """Every edge in both directions, sorted by the node that it leaves. A search reads only what it needs."""

    def __init__(self, size: int, relations: Sequence[tuple[Ints, Ints, bool]]) -> None:
        """Each relation is its heads, its tails, and whether it is symmetric."""
        nears, fars, weights, scales = [], [], [], []
        for heads, tails, symmetric in relations:
            if symmetric:
                pairs = np.unique(np.minimum(heads, tails) * size + np.maximum(heads, tails))
                heads, tails = np.divmod(pairs, size)
            leaving, arriving = np.bincount(heads, minlength=size), np.bincount(tails, minlength=size)
            if symmetric:
                leaving = arriving = leaving + arriving
            weight = (1 / np.sqrt(leaving[heads] * arriving[tails])).astype(np.float32)
            nears += [heads.astype(np.int32), tails.astype(np.int32)]
            fars += [nears[-1], nears[-2]]
            weights += [weight, weight]
            scales += [np.count_nonzero(leaving) ** 0.5, np.count_nonzero(arriving) ** 0.5]
        near = np.concatenate(nears)
        order = np.argsort(near, kind="stable")
        self._starts = np.append(0, np.cumsum(np.bincount(near, minlength=size)))
        self._far, self._weight = np.concatenate(fars)[order], np.concatenate(weights)[order]
        # Twice the relation's place, and one more if the hop runs from tail to head.
        self._step = np.repeat(np.arange(len(nears), dtype=np.int32), [len(part) for part in nears])[order]
        self._scale = np.array(scales)

    def hops(self, node: int) -> Iterator[tuple[int, int, bool]]:
        """For each edge at a node: its other end, its relation's place, and whether the node is its head."""
        hops = self._leaving(np.array([node]))
        steps = self._step[hops]
        return zip(self._far[hops].tolist(), (steps // 2).tolist(), (steps % 2 == 0).tolist(), strict=True)

    def degree(self, node: int, relation: int) -> int:
        """The number of its edges in one relation."""
        steps = self._step[self._starts[node] : self._starts[node + 1]]  # They are in order.
        return int(steps.searchsorted(2 * relation + 2) - steps.searchsorted(2 * relation))

    def best(
        self, sources: Set[int], targets: Set[int], max_hops: int, limit: int, least: float
    ) -> list[Walk]:
        """Direct edges, then simple walks of at least that specificity: the most specific that differ."""
        ends = sorted(sources | targets)
        found = [
            walk
            for source, target in product(sorted(sources), sorted(targets))
            if source != target
            for walk in self._between(source, target, ends, max_hops, max(limit, _POOL), least)
        ]
        return _chosen(found, limit)

    def shortest(self, sources: Set[int], targets: Set[int], max_hops: int, limit: int) -> list[Walk]:
        """The most specific of the walks with the fewest hops."""
        goals = np.array(sorted(targets - sources), np.int64)
        distances = np.full(len(self._starts) - 1, -1)
        distances[list(sources)] = 0
        for hops in range(1, max_hops + 1):
            reached = self._far[self._leaving(np.flatnonzero(distances == hops - 1))]
            distances[reached[distances[reached] < 0]] = hops
            if (distances[goals] == hops).any():
                if hops <= MAX_HOPS:
                    return self.best(sources, set(goals.tolist()), hops, limit, 0)
                return self._back(goals[distances[goals] == hops], distances, max(limit, _POOL), limit)
        return []

    def _back(self, goals: Ints, distances: Ints, beam: int, limit: int) -> list[Walk]:
        """From the goals to distance 0, keeping the best `beam` walks at each hop."""
        nodes, steps, worths = goals[:, None], np.zeros((len(goals), 0), np.int32), np.ones(len(goals))
        for distance in range(int(distances[goals[0]]) - 1, -1, -1):
            hops = self._leaving(nodes[:, -1])
            owners = np.repeat(np.arange(len(nodes)), np.diff(self._starts)[nodes[:, -1]])
            onward = worths[owners] * self._weight[hops] * (distances[self._far[hops]] == distance)
            onward *= (self._scale[self._step[hops]] if not steps.size else 1) * (
                self._scale[self._step[hops] ^ 1] if distance == 0 else 1
            )
            kept = _top(onward, beam, 0)
            nodes = np.column_stack([nodes[owners[kept]], self._far[hops[kept]]])
            steps, worths = np.column_stack([steps[owners[kept]], self._step[hops[kept]]]), onward[kept]
        found = zip(nodes[:, ::-1].tolist(), (steps[:, ::-1] // 2).tolist(), worths.tolist(), strict=True)
        return _chosen([Walk(tuple(visited), tuple(route), worth) for visited, route, worth in found], limit)

    def _between(
        self, source: int, target: int, ends: Sequence[int], max_hops: int, most: int, least: float
    ) -> Iterator[Walk]:
        left, right = self._fan(source), self._fan(target)
        direct = self._leaving(np.array([source]))
        for hop in direct[self._far[direct] == target]:
            step = int(self._step[hop])
            worth = self._weight[hop] * self._scale[step] * self._scale[step ^ 1]
            yield Walk((source, target), (step // 2,), float(worth))
        left.worth[ends] = right.worth[ends] = 0
        if max_hops >= 2:
            worths = left.worth * right.worth
            for middle in _top(worths, most, least):
                route = int(left.relation[middle]), int(right.relation[middle])
                yield Walk((source, middle, target), route, float(worths[middle]))
        if max_hops >= 3:
            firsts, hops, seconds = self._bridges(left, right)
            worths = left.worth[firsts] * self._weight[hops] * right.worth[seconds] * (firsts != seconds)
            for index in _top(worths, most, least):
                first, second = int(firsts[index]), int(seconds[index])
                relations = left.relation[first], self._step[hops[index]] // 2, right.relation[second]
                yield Walk((source, first, second, target), tuple(map(int, relations)), float(worths[index]))

    def _fan(self, end: int) -> _Fan:
        hops = self._leaving(np.array([end]))
        worths = self._weight[hops] * self._scale[self._step[hops]]
        order = np.argsort(-worths, kind="stable")
        reached, firsts = np.unique(self._far[hops[order]], return_index=True)
        size = len(self._starts) - 1
        fan = _Fan(np.zeros(size), np.zeros(size, np.int32))
        fan.worth[reached] = worths[order[firsts]]
        fan.relation[reached] = self._step[hops[order[firsts]]] // 2
        return fan

    def _bridges(self, left: _Fan, right: _Fan) -> tuple[Ints, Ints, Ints]:
        """The hops that join the two fans, each between its two nodes, read from the side that has fewer."""
        degrees = np.diff(self._starts)
        turned = degrees[left.worth > 0].sum() > degrees[right.worth > 0].sum()
        start, end = (right, left) if turned else (left, right)
        nodes = np.flatnonzero(start.worth)
        hops = self._leaving(nodes)
        joining = (end.worth > 0)[self._far[hops]]
        near, hops = np.repeat(nodes, degrees[nodes])[joining], hops[joining]
        return (self._far[hops], hops, near) if turned else (near, hops, self._far[hops])

    def _leaving(self, nodes: Ints) -> Ints:
        starts, counts = self._starts[nodes], self._starts[nodes + 1] - self._starts[nodes]
        hops: Ints = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return hops


def _top(worths: Floats, most: int, least: float) -> list[int]:
    passing = np.flatnonzero((worths > 0) & (worths >= least))
    if len(passing) > most:
        passing = passing[np.argpartition(-worths[passing], most)[:most]]
    return list(passing.tolist())


def _chosen(found: Sequence[Walk], limit: int) -> list[Walk]:
    """One walk for each sequence of nodes, but each direct edge: "treats" must not hide "causes"."""
    best: dict[object, Walk] = {}
    for walk in sorted(found, key=_rank):
        best.setdefault(walk.nodes if len(walk.route) > 1 else (walk.nodes, walk.route), walk)
    return sorted(_varied(list(best.values()), limit), key=_rank)


def _rank(walk: Walk) -> tuple[bool, float, tuple[int, ...]]:
    return len(walk.route) > 1, -walk.specificity, walk.nodes


def _varied(ranked: Sequence[Walk], limit: int) -> list[Walk]:
    """Walks over new nodes by a new route; failing those, over new nodes; failing those, any."""
    chosen: dict[Walk, None] = {}
    routes: set[tuple[int, ...]] = set()
    middles: set[int] = set()
    for new_route, new_nodes in ((True, True), (False, True), (False, False)):
        for walk in ranked:
            if len(chosen) >= limit:
                break
            if not (new_route and walk.route in routes) and not (new_nodes and middles & {*walk.nodes}):
                chosen[walk] = None
                routes.add(walk.route)
                middles.update(walk.nodes[1:-1])
    return list(chosen)
