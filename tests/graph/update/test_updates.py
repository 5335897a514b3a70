"""`graph add` and `graph remove`. The oracle is a fresh load of the rows that should remain."""

import os
import random
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pytest

from kgarev import Kgarev
from kgarev.graph import history
from kgarev.graph.catalog import Catalog
from kgarev.graph.stores.embedded import NODE_FIELDS, LadybugStore
from kgarev.graph.stores.embedded_writer import write_store
from kgarev.progress import silent

HEADER = "head,relation,tail,head_type,tail_type\n"
START = (
    f"{HEADER}aspirin,treats,gout,Drug,Disease\naspirin,binds,COX1,Drug,Gene\n"
    f"ibuprofen,treats,sore throat,Drug,Disease\n"
)


@pytest.fixture
def mine(kgarev, write, monkeypatch):
    monkeypatch.setenv("KGAREV_GRAPH", "mine")
    return kgarev.json("graph", "load", write(START), "--name", "mine")


@pytest.fixture
def update(kgarev, write, mine):
    return lambda verb, content, *flags: kgarev.json("graph", verb, write(content, "news.csv"), *flags)


@pytest.mark.parametrize("seed", range(3))
def test_updates_give_the_graph_that_a_load_would(kgarev, write, update, seed):
    chance, rows = random.Random(seed), set(START.splitlines()[1:])
    nodes = {(row.split(",")[n], row.split(",")[m]) for row in rows for n, m in ((0, 3), (2, 4))}
    for step in range(6):
        if step % 3 == 2:
            name, kind = chance.choice(sorted(nodes))
            info = update("remove", f"id,type\n{name},{kind}\n")
            nodes.remove((name, kind))
            rows = {row for row in rows if name not in row.split(",")}
        elif step % 3:
            gone = chance.sample(sorted(rows), 4)
            info, rows = update("remove", HEADER + "\n".join(gone)), rows - {*gone}
        else:
            verbs = [("treats", "Disease"), ("binds", "Gene"), ("blocks", "Gene")]
            new = [(f"d{chance.randrange(6)}", *chance.choice(verbs), chance.randrange(5)) for _ in range(12)]
            added = {f"{head},{verb},{kind}x{n},Drug,{kind}" for head, verb, kind, n in new}
            nodes |= {node for head, _, kind, n in new for node in ((head, "Drug"), (f"{kind}x{n}", kind))}
            info, rows = update("add", HEADER + "\n".join(added)), rows | added
        listed = write("id,type\n" + "\n".join(map(",".join, nodes)), "nodes.csv")
        fresh = kgarev.json(
            "graph", "load", write(HEADER + "\n".join(rows)), "--nodes", listed, "--name", "fresh"
        )
        assert info["fingerprint"] == fresh["fingerprint"]
        with closing(Catalog(Path(os.environ["KGAREV_HOME"])).graph("mine")) as graph:
            found = (s for relation in graph.schema.relations for s in graph.find(relation.id, None, None))
            assert {
                f"{s.head.id},{s.edge.relation.id},{s.tail.id},{s.head.type},{s.tail.type}" for s in found
            } == rows
            assert graph.snapshot.fingerprint() == info["fingerprint"]


def test_added_edges_wait_apart_until_they_are_many_and_are_found_once_either_way(update, monkeypatch):
    monkeypatch.setattr("kgarev.graph.stores.embedded_change._MOST_RECENT", 4)
    catalog, waiting, drugs = Catalog(Path(os.environ["KGAREV_HOME"])), [], ["aspirin"]
    for number in range(4):
        update("add", f"drug{number},treats,gout\ndrug{number},binds,COX1\n")
        drugs.append(f"drug{number}")
        with closing(LadybugStore(catalog.version("mine"), "")) as store:
            waiting.append(len(store.recent() or ()))
        with closing(catalog.graph("mine")) as graph:
            for verb, kind in (("treats", "Disease"), ("binds", "Gene")):
                assert [one.head.id for one in graph.find(verb, None, graph.entities(kind)[:1])] == drugs
    assert waiting == [2, 4, 0, 2]


def test_rows_after_an_empty_batch_are_stored(tmp_path):
    nodes = pa.table({"key": [0, 1]} | {field: ["a", "b"] for field in NODE_FIELDS[1:]})
    write_store(tmp_path, pa.concat_tables([nodes[:1], nodes[:0], nodes[1:]]), {}, silent)
    with closing(LadybugStore(tmp_path, "")) as store:
        assert store.nodes()["id"].to_pylist() == ["a", "b"]


def test_an_edge_keeps_its_sources(kgarev, update):
    def sources():
        return [
            row["properties"].get("source")
            for row in kgarev.json("check", "aspirin", "treats", "gout")["sources"]
        ]

    assert update("add", "ASPIRIN,Treats,Gout\n")["added"] == {"edges": 1, "nodes": 0, "synonyms": 0}
    assert update("add", "aspirin,treats,gout\n")["added"]["edges"] == 0
    update("add", "aspirin,treats,gout\n", "--source", "PMID:1")
    assert sources() == [["PMID:1"], ["news.csv"], None]
    assert "PMID:1" in kgarev("check", "aspirin", "treats", "gout")[1]
    update("remove", "head,relation,tail,source\naspirin,treats,gout,news.csv\n")
    assert sources() == [["PMID:1"], None]
    update("remove", "aspirin,treats,gout\n")
    assert sources() == []


def test_the_name_index_follows(kgarev, write, update):
    def linked(name):
        return [match["id"] for match in kgarev.json("link", name, "--lexical")["matches"]]

    update("add", "id,name,type,synonyms\nD9,Quill syndrome,disease,QS one|Quillitis\n")
    update(
        "add",
        "aspirin,treats,Quillitis\nnewdrug,treats,gout\n",
        "--synonyms",
        write("aspirin\tASA\n", "more.tsv"),
    )
    assert [linked(name) for name in ("Quill", "ASA", "newdrug")] == [["D9"], ["aspirin"], ["newdrug"]]
    assert kgarev.verdict("ASA", "treats", "D9") == "confirmed"
    update("remove", "id,synonym\naspirin,asa\n")
    assert update("remove", "name\nQuill syndrome\n")["removed"] == {"edges": 1, "nodes": 1, "synonyms": 0}
    assert [linked(name) for name in ("Quill", "Quillitis", "D9", "ASA", "aspirin")] == [
        [],
        [],
        [],
        [],
        ["aspirin"],
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("gout,treats,aspirin", "line 3: 'gout' is of type Disease"),
        ("aspirin,soothes,novelty", "line 3: 'novelty' is new, and its type is unclear"),
        ("aspirin,treats", "line 3: the row has fewer than 3 cells"),
    ],
)
def test_one_bad_row_refuses_them_all(kgarev, write, mine, row, message):
    error = kgarev.error("graph", "add", write(f"head,relation,tail\nibuprofen,treats,gout\n{row}\n"))
    assert message in error and "Nothing was changed" in error
    assert kgarev.json("graph", "info")["fingerprint"] == mine["fingerprint"]


def test_removing_what_is_absent_is_reported_and_removing_everything_refused(kgarev, write, update):
    info = update("remove", "ibuprofen,treats,gout\naspirin,binds,COX1\n")
    assert [one["lines"] for one in info["report"]["skipped"]] == [[1]]
    assert [relation["id"] for relation in info["relations"]] == ["treats"]
    assert "every edge" in kgarev.error("graph", "remove", write(START))


@pytest.mark.parametrize(
    ("verb", "content"),
    [
        ("add", "aspirin,treats,flu\n"),
        ("add", "id,synonym\naspirin,ASA\n"),
        ("remove", "aspirin,binds,COX1\n"),
    ],
)
def test_loading_over_an_update_takes_replace(kgarev, write, mine, update, verb, content):
    again, edited = ("graph", "load", write(START), "--name", "mine"), update(verb, content)
    assert "add --replace to discard" in kgarev.error(*again)
    assert kgarev.json("graph", "info")["fingerprint"] == edited["fingerprint"]
    assert kgarev.json(*again, "--replace")["fingerprint"] == mine["fingerprint"]
    assert kgarev(*again)[0] == 0


def test_an_edited_table_is_the_graphs_next_version(write, mine, update):
    catalog, first = Catalog(Path(os.environ["KGAREV_HOME"])), mine["fingerprint"]
    update("remove", "ibuprofen,treats,gout\n")  # It changes nothing, so nothing can be lost.
    info = catalog.load([write(START + "aspirin,treats,flu,Drug,Disease\n")], "mine")
    assert catalog.info("mine").ancestors == (first,) != (info.fingerprint,)
    assert history.recall(catalog.version("mine"), "mine", first).fingerprint() == first


def test_the_starter_is_changed_only_when_it_is_named(kgarev, write, monkeypatch):
    assert "belongs to a built-in" in kgarev.error("graph", "load", write(START), "--name", "hpo")
    assert "--graph NAME" in kgarev.error("graph", "add", write(START))
    monkeypatch.setenv("KGAREV_GRAPH", "hpo")
    assert "--graph NAME" in kgarev.error("graph", "remove", write(START))
    assert kgarev.json("graph", "list") == {"graphs": []}


def test_a_reader_goes_on_through_many_updates(update):
    with Kgarev(lexical=True) as reader:
        for number in range(3):
            update("add", f"drug{number},treats,gout\n")
        update("remove", "aspirin,treats,gout\n")
        assert reader.check("aspirin", "treats", "gout").verdict == "confirmed"
        assert reader.check("aspirin", "treats", "sore thing").near[0].name == "sore throat"
    del reader
    with Kgarev() as later:
        assert later.check("aspirin", "treats", "gout").reason == "absent"


KILLER = """
import os, sys
from kgarev.cli.main import main
from kgarev.graph.update import next_version
left = int(sys.argv[1])
def watch(event, details):
    global left
    touches = event.startswith(("os.", "shutil.", "sqlite3.connect", "open"))
    if touches and os.environ["KGAREV_HOME"] in str(details):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(watch)
sys.exit(main(sys.argv[2:]))
"""


def test_a_kill_at_any_moment_leaves_the_old_graph_or_the_new(kgarev, write, mine):
    news, seen = write("novelol,treats,gout\n", "news.csv"), []
    for moment in range(1, 400, 7):
        ended = subprocess.run(
            [sys.executable, "-c", KILLER, str(moment), "graph", "add", news], capture_output=True
        )
        is_new = kgarev.json("graph", "info")["fingerprint"] != mine["fingerprint"]
        assert kgarev.verdict("novelol", "treats", "gout") == ("confirmed" if is_new else "ungrounded")
        seen.append((ended.returncode, is_new))
        if ended.returncode == 0:
            break
    assert (seen[0], seen[-1], len(seen) > 4) == ((-9, False), (0, True), True)


def test_a_graph_of_format_1_opens_and_updates(kgarev, write):
    with tarfile.open(Path(__file__).parents[2] / "released" / "graph-1.tar.xz") as archive:
        archive.extractall(os.environ["KGAREV_HOME"], filter="data")
    old = ("--graph", "old")
    assert kgarev.json("graph", "info", *old)["edges"] == 3
    assert kgarev.verdict("Glucomine", "treats", "sugar disease", *old) == "confirmed"
    assert kgarev.json("paths", "ABC1", "sugar disease", *old)["value"] == [
        "ABC1",
        "Sugarol",
        "sugar disease",
    ]
    kgarev.json("graph", "add", write("Aaronol,treats,sugar disease\n"), *old)
    assert [kgarev.verdict(drug, "treats", "sugar disease", *old) for drug in ("Aaronol", "Glucomine")] == [
        "confirmed"
    ] * 2


def test_a_removal_by_name_takes_the_edge_from_every_entry_of_that_name(kgarev, write):
    kgarev.json(
        "graph",
        "load",
        write("Aspirin,treats,pain\naspirin,treats,Pain\naspirin,treats,flu\n"),
        "--name",
        "two",
    )
    kgarev.json("graph", "remove", write("aspirin,treats,pain\n", "gone.csv"), "--graph", "two")
    assert kgarev.verdict("aspirin", "treats", "pain", "--graph", "two") == "absent"


def test_an_added_name_is_retrieved_by_its_words(kgarev, update):
    update("add", f"{HEADER}aspirin,treats,blue winter fever,Drug,Disease\n")
    index = Catalog(Path(os.environ["KGAREV_HOME"])).linker("mine").index
    assert index.retrieve(["winter", "fever", "throat"], 5) == ["blue fever winter", "sore throat"]
