"""Tuning a network to tell true triplets from false ones."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kgarev.progress import Progress
from kgarev.train.batches import Epochs
from kgarev.train.processes import ALONE, Processes
from kgarev.train.reviewer.recipe import LoraRecipe
from kgarev.train.reviewer.split import Examples, Share, Sort
from kgarev.train.schedule import Schedule
from kgarev.train.trainer import Batch, Validation, fit

Rows = Mapping[str, Sequence[Mapping[str, Any]]]
"""By relation ID, the network's input for each example. Each has its `tokens`."""


@dataclass(frozen=True, eq=False)
class Task:
    """A network to tune, its input for each example, and how to make a batch of those."""

    network: nn.Module
    rows: Rows
    collate: Callable[[Any], Batch]
    start: Callable[[Batch], Tensor]
    """The logits that tuning must improve on."""
    label: str


def tune(
    task: Task,
    examples: Mapping[str, Examples],
    recipe: LoraRecipe,
    *,
    seconds: float,
    seed: int,
    progress: Progress,
    folder: Path,
    processes: Processes = ALONE,
) -> Schedule:
    """Tune the task's network in place, on the tuning share, and leave it with its best weights."""
    training, validation = (
        _weighted(task.rows, examples, share) for share in (Share.TUNING, Share.VALIDATION)
    )
    epochs, validation_batches = (
        Epochs([len(row["tokens"]) for row in found], recipe.batch_size, seed)
        for found in (training, validation)
    )
    loss = _Loss(task.network)
    tuned = [weight for weight in task.network.parameters() if weight.requires_grad]

    def batch(share: list[dict[str, Any]], chosen: list[int]) -> Batch:
        rows = [share[index] for index in chosen]
        targets = {key: torch.tensor([row[key] for row in rows]) for key in ("truth", "weight")}
        return task.collate(rows) | targets

    def losses(most: int) -> tuple[float, float]:
        sums, count = np.zeros(2), min(most, validation_batches.per_epoch)
        with torch.no_grad():
            for number in range(processes.rank, count, processes.size):
                found = {
                    key: part.to(tuned[0].device)
                    for key, part in batch(validation, validation_batches(number)).items()
                }
                sums += (
                    float(loss(**found)),
                    float(_entropy(task.start(found), found["truth"], found["weight"])),
                )
        reached, untrained = processes.total(sums.tolist())
        return reached / count, untrained / count

    return fit(
        loss,
        lambda number: batch(training, epochs(number)),
        [{"params": tuned, "lr": recipe.learning_rate}],
        recipe,
        seconds=seconds,
        max_steps=math.ceil(epochs.per_epoch * recipe.max_epochs / (recipe.accumulation * processes.size)),
        seed=seed,
        label=task.label,
        progress=progress,
        validation=Validation(losses, recipe.validations, recipe.patience),
        processes=processes,
        folder=folder,
    )


class _Loss(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, truth: Tensor, weight: Tensor, **inputs: Tensor) -> Tensor:
        return _entropy(self.network(**inputs), truth, weight)


def _entropy(logits: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    """Cross-entropy of the next token, which can only be True or False."""
    return nn.functional.binary_cross_entropy_with_logits(logits.float(), truth, weight)


def _weighted(rows: Rows, examples: Mapping[str, Examples], share: Share) -> list[dict[str, Any]]:
    """Weighted so that true and false count alike in each relation, as they do for the graph score."""
    records = []
    for relation_id, found in examples.items():
        chosen = np.flatnonzero(found.shares == share).tolist()
        truths = (found.sorts[chosen] == Sort.TRUE).tolist()
        counts = Counter(truths)
        for index, truth in zip(chosen, truths, strict=True):
            row, weight = rows[relation_id][index], counts[True] / counts[truth]
            records.append({**row, "truth": float(truth), "weight": weight})
    return records
