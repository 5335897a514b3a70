import json

import pytest
from clinic import clinic_catalog

from kgarev import InputError
from kgarev.cli.main import main
from kgarev.train.proposer.material import gather
from kgarev.train.proposer.recipe import ProposerRecipe

PAIR = {"question": "What does Warfarin glom onto?", "reading": 'list gene: "warfarin" binds gene'}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return clinic_catalog(tmp_path_factory.mktemp("clinic"))


def material(catalog, folder, *lines):
    (folder / "pairs.jsonl").write_text("\ufeff" + "\n\n".join(lines), encoding="utf-8")
    return gather(catalog, ["tiny"], ProposerRecipe(invented_schemas=0), [folder / "pairs.jsonl"])


def test_an_added_pair_is_masked_and_trained_on(catalog, tmp_path):
    added = material(catalog, tmp_path, json.dumps(PAIR))
    first = added.lesson(3).examples[0]
    assert (first.text, first.reply) == (" What does drug X glom onto?\n", "list gene: X binds gene")
    assert "glom" in added.words and len(added.lesson(3).examples) == added.recipe.examples_per_step
    assert added.identity != gather(catalog, ["tiny"], added.recipe).identity
    tested = {example.family for lesson in added.tests() for example in lesson.examples}
    assert tested and first.family not in tested


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("question,reading", "not a JSON object"),
        (json.dumps({"question": "What?"}), "not a JSON object"),
        (json.dumps(PAIR | {"reading": 'list gene: "warfarin" grabs gene'}), 'found in it: "Warfarin"'),
        (json.dumps(PAIR | {"reading": 'list gene: gene binds "warfarin"'}), "direction"),
        (json.dumps(PAIR | {"graph": "other"}), "--graph"),
        (json.dumps(PAIR | {"question": 3}), "not text"),
        (json.dumps(PAIR | {"format_version": 2}), "upgrade"),
    ],
)
def test_a_wrong_pair_is_refused_with_its_line(catalog, tmp_path, line, words):
    with pytest.raises(InputError, match=f"line 3: .*{words}"):
        material(catalog, tmp_path, json.dumps(PAIR), line)


def test_the_written_set_can_be_read_back(catalog, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("KGAREV_HOME", str(catalog.home))
    file = tmp_path / "examples.jsonl"
    command = ["train-proposer", "--graph", "tiny", "--write-examples", str(file), "--count", "150"]
    assert main(command) == 0
    rows = [json.loads(line) for line in file.read_text().splitlines()]
    (subject,) = gather(catalog, ["tiny"], ProposerRecipe(), [file]).subjects
    assert len(rows) == 150 and [pair.reading for pair in subject.pairs] == [
        r["reading"] for r in rows if r["reading"]
    ]
    assert len({row["family"] for row in rows}) > 20 and any(
        "valproate" in str(row["question"]) for row in rows
    )
    assert main(command) == 2 and "exists already" in capsys.readouterr().err
