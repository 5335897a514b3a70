"""`kgarev graph merge`, on stored graphs and on files."""

import pytest

from kgarev import InputError, Kgarev, merge_graphs

NODES = """id,name,type,synonyms,xrefs
CHEBI:6801,metformin,Drug,Glucophage,DrugBank:DB00331
CHEBI:40279,allopurinol,Drug,,DrugBank:DB00437
MONDO:0005148,type 2 diabetes,Disease,,DOID:9352
MONDO:0005393,gout,Disease,,DOID:13189|OMIM:138900
"""
EDGES = "head,relation,tail,source\nCHEBI:6801,treats,MONDO:0005148,Formulary\n"
HETIONET = {
    "hetionet-v1.0-nodes.tsv": """id	name	kind
Compound::DB00331	Metformin hydrochloride	Compound
Compound::DB00437	Allopurinol	Compound
Disease::DOID:13189	gout	Disease
Side Effect::C0027497	Nausea	Side Effect
""",
    "hetionet-v1.0-edges.sif": """source	metaedge	target
Compound::DB00331	CcSE	Side Effect::C0027497
Compound::DB00437	CtD	Disease::DOID:13189
""",
}


@pytest.fixture
def base(kgarev, write):
    """The stored graph "base", as `graph info` gives it."""
    types = write(
        "relations: {treats: {head: Drug, tail: Disease}}\ntypes: {Drug: {aliases: [compound]}}", "s.yaml"
    )
    kgarev.json(
        "graph", "load", write(EDGES), "--nodes", write(NODES, "n.csv"), "--schema", types, "--name", "base"
    )
    return kgarev.json("graph", "info", "base")


@pytest.fixture
def release(tmp_path):
    (folder := tmp_path / "release").mkdir()
    for name, text in HETIONET.items():
        (folder / name).write_text(text)
    return folder


def sources(graph, *triplet):
    with Kgarev(graph=graph, lexical=True) as opened:
        claim = opened.check(*triplet)
    return [name for row in claim.sources for name in row.properties["source"]]


def test_a_chosen_relation_is_added_and_every_name_and_id_still_finds_its_node(kgarev, base, release):
    kgarev.json("graph", "load", release, "--name", "het")
    status, out, err = kgarev("graph", "merge", "base", "het", "--relation", "CcSE", "--name", "plus")
    assert status == 0, err
    assert "het Compound Drug 1 1" in " ".join(out.split())
    assert "Nothing conflicts.\nMerged plus: 5 nodes, 2 edges." in out
    for drug in ("Glucophage", "Metformin hydrochloride", "DB00331", "Compound::DB00331"):
        assert sources("plus", drug, "CcSE", "Nausea") == ["het"]
    assert sources("plus", "metformin", "treats", "DOID:9352") == ["Formulary"]
    assert sources("plus", "allopurinol", "treats", "gout") == []
    assert kgarev.json("graph", "info", "base") == base


def test_a_folder_is_merged_whole_and_a_merged_graph_merges_again(kgarev, base, release, write):
    done = kgarev.json("graph", "merge", "base", release, "--name", "plus")["merge"]
    joined = {one["relation"]: one["into"] for one in done["relations"] if one["joined"]}
    assert joined == {"Compound treats Disease": "Drug treats Disease"}
    table = write("head,relation,tail\nDB00437,treats,OMIM:138900\nDB00437,treats,OMIM:100100\n", "lab.csv")
    merge_graphs(["plus", table], "more")
    assert sorted(sources("more", "allopurinol", "treats", "gout")) == ["lab", "release"]
    assert sources("more", "allopurinol", "treats", "OMIM:100100") == ["lab"]


def test_an_end_whose_ids_are_of_two_types_takes_neither(base, write):
    table = write("head,relation,tail\nDB00437,mentions,DOID:9352\nDB00437,mentions,DB00331\n", "lab.csv")
    report = merge_graphs(["base", table], "plus", dry_run=True).report
    assert [one.into for one in report.relations] == ["Drug mentions Entity"]
    assert {one.kind for one in report.conflicts} == {"different_types"}


def test_colliding_ids_are_reported_and_keep_their_own_edges(kgarev, write):
    header = "head_id,head_name,head_type,relation,tail_id,tail_name,tail_type\n"
    one = write(f"{header}1,aspirin,Drug,treats,2,headache,Disease\n", "one.csv")
    two = write(f"{header}1,insulin,Drug,treats,2,diabetes,Disease\n", "two.csv")
    status, out, _ = kgarev("graph", "merge", one, two, "--name", "both")
    assert status == 0
    assert "two: 1 is aspirin; insulin became two:1" in out
    assert "No node of two was joined" in out
    assert sources("both", "insulin", "treats", "diabetes") == ["two"]
    assert sources("both", "aspirin", "treats", "diabetes") == []


def test_a_dry_run_stores_nothing(kgarev, base, release):
    assert kgarev.json("graph", "merge", "base", release, "--name", "plus", "--dry-run")["merge"]["types"]
    assert [one["name"] for one in kgarev.json("graph", "list")["graphs"]] == ["base"]


def test_bad_arguments_are_named_and_change_nothing(kgarev, base, release):
    refusals = {
        "at least two": ["base"],
        "named twice": ["base", "base"],
        "No graph named absent": ["base", "absent"],
        "absent.csv": ["base", "absent.csv"],
        "CcSE (Compound causes Side Effect)": ["base", release, "--relation", "cures"],
        "do not apply to stored graphs": ["base", "other", "--verb", "treats"],
    }
    for message, arguments in refusals.items():
        assert message in kgarev.error("graph", "merge", *arguments, "--name", "plus")
    with pytest.raises(InputError, match="--replace"):
        merge_graphs(["base", release], "base")
    assert kgarev.json("graph", "list")["graphs"][0]["fingerprint"] == base["fingerprint"]
    assert merge_graphs(["base", release], "base", replace=True).graph.edges == 3
