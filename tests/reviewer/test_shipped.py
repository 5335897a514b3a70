"""The reviewer that is shipped for `med`, on the core of that graph."""

import json
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from graphs import med_catalog
from sklearn.metrics import roc_auc_score

from kgarev import Kgarev
from kgarev.privacy.hub import KNOWLEDGE_MODEL
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.deep.checkpoint import read_deep_manifest
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.reviewer.leakage import Derivation, derivations

SHIPPED = versions.shipped("reviewer-med")


@pytest.fixture(scope="module")
def core():
    with closing(med_catalog().graph("med")) as graph:
        reviewer = Reviewer(SHIPPED, graph.schema, graph.node_table(), graph.edge_table())
        yield SimpleNamespace(graph=graph, reviewer=reviewer)


def test_it_is_small_and_serves_med_and_not_the_hpo(core, tmp_path):
    whole, deep = (sum(file.stat().st_size for file in one.rglob("*")) for one in (SHIPPED, SHIPPED / "deep"))
    assert whole - deep < 15_000_000 and deep < 20_000_000
    assert find_checkpoint(tmp_path, core.graph.fingerprint, sources=core.graph.sources) == SHIPPED
    with closing(med_catalog().graph("hpo")) as hpo:
        assert find_checkpoint(tmp_path, hpo.fingerprint, sources=hpo.sources) is None


@pytest.mark.parametrize("relation", ["has_phenotype", "gene_disease", "gene_phenotype"])
def test_it_tells_edges_that_it_never_saw_from_the_same_ends_shuffled(core, relation):
    withheld = core.reviewer.withheld
    heads, tails = np.random.default_rng(0).permutation(np.array(withheld.ends(relation)), axis=1)[:, :300]

    def probabilities(tails):
        ends = zip(map(withheld.entity, heads), map(withheld.entity, tails), strict=True)
        judgements = core.reviewer.judge([(head, relation, tail) for head, tail in ends])
        return [found.probability for found in judgements if found]

    true, false = probabilities(tails), probabilities(np.roll(tails, 1))
    assert min(len(true), len(false)) > 150
    assert roc_auc_score([True] * len(true) + [False] * len(false), true + false) > 0.7


def test_the_split_knows_that_the_phenotypes_of_genes_are_copies(core):
    steps = ("gene_disease", True), ("has_phenotype", True)
    assert Derivation("gene_phenotype", steps) in derivations(core.graph.schema)


def test_it_accepts_no_gene_of_the_family_or_of_a_sibling_disease():
    pairs = [
        ("HEXB", "Tay-Sachs disease"),
        ("FBN2", "Marfan syndrome"),
        ("SOS1", "Noonan syndrome 3"),
        ("BBS2", "Bardet-Biedl syndrome 4"),
    ]
    with Kgarev(home=med_catalog().home, lexical=True) as kgarev:
        claims = kgarev.check_all([(gene, "gene_disease", disease) for gene, disease in pairs])
    assert all((claim.verdict, claim.reason) == ("rejected", "absent") for claim in claims)
    assert max(claim.probability for claim in claims[:2]) <= 0.5


@pytest.mark.parametrize("pair", [("HEXB", "Tay-Sachs disease"), ("FBN2", "Marfan syndrome")])
def test_a_relative_of_the_gene_is_under_the_threshold_of_the_whole_build(core, pair):
    """On the core nothing is inferred, so a verdict alone would prove nothing."""
    graph, scorer = core.reviewer.withheld, core.reviewer.scorer
    gene, disease = (np.array([graph.names.index(name)]) for name in pair)
    (logit,) = scorer.logits("gene_disease", gene, disease)
    assert logit < core.reviewer.calibration("gene_disease").threshold() - 0.5


def test_its_report_keeps_the_rate_for_every_kind_and_accepts_true_edges():
    report = json.loads((SHIPPED / "report.json").read_text())
    figures = {item["id"]: item["figures"] for item in report["relations"] if item["figures"]}
    assert (
        max(kind["false_accepts"] for one in figures.values() for kind in one["look_alikes"].values()) <= 0.05
    )
    assert figures["treats"]["look_alikes"]["opposite relation"]["false_accepts"] == 0
    assert min(one["true_accepts"] for one in figures.values()) > 0.05


def test_weighing_does_not_load_a_reviewer_that_could_accept_nothing():
    said = []
    with Kgarev(home=med_catalog().home, lexical=True, progress=lambda *step: said.append(step[0])) as kgarev:
        story = "A tall man has ectopia lentis and seizures. What is the most likely diagnosis?"
        answer = kgarev.answer(f"{story} {'He is well otherwise. ' * 8}", ["Marfan syndrome", "Gout"])
    assert answer.candidates[0].name == "Marfan syndrome" and "Loading the reviewer" not in said
    assert not any(line.startswith("Generate: list") for line in said)


def test_its_deep_reviewer_belongs_to_it_and_stands_on_the_knowledge_model():
    manifest = read_deep_manifest(SHIPPED)
    assert manifest.model == KNOWLEDGE_MODEL and manifest.calibrations["treats"].threshold() is not None


def test_it_tells_a_likely_finding_from_an_unlikely_one():
    with Kgarev(home=med_catalog().home, lexical=True) as kgarev:
        likely, unlikely = kgarev.check_all(
            [("Marfan syndrome", "has_phenotype", sign) for sign in ("Arterial tortuosity", "Hyperammonemia")]
        )
    assert unlikely.probability < 0.3 < likely.probability
