"""Made-up records in the layouts of the published sets."""

import json

import pytest

from kgarev.errors import InputError
from kgarev.evaluate.items import Gold
from kgarev.evaluate.sets import read_sets, sample

ROW = {"question": "Does a treat b?", "answer": True}


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.fixture
def read(tmp_path):
    def read(content, **more):
        (tmp_path / "mine.dev.txt").write_bytes(content.encode())
        return read_sets([str(tmp_path / "mine.dev.txt")], **more)

    return read


@pytest.mark.parametrize(
    ("content", "gold"),
    [
        (lines({"question": "What?", "kind": "list", "answer": ["a, b", "c"]}), Gold("list", ("a, b", "c"))),
        (lines({"question": "Cure me", "kind": "abstain", "answer": None}), Gold("list", None)),
        ("\ufeff" + lines(ROW) + "\r\n\r\n", Gold("boolean", True)),
        (
            json.dumps([{"question": "Which? 1. aa 2. bb 3. cc", "answer": "2"}], indent=1),
            Gold("choice", "2"),
        ),
        (
            json.dumps([{"question": "True or False Question: a is b", "answer": "False"}]),
            Gold("boolean", False),
        ),
        (lines({"qid": "7", "question": "How many?", "answer": "2"}), Gold("number", 2)),
        (lines({"qid": "7", "question": "What?", "answer": "a, b"}), Gold("list", ("a", "b"), joined=True)),
        (json.dumps([{"query": "Which?\nA: aa\nB: bb\n", "answer": "B"}]), Gold("choice", "B")),
        (json.dumps({"12": {"QUESTION": "Is it?", "final_decision": "maybe"}}), Gold("choice", "C")),
        (
            json.dumps({"s": {"1": {**ROW, "options": {"A": "x", "B": "y"}, "answer": "B"}}}),
            Gold("choice", "B"),
        ),
        (",text,label\n3,a treats b,False\n", Gold("boolean", False)),
        ("My title\nQuestion;Answer\nHow many, in all?;3\n;\n", Gold("number", 3)),
        ('correct_node,options_combined,text\nBB," AA,  BB","Which, then?"\n', Gold("choice", "BB")),
        (lines({"question": "Which?", "choices": ["1", "0"], "answer": 0}), Gold("choice", "A")),
        (
            lines({"question": "Which?", "opa": "w", "opb": "x", "opc": "y", "opd": "z", "cop": 3}),
            Gold("choice", "D"),
        ),
    ],
)
def test_each_layout_gives_its_gold(read, content, gold):
    (item,) = read(content).items
    assert item.gold == gold


def test_what_cannot_be_scored_is_counted(read):
    content = lines(
        ROW, ROW | {"complete": False}, ROW | {"kind": "text"}, ROW | {"set": "two", "graph": "g"}
    )
    sets = read(content)
    assert [(item.id, item.set, item.graph) for item in sets.items] == [
        ("line 1", "mine", None),
        ("line 4", "mine/two", "g"),
    ]
    assert sets.left_out == {"incomplete": 1, "free text": 1}
    assert len(read(content, incomplete=True).items) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no questions"),
        ("Does a treat b?", "neither JSON nor a table"),
        (lines(ROW) + '\n{"question": "cut', "line 2: This is not a JSON object"),
        (lines({"question": "What?"}), 'line 1: The record has no "answer"'),
        (lines({"answer": True}), 'no "question"'),
        (lines(ROW | {"options": ["x", "y"], "answer": "Z"}), "none of the options A, B"),
        (lines(ROW | {"kind": "number"}), "is no number"),
        ("question,answer\nWhat, then?,a\n", "line 2: more cells"),
        (lines(ROW | {"kind": "text"}), "no question to score; 1 left out as free text"),
    ],
)
def test_a_bad_set_is_refused_with_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_question_that_is_too_long_stays_whole_in_its_set(read):
    assert len(read(lines(ROW | {"question": "x" * 3000})).items[0].question.text) == 3000


def test_a_larger_sample_holds_the_smaller_from_each_set(read):
    items = read(lines(*(ROW | {"set": f"s{n % 2}"} for n in range(40)))).items
    small, large = ({item.id for item in sample(items, most, 0)} for most in (3, 8))
    assert (len(small), len(large), small < large) == (6, 16, True)
    assert {item.id for item in sample(items, 3, 1)} != small


def test_a_hugging_face_dataset_is_read_by_its_split(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    (tmp_path / "data").mkdir()
    for split, answer in (("train", 0), ("test", 1)):
        row = {"question": "Which?", "choices": ["x", "y"], "answer": answer}
        (tmp_path / "data" / f"{split}.jsonl").write_text(lines(row))
    golds = [read_sets([f"hf:{tmp_path / 'data'}{end}"]).items[0].gold.value for end in ("", "@train")]
    assert golds == ["B", "A"]
    with pytest.raises(InputError, match="cannot be loaded"):
        read_sets([f"hf:{tmp_path / 'data'}@other"])


@pytest.mark.parametrize(
    ("content", "gold"),
    [
        ("question,answer\nHow many?,12.0", Gold("number", 12)),
        ('question,answer\nHow many?,"1,200"', Gold("number", 1200)),
        ("question,A,B,C,answer\nWhich?,aa,bb,,B", Gold("choice", "B")),
    ],
)
def test_a_spreadsheets_answers_keep_their_kind(read, content, gold):
    assert read(content).items[0].gold == gold


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("question,answer,Answer\nWhich?,aa,bb", "headed 'answer'"),
        ("question,answer\nWhich?,\"['aa', 'bb']\"", "line 2: The answer is a list written as text"),
    ],
)
def test_a_table_that_would_give_a_wrong_gold_answer_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
