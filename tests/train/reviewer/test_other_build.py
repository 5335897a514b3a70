"""A reviewer that is trained on one build of a graph, and used on others."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from graphs import make_data
from reviewer_graphs import grouped, quick_recipe
from safetensors.numpy import load_file

from kgarev import Kgarev
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import edge_table
from kgarev.graph.manifest import SourceInfo
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.bloom_filter import BloomFilter
from kgarev.storage import versions
from kgarev.train.reviewer.run import train_reviewer

NODES, EDGES, RELATIONS, _ = grouped(complete=True)
MISSING = [edge for edge in EDGES if edge[1] == "binds"][:12]
"""True, and in no build."""
RECORDED = [edge for edge in EDGES if edge not in MISSING]
EXTRACTED = [(f"d{n}", "binds", f"g{n + 5}") for n in range(30)]
FALSE = [(f"d{n}", "binds", f"g{n + 3}") for n in range(40)]
SCREEN = SourceInfo("Screen", "1", "A screen", "what drugs bind")


def build(nodes=NODES, edges=RECORDED, sources=(SCREEN,)):
    data = make_data(nodes, edges, RELATIONS)
    mined = pl.DataFrame(EXTRACTED, schema=["head", "relation", "tail"], orient="row")
    mined = mined.with_columns(properties=pl.lit('{"extracted": ["yes"]}'))
    return replace(data, edges=edge_table(pl.DataFrame(data.edges), mined), sources=sources)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_model):
    catalog = Catalog(tmp_path_factory.mktemp("builds"))
    catalog.store("first", build())
    with closing(catalog.graph("first")) as graph:
        train_reviewer(graph, catalog.reviewer_slot("first"), quick_recipe(tiny_model, {"steps": 400}))
        arrays = GraphArrays.from_tables(graph.schema, graph.node_table(), graph.edge_table())
    folder = versions.current(catalog.reviewer_slot("first"))
    bits = np.unpackbits(load_file(folder / "vectors.safetensors")["withheld"], count=len(arrays.heads))
    kept = arrays.without(bits == 0)
    withheld = [
        (kept.ids[head], "binds", kept.ids[tail]) for head, tail in zip(*kept.ends("binds"), strict=True)
    ]
    return SimpleNamespace(folder=folder, withheld=withheld)


@pytest.fixture
def check(trained, tmp_path):
    """Checks triplets against a build that stems from no other. Gives the claims, and the notes as a text."""

    def check(data, triplets):
        catalog, notes = Catalog(tmp_path), []
        catalog.store(name := f"build-{len(catalog.names())}", data)
        settings = {"home": tmp_path, "graph": name, "reviewer": trained.folder, "lexical": True}
        with Kgarev(**settings, progress=lambda *note: notes.append(note[0])) as kgarev:
            return kgarev.check_all(triplets), " ".join(notes)

    return check


def test_extracted_edges_are_kept_from_it(trained):
    assert set(EXTRACTED) < set(trained.withheld)


def test_a_new_node_shifts_every_row_and_no_judgement(check):
    before, quiet = check(build(), MISSING + FALSE)
    grown = build([("a new drug", "novamycin", "Drug"), *NODES])
    (*after, new), notes = check(grown, [*MISSING, *FALSE, ("novamycin", "binds", "g1")])
    assert [claim.verdict for claim in after] == [claim.verdict for claim in before]
    assert [one.probability for one in after] == pytest.approx([one.probability for one in before], abs=0.02)
    assert sum(claim.verdict == "inferred" for claim in after[: len(MISSING)]) > len(MISSING) / 2
    assert (new.reason, new.probability) == ("absent", None)
    assert "after it was trained: novamycin" in notes
    assert "slightly different build" in notes
    assert "build" not in quiet


def test_an_edge_that_a_release_dropped_is_not_inferred_back(trained, check):
    dropped = [edge for edge in RECORDED if edge[1] == "binds" and edge not in trained.withheld][:10]
    claims, _ = check(build(edges=[edge for edge in RECORDED if edge not in dropped]), dropped)
    assert {(claim.reason, claim.probability) for claim in claims} == {("absent", None)}


def test_a_build_that_lacks_a_relation_is_judged_and_nothing_is_inferred(check):
    claims, notes = check(build(edges=[edge for edge in RECORDED if edge[1] != "resembles"]), MISSING + FALSE)
    probabilities = [claim.probability for claim in claims]
    assert {claim.reason for claim in claims} == {"absent"}
    assert np.median(probabilities[len(MISSING) :]) < np.median(probabilities[: len(MISSING)]) <= 0.5
    assert "infers nothing here" in notes


def test_a_pair_that_a_new_edge_of_another_relation_joins_is_not_judged(check):
    data = build()
    joined = pl.DataFrame({"head": [MISSING[0][0]], "relation": ["blocks"], "tail": [MISSING[0][2]]})
    (claim,), _ = check(replace(data, edges=edge_table(pl.DataFrame(data.edges), joined)), MISSING[:1])
    assert (claim.reason, claim.probability) == ("absent", None)


def test_the_same_ids_from_other_sources_are_another_graph(check):
    (claim,), notes = check(build(edges=RECORDED[1:], sources=()), MISSING[:1])
    assert claim.probability is None
    assert "made for another graph" in notes


def test_a_filter_holds_its_keys_and_few_others():
    keys = np.arange(200_000, dtype=np.uint64)
    held = BloomFilter.of(keys[::2]).holds(keys)
    assert held[::2].all()
    assert 0.001 < held[1::2].mean() < 0.005
