"""Path counts, checked against walking the edges one by one."""

import random
from itertools import product

import numpy as np
import pytest
from reviewer_graphs import arrays, relation

from kgarev.reviewer.paths import PathCounter, metapaths

RELATIONS = [
    relation("binds", "Drug", "Gene"),
    relation("resembles", "Drug", "Drug", symmetric=True),
    relation("is_a", "Gene", "Gene", hierarchy=True),
]
BINDS, RESEMBLES, UP, DOWN = ("binds", True), ("resembles", True), ("is_a", True), ("is_a", False)


def walked(edges, route, start, end):
    if not route:
        return float(start == end)
    (relation_id, forward), *rest = route
    pairs = {(head, tail) if forward else (tail, head) for head, id, tail in edges if id == relation_id}
    if relation_id == "resembles":
        pairs |= {(tail, head) for head, tail in pairs}
    onward = [tail for head, tail in pairs if head == start]
    return sum(
        walked(edges, rest, node, end) / (len(onward) * sum(tail == node for _, tail in pairs)) ** 0.5
        for node in onward
    )


def test_counts_are_those_of_a_walk_over_every_route():
    chance = random.Random(0)
    drugs, genes = [f"d{n}" for n in range(12)], [f"g{n}" for n in range(12)]
    kinds = [(drugs, "binds", genes), (drugs, "resembles", drugs), (genes, "is_a", genes)]
    # Some rows repeat, which must not count twice.
    edges = [(chance.choice(heads), id, chance.choice(tails)) for heads, id, tails in kinds * 30]
    graph = arrays([(n, n, "Drug") for n in drugs] + [(n, n, "Gene") for n in genes], edges, RELATIONS)
    routes = metapaths(graph.schema, RELATIONS[0])
    assert set(routes) == {
        *[(BINDS, UP), (BINDS, DOWN), (RESEMBLES, BINDS)],
        *[(BINDS, ("binds", False), BINDS), (BINDS, UP, DOWN)],
    }
    pairs = list(product(drugs, genes))
    chance.shuffle(pairs)
    heads, tails = np.array([[graph.ids.index(id) for id in pair] for pair in pairs]).T
    expected = np.array([[walked(edges, route, *pair) for route in routes] for pair in pairs])
    assert expected.any(axis=0).all()
    counter = PathCounter(graph)
    for _ in range(2):
        assert counter.count(routes, heads, tails) == pytest.approx(expected, abs=1e-5)
