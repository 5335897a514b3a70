import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from clinic import Scripted, clinic_catalog

from kgarev.claims import Question, Usage
from kgarev.errors import ModelError
from kgarev.evaluate.baselines import Bare, neighbours
from kgarev.evaluate.items import Prediction
from kgarev.evaluate.variant import Variant
from kgarev.progress import silent
from kgarev.settings import Settings

ROWS = [{"id": n, "question": f"Question {n}?", "answer": f"secret{n}"} for n in range(5)]
KEEP = ("eval", "set.jsonl", "--output", "out.jsonl", "--json")


def write(rows):
    Path("set.jsonl").write_text("\n".join(map(json.dumps, rows)))


@pytest.fixture
def asked(run, load_tiny, monkeypatch):
    """What a stand-in for every method was given. It fails on the questions in `broken`."""

    class Asked(list):
        broken = ()

    def ask(question, form):
        seen.append((question, form))
        if question.text in seen.broken:
            raise ModelError("The model is gone; start it.")
        return Prediction(("secret0",), "answered", "generate", Usage())

    @contextmanager
    def opened(_, names, settings):
        yield dict.fromkeys(names, ask)

    seen = Asked()
    monkeypatch.setattr("kgarev.evaluate.methods.MethodFactory.opened", opened)
    load_tiny()
    write(ROWS)
    return seen


def test_the_gold_reaches_neither_a_method_nor_the_journal(run, asked):
    (result,) = run(*KEEP).rows[0]["results"]
    assert (result["overall"]["right"], len(result["failures"])) == (1, 4)
    assert len(asked) == 5
    assert "secret" not in repr(asked)
    assert "secret1" not in Path("out.jsonl").read_text()


def test_a_sample_is_fixed_by_its_seed(run, asked):
    def sample(seed):
        asked.clear()
        assert run("eval", "set.jsonl", "--sample", 2, "--seed", seed).status == 0
        return frozenset(question.text for question, _ in asked)

    assert sample(1) == sample(1) and len(sample(1)) == 2
    assert len({sample(seed) for seed in range(5)}) > 1


def test_incomplete_rows_are_asked_only_on_request(run, asked):
    write([ROWS[0], ROWS[1] | {"complete": False}])
    run("eval", "set.jsonl")
    run("eval", "set.jsonl", "--incomplete")
    assert [question.text for question, _ in asked] == ["Question 0?", "Question 0?", "Question 1?"]


def test_it_resumes_after_a_torn_line_and_asks_again_only_what_changed(run, asked, load_tiny):
    whole = run(*KEEP).rows
    Path("out.jsonl").write_bytes(Path("out.jsonl").read_bytes()[:-30])
    assert (run(*KEEP).rows, len(asked)) == (whole, 6)
    run(*KEEP, "--closed-world")
    assert len(asked) == 11
    load_tiny(edges=[("d2", "treats", "x1")])
    run(*KEEP)
    assert len(asked) == 16


def test_one_failing_question_counts_as_an_error_and_is_tried_again(run, asked):
    asked.broken = ["Question 0?"]
    assert run(*KEEP).rows[0]["results"][0]["overall"]["failures"]["error"] == 1
    asked.broken = []
    assert (run(*KEEP).rows[0]["results"][0]["overall"]["right"], len(asked)) == (1, 6)


def test_a_model_that_is_gone_ends_the_run(run, asked):
    asked.broken = [row["question"] for row in ROWS]
    assert run(*KEEP).failed(1, "The model is gone")


@pytest.mark.parametrize("content", ["my notes", '{"question": "x"}\n'])
def test_somebodys_file_is_not_written_to(run, asked, content):
    Path("out.jsonl").write_text(content)
    assert run(*KEEP).failed(2, "not a row that kgarev eval wrote")
    assert (Path("out.jsonl").read_text(), asked) == (content, [])


def test_an_unknown_method_or_graph_is_refused_before_any_question(run, asked):
    assert run("eval", "set.jsonl", "--method", "magic").failed(2, "no method magic", "chain-of-thought")
    write([*ROWS, ROWS[0] | {"graph": "absent"}])
    assert run("eval", "set.jsonl").failed(2, "absent")
    assert not asked


def test_the_view_lists_failures_as_text(run, asked):
    write([{"question": "[bold]a\x1b[2J?", "answer": "b"}])
    out = run("eval", "set.jsonl", "--failures").out
    assert "[generate] set line 1: [bold]a\\x1b[2J?" in out
    assert "wanted b; answered secret0" in out


def test_retrieval_shows_the_facts_most_like_the_question(tmp_path, monkeypatch):
    monkeypatch.setattr("kgarev.evaluate.baselines._MOST_FACTS", 1)
    catalog, model = clinic_catalog(tmp_path), Scripted("Because.", "SCN1A; BRAF")
    monkeypatch.setattr("kgarev.factory.models.LocalModel", lambda *_: model)
    with Variant(Settings(home=catalog.home, graph="tiny"), silent) as variant:
        method = Bare(variant, thinks=True, facts=neighbours(variant))
        found = method(Question("What does valproate bind?"), "list")
    assert (found.value, found.usage.model_calls) == (("SCN1A", "BRAF"), 2)
    assert model.requests[1].text.startswith("Fact: valproate binds SCN1A.\nReasoning: Because.")
    assert model.requests[1].topic == "Question: What does valproate bind?\n"


def test_real_methods_on_a_real_graph(run):
    clinic_catalog(Path(os.environ["KGAREV_HOME"]))
    write(
        [
            {"question": "Which of these genes does warfarin bind? A) BRAF B) VKORC1", "answer": "B"},
            {"question": "Does zzyzxol treat epilepsy?", "answer": True},
        ]
    )
    methods = ("kgarev", "options-hidden", "options-shuffled", "retrieval")
    printed = run("eval", "set.jsonl", "--graph", "tiny", "--json", *(f"--method={name}" for name in methods))
    *own, retrieval = printed.rows[0]["results"]
    assert [(found["overall"]["right"], found["overall"]["failures"]) for found in own] == [
        (1, {"ground": 1})
    ] * 3
    assert (retrieval["overall"]["coverage"], retrieval["overall"]["model_calls"]) == (1, 1)
