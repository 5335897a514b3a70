"""Whole runs on a tiny model: repeated, interrupted, killed, and shared between processes."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import yaml
from graphs import make_catalog
from reviewer_graphs import grouped, quick_recipe
from safetensors.numpy import load_file
from transformers import MambaConfig

from kgarev.errors import InputError
from kgarev.storage import versions
from kgarev.train.recipes import read_recipe
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.run import train_reviewer

TRAINING = Path(__file__).parents[3] / "training"


@pytest.fixture
def place(tmp_path):
    catalog = make_catalog(tmp_path, *grouped()[:3])
    with closing(catalog.graph("tiny")) as graph:
        yield SimpleNamespace(home=tmp_path, graph=graph, slot=catalog.reviewer_slot("tiny"))


def train(place, recipe, **more):
    """The checkpoint's checksums and calibrations, and the steps that were shown."""
    steps = []
    more.setdefault("progress", lambda message, fraction=None: steps.append((message, fraction)))
    train_reviewer(place.graph, place.slot, recipe, "cpu", **more)
    return manifest(place), steps


def manifest(place):
    """With the adapter's weights for its checksum, since safetensors writes metadata in any order."""
    folder, adapter = versions.current(place.slot), "adapter/adapter_model.safetensors"
    found = json.loads((folder / "manifest.json").read_text())
    found["files"][adapter] = {name: array.tobytes() for name, array in load_file(folder / adapter).items()}
    return found


def interrupt(place, recipe, stage):
    def press(message, fraction=None):
        if message == stage and (fraction or 0) >= 0.5:
            signal.raise_signal(signal.SIGINT)

    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            train(place, recipe, progress=press)
    finally:
        signal.signal(signal.SIGINT, before)


def command(place, recipe):
    (place.home / "recipe.yaml").write_text(yaml.safe_dump(recipe.model_dump(mode="json")))
    os.environ.update(KGAREV_HOME=str(place.home), KGAREV_DEVICE="cpu")
    return ["-m", "kgarev", "train-reviewer", "--graph", "tiny", "--config", str(place.home / "recipe.yaml")]


def test_the_pinned_recipe_repeats_a_run_and_another_seed_does_not(place, tiny_model):
    first, _ = train(place, quick_recipe(tiny_model, {"steps": None}, steps=None))
    pinned = read_recipe(ReviewerRecipe, versions.current(place.slot) / "recipe.yaml")
    assert train(place, pinned)[0] == first
    assert train(place, pinned.model_copy(update={"seed": 1}))[0]["files"] != first["files"]


def test_without_a_language_model_none_is_loaded_and_a_resumed_run_gives_the_same(place, monkeypatch):
    monkeypatch.delattr("kgarev.train.reviewer.stages.load_language_model")
    recipe, found = quick_recipe(None), []
    for _ in range(2):
        train_reviewer(place.graph, place.slot, recipe, "cpu")
        found.append((versions.current(place.slot) / "manifest.json").read_text())
        interrupt(place, recipe, "Judging its own first candidates")
    assert found[0] == found[1]


@pytest.mark.parametrize("stage", ["Training the embeddings", "Tuning the language model"])
def test_after_ctrl_c_it_goes_on_to_the_very_same_reviewer(place, tiny_model, stage):
    recipe = quick_recipe(tiny_model)
    whole, _ = train(place, recipe)
    before = versions.current(place.slot)
    interrupt(place, recipe, stage)
    assert versions.current(place.slot) == before
    resumed, steps = train(place, recipe)
    assert resumed == whole
    assert min(fraction for message, fraction in steps if message == stage) > 0.5


@pytest.mark.parametrize("why", ["damaged", "another recipe", "as asked"])
def test_unfinished_work_that_cannot_serve_is_discarded(place, tiny_model, why):
    interrupt(place, quick_recipe(tiny_model), "Tuning the language model")
    if why == "damaged":
        next(versions.unfinished(place.slot).glob("stages/tuning/*/*.safetensors")).write_bytes(b"torn")
    recipe = quick_recipe(tiny_model, lora_rank=4 if why == "another recipe" else 8)
    messages = [message for message, _ in train(place, recipe, restart=why == "as asked")[1]]
    assert any(message.startswith("Starting over") and why in message for message in messages)
    assert "Training the embeddings" in messages


def test_after_a_kill_the_same_command_resumes(place, tiny_model):
    recipe = quick_recipe(tiny_model, steps=150, save_seconds=0.05, patience=100)
    with subprocess.Popen([sys.executable, *command(place, recipe)], stderr=subprocess.DEVNULL) as process:
        while not versions.current(versions.unfinished(place.slot) / "stages" / "tuning"):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert versions.current(place.slot) is None
    resumed, steps = train(place, recipe)
    assert any(message.startswith("Resuming") for message, _ in steps)
    assert "Training the embeddings" not in dict(steps)
    assert resumed == train(place, recipe)[0]


def test_two_processes_learn_what_one_does_from_twice_the_batches(place, tiny_model):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = ["-m", "accelerate.commands.launch", "--config_file", TRAINING / "accelerate-cpu.yaml"]
    arguments = [
        *launch,
        "--main_process_port",
        str(port),
        *command(place, quick_recipe(tiny_model)),
        "--json",
    ]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["run"]["processes"] == 2
    together = load_file(versions.current(place.slot) / "network.safetensors")
    train(place, quick_recipe(tiny_model, accumulation=2))
    for name, alone in load_file(versions.current(place.slot) / "network.safetensors").items():
        assert np.allclose(together[name], alone, atol=1e-3), name


def test_another_family_trains_with_gradient_checkpointing(place, tiny_gpt2):
    plain, _ = train(place, quick_recipe(tiny_gpt2))
    assert train(place, quick_recipe(tiny_gpt2, gradient_checkpointing=True))[0] == plain


@pytest.mark.parametrize("kind", ["transe", "rotate"])
def test_the_other_embeddings_give_a_reviewer_too(place, tiny_model, kind):
    report = train_reviewer(place.graph, place.slot, quick_recipe(tiny_model, {"model": kind}))
    assert report.run.embedding_model == kind
    assert report.overall.matched.rivals["embedding"].auroc.value > 0.9


def test_a_model_in_16_bits_as_on_a_gpu_trains_and_is_read_back(place, tiny_model, monkeypatch):
    for chooser in ("reviewer.backbone.frozen_dtype", "train.hardware.choose_dtype"):
        monkeypatch.setattr(f"kgarev.{chooser}", lambda *_: torch.bfloat16)
    monkeypatch.setattr("kgarev.reviewer.network.Network.mute", lambda _: None)
    report = train_reviewer(place.graph, place.slot, quick_recipe(tiny_model))
    assert report.run.precision == "bf16"
    assert report.overall.matched.auroc.value > 0.9


def test_a_model_without_attention_is_refused(place, make_model):
    model = make_model(MambaConfig, hidden_size=16, num_hidden_layers=1)
    with pytest.raises(InputError, match="no attention layers"):
        train(place, quick_recipe(model))
