"""The starter graph's reviewer, as it is shipped."""

import json
from contextlib import closing

import pytest
from graphs import starter_catalog

from kgarev import Kgarev
from kgarev.claims import Entity
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.reviewer.leakage import Derivation, derivations

SHIPPED = versions.shipped("reviewer-hpo")


@pytest.fixture(scope="module")
def starter():
    with closing(starter_catalog().graph("hpo")) as graph:
        yield graph


def test_it_fits_the_starter_and_no_other_graph(starter, tmp_path):
    assert find_checkpoint(tmp_path, starter.fingerprint) == SHIPPED
    assert find_checkpoint(tmp_path, "another") is None


def test_it_is_small_and_skilled():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) < 20_000_000
    relations = json.loads((SHIPPED / "report.json").read_text())["relations"]
    matched = {item["id"]: item["figures"]["against"]["matched"] for item in relations if item["figures"]}
    aurocs = {key: found["auroc"]["value"] for key, found in matched.items()}
    assert set(aurocs) == {"has_phenotype", "gene_disease", "gene_phenotype"}
    assert min(aurocs.values()) >= 0.75


def test_the_split_knows_that_the_phenotypes_of_genes_are_copies(starter):
    steps = ("gene_disease", True), ("has_phenotype", True)
    assert derivations(starter.schema) == [Derivation("gene_phenotype", steps)]


def test_it_fits_the_starter_of_release_0_1_0(tmp_path):
    released = "e7d1d519c6a3e7cebda12690edb937ef1203ccc767db058e24f0bc9b89e8f4ed"
    assert find_checkpoint(tmp_path, released) == SHIPPED


def test_it_accepts_no_gene_of_the_family_or_of_a_sibling_disease():
    pairs = [
        ("HEXB", "Tay-Sachs disease"),
        ("FBN2", "Marfan syndrome"),
        ("SOS1", "Noonan syndrome 3"),
        ("BBS2", "Bardet-Biedl syndrome 4"),
    ]
    with Kgarev(home=starter_catalog().home, graph="hpo") as kgarev:
        claims = kgarev.check_all([(gene, "gene_disease", disease) for gene, disease in pairs])
    assert all(claim.reason == "absent" and claim.probability <= 0.5 for claim in claims)


def test_it_tells_a_likely_finding_from_an_unlikely_one(starter):
    reviewer = Reviewer(SHIPPED, starter.schema, starter.node_table(), starter.edge_table())
    marfan = Entity("OMIM:154700", "Marfan syndrome", "Disease")
    signs = [
        Entity("HP:0005116", "Arterial tortuosity", "Phenotype"),
        Entity("HP:0001987", "Hyperammonemia", "Phenotype"),
    ]
    likely, unlikely = reviewer.judge([(marfan, "has_phenotype", sign) for sign in signs])
    assert unlikely.probability < 0.3 < likely.probability
