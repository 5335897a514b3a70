import gzip
import io
import json
import sys
from pathlib import Path

import pytest

from kgarev.cli.questions import read_questions
from kgarev.cli.triplets import read_triplets
from kgarev.errors import InputError
from kgarev.storage.text_files import read_lines

TEXT = "Sjögren\u2028syndrome\n\n  \nsecond\n"
ROWS = [("2,4-D", "binds", 'the "R" form'), ("Crohn's disease", "is a", "HP:1")]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        file = tmp_path / "input"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_are_the_same_however_they_were_saved(saved, encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    for content in (data, gzip.compress(data)):
        assert list(read_lines(saved(content))) == [(1, "Sjögren\u2028syndrome"), (4, "second")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Sjögren", "cp1252"), ("5 µg", "cp1252"), ("H₂O\tβ\t≥3", "utf-8"), ("“x”", "utf-8")],
)
def test_a_short_text_keeps_its_letters(saved, text, encoding):
    assert list(read_lines(saved(text.encode(encoding)))) == [(1, text)]


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a\nb")))
    assert list(read_lines(Path("-"))) == [(1, "a"), (2, "b")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "truncated or damaged gzip"),
        (TEXT.encode("utf-16")[:-1], "truncated or damaged text"),
        (b"PK\x03\x04 a spreadsheet", "not a text file"),
    ],
)
def test_an_unreadable_file_is_explained(saved, content, expected):
    with pytest.raises(InputError, match=expected):
        list(read_lines(saved(content)))


def test_a_missing_file_or_a_folder_is_wrong_input(tmp_path):
    for path in (tmp_path / "missing", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            list(read_lines(path))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\n", "holds no questions"),
        ('[{"question": "a"}]', "a JSON array"),
        ('[\n{"question": "a"},\n{"question": "b"}\n]', "a JSON array"),
        ('{\n"question": "a"\n}', "spread over several lines"),
        ('{\n"question": "a"\n}\n{\n"question": "b"\n}', "spread over several lines"),
        ('{"question": "a', "broken or truncated JSON"),
        ("\nid,question\n1,Why?", "line 2: this is CSV"),
        ("Why, then?\nHow?", "plain text"),
    ],
)
def test_questions_in_another_format_are_named_as_such(saved, content, expected):
    with pytest.raises(InputError, match=expected):
        read_questions(saved(content))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (b'"a"', "not a JSON object"),
        pytest.param(b"[" * 100_000, "not a JSON object", id="deep"),
        (b'{"question": 5}', 'no text under "question"'),
        (b'{"question": "a", "question": "b"}', "twice"),
        (b'{"question": "a", "options": "x, y"}', "neither a list nor a map"),
        (b'{"question": "a", "options": ["x", null]}', "not text"),
        (b'{"question": "a", "options": {"A": "x", "A": "y"}}', "same label"),
    ],
)
def test_a_bad_question_row_says_why(saved, line, expected):
    bad, good = read_questions(saved(line + b'\n{"question": "fine", "options": NaN}'))
    assert expected in bad.problem
    assert (good.line, good.question, good.options, good.problem) == (2, "fine", None, None)


@pytest.mark.parametrize(
    "content",
    [
        '2,4-D\tbinds\tthe "R" form\nCrohn\'s disease\tis a\tHP:1',
        'source\tmetaedge\ttarget\n2,4-D\tbinds\tthe "R" form\t\n\t\t\nCrohn\'s disease \t is a\tHP:1',
        'Subject,Predicate,Object\n"2,4-D",binds,"the ""R"" form"\nCrohn\'s disease, is a, HP:1',
        'Mine;;\nhead_id;tail_id;relation;note\n2,4-D;the "R" form;binds;x\nCrohn\'s disease;HP:1;is a',
        'sep=;\n2,4-D;binds;"the ""R""\nform"\nCrohn\'s\xa0disease;is a;HP:1',
        '# made today\n#h|r|t\n2,4-D|binds|the "R" form\n# more\nCrohn\'s disease|is a|HP:1',
    ],
)
def test_triplets_are_the_same_however_they_were_laid_out(saved, content):
    assert [row.triplet for row in read_triplets(saved(content))] == ROWS


@pytest.mark.parametrize(
    ("heading", "denial", "affirmation"),
    [
        ("negated", "true", "false"),
        ("Is Negated", "YES", "n"),
        ("negation", "1.0", "0"),
        ("negated:boolean", "T", ""),
        ("NOT", "x", "NaN"),
        ("qualifier", "NOT", ""),
    ],
)
def test_a_column_may_deny_a_triplet(saved, heading, denial, affirmation):
    rows = read_triplets(saved(f"head,relation,tail,{heading}\na,r,b,{denial}\na,r,b,{affirmation}"))
    assert [(row.negated, row.unchecked, row.problem) for row in rows] == [
        (True, (), None),
        (False, (), None),
    ]


def test_an_unclear_denial_is_refused_and_other_columns_are_kept(saved):
    rows = "1,a,r,b,maybe,,\n2,a,r,b,false,NOT,\n3,a,r,b,,mild,refuted"
    unclear, both, kept = read_triplets(saved(f"id,head,relation,tail,negated,qualifier,status\n{rows}"))
    assert "holds 'maybe'" in unclear.problem and "make them agree" in both.problem
    assert kept.unchecked == ("qualifier: mild", "status: refuted")


def test_a_row_stands_by_all_its_columns(kgarev, in_clinic, saved):
    file = saved(
        "head,relation,tail,negated,species\nwarfarin,binds,VKORC1,true,\nwarfarin,binds,VKORC1,false,\n"
        "parkinsonism,presents,focal seizure,true,\nwarfarin,binds,BRAF,true,\nwarfarin,binds,VKORC1,,cat"
    )
    rows = map(json.loads, kgarev("check", "--input", file, "--json")[1].splitlines())
    assert [(row["negated"], row["standing"]) for row in rows] == [
        (True, "contradicted"),
        (False, "supported"),
        (True, "supported"),
        (True, "not_recorded"),
        (False, "unchecked"),
    ]
    lines = kgarev("check", "--input", file)[1].splitlines()
    assert lines[0].startswith("line 2: contradicted (the row denies the triplet)")
    assert lines[4].startswith("line 6: cannot be checked (not checked: species: cat)")


def test_a_bad_triplet_row_stands_alone(saved):
    rows = read_triplets(saved('"open\tr\tt\na\t\tt\na\tr\tt\textra\nb\tr\tt'))
    assert [row.triplet[0] for row in rows] == ['"open', "", "", "b"]
    assert "is empty" in rows[1].problem and "4 columns, not 3" in rows[2].problem


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("head\trelation\ttail\n", "holds no triplets"),
        ("a treats b\n", "line 1: The row has 1 column, not 3"),
        ('{"head": "a", "relation": "r", "tail": "t"}', "this is JSON"),
    ],
)
def test_a_file_without_triplets_is_explained(saved, content, expected):
    with pytest.raises(InputError, match=expected):
        read_triplets(saved(content))


@pytest.mark.parametrize("key", ["options", "Options", "choices"])
def test_a_question_keeps_its_options(saved, key):
    (row,) = read_questions(saved(json.dumps({"question": "Which?", key: ["aa", "bb"]})))
    assert row.options == ["aa", "bb"]
