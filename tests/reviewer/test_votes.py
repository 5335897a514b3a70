"""Votes and name matches, against figures that are worked out by hand."""

import numpy as np
import pytest
from reviewer_graphs import arrays, grouped, relation

from kgarev.reviewer.names import name_matches, stem, words
from kgarev.reviewer.votes import Votes, groupings

DISEASES = [f"Bardet-Biedl syndrome {number}" for number in range(1, 5)]
GENES = ["BBS1", "BBS2", "BBS3", "BBS4", "CFTR"]
GRAPH = arrays(
    [*((name, name, "Disease") for name in DISEASES), *((name, name, "Gene") for name in GENES)],
    [(gene, "causes", disease) for gene, disease in zip(GENES, DISEASES[:3], strict=False)],
    [relation("causes", "Gene", "Disease")],
)


def ends(*pairs):
    return np.array([[GRAPH.ids.index(end) for end in pair] for pair in pairs]).T


def test_a_series_tells_that_a_sibling_holds_the_place_and_that_the_others_refuse_it():
    pairs = ends(("BBS1", DISEASES[3]), ("CFTR", DISEASES[3]), ("BBS1", DISEASES[1]))
    found = Votes(GRAPH).measure("causes", [(False, "stem")], *pairs)
    groups, held, refusing, degree = np.expm1(found[:, [0, 3, 4, 5]]).T.round(4).tolist()
    assert (groups, held, refusing, degree) == ([1, 1, 1], [1, 0, 1], [0, 3, 0], [1, 1, 1])
    # One of three, and one of two, since a disease has no vote on itself; each with two silent members.
    assert np.exp(found[:, 1]) - 0.01 == pytest.approx([1 / 5, 0, 1 / 4], abs=1e-6)


def test_a_pair_measures_the_same_alone_as_in_any_batch(monkeypatch):
    graph = arrays(*grouped()[:3])
    chosen = groupings(graph.schema, graph.schema.relation("upsets"))
    heads, tails = np.arange(40) % 7, 300 + np.arange(40)
    monkeypatch.setattr("kgarev.reviewer.votes._CELLS", 400)
    votes = Votes(graph)
    alone = [votes.measure("upsets", chosen, heads[[n]], tails[[n]])[0] for n in range(40)]
    assert (False, "ancestors") in chosen
    assert np.allclose(votes.measure("upsets", chosen, heads, tails), alone, atol=1e-5)


def test_names_match_by_initials_and_numbers():
    found = name_matches(GRAPH, *ends(*((gene, DISEASES[3]) for gene in ("BBS4", "BBS2", "CFTR"))))
    assert found.tolist() == [[0, 0.75, 1, 0], [0, 0.75, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("one", "other"), [("HEXA", "HEXB"), ("FBN1", "FBN2"), ("Noonan syndrome 3", "Noonan syndrome 12b")]
)
def test_members_of_a_series_share_a_stem(one, other):
    assert stem(one) == stem(other) != stem("CFTR")


def test_a_name_of_one_word_has_its_affixes_and_one_of_none_does_no_harm():
    assert set(words("imatinib")) & set(words("Dasatinib")) == {"-inib"}
    assert (words("?"), stem("?")) == ([], [""])
