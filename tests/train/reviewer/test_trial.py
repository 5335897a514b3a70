"""The trial before a run, the dry run that stops after it, and what a workstation adds to a whole run."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest
import torch
import yaml
from graphs import make_catalog
from model_families import save_family
from reviewer_graphs import grouped, quick_recipe
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.reviewer.manifest import read_manifest
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.reviewer.forecast import Forecast, StageForecast, total_seconds
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.run import dry_run, train_reviewer


@pytest.fixture
def trial():
    """Takes the place of the fixture that leaves the trial out."""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return save_family("phi-3", tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def place(tmp_path_factory, model):
    """A reviewer in use, tuned in 4 bits and never muted, and the unfinished work of a later run."""
    home, steps = tmp_path_factory.mktemp("trial"), []
    catalog, recipe = make_catalog(home, *grouped()[:3]), quick_recipe(model, weights="4bit")
    slot = catalog.reviewer_slot("tiny")

    def interrupt(message, fraction=None):
        if message == "Reading the graph":
            raise KeyboardInterrupt

    with closing(catalog.graph("tiny")) as graph:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("kgarev.train.schedule.Schedule.best_step", 12)
            train_reviewer(
                graph, slot, recipe, "cpu", lambda *s: steps.append(s[0]), tensorboard=home / "board"
            )
        with pytest.raises(KeyboardInterrupt):
            train_reviewer(graph, slot, quick_recipe(model), "cpu", interrupt)
        yield SimpleNamespace(home=home, graph=graph, slot=slot, steps=steps)


@pytest.fixture
def untouched(place):
    def stored():
        return {path: path.is_file() and path.read_bytes() for path in place.slot.parent.rglob("*")}

    before = stored()
    assert versions.current(place.slot) and versions.current(versions.unfinished(place.slot) / "run")
    yield
    assert stored() == before


def test_a_run_says_what_it_expects_before_its_long_stages(place):
    before = place.steps[: place.steps.index("Training the embeddings")]
    assert any(line.startswith("Tuning on cpu:") and line.endswith("for 12 steps") for line in before)
    assert any(line.startswith("Expecting up to about") and line.endswith("of memory") for line in before)
    assert not (versions.current(place.slot) / "trial").exists()


def test_the_checkpoint_records_its_4_bits_and_answering_needs_them(place, monkeypatch):
    folder, graph = versions.current(place.slot), place.graph
    assert read_manifest(folder).weights == "4bit"
    monkeypatch.setattr("kgarev.models.four_bit.find_spec", lambda _: None)
    with pytest.raises(ModelError, match="pip install bitsandbytes"):
        Reviewer(folder, graph.schema, graph.node_table(), graph.edge_table())


def test_tensorboard_reads_the_metrics_of_the_log(place):
    board = EventAccumulator(str(place.home / "board")).Reload()
    log = [
        json.loads(line) for line in (versions.current(place.slot) / "metrics.jsonl").read_text().splitlines()
    ]
    for stage, name in (("embeddings", "loss"), ("tuning", "loss"), ("tuning", "validation_loss")):
        logged = {entry["step"]: entry[name] for entry in log if entry["stage"] == stage and name in entry}
        shown = [(event.step, event.value) for event in board.Scalars(f"{stage}/{name}")]
        assert shown == [(step, pytest.approx(value)) for step, value in logged.items()] != []


def test_a_dry_run_foresees_each_stage_and_changes_nothing(place, model, untouched, kgarev, monkeypatch):
    recipe = quick_recipe(model, steps=1_000_000, accumulation=3)
    (place.home / "recipe.yaml").write_text(yaml.safe_dump(recipe.model_dump(mode="json")))
    monkeypatch.setenv("KGAREV_HOME", str(place.home))
    command = ["train-reviewer", "--graph", "tiny", "--config", str(place.home / "recipe.yaml"), "--dry-run"]
    status, out, _ = kgarev(*command, "--restart")
    assert status == 0
    assert "over the budget of 15 min" in out and "nothing was changed" in out
    forecast = json.loads(kgarev(*command, "--json")[1])
    counts = {stage["name"]: stage["count"] for stage in forecast["stages"]}
    assert (counts["Embeddings"], counts["Tuning"]) == (100, 1_000_000)
    assert forecast["memory"] > 1e8 and forecast["gpu_memory"] is None


def test_a_recipe_without_a_language_model_tries_none(place, untouched):
    forecast = dry_run(place.graph, place.slot, ReviewerRecipe(), "cpu")
    assert [stage.name for stage in forecast.stages] == [
        "Embeddings",
        "The graph score",
        "Its first candidates",
    ]
    assert all(stage.seconds > 0 for stage in forecast.stages)


@pytest.mark.parametrize(
    ("embeddings", "tuning", "message"),
    [
        ({"learning_rate": 1e30}, {}, "embeddings have overflowed"),
        ({}, {"learning_rate": 1e30}, "not a number"),
    ],
)
def test_a_run_that_diverges_fails_in_its_trial(place, model, untouched, embeddings, tuning, message):
    steps = []
    with pytest.raises(KgarevError, match=message):
        recipe = quick_recipe(model, embeddings, **tuning)
        train_reviewer(place.graph, place.slot, recipe, "cpu", lambda *step: steps.append(step[0]))
    assert "Training the embeddings" not in steps


def test_a_batch_that_does_not_fit_fails_in_the_trial(place, model, untouched, monkeypatch):
    def forward(*_):
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr("kgarev.reviewer.backbone.Backbone.forward", forward)
    with pytest.raises(KgarevError, match=r"ran out of memory.*smaller model or batch"):
        dry_run(place.graph, place.slot, quick_recipe(model), "cpu")


def test_an_adapter_that_loads_differently_fails_the_trial(place, model, untouched, monkeypatch):
    def load_wrongly(base, _):
        base.model.norm.weight.data *= -10

    monkeypatch.setattr("kgarev.train.reviewer.tuning_trial.load_adapter", load_wrongly)
    with pytest.raises(KgarevError, match="saved adapter did not repeat"):
        dry_run(place.graph, place.slot, quick_recipe(model), "cpu")


@pytest.mark.parametrize(
    ("module", "library"), [("models.four_bit", "bitsandbytes"), ("train.board", "tensorboard")]
)
def test_a_missing_extra_is_said_before_any_work(place, model, untouched, monkeypatch, module, library):
    monkeypatch.setattr(f"kgarev.{module}.find_spec", lambda _: None)
    recipe, steps = quick_recipe(model, weights="4bit"), []
    with pytest.raises(KgarevError, match=f"pip install {library}"):
        train_reviewer(place.graph, place.slot, recipe, "cpu", steps.append, tensorboard=place.home / "board")
    assert not steps


def test_a_file_is_refused_as_the_folder_for_tensorboard(place, model, untouched, write):
    with pytest.raises(InputError, match=r"cannot be written in .*give another folder"):
        dry_run(place.graph, place.slot, quick_recipe(model), tensorboard=write("x"))


@pytest.mark.parametrize(
    ("kept", "budget", "expected"),
    [
        (0, 6000, "up to about 11 min"),
        (0, 300, "up to the whole budget of 5 min"),
        (600, 300, "about 11 min, which is over the budget of 5 min"),
    ],
)
def test_the_budget_cuts_only_the_stages_that_are_not_pinned(kept, budget, expected):
    stages = (StageForecast("Tuning", "cuda:0", 1200, "steps", 600, kept),)
    forecast = Forecast(stages, total_seconds(stages, 60, budget), budget, None, 9_400_000_000)
    assert forecast.lines()[-1] == f"Expecting {expected}; about 9.4 GB of GPU memory"
