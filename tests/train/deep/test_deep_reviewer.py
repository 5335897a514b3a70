"""A deep reviewer on a tiny model: its training, its checkpoint, and what `--deep` does with it."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from graphs import make_catalog
from model_families import save_family
from reviewer_graphs import grouped

from kgarev import Kgarev
from kgarev.errors import InputError, StoredDataError
from kgarev.models.base import Request
from kgarev.models.local import LocalModel
from kgarev.models.pretrained import load_pretrained
from kgarev.reviewer.deep.backbone import SplitBackbone
from kgarev.reviewer.deep.checkpoint import read_deep_manifest
from kgarev.reviewer.deep.reviewer import DeepReviewer
from kgarev.storage import versions
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.deep.run import train_deep_reviewer
from kgarev.train.recipes import read_recipe
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.run import train_reviewer

RECIPES = Path(__file__).parents[3] / "training"
QUICK = ReviewerRecipe(
    relations=["binds"], split={"negatives": 200}, embeddings={"dimensions": 8, "negatives": 32, "steps": 100}
)
ABSENT = [(f"drug {n}", "binds", f"gene {n + step}") for n in range(30) for step in (1, 12)]


def recipe_for(model, least_gain=-1, **tuning):
    tuning = {"model": str(model), "tuned_layers": 1, "steps": 4, "validations": 1} | tuning
    return DeepRecipe(edges=100, unsure=(0.05, 0.95), least_gain=least_gain, tuning=tuning)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_model):
    """Its first run is interrupted once it has read a part of the examples."""
    home, model = tmp_path_factory.mktemp("deep"), tiny_model
    catalog = make_catalog(home, *grouped()[:3])
    slot, steps = catalog.reviewer_slot("tiny"), []

    def interrupt(message, fraction=None):
        if message == "Reading the examples":
            raise KeyboardInterrupt

    with closing(catalog.graph("tiny")) as graph:
        with pytest.raises(InputError, match="run `kgarev train-reviewer --graph tiny` first"):
            train_deep_reviewer(graph, slot, recipe_for(model), "cpu")
        train_reviewer(graph, slot, QUICK, "cpu")
        quick = shutil.copytree(versions.current(slot), home / "quick")
        with pytest.raises(KeyboardInterrupt):
            train_deep_reviewer(graph, slot, recipe_for(model), "cpu", interrupt)
        assert read_deep_manifest(versions.current(slot)) is None
        report = train_deep_reviewer(graph, slot, recipe_for(model), "cpu", lambda *s: steps.append(s[0]))
        yield SimpleNamespace(
            home=home, model=model, graph=graph, slot=slot, quick=quick, report=report, steps=steps
        )


def checked(trained, triplets=ABSENT, **settings):
    said = []
    with Kgarev(home=trained.home, graph="tiny", progress=lambda *s: said.append(s[0]), **settings) as kgarev:
        return kgarev.check_all(triplets), "\n".join(said)


def test_a_run_resumes_and_its_card_says_what_decides(trained):
    assert any(step.startswith("Resuming") for step in trained.steps)
    figures = trained.report.relations["binds"]
    assert set(figures.auroc) == {"graph", "with_untuned", "no_prefix", "whole"}
    assert "untuned" in figures.auroc_unsure and {"like name", "degree-matched"} <= set(figures.kinds)
    assert figures.gain.value == pytest.approx(
        figures.auroc["whole"].value - figures.auroc["graph"].value, abs=1e-3
    )
    card = (versions.current(trained.slot) / "deep" / "README.md").read_text()
    assert card.split("\n\n")[1].startswith("A probability of") and "Tuned without the prefix" in card
    assert str(trained.model) not in card


def test_deep_asks_the_model_only_where_the_quick_reviewer_is_unsure(trained, monkeypatch):
    asked, logits = [], DeepReviewer.logits
    monkeypatch.setattr(DeepReviewer, "logits", lambda self, some: asked.extend(some) or logits(self, some))
    quick, _ = checked(trained)
    assert not asked and quick == checked(trained, reviewer=trained.quick)[0]
    deep, said = checked(trained, deep=True)
    unsure = [c for c in quick if c.verdict == "rejected" and 0.05 <= (c.probability or 0) <= 0.95]
    assert 0 < len(asked) == len(unsure) < len(ABSENT) and "by the quick reviewer" not in said
    assert [claim.probability for claim in deep] != [claim.probability for claim in quick]
    assert all(mine == theirs for mine, theirs in zip(deep, quick, strict=True) if theirs not in unsure)


def test_a_judgement_does_not_depend_on_its_batch(trained):
    together, _ = checked(trained, deep=True)
    alone, _ = checked(trained, ABSENT[-6:], deep=True)
    assert [c.probability for c in alone] == pytest.approx([c.probability for c in together[-6:]], abs=0.01)


def test_it_shares_the_knowledge_model_and_leaves_it_as_it_was(trained):
    request = Request("", "Which gene?", "A|B", wants_odds=True)
    said = []
    settings = {"deep": True, "knowledge_model": str(trained.model), "progress": lambda *s: said.append(s[0])}
    with Kgarev(home=trained.home, graph="tiny", **settings) as kgarev:
        kgarev.check_all(ABSENT)
        (after,) = kgarev._models.knower.complete([request])
    assert sum(line.startswith("Loading the model") for line in said) == 1
    assert after.odds == LocalModel(str(trained.model)).complete([request])[0].odds


def test_the_quick_reviewer_never_stands_in_silently(trained, tmp_path):
    assert (
        "`kgarev train-reviewer --deep --graph tiny`"
        in checked(trained, deep=True, reviewer=trained.quick)[1]
    )
    copy = shutil.copytree(versions.current(trained.slot), tmp_path / "copy")
    file = copy / "deep" / "manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"model": "nobody/large"}))
    assert "`hf download nobody/large`" in checked(trained, deep=True, reviewer=copy)[1]
    (copy / "deep" / "network.safetensors").write_bytes(b"x")
    with pytest.raises(StoredDataError, match="train-reviewer --deep"):
        checked(trained, deep=True, reviewer=copy)
    assert checked(trained, reviewer=copy)[0] == checked(trained)[0]


def test_a_model_that_adds_nothing_is_never_loaded(trained, tmp_path):
    """This one has all its layers tuned, as on a GPU."""
    slot = shutil.copytree(trained.slot, tmp_path / "tiny")
    recipe = recipe_for(trained.model, least_gain=1, tuned_layers=None, gradient_checkpointing=True)
    report = train_deep_reviewer(trained.graph, slot, recipe, "cpu")
    assert "adds nothing" in report.lines()[-1]
    claims, said = checked(trained, deep=True, reviewer=slot)
    assert claims == checked(trained)[0] and "Loading the model" not in said


def test_a_dry_run_foresees_the_time_and_changes_nothing(trained, kgarev, monkeypatch, tmp_path):
    monkeypatch.setenv("KGAREV_HOME", str(trained.home))
    (tmp_path / "r.yaml").write_text(recipe_for(trained.model).model_dump_json())
    before, command = sorted(trained.slot.parent.rglob("*")), ("train-reviewer", "--deep", "--graph", "tiny")
    status, out, _ = kgarev(*command, "--config", tmp_path / "r.yaml", "--dry-run")
    assert status == 0 and "Reading on cpu" in out and "nothing was changed" in out
    status, _, err = kgarev(*command, "--config", tmp_path / "r.yaml", "--relation", "upsets")
    assert status == 2 and "use some of binds" in err
    assert sorted(trained.slot.parent.rglob("*")) == before


@pytest.mark.parametrize("family", ["llama-2", "mistral", "phi-3", "gemma-3", "qwen-3"])
def test_the_two_parts_of_a_model_give_what_the_whole_does(family, tmp_path, monkeypatch):
    pretrained = load_pretrained(str(save_family(family, tmp_path)), "cpu", dtype=torch.float32)
    backbone = SplitBackbone(*pretrained, tuned_layers=1)
    texts = [backbone.encoded(f"drug binds gene {word} Answer:") for word in ("one", "two")]
    monkeypatch.setattr("kgarev.reviewer.deep.backbone._KEPT_TOKENS", len(texts[0]) - 1)
    first, _ = backbone.read(texts)
    with torch.no_grad():
        (from_states,) = backbone(first.states[None].float(), torch.tensor([len(texts[0])]))
    assert float(from_states) == pytest.approx(first.untuned, abs=0.05)
    assert np.isclose(backbone.read(texts[:1])[0].untuned, first.untuned, atol=1e-4)


def test_the_recipes_are_valid_and_the_first_gives_the_defaults():
    assert read_recipe(DeepRecipe, RECIPES / "deep-cpu.yaml") == DeepRecipe()
    assert read_recipe(DeepRecipe, RECIPES / "deep-gpu.yaml").tuning.tuned_layers is None
