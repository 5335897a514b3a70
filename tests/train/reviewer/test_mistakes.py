"""The negatives of each kind, checked against plain Python sets."""

import json
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from reviewer_graphs import arrays, grouped, relation

from kgarev.errors import InputError
from kgarev.reviewer.look_alikes import DENIED
from kgarev.train.reviewer.mistakes import LACKING, OPPOSITE, PROPOSED, Mistakes
from kgarev.train.reviewer.plan import hold_out, with_mistakes
from kgarev.train.reviewer.proposals import read_proposals
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.split import Share, Sort

NODES, EDGES, RELATIONS, _ = grouped(complete=True)
REPELLED = [(f"d{d}", "repels", f"g{g}") for d in range(120) for g in range(180) if (d - g) % 12 == 6 > g % 7]
GRAPH = arrays(
    NODES, EDGES + REPELLED, [*RELATIONS, relation("repels", "Drug", "Gene", opposites=("binds",))]
)
RECIPE = ReviewerRecipe(relations=["binds", "resembles"])


def claim(drug, gene, verdict="rejected", reason="absent", **more):
    ends = {"head": {"id": drug, "type": "Drug"}, "tail": {"id": gene, "type": "Gene"}}
    return {
        **ends,
        "relation": {"id": "binds"},
        "verdict": verdict,
        "reason": reason,
        "origin": "model",
    } | more


def answers(folder, *claims):
    rows = [{"status": "suggested", "claims": claims}, {"status": "error", "error": "Too long."}]
    (folder / "answers.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return [str(folder / "answers.jsonl")]


def pairs(heads, tails):
    return {frozenset((GRAPH.ids[h], GRAPH.ids[t])) for h, t in zip(heads, tails, strict=True)}


def of_kind(found, kind):
    return pairs(found.heads[found.kinds == kind], found.tails[found.kinds == kind])


def denying(count):
    denied = [
        (d, GRAPH.relation_ids.index("binds"), 120 + (d + 4 + 12 * n) % 180)
        for n in range(4)
        for d in range(120)
    ]
    return replace(GRAPH, denials=np.array(denied[:count]).T)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    graph = denying(400)
    files = answers(tmp_path_factory.mktemp("answers"), *(claim(f"d{n}", f"g{n + 3}") for n in range(120)))
    plain = hold_out("tiny", graph, RECIPE)
    return plain, with_mistakes(graph, plain, RECIPE, read_proposals(files, graph))


def test_every_kind_is_in_every_share_and_no_pair_is_in_two(made):
    shares, kinds = defaultdict(set), defaultdict(set)
    for found in made[1].examples.values():
        for head, tail, share, kind in zip(found.heads, found.tails, found.shares, found.kinds, strict=True):
            shares[frozenset((head, tail))].add(share)
            kinds[kind].add(share)
    assert {len(some) for some in shares.values()} == {1}
    for kind in (
        DENIED,
        OPPOSITE,
        PROPOSED,
        "tail with a like name",
        "tail with a like name, of a held-out edge",
    ):
        assert kinds[kind] == set(Share), kind


def test_the_held_out_edges_stay_as_they_were(made):
    plain, split = made
    assert (split.hidden == plain.hidden).all() and (split.withheld == plain.withheld).all()
    for before, after in zip(plain.examples.values(), split.examples.values(), strict=True):
        for name in ("heads", "tails", "shares"):
            assert (getattr(before, name)[before.swapped] == getattr(after, name)[after.swapped]).all()


def test_only_an_opposite_is_an_edge_and_its_share_never_sees_it(made):
    split = made[1]
    found, edges = split.examples["binds"], pairs(GRAPH.heads, GRAPH.tails)
    opposite = found.kinds == OPPOSITE
    others = found.mistaken & ~opposite
    assert not pairs(found.heads[others], found.tails[others]) & edges
    assert of_kind(found, OPPOSITE) <= {frozenset(edge[::2]) for edge in REPELLED}
    for rows, unseen in ((opposite, split.hidden), (opposite & found.tested, split.withheld)):
        assert pairs(found.heads[rows], found.tails[rows]) <= pairs(GRAPH.heads[unseen], GRAPH.tails[unseen])
    assert "repels" not in split.examples


def test_few_denials_are_never_fitted_on():
    graph = denying(240)
    found = with_mistakes(graph, hold_out("tiny", graph, RECIPE), RECIPE, {}).examples["binds"]
    assert set(found.shares[found.sorts == Sort.CURATED]) == {Share.CALIBRATION, Share.REPORT}


def test_look_alikes_of_chosen_edges_keep_one_end_and_take_no_pair_of_another_share(made):
    found = made[1].examples["binds"]
    true = (found.sorts == Sort.TRUE) & (found.shares == Share.TUNING)
    by_kind = Mistakes(GRAPH, made[1], seed=1).look_alikes(
        "binds", found.heads[true], found.tails[true], Share.TUNING, 50
    )
    heads, tails = by_kind["tail with a like name"]
    others = found.shares != Share.TUNING
    assert len(heads) == 50 and set(heads) <= set(found.heads[true])
    assert not pairs(heads, tails) & pairs(found.heads[others], found.tails[others])


def test_the_estimate_of_true_negatives_follows_the_edges_that_the_graph_really_lacks():
    lacked = set(EDGES[: round(1800 * LACKING / (1 + LACKING))])
    graph = arrays(NODES, [edge for edge in EDGES if edge not in lacked], RELATIONS)
    split = with_mistakes(graph, hold_out("tiny", graph, RECIPE), RECIPE, {})
    true = {frozenset(edge[::2]) for edge in lacked}
    for kind, least in (("tail with like edges", 0.8), ("tail with a like name", 0)):
        negatives = of_kind(split.examples["binds"], kind)
        assert least <= len(negatives & true) / len(negatives) < least + 0.21
        assert least <= split.mislabelled["binds"][kind] < least + 0.21


def test_only_what_a_model_asserted_and_the_graph_lacks_is_a_proposal(tmp_path):
    claims = [
        claim("d1", "g2"),
        claim("d1", "g2"),
        claim("d1", "g1", "confirmed", None),
        claim("d2", "g3", origin="question"),
        claim("d3", "g4", negated=True),
        claim("d4", "g5", "inferred", None),
        claim("d5", "g6", reason="recorded_negative"),
        claim("unknown", "g6"),
        claim(None, "g6", "ungrounded", None),
    ]
    (proposals,) = read_proposals(answers(tmp_path, *claims), GRAPH).values()
    assert (pairs(*proposals.rejected), proposals.confirmed) == ({frozenset(("d1", "g2"))}, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "answers.jsonl"),
        ('{"question": "Why?"}', "line 1: this is not an answer"),
        ('{"status": "answered"}\nhead,tail', "line 2: this is not an answer"),
        ('{"status": "answered", "claims": []}', "No triplet .* with --deep"),
    ],
)
def test_a_file_that_gives_no_proposals_is_refused(tmp_path, content, message):
    if content:
        (tmp_path / "answers.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        read_proposals([str(tmp_path / "answers.jsonl")], GRAPH)
