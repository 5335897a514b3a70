"""The commands over the real loop and a real graph. A stand-in endpoint plays the language model."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from stand_in import fails, says, serving

WHICH = "Which drugs treat blue fever?"
READING = "list drug: drug treats X"


@pytest.fixture(autouse=True)
def ready(run, load_tiny, monkeypatch):
    load_tiny()
    monkeypatch.setenv("KGAREV_RETRIES", "0")


def through(server):
    return "--endpoint", server.url, "--model", "stand-in"


def write_questions(count):
    rows = ({"id": number, "question": WHICH, "gold": "SECRET"} for number in range(count))
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return "answer", "--input", "in.jsonl", "--output", "out.jsonl"


def written():
    return [(row["id"], row["value"]) for row in map(json.loads, Path("out.jsonl").read_text().splitlines())]


def test_an_answer_on_screen_and_as_json(run):
    with serving(says(READING)) as server:
        page = run("answer", WHICH, *through(server))
        (row,) = run(
            "answer", WHICH, "--option", "Quellitol", "--option", "Zorbamide", "--json", *through(server)
        ).rows
    assert page.status == 0
    assert [line.split(":")[0] for line in page.err.splitlines()] == ["Generate", "Ground", "Review"]
    places = [page.out.index(part) for part in ("Answered", "Zorbamide", "(Disease x1)", "Source", "advice")]
    assert places == sorted(places)
    assert (row["status"], row["kind"], row["value"], row["graph"]) == ("answered", "choice", "B", "tiny")


def test_escapes_in_a_question_stay_text(run):
    with serving(says("none")) as server:
        outcome = run("answer", "Is [/b] \x1b[2J\u202e' DETACH DELETE n // a drug?", *through(server))
    assert outcome.out.startswith("Abstained")
    assert (outcome.out + outcome.err).replace("\n", "").isprintable()


def test_a_bad_question_is_refused_before_the_graph_is_looked_for(run):
    assert run("answer", " ", "--graph", "nowhere").failed(2, "empty")
    assert run("answer", "x" * 2001).failed(2, "2,000")
    assert run("answer", WHICH, "--graph", "nowhere").failed(2, "No graph named nowhere")


def test_check(run):
    (claim,) = run("check", "zorbamide", "treats", "x1", "--json").rows
    assert (claim["verdict"], claim["head"]["id"], claim["tail"]["name"]) == ("confirmed", "d1", "Blue fever")
    absent = run("check", "Quellitol", "treats", "Blue fever")
    assert "rejected: not recorded" in absent.out and "train-reviewer" in absent.err


def test_check_a_file(run):
    heads = ["d1", "d2", "x" * 1001, "Madeupium"]
    Path("in.csv").write_text("".join(f"{head},treats,Blue fever\n" for head in heads))
    rows = run("check", "--input", "in.csv", "--json").rows
    assert [row.get("verdict") for row in rows] == ["confirmed", "rejected", None, "ungrounded"]
    assert "1,001 characters" in rows[2]["error"]


def test_a_batch_stops_when_the_endpoint_fails_and_resumes_when_it_is_back(run):
    batch = write_questions(3)
    with serving(says(READING), fails(503)) as server:
        assert run(*batch, *through(server)).failed(1, server.url)
    assert written() == [(0, ["Zorbamide"])]
    with serving(says(READING)) as server:
        assert run(*batch, *through(server)).status == 0
    assert written() == [(number, ["Zorbamide"]) for number in range(3)]
    assert len(server.bodies) == 2 and "SECRET" not in json.dumps(server.bodies)


def test_a_killed_batch_resumes(run):
    batch = write_questions(3)
    with serving(says(READING), says(READING, delay=600), says(READING)) as server:
        command = [sys.executable, "-m", "kgarev", *batch, *through(server)]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while len(server.bodies) < 2 and process.poll() is None:
                time.sleep(0.05)
            process.kill()
        assert written() == [(0, ["Zorbamide"])]
        assert run(*batch, *through(server)).status == 0
    assert written() == [(number, ["Zorbamide"]) for number in range(3)]
