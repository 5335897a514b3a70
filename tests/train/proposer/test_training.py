import json
from pathlib import Path

import pytest
import torch
from clinic import EDGES, NODES, RELATIONS, clinic_catalog
from graphs import make_catalog

from kgarev import Kgarev
from kgarev.cli.main import main
from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained
from kgarev.models.proposer import find_proposer
from kgarev.train.packing import PackedLoss, pack
from kgarev.train.proposer.examples import Example


def test_packed_examples_do_not_see_each_other():
    model, tokenizer = load_pretrained(DEFAULT_MODEL)
    examples = [Example("", " Does X treat Y?\n", "check: X treats Y"), Example("", " Hello\n", "none")]

    def loss(some):
        packed = pack("drug treats disease\nQuestion:", some, tokenizer)
        with torch.no_grad():
            return PackedLoss(model.float())(**packed).item()

    assert loss(examples) == pytest.approx((loss(examples[:1]) + loss(examples[1:])) / 2, rel=1e-3)


def test_a_tiny_real_run_gives_the_adapter_that_answer_then_uses(tmp_path, monkeypatch, capsys):
    catalog = clinic_catalog(tmp_path)
    monkeypatch.setenv("KGAREV_HOME", str(tmp_path))
    (tmp_path / "recipe.yaml").write_text("max_steps: 2\nexamples_per_step: 3\ntest_steps: 1\n")
    make_catalog(tmp_path, NODES, EDGES[:6], RELATIONS, name="unseen")
    flags = ["--graph", "tiny", "--leave-out", "unseen", "--config", str(tmp_path / "recipe.yaml"), "--json"]
    assert main(["train-proposer", *flags]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["steps"], result["of"], result["left_out"]["unseen"]["of"]) == (2, 3, 3)
    assert "On unseen, which was left out" in Path(result["checkpoint"], "README.md").read_text()
    assert len(Path(result["checkpoint"], "examples.jsonl").read_text().splitlines()) == 6
    assert result["checkpoint"].startswith(str(catalog.proposer_slot("tiny")))
    with Kgarev(graph="tiny") as kgarev:
        assert kgarev.answer("Which genes does warfarin bind?").value == ("VKORC1",)

    make_catalog(tmp_path, NODES, EDGES[1:], RELATIONS)
    assert find_proposer(catalog.proposer_slot("tiny")) == Path(result["checkpoint"])


def test_a_recipe_with_an_unknown_key_is_refused(tmp_path, capsys):
    (tmp_path / "recipe.yaml").write_text("minuets: 2\n")
    assert main(["train-proposer", "--config", str(tmp_path / "recipe.yaml")]) == 2
    assert "unknown key minuets" in capsys.readouterr().err
