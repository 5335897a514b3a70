"""Databases that kgarev did not make."""

import json
import os
import re
import subprocess
from pathlib import Path

import bolt
import pytest
from outside import TOOLS, npm_file
from releases import HETIONET, write_release

from kgarev import Kgarev, StoredDataError
from kgarev.graph import cypher
from kgarev.graph.stores.neo4j import connection

PLAIN = """
CREATE (flu:Entity {name: 'Flu'}), (cold:Entity {name: 'Common cold'}), (fever:Entity {name: 'Fever'}),
  (cough:Entity {name: 'Cough'}), (rest:Entity {name: 'Bed rest'}),
  (flu)-[:has_symptom {source: 'a book', n: 3}]->(fever),
  (flu)-[:has_symptom]->(cough), (cold)-[:has_symptom]->(cough),
  (cold)-[:has_symptom {negated: true}]->(fever),
  (flu)-[:`needs ``care`]->(rest)
"""


@pytest.fixture
def sent(monkeypatch):
    """Every query that goes to the server."""
    queries, values = [], connection._values
    monkeypatch.setattr(
        connection, "_values", lambda work, query: (queries.append(query), values(work, query))[1]
    )
    return queries


def test_the_plain_layout_is_read_and_never_written(kgarev, write, database, sent):
    bolt.cypher(database, PLAIN)
    sent.clear()
    claim = kgarev.json("check", "flu", "has symptom", "fever")
    assert (claim["verdict"], claim["sources"][0]["properties"]) == (
        "confirmed",
        {"n": ["3"], "source": ["a book"]},
    )
    assert kgarev.verdict("common cold", "has_symptom", "fever") == "recorded_negative"
    assert kgarev.verdict("flu", "needs `care", "bed rest") == "confirmed"
    assert kgarev.json("link", "coughs")["matches"][0]["type"] == "Symptom"
    assert kgarev.json("paths", "Common cold", "Flu")["value"] == ["Common cold", "Cough", "Flu"]
    assert kgarev.json("answer", "What are the symptoms of flu?")["value"] == ["Fever", "Cough"]
    assert "only read" in kgarev.error("graph", "add", write("Flu,has_symptom,Ache\n"))
    assert sent and not any(re.search("CREATE|MERGE|SET|DELETE|CALL|apoc", query.text) for query in sent)
    files = [file for file in Path(os.environ["KGAREV_HOME"]).rglob("*") if file.is_file()]
    assert files and not any(bolt.PASSWORD.encode() in file.read_bytes() for file in files)


def test_hetionets_own_labels_give_the_graph_of_its_files(kgarev, tmp_path, database):
    stored = kgarev.json("graph", "load", write_release(tmp_path, HETIONET), "--name", "files")
    nodes, edges = (
        [line.split("\t") for line in text.splitlines()[1:]] for text in list(HETIONET.values())[:2]
    )
    for key, name, kind in nodes:
        bare = key.partition("::")[2]
        fields = {"identifier": int(bare) if bare.isdigit() else bare, "name": name.strip('"'), "key": key}
        bolt.cypher(database, f"CREATE (n:{kind.replace(' ', '')}) SET n = $fields", fields=fields)
    types = {"CtD": "TREATS_CtD", "CrC": "RESEMBLES_CrC", "Gr>G": "REGULATES_GrG"}
    for head, metaedge, tail in edges:
        bolt.cypher(
            database,
            f"MATCH (h {{key: $h}}), (t {{key: $t}}) CREATE (h)-[:{types[metaedge]}]->(t)",
            h=head,
            t=tail,
        )
    served = kgarev.json("graph", "info")
    assert [served[key] for key in ("fingerprint", "relations", "types")] == [
        stored[key] for key in ("fingerprint", "relations", "types")
    ]


def test_labels_give_types_and_a_property_may_hold_the_verb(kgarev, database):
    bolt.cypher(
        database,
        "CREATE (a:Drug {id: 7, name: 'Sugarol', synonyms: ['Glucomine']}), (b:SideEffect {id: 7, "
        "name: 'Nausea'}), "
        "(c:SideEffect {id: 7, name: 'Rash'}), (a)-[:REL {type: 'causes'}]->(b), (a)-[:REL {type: "
        "'prevents'}]->(c)",
    )
    verdicts = [
        kgarev.verdict("Glucomine", verb, tail)
        for verb in ("causes", "prevents")
        for tail in ("Nausea", "Rash")
    ]
    assert verdicts == ["confirmed", "absent", "absent", "confirmed"]
    assert [kind["name"] for kind in kgarev.json("graph", "info")["types"]] == ["Drug", "Side Effect"]


def test_a_change_on_the_server_is_never_answered_from_old_names(kgarev, database):
    bolt.cypher(database, PLAIN)
    with Kgarev() as reader:
        bolt.cypher(database, "MATCH (n {name: 'Fever'}) SET n.name = 'Rash'")
        with pytest.raises(StoredDataError, match="has changed"):
            reader.check("flu", "has symptom", "fever")
    assert [kgarev.verdict("flu", "has symptom", tail) for tail in ("fever", "rash")] == [
        "ungrounded",
        "confirmed",
    ]
    bolt.cypher(database, "MATCH (n {name: 'Flu'}) CREATE (n)-[:has_symptom]->(:Entity {name: 'Ache'})")
    assert kgarev.verdict("flu", "has symptom", "ache") == "confirmed"
    bolt.cypher(database, "MATCH (n {name: 'Ache'}) SET n.name = 'Pain'")
    kgarev.json("graph", "refresh")
    assert kgarev.verdict("flu", "has symptom", "pain") == "confirmed"


def test_an_empty_database(kgarev, database):
    assert "has no edges" in kgarev.error("graph", "info")


def test_neo4js_own_parser_accepts_every_query(kgarev, write, database, sent, monkeypatch):
    npm_file("@neo4j-cypher")
    bolt.cypher(database, PLAIN)
    bolt.cypher(
        other := bolt.empty_database(), "CREATE (:A {name: 'a1'})-[:R {type: 'likes'}]->(:B {name: 'b1'})"
    )
    sent.clear()
    with Kgarev() as reader:
        assert reader.check("flu", "needs `care", "bed rest").verdict == "confirmed"
        graph = reader._graph
        assert len(graph.find("has_symptom", graph.entities("Entity"), None)) == 4
        assert graph.properties(graph.entities("Symptom")[0]) == {}
    monkeypatch.setenv("NEO4J_DATABASE", other.database)
    monkeypatch.setattr(cypher, "NEO4J", cypher.NEO4J_4)
    assert kgarev.verdict("a1", "likes", "b1") == "confirmed"
    monkeypatch.setenv("NEO4J_DATABASE", bolt.empty_database().database)
    kgarev.json("graph", "load", write("a1,MATCH,b1\na1,x`y,b1\n"), "--name", "mine")
    kgarev.json("graph", "push", "mine")
    queries = [
        *{query.text: (query.text, query.parameters) for query in sent}.values(),
        ("MATCH (a) RETURN b", {}),
    ]
    linted = subprocess.run(
        ["node", TOOLS / "lint-cypher.cjs"], input=json.dumps(queries), capture_output=True, text=True
    )
    *ours, control = json.loads(linted.stdout)
    assert control and len(ours) > 20
    assert [(text, errors) for (text, _), errors in zip(queries, ours, strict=False) if errors] == []
