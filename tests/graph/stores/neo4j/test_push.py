"""`graph push`, against a real Bolt server."""

import json
import os
import re
import tarfile
from contextlib import closing
from pathlib import Path

import bolt
import pytest

EDGES = (
    "head,relation,tail,head_type,tail_type,source,negated,name\n"
    "aspirin,treats,gout,Drug,Disease,one,,trial A\naspirin,treats,gout,Drug,Disease,two,,\n"
    "aspirin,treats,flu,Drug,Disease,one,yes,\naspirin,MATCH,COX1,Drug,gene`),one,,\nCOX1,a`b,COX1,gene`),gene`),one,,\n"
)


@pytest.fixture
def mine(kgarev, write, database):
    synonyms = write('aspirin,"ASA, buffered"\naspirin,Bufferol\n', "more.csv")
    return kgarev.json("graph", "load", write(EDGES), "--name", "mine", "--synonyms", synonyms)


def size(database):
    return [bolt.cypher(database, f"MATCH {what} RETURN count(x)")[0][0] for what in ("(x)", "()-[x]->()")]


def test_the_server_answers_as_the_stored_graph_does(kgarev, database, mine, tmp_path, monkeypatch):
    assert kgarev.json("graph", "push", "mine", "--batch", 2) == {
        "graph": "mine",
        "nodes": 4,
        "rows": 5,
        "written": True,
    }
    assert bolt.cypher(database, "MATCH (n:Drug) RETURN n.synonyms") == [[["ASA, buffered", "Bufferol"]]]
    assert ["Drug"] in (row[4] for row in bolt.cypher(database, "SHOW CONSTRAINTS"))
    triplets = [
        ("Bufferol", "treats", "gout"),
        ("aspirin", "treats", "flu"),
        ("aspirin", "match", "COX1"),
        ("COX1", "a`b", "COX1"),
    ]
    stored = [kgarev.json("check", *triplet, "--graph", "mine") for triplet in triplets]
    monkeypatch.setenv("KGAREV_HOME", str(tmp_path / "another machine"))
    assert [kgarev.json("check", *triplet) for triplet in triplets] == stored
    assert (
        kgarev.json("graph", "info")
        | {key: mine[key] for key in ("name", "format", "report", "retraining_due")}
        == mine
    )


def test_pushing_again_changes_only_what_changed(kgarev, write, database, mine):
    kgarev.json("graph", "push", "mine")
    assert (kgarev.json("graph", "push", "mine")["written"], size(database)) == (False, [5, 5])
    assert kgarev.verdict("aspirin", "treats", "gout") == "confirmed"
    kgarev.json("graph", "remove", write("name\ngout\n"), "--graph", "mine")
    kgarev.json("graph", "add", write("aspirin,treats,pain\n"), "--graph", "mine")
    assert (kgarev.json("graph", "push", "mine")["written"], size(database)) == (True, [5, 4])
    assert [kgarev.verdict("aspirin", "treats", tail) for tail in ("gout", "pain")] == [
        "ungrounded",
        "confirmed",
    ]


def test_nothing_else_is_overwritten_unasked(kgarev, write, database, mine):
    bolt.cypher(database, "CREATE (:Note {text: 'keep'})")
    assert "data that kgarev did not write" in kgarev.error("graph", "push", "mine", "--replace")
    bolt.cypher(database, "MATCH (n:Note) DELETE n")
    kgarev.json("graph", "push", "mine")
    kgarev.json("graph", "load", write("a1,likes,b1\n"), "--name", "other")
    assert "holds the graph mine; add --replace" in kgarev.error("graph", "push", "other")
    bolt.cypher(database, "CREATE (:Note {text: 'keep'})")
    kgarev.json("graph", "push", "other", "--replace")
    assert size(database) == [4, 1]
    assert "say which stored graph" in kgarev.error("graph", "push")


def test_an_unrelated_graph_of_the_same_name_is_not_overwritten(kgarev, write, database, mine):
    kgarev.json("graph", "push", "mine")
    kgarev.json("graph", "delete", "mine")
    kgarev.json("graph", "load", write("a1,likes,b1\n"), "--name", "mine")
    assert "no earlier version of yours; add --replace" in kgarev.error("graph", "push", "mine")
    assert size(database) == [5, 5]


def test_an_hpo_graph_that_an_earlier_release_pushed_denies_nothing_falsely(kgarev, database, monkeypatch):
    with tarfile.open(Path(__file__).parents[3] / "released" / "graph-2.tar.xz") as archive:
        archive.extractall(os.environ["KGAREV_HOME"], filter="data")
    with monkeypatch.context() as patch:
        patch.setattr("kgarev.graph.catalog.needs_upgrade", lambda folder, name: False)
        kgarev.json("graph", "push", "plain")
    ((info,),) = bolt.cypher(database, "MATCH (g:KgarevGraph) RETURN g.info")
    info = re.sub(r', "(causal|edited)": \w+', "", info)
    bolt.cypher(database, f"MATCH (g:KgarevGraph) SET g.format_version = 1, g.info = {json.dumps(info)}")
    pairs = [("OMIM:1", "HP:2"), ("ORPHA:2", "HP:1"), ("ORPHA:2", "HP:2"), ("OMIM:1", "HP:3")]

    def negatives(graph):
        claims = (kgarev.json("check", head, "has_phenotype", tail, "--graph", graph) for head, tail in pairs)
        return [sum(row["negative"] for row in claim["sources"]) for claim in claims]

    assert negatives("neo4j") == negatives("plain") == [0, 0, 1, 1]
    assert [r["id"] for r in kgarev.json("graph", "info")["relations"] if r["causal"]] == ["has_phenotype"]
    assert kgarev.json("graph", "push", "plain")["written"]


def test_a_server_that_goes_away_leaves_a_push_that_can_be_finished(kgarev, write, database, monkeypatch):
    kgarev.json(
        "graph", "load", write("".join(f"a{n},likes,b{n % 7}\n" for n in range(150))), "--name", "mine"
    )
    with closing(bolt.Relay(database, 25_000)) as relay:
        monkeypatch.setenv("NEO4J_URI", relay.uri)
        assert "was lost; once it is back" in kgarev.error("graph", "push", "mine", "--batch", 20, status=1)
    monkeypatch.setenv("NEO4J_URI", database.uri)
    assert 0 < size(database)[1] < 150
    assert "is not finished" in kgarev.error("check", "a1", "likes", "b1", status=1)
    kgarev.json("graph", "push", "mine")
    assert (size(database), kgarev.verdict("a1", "likes", "b1")) == ([158, 150], "confirmed")


@pytest.mark.parametrize(
    ("variable", "value", "status", "message"),
    [
        ("NEO4J_PASSWORD", "not-the-secret", 2, "refused the user or the password"),
        ("NEO4J_URI", "bolt://root:not-the-secret@127.0.0.1:{port}", 2, "holds a user or a password"),
        ("NEO4J_URI", "http://127.0.0.1:{port}/not-the-secret", 2, "not a Bolt address"),
        ("NEO4J_URI", "bolt://127.0.0.1:{port}", 1, "Cannot reach Neo4j"),
        ("NEO4J_URI", "", 2, "No server is chosen"),
        ("NEO4J_DATABASE", "absent", 2, "has no such database"),
    ],
)
def test_wrong_settings_are_named_and_no_password_is_shown(
    kgarev, mine, monkeypatch, variable, value, status, message
):
    monkeypatch.setenv(variable, value.format(port=bolt.free_port()))
    ended, out, err = kgarev("graph", "push", "mine")
    assert (ended, out, len(err.splitlines())) == (status, "", 1)
    assert message in err and "not-the-secret" not in err and bolt.PASSWORD not in err
