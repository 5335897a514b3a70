"""A reviewer that is trained on one build of a graph, and used on others."""

from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from graphs import make_data
from reviewer_graphs import grouped, quick_recipe, relation
from safetensors.numpy import load_file

from kgarev import Kgarev
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import edge_table
from kgarev.graph.manifest import SourceInfo
from kgarev.graph.merge.graphs import merge
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.bloom_filter import BloomFilter
from kgarev.storage import versions
from kgarev.train.reviewer.run import train_reviewer

NODES, EDGES, RELATIONS, _ = grouped(complete=True)
EXTRACTED = [(f"d{n}", "binds", f"g{n + 5}") for n in range(30)]
FALSE = [(f"d{n}", "binds", f"g{n + 3}") for n in range(40)]
SCREEN = SourceInfo("Screen", "1", "A screen", "what drugs bind")


def build(nodes=NODES, edges=EDGES, sources=(SCREEN,)):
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
    # True, and never shown to the reviewer. The other builds lack them, so that it is asked.
    missing = [edge for edge in withheld if edge not in EXTRACTED][:12]
    recorded = [edge for edge in EDGES if edge not in missing]
    return SimpleNamespace(folder=folder, withheld=withheld, missing=missing, recorded=recorded)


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


def test_a_new_node_shifts_every_row_and_no_judgement(trained, check):
    before, _ = check(build(), FALSE)
    grown = build([("a new drug", "novamycin", "Drug"), *NODES], trained.recorded)
    (*after, new), notes = check(grown, [*FALSE, *trained.missing, ("novamycin", "binds", "g1")])
    false, true = after[: len(FALSE)], after[len(FALSE) :]
    assert [one.probability for one in false] == pytest.approx([one.probability for one in before], abs=0.02)
    assert {claim.verdict for claim in false} == {"rejected"}
    assert sum(claim.verdict == "inferred" for claim in true) > len(true) / 2
    assert (new.reason, new.probability) == ("absent", None)
    assert "after it was trained: novamycin" in notes
    assert "infers nothing" not in notes


def test_an_edge_that_a_release_dropped_is_not_inferred_back(trained, check):
    dropped = [edge for edge in EDGES if edge[1] == "binds" and edge not in trained.withheld][:10]
    claims, _ = check(build(edges=[edge for edge in EDGES if edge not in dropped]), dropped)
    assert {(claim.reason, claim.probability) for claim in claims} == {("absent", None)}


def test_a_build_that_lacks_a_relation_is_judged_and_nothing_is_inferred(trained, check):
    core = build(edges=[edge for edge in trained.recorded if edge[1] != "resembles"])
    claims, notes = check(core, FALSE + trained.missing)
    probabilities = [claim.probability for claim in claims]
    assert {claim.reason for claim in claims} == {"absent"}
    assert np.median(probabilities[: len(FALSE)]) < np.median(probabilities[len(FALSE) :]) <= 0.5
    assert "infers nothing here" in notes


def test_a_merge_that_adds_a_relation_keeps_the_inferences_but_for_the_pairs_that_it_joins(trained, check):
    drug, _, gene = trained.missing[0]
    ends = [node for node in NODES if node[0] in (drug, gene)]
    lab = make_data(ends, [(drug, "silences", gene)], [relation("silences", "Drug", "Gene")])
    merged = merge({"base": build(edges=trained.recorded), "lab": lab}).data
    (joined, *others), _ = check(merged, trained.missing)
    assert (joined.reason, joined.probability) == ("absent", None)
    assert sum(claim.verdict == "inferred" for claim in others) > len(others) / 2


def test_the_same_ids_from_other_sources_are_another_graph(trained, check):
    (claim,), notes = check(build(edges=trained.recorded, sources=()), trained.missing[:1])
    assert claim.probability is None
    assert "made for another graph" in notes


def test_a_filter_holds_its_keys_and_few_others():
    keys = np.arange(200_000, dtype=np.uint64)
    held = BloomFilter.of(keys[::2]).holds(keys)
    assert held[::2].all()
    assert 0.001 < held[1::2].mean() < 0.005
