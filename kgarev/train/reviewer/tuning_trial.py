"""A few real steps of tuning, after which the state and the adapter are saved and read back."""

import math
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from kgarev.errors import KgarevError
from kgarev.models.adapter import load_adapter, save_adapter
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.backbone import Backbone, load_language_model
from kgarev.reviewer.manifest import ADAPTER
from kgarev.reviewer.network import Network, collate
from kgarev.train.lora import adapted
from kgarev.train.processes import Processes
from kgarev.train.reviewer.forecast import StageForecast
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.sample import Sample, subset
from kgarev.train.reviewer.split import Examples, Share
from kgarev.train.reviewer.tuning import Task, tune
from kgarev.train.schedule import VALIDATION_OVERHEAD

_STEPS = 3
_MOST_ACCUMULATION = 2
"""A second batch is the first to meet gradients in memory. More would only take time."""
_PROBES = 16
_TOLERANCE = 0.02
_GPU_TOLERANCE = 0.12
"""In logits. A probability moves by a quarter as much at most, which is what the last check allows."""


def try_tuning(
    name: str,
    graph: GraphArrays,
    examples: Mapping[str, Examples],
    sample: Sample,
    recipe: ReviewerRecipe,
    device: torch.device,
    processes: Processes,
    folder: Path,
    progress: Progress,
) -> list[StageForecast]:
    """Tune the named model on the sample, and foresee the stages that run it on all `examples`."""
    tuning, key = recipe.tuning, sample.relation.id
    model, tokenizer = load_language_model(name, tuning.layers, str(device), progress, tuning.weights)
    torch.manual_seed(recipe.seed)
    lora = adapted(model, tuning.lora_modules, tuning.lora_rank)
    backbone = Backbone(model, tokenizer)
    network = Network(backbone, graph, sample.vectors, [sample.relation], tuning.name_tokens).eval()
    filled = _full_batches(sample.examples, tuning.batch_size)
    rows = network.rows(
        0, sample.examples.heads[filled], sample.examples.tails[filled], sample.evidence[filled]
    )
    accumulation = min(tuning.accumulation, _MOST_ACCUMULATION)
    short = {"steps": _STEPS, "stop_after": None, "validations": 1, "accumulation": accumulation}
    # The second call finds the state that the first has saved, as a resumed run would.
    for _ in range(2):
        outcome = tune(
            Task(network, {key: rows}, collate, lambda batch: batch["evidence"][:, 0], ""),
            {key: subset(sample.examples, filled)},
            tuning.model_copy(update=short),
            seconds=math.inf,
            seed=recipe.seed,
            progress=silent,
            folder=folder / "tuning",
            processes=processes,
        )
        processes.share(None)
    if not processes.main:
        return []
    started = time.monotonic()
    trained = network.logits(rows[:_PROBES])
    judging = (time.monotonic() - started) / len(trained)
    save_adapter(lora, folder / ADAPTER)
    load_adapter(lora.unload(), folder / ADAPTER)
    _check_repeated(trained, network.logits(rows[:_PROBES]), device)
    # The first step also pays for allocating memory and choosing kernels.
    step = (outcome.log[-1]["seconds"] - outcome.log[0]["seconds"]) / (_STEPS - 1)
    return _forecast(examples, recipe, device, processes.size, step / accumulation, judging)


def _full_batches(examples: Examples, size: int) -> Ints:
    """The places of one batch to tune on and one to validate on, with repeats if the sample is smaller."""
    shares = (np.flatnonzero(examples.shares == share) for share in (Share.TUNING, Share.VALIDATION))
    return np.concatenate([np.resize(places, size) for places in shares])


def _check_repeated(trained: Floats, loaded: Floats, device: torch.device) -> None:
    if not np.allclose(loaded, trained, rtol=0, atol=_TOLERANCE if device.type == "cpu" else _GPU_TOLERANCE):
        raise KgarevError(
            "In a trial, the saved adapter did not repeat the tuned model's judgements, so the run was not "
            "started; lower the recipe's learning_rate, or set tuning.weights and its precision to fp32."
        )


def _forecast(
    examples: Mapping[str, Examples],
    recipe: ReviewerRecipe,
    device: torch.device,
    processes: int,
    batch_seconds: float,
    triplet_seconds: float,
) -> list[StageForecast]:
    tuning, place = recipe.tuning, str(device)
    tuned = sum(int(np.sum(found.shares == Share.TUNING)) for found in examples.values())
    tested = sum(int(found.tested.sum()) for found in examples.values())
    alone = math.ceil(math.ceil(tuned / tuning.batch_size) * tuning.max_epochs / tuning.accumulation)
    steps = (tuning.stop_after or tuning.steps) if tuning.steps else math.ceil(alone / processes)
    step = batch_seconds * tuning.accumulation * VALIDATION_OVERHEAD
    training, testing = steps * step, tested * triplet_seconds
    return [
        StageForecast("Tuning", place, steps, "steps", training, training if tuning.steps else 0),
        StageForecast("Testing", place, tested, "triplets", testing, testing if tuning.steps else 0),
        StageForecast("The text baseline", place, alone, "steps", alone * step, kept_seconds=0),
    ]
