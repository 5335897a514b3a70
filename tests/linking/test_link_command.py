import json

import pytest
from graphs import make_catalog

from kgarev.cli.main import main
from kgarev.graph.schema import Relation

NODES = [("D1", "Metformin", "Drug"), ("D2", "[red]odd\x1b[2J", "Drug"), ("S1", "Nausea", "Side Effect")]
CAUSES = Relation("causes", "causes", "Drug", "Side Effect", "{head} causes {tail}", "A drug has an effect.")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    make_catalog(home, NODES, [("D1", "causes", "S1")], [CAUSES], synonyms={"D1": ["Glucophage"]})
    return home


@pytest.fixture
def link(home, monkeypatch, capsys):
    monkeypatch.setenv("KGAREV_HOME", str(home))
    return lambda *arguments: (main(["link", "--graph", "tiny", *arguments]), *capsys.readouterr())


def test_json(link):
    status, out, _ = link("glucophage", "--json")
    match = {
        "id": "D1",
        "name": "Metformin",
        "type": "Drug",
        "score": 0.94,
        "how": "synonym",
        "via": "Glucophage",
        "why": "synonym 'Glucophage'",
        "approximate": False,
    }
    assert (status, json.loads(out)) == (0, {"text": "glucophage", "matches": [match], "ambiguous": False})


def test_text(link):
    assert (
        link("nausea", "--type", "side effect")[1] == "nausea\n  Nausea  (Side Effect, S1)  1.00, by name\n"
    )


def test_a_typo_is_only_a_guess(link):
    assert "by a likely typo of 'Metformin'\n  This is a guess, and verifies nothing." in link("metfromin")[1]
    assert [match["approximate"] for match in json.loads(link("metfromin", "--json")[1])["matches"]] == [True]
    assert link("zzyzx")[1] == "zzyzx: no match.\n"


def test_a_name_of_another_type_is_pointed_out(link):
    assert "no match of type Drug. Under other types:\n  Nausea" in link("nausea", "--type", "Drug")[1]


def test_markup_and_escapes_stay_text(link):
    assert "[red]odd\\x1b[2J" in link("D2")[1]


def test_a_bad_line_does_not_stop_a_file(link, tmp_path):
    (tmp_path / "names.txt").write_bytes(b"nausea\n\n" + b"long " * 999 + b"\nzzyzx\nD1\n")
    status, out, _ = link("--input", str(tmp_path / "names.txt"), "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [[match["id"] for match in row["matches"]] for row in rows] == [["S1"], [], [], ["D1"]]
    assert rows[1]["error"].startswith("Line 3: The name has 4,995 characters")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nausea", "--type", "Gene"], "no type 'Gene'; choose one of Drug, Side Effect."),
        ([], "either a name or --input"),
        (["nausea", "--input", "names.txt"], "either a name or --input"),
        (["--input", "missing.txt"], "Cannot read missing.txt"),
        ([" "], "empty"),
        (["x" * 1001], "at most 1,000"),
    ],
)
def test_wrong_usage(link, arguments, message):
    status, out, error = link(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error


def test_the_context_defines_an_abbreviation(link):
    out = link("MF", "--context", "She takes metformin (MF).", "--json")[1]
    assert [match["id"] for match in json.loads(out)["matches"]] == ["D1"]
