"""`kgarev eval --prose`."""

import csv
import json

import pytest
from clinic import Scripted

from kgarev.claims import Question
from kgarev.evaluate.bertscore import BertScore
from kgarev.evaluate.items import EvalItem, Gold
from kgarev.evaluate.pairwise import Comparison, PairwiseJudge
from kgarev.evaluate.prediction_log import PredictionLog
from kgarev.evaluate.rating_sheet import write_sheet
from kgarev.evaluate.sets import read_sets
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.progress import silent

ITEMS = [
    EvalItem(str(n), "set", None, Question(f"Is this question number {n}?"), Gold("text", None))
    for n in range(3)
]


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_whole_run_on_real_models(kgarev, in_clinic, write, tmp_path):
    row = {
        "question": "Does warfarin bind VKORC1?",
        "kind": "text",
        "answer": "Warfarin binds VKORC1 and BRAF.",
    }
    questions = write(json.dumps(row), "set.jsonl")
    assert "--prose" in kgarev.error("eval", questions)
    methods = "--method", "kgarev", "--method", "retrieval-only"
    found = kgarev.json(
        "eval", questions, *methods, "--judge", DEFAULT_MODEL, "--sheet", tmp_path / "rate.csv"
    )
    assert [(one["supported_share"], one["names_f1"]) for one in found["prose"]] == [(1, 0.8)] * 2
    assert all(0.85 < one["bertscore"] < 1 for one in found["prose"])
    assert sum(found["ranking"][0][key] for key in ("wins", "losses", "ties")) == 1
    assert sorted(row[3] for row in rows_of(tmp_path / "rate.csv")[1:]) == [
        "Warfarin binds VKORC1.",
        "Yes. Warfarin binds VKORC1.",
    ]
    assert "may hold ratings" in kgarev.error("eval", questions, "--sheet", tmp_path / "rate.csv")


def test_bertscore_agrees_with_its_authors_package():
    """The figures are bert-score 0.3.13's, given a tokenizer with `add_prefix_space`."""
    texts = "The drug lowers blood sugar.", "This medicine reduces glucose.", "Trains leave at noon", ""
    scores = BertScore("cpu", silent)([(text, texts[0]) for text in texts])
    assert scores == pytest.approx([1, 0.9547, 0.7992, 0], abs=0.005)


def test_a_win_needs_both_orders():
    model, journal = Scripted(*"122111"), PredictionLog()
    answers = {"ours": ["a", "b", "c"], "theirs": ["x", "y", "z"]}
    for _ in range(2):  # The second time, the journal has every choice.
        assert list(PairwiseJudge("judge", model, journal, silent)(ITEMS, answers)) == [
            Comparison("ours", "theirs", 1, 1, 1)
        ]
    assert "Answer 1: x\nAnswer 2: a" in model.requests[1].text


def test_a_sheet_is_blind_and_its_cells_stay_text(tmp_path):
    risky = ["=1+1", "@SUM(A1) is not a sum", "MARCH1"]
    write_sheet(
        sheet := tmp_path / "rate.csv",
        ITEMS,
        {"ours": risky, "theirs": ["\t-2", "007", "It is a plain one."]},
    )
    assert {row[3] for row in rows_of(sheet)[1:]} == {
        *(f"'{cell}" for cell in risky),
        "'-2",
        "'007",
        "It is a plain one.",
    }
    assert "ours" not in sheet.read_text()


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_ratings_are_read_back_however_they_were_saved(kgarev, tmp_path, delimiter, encoding):
    write_sheet(
        sheet := tmp_path / "rate.csv", ITEMS, {"ours": ["good"] * 3, "theirs": ["bad", "bad", "skipped"]}
    )
    header, *rows = rows_of(sheet)

    def save(marks):
        with sheet.open("w", encoding=encoding, newline="") as file:
            rated = ([*row[:4], marks.get(row[3], ""), "caf\u00e9\nsecond line"] for row in reversed(rows))
            csv.writer(file, delimiter=delimiter).writerows([header, *rated])

    save({"'good": "4,5", "'bad": " 2"})
    assert kgarev.json("eval", sheet, "--ratings")["ratings"] == [
        {"method": "ours", "rated": 3, "blank": 0, "mean": 4.5},
        {"method": "theirs", "rated": 2, "blank": 1, "mean": 2},
    ]
    save({"'good": "9"})
    assert "not 1 to 5" in kgarev.error("eval", sheet, "--ratings")


def test_mindmaps_own_layout(write):
    row = {
        "qustion_output": "<CLS>I cough.<SEP>The entities<EOS>",
        "answer_output": "<CLS>Rest.<SEP>More<EOS>",
    }
    (item,) = read_sets([str(write(json.dumps(row), "set.json"))], prose=True).items
    assert (item.question.text, item.gold.reference) == ("I cough.", "Rest.")
