"""Tunes a writer on approved answers, with the trainer that the proposer and the reviewer use."""

import hashlib
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from pydantic import Field

from kgarev.answering.explanation.approved_answers import ApprovedAnswer, write_writer
from kgarev.answering.explanation.drafting import CONTEXT
from kgarev.models.adapter import save_adapter
from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained
from kgarev.progress import Progress
from kgarev.storage import versions
from kgarev.train.batches import Epochs
from kgarev.train.hardware import explaining_memory
from kgarev.train.lora import adapted
from kgarev.train.packing import PackedLoss, pack
from kgarev.train.recipes import Count, Positive, TrainerRecipe
from kgarev.train.schedule import Schedule, write_metrics
from kgarev.train.trainer import fit
from kgarev.train.work_folder import WorkFolder


class WriterRecipe(TrainerRecipe):
    """The keys of a recipe file for `kgarev train-writer`."""

    minutes: float = Field(10, gt=0, le=100_000)
    epochs: Count = 3
    seed: int = Field(0, ge=0, lt=2**32)
    model: str = Field(DEFAULT_MODEL, min_length=1)
    lora_rank: Count = 8
    learning_rate: Positive = 0.0005
    examples_per_step: Count = 4


def train_writer(
    slot: Path,
    examples: Sequence[ApprovedAnswer],
    recipe: WriterRecipe,
    device: str,
    progress: Progress,
    restart: bool,
) -> Schedule:
    """Tune an adapter on the examples, and publish it in the slot."""
    work = WorkFolder(slot, time.monotonic(), progress)
    identity = hashlib.sha256(ascii(examples).encode()).hexdigest()
    epochs = Epochs([len(one.text + one.reply) for one in examples], recipe.examples_per_step, recipe.seed)
    with (
        explaining_memory(),
        versions.publishing(slot, "the writer") as folder,
        work.open(identity, recipe, processes=1, restart=restart),
    ):
        deadline = time.monotonic() + recipe.minutes * 60 - work.spent()
        torch.manual_seed(recipe.seed)
        base, tokenizer = load_pretrained(recipe.model, device, progress)
        model = adapted(base, "auto", recipe.lora_rank)
        outcome = fit(
            PackedLoss(model),
            lambda number: pack(CONTEXT, [examples[place] for place in epochs(number)], tokenizer),
            [{"params": [p for p in model.parameters() if p.requires_grad], "lr": recipe.learning_rate}],
            recipe,
            seconds=deadline - time.monotonic() - 5,
            max_steps=recipe.epochs * epochs.per_epoch,
            seed=recipe.seed,
            label="Tuning the writer",
            progress=work.report,
            folder=work.stage("tuning"),
        )
        save_adapter(model, folder)
        write_writer(folder, recipe.model, len(examples))
        write_metrics(folder, outcome.log)
        work.discard()
    return outcome
