"""Finds the short, specific walks between two sets of nodes, with bounded work on hubs."""

import heapq
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set

Walk = tuple[int, ...]
Neighbours = Callable[[Collection[int]], Mapping[int, Set[int]]]
"""From some nodes to each one's neighbours."""

MAX_HOPS = 3
EDGE_BUDGET = 30_000
"""How many edges are read, on each side, to find the middle edge of three-hop walks."""


def best_walks(
    sources: Set[int],
    targets: Set[int],
    neighbours: Neighbours,
    degree: Sequence[int],
    max_hops: int,
    limit: int,
) -> list[Walk]:
    """Shortest first; then by the product of the middles' degrees, since a hub links everything."""

    def cost(walk: Walk) -> tuple[int, Walk]:
        product = 1
        for middle in walk[1:-1]:
            product *= degree[middle]
        return product, walk

    found: list[Walk] = []
    for walks in _by_length(sources, targets, neighbours, degree, max_hops):
        found += heapq.nsmallest(limit - len(found), walks, key=cost)
        if len(found) >= limit:
            break
    return found


def _by_length(
    sources: Set[int], targets: Set[int], neighbours: Neighbours, degree: Sequence[int], max_hops: int
) -> Iterator[Iterator[Walk]]:
    from_sources = neighbours(sources)
    yield ((s, t) for s, around in from_sources.items() for t in around & targets if s != t)
    if max_hops < 2:
        return
    ends = sources | targets
    left, right = _reached(from_sources, ends), _reached(neighbours(targets), ends)
    yield ((s, m, t) for m in left.keys() & right.keys() for s in left[m] for t in right[m] if s != t)
    if max_hops < 3 or not left or not right:
        return
    bridges = _bridges(left.keys(), right.keys(), neighbours, degree)
    yield ((s, a, b, t) for a, b in bridges for s in left[a] for t in right[b] if s != t)


def _reached(around: Mapping[int, Set[int]], ends: Set[int]) -> dict[int, list[int]]:
    """From each possible middle to the ends that touch it."""
    reached: dict[int, list[int]] = {}
    for end, middles in around.items():
        for middle in middles - ends:
            reached.setdefault(middle, []).append(end)
    return reached


def _bridges(
    left: Set[int], right: Set[int], neighbours: Neighbours, degree: Sequence[int]
) -> set[tuple[int, int]]:
    """Edges from left to right. Expanding one side whole finds all; else both give their most specific."""
    lefts, rights = _affordable(left, degree), _affordable(right, degree)
    if len(lefts) == len(left):
        rights = []
    elif len(rights) == len(right):
        lefts = []
    forward = {(a, b) for a, around in neighbours(lefts).items() for b in around & right if a != b}
    return forward | {(a, b) for b, around in neighbours(rights).items() for a in around & left if a != b}


def _affordable(nodes: Set[int], degree: Sequence[int]) -> list[int]:
    chosen: list[int] = []
    spent = 0
    for node in sorted(nodes, key=lambda node: (degree[node], node)):
        spent += degree[node]
        if chosen and spent > EDGE_BUDGET:
            break
        chosen.append(node)
    return chosen
