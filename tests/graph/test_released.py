"""Graphs as releases stored them. The oracle is a fresh load of the same files.

graph-2.tar.xz was written by 1745e3d from the files in releases.py. It holds:
- plain and het: the HPO and Hetionet, as loaded;
- hpo: the HPO, after `graph add` of ADDED and a synonym, and `graph remove` of REMOVED;
- table: TABLE, as loaded; synonyms and sources: the same, after `graph add` of a synonym, or a known edge.
"""

import json
import os
import tarfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from releases import HETIONET, HPO, write_release

from kgarev.graph import history
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders import biokg, hetionet, hpo
from kgarev.graph.manifest import schema_from
from kgarev.graph.schema import Schema
from kgarev.storage import versions

ADDED = (
    "head,relation,tail,negated,sex,frequency\n"
    "OMIM:1,has_phenotype,HP:1,yes,male,0/2\nAAA1,gene_disease,ORPHA:2,,,\n"
)
REMOVED = "HP:3,is_a,HP:1\n"
TABLE = "aspirin,treats,gout\naspirin,causes,ulcer\n"
OLD_HPO = "803e9229e44201b4c9c4cc00c3b53a696f6600d1156efd77b809c4e8d6d1b95f"


def unpack(version):
    with tarfile.open(Path(__file__).parents[1] / "released" / f"graph-{version}.tar.xz") as archive:
        archive.extractall(os.environ["KGAREV_HOME"], filter="data")
    return Catalog(Path(os.environ["KGAREV_HOME"]))


@pytest.fixture
def catalog():
    return unpack(2)


@pytest.fixture
def fresh(catalog, tmp_path):
    return catalog.load([write_release(tmp_path / "hpo", HPO)], "fresh")


def rows(catalog, name):
    with closing(catalog.graph(name)) as graph:
        edges = (s.edge for relation in graph.schema.relations for s in graph.find(relation.id, None, None))
        return sorted((e.head.id, e.relation.id, e.tail.id, e.negative, str(e.properties)) for e in edges)


def test_an_hpo_graph_becomes_what_a_load_gives_and_only_once(catalog, fresh):
    info, version = catalog.info("plain"), catalog.version("plain")
    assert (info.fingerprint, info.schema, info.ancestors) == (fresh.fingerprint, fresh.schema, (OLD_HPO,))
    assert rows(catalog, "plain") == rows(catalog, "fresh")
    assert catalog.version("plain") == version
    assert history.recall(version, "plain", OLD_HPO).fingerprint() == OLD_HPO


def test_an_updated_starter_keeps_its_updates_and_the_versions_that_models_know(
    kgarev, write, catalog, fresh
):
    trained_on = json.loads((catalog.version("hpo") / versions.MANIFEST).read_text())["fingerprint"]
    info = catalog.info("hpo")
    assert info.edited
    assert {OLD_HPO, trained_on} <= history.remembered(catalog.version("hpo")) & set(info.ancestors)
    kgarev.json("graph", "add", write(ADDED, "mine.csv"), "--graph", "fresh")
    kgarev.json("graph", "remove", write(REMOVED), "--graph", "fresh")
    assert rows(catalog, "hpo") == rows(catalog, "fresh")
    assert [match.entity.id for match in catalog.linker("hpo").link("Alphosis")] == ["OMIM:1"]


def test_other_graphs_are_read_as_they_are_and_know_their_causes(catalog, tmp_path):
    version = catalog.version("het")
    assert catalog.schema("het") == catalog.load([write_release(tmp_path, HETIONET)], "fresh").schema
    assert {r.id: r.causal for r in catalog.schema("table").relations} == {"causes": True, "treats": False}
    assert catalog.version("het") == version


@pytest.mark.parametrize("release", [biokg, hetionet, hpo])
def test_a_schema_without_the_causal_field_gets_the_loaders(release):
    fields = asdict(schema := Schema((), release.RELATIONS))
    for relation in fields["relations"]:
        del relation["causal"]
    assert schema_from(fields) == schema


def test_loading_again_is_refused_only_over_updates(kgarev, write, catalog):
    edited, first = write(TABLE + "aspirin,treats,flu\n"), catalog.info("table").fingerprint
    for name in ("synonyms", "sources"):
        assert "add --replace" in kgarev.error("graph", "load", edited, "--name", name)
    assert catalog.load([edited], "table").ancestors == (first,)


def test_a_graph_of_format_1_is_loaded_again_as_an_update(write):
    catalog = unpack(1)
    first = catalog.info("old").fingerprint
    catalog.load([write(TABLE)], "old")
    assert history.recall(catalog.version("old"), "old", first).fingerprint() == first
