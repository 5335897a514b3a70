"""A training run of the proposer, from schemas to a published checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel

from kgarev import storage
from kgarev.errors import InputError
from kgarev.graph.schema import Schema
from kgarev.library import Library
from kgarev.models.adapter import load_adapter, save_adapter
from kgarev.models.pretrained import load_pretrained
from kgarev.models.proposer import Proposer, read_proposer, write_proposer
from kgarev.progress import Progress, silent
from kgarev.train.course import METRICS, json_lines
from kgarev.train.hardware import explaining_memory
from kgarev.train.lora import adapted
from kgarev.train.proposer.card import Report, write_card
from kgarev.train.proposer.drafts import Names
from kgarev.train.proposer.examples import Lesson, lessons, taught_words
from kgarev.train.proposer.packing import PackedLoss, pack
from kgarev.train.proposer.recipe import Recipe
from kgarev.train.proposer.worlds import world_of
from kgarev.train.trainer import Batch, fit
from kgarev.train.work import Work

_TEST_SHARE = 0.04
# The second LoRA factor starts at zero, and learns in far fewer steps with a higher rate than the first.
_UP_RATE = 4


@dataclass(frozen=True)
class Material:
    schemas: Sequence[Schema]
    names: Names
    fingerprints: dict[str, str]


def train_proposer(
    library: Library,
    graphs: Sequence[str],
    recipe: Recipe,
    device: str = "auto",
    progress: Progress = silent,
    restart: bool = False,
) -> tuple[Path, Report]:
    """Tune on the graphs' schemas, and publish the adapter for the first of them."""
    work = Work(library.proposer_slot(graphs[0]), time.monotonic(), progress)
    material = _gather(library, graphs, recipe.seed)
    proposer = Proposer(recipe.model, material.fingerprints, taught_words())
    with (
        explaining_memory(),
        storage.publishing(library.proposer_slot(graphs[0]), f"the proposer of {graphs[0]}") as folder,
        work.open(material.fingerprints, recipe, processes=1, restart=restart),
    ):
        deadline = time.monotonic() + recipe.minutes * 60 - work.spent()
        torch.manual_seed(recipe.seed)
        base, tokenizer = load_pretrained(recipe.model, device, progress)
        model = _adapted(base, recipe)
        outcome = fit(
            PackedLoss(model),
            partial(_batch, material, recipe, tokenizer),
            _groups(model, recipe.learning_rate),
            recipe,
            seconds=(deadline - time.monotonic()) * (1 - _TEST_SHARE) - 15,
            max_steps=recipe.max_steps,
            seed=recipe.seed,
            label="Tuning the proposer",
            progress=work.report,
            folder=work.stage("tuning"),
        )
        save_adapter(model, folder)
        write_proposer(folder, proposer)
        (folder / METRICS).write_text(json_lines(outcome.log), encoding="utf-8")
        progress("Testing the saved adapter")
        saved = PackedLoss(load_adapter(model.unload(), folder))
        report = Report(outcome, *_test(saved, tokenizer, material, recipe, deadline))
        write_card(folder, proposer, recipe, report)
        work.discard()
    return folder, report


def _gather(library: Library, graphs: Sequence[str], seed: int) -> Material:
    rng, schemas, fingerprints = random.Random(seed), [], {}
    names: dict[str, list[str]] = {}
    for name in graphs:
        graph = library.graph(name)
        schemas.append(graph.schema)
        fingerprints[name] = graph.fingerprint
        for kind, type in world_of(graph.schema).types.items():
            short = [e.name for e in graph.entities(type) if len(e.name) < 26 and e.name[-1:].isalnum()]
            names.setdefault(kind, []).extend(rng.sample(short, min(len(short), 2000)))
        graph.close()
    return Material(schemas, names, fingerprints)


def _adapted(base: Any, recipe: Recipe) -> Any:
    if recipe.start == "scratch":
        depth = base.config.num_hidden_layers
        layers = range(depth - max(1, round(depth * recipe.lora_share)), depth)
        return adapted(base, "all", recipe.lora_rank, list(layers))
    folder = storage.shipped("proposer") if recipe.start == "shipped" else Path(recipe.start)
    folder = storage.current(folder) or folder
    if (model := read_proposer(folder).model) != recipe.model:
        raise InputError(f"The adapter to start from is for {model}; set `start: scratch` in the recipe.")
    return PeftModel.from_pretrained(base, folder, is_trainable=True)


def _groups(model: torch.nn.Module, rate: float) -> list[dict[str, Any]]:
    return [
        {"params": [p for name, p in model.named_parameters() if factor in name], "lr": rate * times}
        for factor, times in (("lora_A", 1), ("lora_B", _UP_RATE))
    ]


def _lessons(material: Material, recipe: Recipe, invented: float, seed: int) -> Iterator[Lesson]:
    return lessons(material.schemas, material.names, recipe.examples_per_step, invented, seed)


def _batch(material: Material, recipe: Recipe, tokenizer: Any, number: int) -> Batch:
    """It depends on its number alone, so that a run can resume."""
    lesson = next(_lessons(material, recipe, recipe.invented_schemas, recipe.seed + (number + 2) * 2**32))
    return {name: torch.tensor(values) for name, values in pack(lesson, tokenizer).items()}


def _test(
    model: PackedLoss, tokenizer: Any, material: Material, recipe: Recipe, deadline: float
) -> tuple[dict[str, int], dict[str, int]]:
    """Right readings, and all, by family, on a fresh draw of examples."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for lesson in islice(_lessons(material, recipe, 0, recipe.seed + 2**32), recipe.test_steps):
        for example, exact in zip(lesson.examples, model.exact(pack(lesson, tokenizer)), strict=True):
            family = example.family.partition(",")[0]
            right[family] += exact
            total[family] += 1
        if time.monotonic() > deadline - 5:
            break
    return dict(right), dict(total)
