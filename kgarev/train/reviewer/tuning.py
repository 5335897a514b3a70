"""Tuning the alignment network and the LoRA adapter to correct the cheap score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np
import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel, get_peft_model
from torch import Tensor, nn

from kgarev.errors import InputError
from kgarev.progress import Progress
from kgarev.reviewer.network import Network, Row, collate
from kgarev.train.reviewer.recipe import TuningRecipe
from kgarev.train.trainer import Batch, Outcome, fit

if TYPE_CHECKING:
    from transformers import PreTrainedModel

_BATCHES_SORTED_TOGETHER = 16
# The first step of the warm-up is too small to survive the rounding of a saved adapter.
_FEWEST_STEPS = 2


def add_lora(model: "PreTrainedModel", recipe: TuningRecipe) -> PeftModel:
    """Put LoRA layers into the model, in place. What is returned is only needed to save them."""
    linear = {name.rpartition(".")[2] for name, part in model.base_model.named_modules() if _is_linear(part)}
    if missing := set(recipe.lora_modules) - linear:
        raise InputError(
            f"The model {recipe.model} has no layer named {min(missing)}; "
            f"set tuning.lora_modules to some of {', '.join(sorted(linear))}."
        )
    config = LoraConfig(
        r=recipe.lora_rank, lora_alpha=2 * recipe.lora_rank, target_modules=list(recipe.lora_modules)
    )
    return cast(PeftModel, get_peft_model(model, config))


def tune(
    network: Network,
    rows: Sequence[Row],
    truths: Sequence[bool],
    recipe: TuningRecipe,
    *,
    seconds: float,
    seed: int,
    progress: Progress,
) -> Outcome:
    steps = -(-len(rows) // recipe.batch_size) * recipe.max_epochs
    tuned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    return fit(
        _Loss(network),
        _Batches(_dataset(rows, truths), recipe.batch_size, seed),
        [{"params": tuned, "lr": recipe.learning_rate}],
        seconds=seconds,
        max_steps=max(steps, _FEWEST_STEPS),
        label="Tuning the language model",
        progress=progress,
    )


class _Loss(nn.Module):
    """Cross-entropy of the next token, which can only be True or False."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, truth: Tensor, weight: Tensor, **triplets: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(self.network(**triplets), truth, weight)


class _Batches:
    """Shuffled anew for each epoch. Texts of like length go together, since padding costs as much as text."""

    def __init__(self, dataset: Dataset, size: int, seed: int) -> None:
        self._dataset, self._size = dataset, size
        self._random = np.random.default_rng(seed)

    def __iter__(self) -> Iterator[Batch]:
        shuffled = self._dataset.shuffle(generator=self._random, keep_in_memory=True)
        for window in shuffled.iter(self._size * _BATCHES_SORTED_TOGETHER):
            rows = [dict(zip(window, values, strict=True)) for values in zip(*window.values(), strict=True)]
            rows.sort(key=lambda row: len(row["tokens"]))
            for start in self._random.permutation(range(0, len(rows), self._size)):
                chosen = rows[start : start + self._size]
                labels = {key: torch.tensor([row[key] for row in chosen]) for key in ("truth", "weight")}
                yield collate(cast(list[Row], chosen)) | labels


def _dataset(rows: Sequence[Row], truths: Sequence[bool]) -> Dataset:
    """Weighted so that true and false count alike in each relation, as they do for the cheap score."""
    labelled = list(zip(rows, truths, strict=True))
    counts = Counter((row["place"], truth) for row, truth in labelled)
    return Dataset.from_list(
        [
            {**row, "truth": float(truth), "weight": counts[row["place"], True] / counts[row["place"], truth]}
            for row, truth in labelled
        ]
    )


def _is_linear(module: nn.Module) -> bool:
    # Models of the GPT-2 family have a linear layer of their own.
    return isinstance(module, nn.Linear) or type(module).__name__ == "Conv1D"
