"""What release 1745e3d stored opens whole. released/write_1745e3d.py wrote the samples with that release.

Graphs and corpora have samples and tests of their own, in graph/ and literature/.
"""

import csv
import json
import shutil
import tarfile
from pathlib import Path

import bolt
import pytest

from kgarev import Kgarev
from kgarev.answering.explanation.approved_answers import read_examples, read_writer
from kgarev.graph.catalog import Catalog
from kgarev.models.base import Request
from kgarev.models.local import LocalModel
from kgarev.models.proposer import find_proposer
from kgarev.train.proposer.material import gather
from kgarev.train.proposer.recipe import ProposerRecipe

PHARMACY = "--graph", "pharmacy"


@pytest.fixture(autouse=True)
def catalog(isolated, tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("released") / "trained-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KGAREV_HOME", str(tmp_path / "home"))
    return Catalog(tmp_path / "home")


@pytest.fixture
def database(monkeypatch):
    address = bolt.empty_database()
    for name, value in bolt.variables(address).items():
        monkeypatch.setenv(name, value)
    return address


@pytest.fixture
def earlier_defaults(monkeypatch):
    """A run goes on only under the settings that it began with, as the changelog says."""
    monkeypatch.setenv("KGAREV_SUGGESTIONS", "5")


def read_json(name):
    return json.loads(Path(name).read_text())


def confidence(adapter):
    """The tiny model's probability for one reply, which every weight of an adapter moves."""
    (reply,) = LocalModel("model", adapter, "cpu").complete([Request("A", " b", "c")])
    return reply.confidence


def test_a_name_index(kgarev):
    def linked(text):
        return [match["name"] for match in kgarev.json("link", text, *PHARMACY)["matches"][:1]]

    assert [linked(text) for text in ("ZORBAMIDE", "blue fevers", "zorbamdie")] == [
        ["zorbamide"],
        ["blue fever"],
        ["zorbamide"],
    ]


def test_a_reviewer_ranks_as_it_did(kgarev):
    """Format 1 is calibrated again on first use, which moves its probabilities and keeps their order."""
    status, out, err = kgarev("check", "--graph", "films", "--input", "absent.tsv", "--json")
    assert status == 0, err
    now = [json.loads(line)["probability"] for line in out.splitlines()]
    then = [claim["probability"] for claim in read_json("expected.json")["reviewer"]]
    assert len(set(then)) == 16 and "Calibrating the reviewer" in err
    assert [new for _, new in sorted(zip(then, now, strict=True))] == sorted(now)
    assert [one > 0.5 for one in now] == [one > 0.5 for one in then] == [True] * 8 + [False] * 8


def test_a_reviewer_of_format_2_judges_exactly_as_it_did(kgarev):
    with tarfile.open(Path(__file__).with_name("released") / "reviewer-2.tar.xz") as archive:
        archive.extractall(filter="data")
    asked = "check", "--graph", "films", "--input", "absent.tsv", "--reviewer", "reviewer-2", "--json"
    status, out, err = kgarev(*asked)
    assert status == 0 and "Calibrating" not in err, err
    now = [(claim["verdict"], claim["probability"]) for claim in map(json.loads, out.splitlines())]
    assert now == [(verdict, pytest.approx(then, abs=2e-4)) for verdict, then in read_json("expected-2.json")]
    assert len({probability for _, probability in now}) > 8


def test_a_proposer_is_chosen_for_its_graph_and_replies_as_it_did(catalog):
    steps = []
    with Kgarev(graph="films", progress=lambda step, fraction=None: steps.append(step)) as kgarev:
        kgarev.warm_up()
    assert "Loading the model model" in steps
    adapter = find_proposer(catalog.proposer_slot("films"))
    assert confidence(adapter) == pytest.approx(read_json("expected.json")["proposer"], rel=0.05)


def test_a_writer_replies_as_it_did(catalog):
    model, adapter = read_writer(catalog.home / "writers" / "default")
    assert model == "model"
    assert confidence(adapter) == pytest.approx(read_json("expected.json")["writer"], rel=0.05)


def test_approved_answers():
    (example,), row = read_examples(Path("approved.jsonl")), read_json("approved.jsonl")
    assert (example.text, example.reply) == (row["prompt"], row["completion"])


def test_written_examples_serve_as_pairs(catalog):
    material = gather(catalog, ["pharmacy"], ProposerRecipe(invented_schemas=0), [Path("examples.jsonl")])
    assert "added pairs" in {example.family for example in material.lesson(0).examples}


def test_the_output_of_a_batch_is_resumed(kgarev, earlier_defaults):
    written = Path("answers.jsonl").read_text()
    with Path("questions.jsonl").open("a") as file:
        file.write('{"id": "q2", "question": "Hello"}\n')
    status, _, err = kgarev("answer", *PHARMACY, "--input", "questions.jsonl", "--output", "answers.jsonl")
    assert status == 0, err
    first, second = Path("answers.jsonl").read_text().splitlines(keepends=True)
    assert (first, json.loads(second)["id"]) == (written, "q2")


def test_the_predictions_of_an_evaluation_are_used_again(kgarev, earlier_defaults):
    written = Path("predictions.jsonl").read_text()
    (result,) = kgarev.json("eval", *PHARMACY, "questions.jsonl", "--output", "predictions.jsonl")["results"]
    assert (result["overall"]["right"], Path("predictions.jsonl").read_text()) == (1, written)


def test_a_rating_sheet(kgarev):
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with Path("sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:4], 5 if "Yes" in row[3] else 1, ""] for row in rows)])
    ratings = kgarev.json("eval", "sheet.csv", "--ratings")["ratings"]
    assert {one["method"]: one["mean"] for one in ratings} == {"kgarev": 5, "direct": 1}


def test_a_pushed_graph(kgarev, database):
    pushed, ids = read_json("pushed.json"), {}
    for id, labels, values in pushed["nodes"]:
        create = f"CREATE (n:{':'.join(labels)}) SET n = $values RETURN elementId(n)"
        ((ids[id],),) = bolt.cypher(database, create, values=values)
    for head, tail, kind, values in pushed["edges"]:
        ends = "MATCH (a), (b) WHERE elementId(a) = $head AND elementId(b) = $tail"
        create = f"{ends} CREATE (a)-[e:{kind}]->(b) SET e = $values"
        bolt.cypher(database, create, head=ids[head], tail=ids[tail], values=values)
    assert (
        kgarev.json("graph", "info")["fingerprint"] == kgarev.json("graph", "info", *PHARMACY)["fingerprint"]
    )
    claim = kgarev.json("check", "zorbamide", "treats", "blue fever")
    assert (claim["verdict"], claim["sources"][0]["properties"]["study"]) == ("confirmed", ["first trial"])
    assert kgarev.verdict("quellitol", "treats", "blue fever") == "recorded_negative"


def test_the_mirror_of_a_database_serves_without_being_made_again(kgarev, catalog, database):
    bolt.cypher(database, Path("foreign.cypher").read_text())
    mirror = shutil.copytree("mirror", catalog.home / "servers" / f"neo4j.{database.digest}")
    version = (mirror / "current").read_text()
    verdicts = [kgarev.verdict("blue fever", "has symptom", name) for name in ("green rash", "dry cough")]
    assert (verdicts, (mirror / "current").read_text()) == (["confirmed", "absent"], version)
