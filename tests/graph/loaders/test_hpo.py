"""The real starter graph against its source files."""

import csv
from contextlib import closing

import pytest
from graphs import starter_catalog

from kgarev.claims import Entity
from kgarev.graph.loaders.hpo import installed_folder


@pytest.fixture(scope="module")
def graph():
    with closing(starter_catalog().graph("hpo")) as opened:
        yield opened


def rows(name):
    with (installed_folder() / name).open(encoding="utf-8") as file:
        lines = (line for line in file if not line.startswith("#"))
        yield from csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


def test_the_fingerprint_stays_the_one_that_users_reviewers_know(graph):
    assert graph.fingerprint == "1535eafcaa16dd79abe55a6e298eb80f47bd7424a2217c41a20f89f9d329984f"
    assert "2025-01-16" in graph.credit


def test_the_edges_are_those_of_the_files(graph):
    expected = set()
    for row in rows("phenotype.hpoa"):
        triplet = row["database_id"], "has_phenotype", row["hpo_id"]
        if row["qualifier"] == "NOT" or row["frequency"] == "HP:0040285":
            if not row["sex"]:
                expected.add((*triplet, True))
        elif not row["frequency"].startswith("0/"):
            expected.add((*triplet, False))
    for row in rows("genes_to_phenotype.txt"):
        gene = f"NCBIGene:{row['ncbi_gene_id']}"
        expected.add((gene, "gene_disease", row["disease_id"], False))
        if (row["disease_id"], "has_phenotype", row["hpo_id"], False) in expected:
            expected.add((gene, "gene_phenotype", row["hpo_id"], False))
    ids = graph.node_table()["id"].to_pylist()
    edges = zip(*graph.edge_table().to_pydict().values(), strict=True)
    assert {(ids[h], r, ids[t], negative) for h, r, t, negative in edges if r != "is_a"} == expected


def test_marfan_syndrome(graph):
    marfan = [disease for disease in graph.entities("Disease") if disease.name == "Marfan syndrome"]
    assert [disease.id for disease in marfan] == ["OMIM:154700", "ORPHA:558"]
    assert [support.head.name for support in graph.find("gene_disease", None, marfan)] == ["FBN1"]
    eye = Entity("HP:0000478", "Abnormality of the eye", "Phenotype")
    found = graph.find("has_phenotype", marfan, [eye])
    assert {support.tail for support in found} == {eye}
    assert "Ectopia lentis" in {support.edge.tail.name for support in found}
