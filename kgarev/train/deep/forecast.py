"""The few examples of a deep run's trial, and the time that their pace foretells."""

import math
from collections.abc import Mapping

import numpy as np
import torch

from kgarev.train.deep.examples import DeepExamples
from kgarev.train.deep.readings import LEAST_TURN, in_turn
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.reviewer.forecast import Forecast, StageForecast, total_seconds
from kgarev.train.reviewer.machine import peak_gpu_memory, peak_memory
from kgarev.train.reviewer.split import Share, Sort
from kgarev.train.schedule import VALIDATION_OVERHEAD

_OF_EACH = 2


def trial_examples(own: DeepExamples, batch_size: int) -> DeepExamples:
    """A few unsure ones of each side, repeated until they fill a batch to tune on and one to validate on."""
    true, shares = own.examples.sorts == Sort.TRUE, own.examples.shares
    groups = (
        side & (shares == share) for side in (true, ~true) for share in (Share.TUNING, Share.VALIDATION)
    )
    few = (np.flatnonzero(own.unsure & group)[:_OF_EACH] for group in groups)
    return own.chosen(np.concatenate([np.resize(rows, math.ceil(batch_size / 2)) for rows in few]))


def forecast(
    examples: Mapping[str, DeepExamples],
    recipe: DeepRecipe,
    device: torch.device,
    spent: float,
    triplet_seconds: float,
    step_seconds: float,
) -> Forecast:
    """Of reading all the examples, and of tuning with the prefix and without it."""
    tuning, triplets = recipe.tuning, len(in_turn(examples))
    tuned = sum(int((own.unsure & (own.examples.shares == Share.TUNING)).sum()) for own in examples.values())
    epoch = tuned / (tuning.batch_size * tuning.accumulation)
    steps = 2 * (tuning.steps or math.ceil(epoch * tuning.max_epochs))
    reading, training = triplets * triplet_seconds, steps * step_seconds * VALIDATION_OVERHEAD
    stages = (
        StageForecast("Reading", str(device), triplets, "triplets", reading, LEAST_TURN * reading),
        StageForecast(
            "Tuning, twice,", str(device), steps, "steps", training, training if tuning.steps else 0
        ),
    )
    budget = recipe.minutes * 60
    return Forecast(
        stages, total_seconds(stages, spent, budget), budget, peak_memory(), peak_gpu_memory(device)
    )
