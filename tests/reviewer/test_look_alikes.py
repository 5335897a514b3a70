"""Look-alikes come from structure and names alone, here in a graph that is not biomedical."""

import numpy as np
import pytest
from reviewer_graphs import arrays, relation

from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.look_alikes import LookAlikes
from kgarev.reviewer.top_ranked import TopRanked

NODES = [
    ("ann", "Ann", "Person"),
    ("bob", "Bob", "Person"),
    ("cy", "Cy", "Person"),
    ("violin", "violin", "Instrument"),
    ("cello", "cello", "Instrument"),
    ("strings", "bowed", "Instrument"),
    ("alto", "alto saxophone", "Instrument"),
    ("tenor", "tenor saxophone", "Instrument"),
    ("twin", "Violin", "Instrument"),
]
EDGES = [
    ("ann", "plays", "violin"),
    ("bob", "plays", "alto"),
    ("cy", "plays", "alto"),
    ("cy", "plays", "cello"),
    ("violin", "is_a", "strings"),
    ("cello", "is_a", "strings"),
]
RELATIONS = [
    relation("plays", "Person", "Instrument"),
    relation("is_a", "Instrument", "Instrument", hierarchy=True),
]
GRAPH = arrays(NODES, EDGES, RELATIONS)


class FondOfLateNodes:
    """It has not seen that Cy plays the cello."""

    graph = GRAPH.without(np.arange(len(EDGES)) == 3)

    def prefilter(self, relation_id, forward, sources, candidates):
        pairs = np.full_like(candidates, sources[0]), candidates
        return pairs if forward else pairs[::-1]

    def logits(self, relation_id, heads, tails):
        return 10 * tails + heads

    graph_logits = logits


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("sibling tail", {("ann", "cello"), ("cy", "violin")}),
        ("tail with a like name", {("bob", "tenor"), ("cy", "tenor")}),
        ("head with like edges", {("bob", "cello")}),
        ("sibling head", set()),
    ],
)
def test_each_kind(kind, expected):
    heads, tails = LookAlikes(GRAPH, seed=0).of("plays", *GRAPH.ends("plays"), Links(GRAPH))[kind]
    assert {(GRAPH.ids[head], GRAPH.ids[tail]) for head, tail in zip(heads, tails, strict=True)} == expected


def test_the_top_ranked_are_false_and_a_withheld_edge_above_one_is_counted():
    heads, tails = TopRanked(GRAPH, FondOfLateNodes(), seed=0).firsts("plays").values()
    first = {(GRAPH.ids[int(logit) % 10], GRAPH.ids[int(logit) // 10]) for logit in tails.logits}
    assert first == {("ann", "tenor"), ("bob", "twin"), ("cy", "twin")}
    assert (heads.withheld, tails.withheld) == (1, 0)


def test_the_nodes_apart_from_one_are_those_that_it_is_not_joined_to():
    links, nodes = Links(GRAPH), np.arange(GRAPH.size)
    for source in nodes:
        expected = nodes[~links.join(np.full_like(nodes, source), nodes)]
        assert links.apart(source, nodes).tolist() == expected.tolist()
