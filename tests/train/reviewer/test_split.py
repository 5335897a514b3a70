"""The split, checked against plain Python sets."""

from collections import Counter

import numpy as np
import pytest
from reviewer_graphs import arrays, grouped, relation

from kgarev.train.reviewer.leakage import Leakage
from kgarev.train.reviewer.recipe import SplitRecipe
from kgarev.train.reviewer.split import Share, Sort, split_graph

NODES = [
    *[("marfan", "Marfan", "Disease"), ("twin", "MARFAN", "Disease"), ("other", "Other", "Disease")],
    *[("FBN1", "FBN1", "Gene"), ("TGF", "TGF", "Gene"), ("LONE", "LONE", "Gene")],
    *[(name, name, "Phenotype") for name in ("eye", "lens", "subluxed", "retina", "tall", "pain")],
]
HAS = [
    *[("marfan", "lens"), ("marfan", "tall"), ("marfan", "retina")],
    *[("twin", "subluxed"), ("twin", "eye"), ("other", "tall"), ("other", "pain")],
]
GENES = [("FBN1", "marfan"), ("TGF", "marfan"), ("TGF", "other"), ("LONE", "other")]
DERIVED = {(gene, sign) for gene, disease in GENES for ill, sign in HAS if ill == disease}
CLINIC = arrays(
    NODES,
    [(head, "has", tail) for head, tail in HAS]
    + [(head, "causes", tail) for head, tail in GENES]
    + [(head, "shows", tail) for head, tail in sorted(DERIVED)]
    + [("subluxed", "is_a", "lens"), ("lens", "is_a", "eye"), ("retina", "is_a", "eye")],
    [
        relation("has", "Disease", "Phenotype", overlaps=("shows",)),
        relation("causes", "Gene", "Disease"),
        relation("shows", "Gene", "Phenotype", overlaps=("has", "causes")),
        relation("is_a", "Phenotype", "Phenotype", hierarchy=True),
    ],
)


def ends(graph, *ids):
    return [np.array([graph.ids.index(id)]) for id in ids]


def hidden_with(graph, head, tail):
    hidden = Leakage(graph).hidden_with(*ends(graph, head, tail))
    return {
        (graph.ids[h], graph.ids[t]) for h, t in zip(graph.heads[hidden], graph.tails[hidden], strict=True)
    }


def test_twins_ancestors_descendants_and_derived_edges_go_but_siblings_stay():
    assert hidden_with(CLINIC, "marfan", "lens") == {
        *[("marfan", "lens"), ("twin", "subluxed"), ("twin", "eye")],
        *[("FBN1", "lens"), ("TGF", "lens")],
    }


def test_a_derived_edge_stays_if_it_follows_from_something_else():
    assert hidden_with(CLINIC, "marfan", "tall") == {("marfan", "tall"), ("FBN1", "tall")}


def test_a_bridge_takes_along_what_only_it_explains():
    assert hidden_with(CLINIC, "TGF", "other") == {("TGF", "other"), ("TGF", "pain")}


def test_a_derived_edge_takes_along_its_source_and_the_other_copies():
    assert hidden_with(CLINIC, "LONE", "pain") == {("LONE", "pain"), ("other", "pain"), ("TGF", "pain")}


def test_a_pair_loses_its_reverse_edge_and_those_of_other_relations():
    graph = arrays(
        [(name, name, "Gene") for name in "abc"],
        [("a", "regulates", "b"), ("b", "regulates", "a"), ("b", "meets", "a"), ("a", "meets", "c")],
        [relation("regulates", "Gene", "Gene"), relation("meets", "Gene", "Gene", symmetric=True)],
    )
    assert Leakage(graph).hidden_with(*ends(graph, "a", "b")).tolist() == [True, True, True, False]


def test_a_cycle_in_the_hierarchy_does_no_harm():
    graph = arrays(
        [("d", "d", "Disease"), *[(name, name, "Phenotype") for name in "abc"]],
        [("d", "has", "a"), ("d", "has", "b"), ("d", "has", "c"), ("a", "is_a", "b"), ("b", "is_a", "a")],
        [relation("has", "Disease", "Phenotype"), relation("is_a", "Phenotype", "Phenotype", hierarchy=True)],
    )
    assert hidden_with(graph, "d", "a") == {("d", "a"), ("d", "b")}


@pytest.mark.parametrize(
    ("head", "tail", "linked"),
    [("twin", "tall", True), ("FBN1", "subluxed", True), ("FBN1", "eye", True), ("other", "eye", False)],
)
def test_a_pair_that_the_graph_implies_is_no_negative(head, tail, linked):
    assert Leakage(CLINIC).links.join(*ends(CLINIC, head, tail)).tolist() == [linked]


@pytest.fixture(scope="module")
def made():
    nodes, edges, relations, _ = grouped()
    graph = arrays(nodes, edges, relations)
    return graph, relations[:3], split_graph(graph, relations[:3], SplitRecipe(), seed=0)


def pairs(heads, tails):
    return {frozenset(pair) for pair in zip(heads.tolist(), tails.tolist(), strict=True)}


def test_true_examples_are_hidden_edges_and_false_ones_are_no_edges(made):
    graph, _, split = made
    visible = pairs(graph.heads[~split.hidden], graph.tails[~split.hidden])
    for relation_id, found in split.examples.items():
        true = found.sorts == Sort.TRUE
        assert pairs(found.heads[true], found.tails[true]) <= pairs(*graph.ends(relation_id)) - visible
        assert not pairs(found.heads[~true], found.tails[~true]) & pairs(graph.heads, graph.tails)
        assert 0.16 < true.sum() / graph.of_relation(relation_id).sum() <= 0.201


def test_only_the_edges_to_tune_on_come_back(made):
    graph, _, split = made
    back = pairs(graph.heads[~split.withheld], graph.tails[~split.withheld])
    for found in split.examples.values():
        tuned, tested = ((found.sorts == Sort.TRUE) & side for side in (~found.tested, found.tested))
        assert tuned.any() and tested.any()
        assert pairs(found.heads[tuned], found.tails[tuned]) <= back
        assert not pairs(found.heads[tested], found.tails[tested]) & back


def test_no_pair_is_in_two_shares(made):
    seen = Counter()
    for found in made[2].examples.values():
        for share in Share:
            seen.update(pairs(found.heads[found.shares == share], found.tails[found.shares == share]))
    assert set(seen.values()) == {1}


def test_matched_negatives_have_exactly_the_ends_of_the_true_edges(made, monkeypatch):
    monkeypatch.setattr("kgarev.train.reviewer.split._MOST_SWAPS", 1)
    found = split_graph(*made[:2], SplitRecipe(), seed=0).examples["binds"]
    for share in Share:
        true, false = ((found.shares == share) & (found.sorts == sort) for sort in (Sort.TRUE, Sort.MATCHED))
        assert true.any()
        assert sorted(found.heads[true]) == sorted(found.heads[false])
        assert sorted(found.tails[true]) == sorted(found.tails[false])


def test_the_seed_decides_the_split(made):
    graph, relations, split = made
    assert (split_graph(graph, relations, SplitRecipe(), seed=0).hidden == split.hidden).all()
    assert (split_graph(graph, relations, SplitRecipe(), seed=1).hidden != split.hidden).any()
