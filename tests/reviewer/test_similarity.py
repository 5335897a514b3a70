import numpy as np
import pytest
from reviewer_graphs import arrays, grouped, relation

from kgarev.reviewer.completion import Completion
from kgarev.reviewer.similarity import MEASURES, Similarity, views

DRUGS = ["propranolol", "atenolol", "warfarin", "other"]
GRAPH = arrays(
    [
        *((name, name, "Drug") for name in DRUGS),
        ("angina", "angina", "Disease"),
        *((g, g, "Gene") for g in "AB"),
    ],
    [
        ("propranolol", "treats", "angina"),
        *[("propranolol", "binds", "A"), ("other", "binds", "A"), ("warfarin", "binds", "B")],
    ],
    [relation("treats", "Drug", "Disease"), relation("binds", "Drug", "Gene")],
)


def greatest(view):
    found = Similarity(GRAPH).measure("treats", [view], np.array([1, 2, 3]), np.array([4, 4, 4]))
    return dict(zip(DRUGS[1:], found[:, 2].tolist(), strict=True))


def test_a_drug_is_like_those_with_its_targets():
    assert greatest((True, ("binds", True))) == pytest.approx({"atenolol": 0, "warfarin": 0, "other": 1})


def test_a_drug_is_like_those_with_its_stem():
    found = greatest((True, None))
    assert found["atenolol"] > 0.1
    assert found["warfarin"] == found["other"] == 0


@pytest.mark.parametrize("most", [2000, 60])
def test_completion_finds_what_a_list_lacks_inside_its_basis_or_not(monkeypatch, most):
    monkeypatch.setattr("kgarev.reviewer.completion._MOST_LISTS", most)
    *parts, left_out = grouped()
    graph = arrays(*parts)
    heads, tails = (np.array([graph.ids.index(edge[end]) for edge in left_out]) for end in (0, 2))
    completion = Completion(graph, "binds")
    assert np.mean(completion.measure(heads, tails) > 1e-4) > 0.9
    assert completion.measure(heads, 120 + (tails + 5) % 180).max() < 1e-9


def test_a_pair_measures_the_same_alone_as_in_any_batch(monkeypatch):
    graph = arrays(*grouped()[:3])
    chosen = views(graph.schema, graph.schema.relation("binds"))
    heads, tails = np.arange(40) % 7, 120 + np.arange(40)
    monkeypatch.setattr("kgarev.reviewer.similarity._CELLS", 400)
    likeness = Similarity(graph)
    together = likeness.measure("binds", chosen, heads, tails)
    alone = [likeness.measure("binds", chosen, heads[[n]], tails[[n]])[0] for n in range(40)]
    assert together.shape == (40, MEASURES * len(chosen))
    assert np.allclose(together, alone, atol=1e-5)
