"""A training run of the proposer, from schemas to a published checkpoint."""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import torch

from kgarev.errors import InputError
from kgarev.models.adapter import attach_adapter, load_adapter, save_adapter
from kgarev.models.pretrained import load_pretrained
from kgarev.models.proposer import ProposerCheckpoint, read_proposer, write_proposer
from kgarev.progress import Progress, silent
from kgarev.storage import versions
from kgarev.train.hardware import explaining_memory
from kgarev.train.lora import adapted
from kgarev.train.packing import PackedLoss, pack
from kgarev.train.proposer.card import ProposerReport, ProposerScores, write_card
from kgarev.train.proposer.families import group_of
from kgarev.train.proposer.material import Material
from kgarev.train.proposer.recipe import ProposerRecipe
from kgarev.train.schedule import write_metrics
from kgarev.train.trainer import Batch, fit
from kgarev.train.work_folder import WorkFolder

EXAMPLES = "examples.jsonl"
_MOST_KEPT = 1000
"""Examples are kept beside the adapter as a sample. The recipe gives the rest again."""
_TEST_SHARE = 0.04
# The second LoRA factor starts at zero, and learns in far fewer steps with a higher rate than the first.
_UP_RATE = 4


def train_proposer(
    slot: Path,
    material: Material,
    left_out: Mapping[str, Material],
    device: str = "auto",
    progress: Progress = silent,
    restart: bool = False,
) -> tuple[Path, ProposerReport]:
    """Tune on the material, and publish the adapter in the slot. Graphs that are `left_out` only test it."""
    work, recipe = WorkFolder(slot, time.monotonic(), progress), material.recipe
    proposer = ProposerCheckpoint(recipe.model, material.fingerprints, material.words)
    with (
        explaining_memory(),
        versions.publishing(slot, f"the proposer of {material.subjects[0].graph}") as folder,
        work.open(material.identity, recipe, processes=1, restart=restart),
    ):
        deadline = time.monotonic() + recipe.minutes * 60 - work.spent()
        torch.manual_seed(recipe.seed)
        base, tokenizer = load_pretrained(recipe.model, device, progress)
        model = _adapted(base, recipe)
        outcome = fit(
            PackedLoss(model),
            partial(_batch, material, tokenizer),
            _groups(model, recipe.learning_rate),
            recipe,
            seconds=(deadline - time.monotonic()) * (1 - _TEST_SHARE * (1 + len(left_out))) - 15,
            max_steps=recipe.max_steps,
            seed=recipe.seed,
            label="Tuning the proposer",
            progress=work.report,
            folder=work.stage("tuning"),
        )
        save_adapter(model, folder)
        write_proposer(folder, proposer)
        write_metrics(folder, outcome.log)
        material.write(
            folder / EXAMPLES, min(outcome.steps * recipe.accumulation * recipe.examples_per_step, _MOST_KEPT)
        )
        progress("Testing the saved adapter")
        saved = PackedLoss(load_adapter(model.unload(), folder))
        each = (deadline - time.monotonic() - 5) / (1 + len(left_out))
        seen, *unseen = (_test(saved, tokenizer, one, each) for one in (material, *left_out.values()))
        report = ProposerReport(outcome, seen, dict(zip(left_out, unseen, strict=True)))
        write_card(folder, proposer, recipe, report)
        work.discard()
    return folder, report


def _adapted(base: Any, recipe: ProposerRecipe) -> Any:
    if recipe.start == "scratch":
        depth = base.config.num_hidden_layers
        layers = range(depth - max(1, round(depth * recipe.lora_share)), depth)
        return adapted(base, "all", recipe.lora_rank, list(layers))
    folder = versions.shipped("proposer") if recipe.start == "shipped" else Path(recipe.start)
    folder = versions.current(folder) or folder
    if (model := read_proposer(folder).model) != recipe.model:
        raise InputError(f"The adapter to start from is for {model}; set `start: scratch` in the recipe.")
    return attach_adapter(base, folder, trainable=True)


def _groups(model: torch.nn.Module, rate: float) -> list[dict[str, Any]]:
    return [
        {"params": [p for name, p in model.named_parameters() if factor in name], "lr": rate * times}
        for factor, times in (("lora_A", 1), ("lora_B", _UP_RATE))
    ]


def _batch(material: Material, tokenizer: Any, number: int) -> Batch:
    lesson = material.lesson(number)
    return pack(lesson.context, lesson.examples, tokenizer)


def _test(model: PackedLoss, tokenizer: Any, material: Material, seconds: float) -> ProposerScores:
    scores, deadline = ProposerScores(), time.monotonic() + seconds
    for lesson in material.tests():
        right = model.exact(pack(lesson.context, lesson.examples, tokenizer))
        for example, exact in zip(lesson.examples, right, strict=True):
            scores.add(group_of(example.family), exact)
        if time.monotonic() > deadline:
            break
    return scores
