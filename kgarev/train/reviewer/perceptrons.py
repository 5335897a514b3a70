"""Fitting a small network to tell true triplets from false ones by their features."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from kgarev.reviewer.arrays import Floats, Ints, Mask
from kgarev.reviewer.perceptron import Perceptron

FOLDS = 5
_UNITS = 32
"""Of each member."""
_BATCH = 256
_EPOCHS = 14
_STEPS = (100, 4000)
_RATE = 0.003
_DROPOUT = 0.15
_DIRECT_PENALTY = 3
"""As a multiple of the other weights' penalty."""


def fit_perceptron(
    values: Floats, truths: Mask, weights: Floats, folds: Ints, penalty: float, seed: int
) -> tuple[Perceptron, Floats]:
    """The mean of one member for each fold, as one network; and each row's logit from the member without it.

    Rows are drawn by their `weights`. `folds` has a number under `FOLDS` for each.
    """
    random = torch.Generator().manual_seed(seed)
    members = _Members(values.shape[1], random)
    inputs, targets = torch.tensor(values), torch.tensor(truths).float()[:, None].expand(-1, FOLDS)
    seen = (torch.tensor(folds)[:, None] != torch.arange(FOLDS)).float()
    steps = int(np.clip(_EPOCHS * len(values) // _BATCH, *_STEPS))
    groups: list[dict[str, Any]] = [
        {"params": [members.hidden, members.output], "weight_decay": penalty},
        {"params": [members.direct], "weight_decay": _DIRECT_PENALTY * penalty},
        {"params": [members.offsets, members.bias]},
    ]
    optimiser = torch.optim.Adam(groups, lr=_RATE, betas=(0.9, 0.99))
    cooling = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    drawn = torch.multinomial(torch.tensor(weights), steps * _BATCH, replacement=True, generator=random)
    for rows in drawn.view(steps, _BATCH):
        kept = torch.rand(_BATCH, values.shape[1], generator=random) > _DROPOUT
        logits = members(inputs[rows] * kept / (1 - _DROPOUT))
        losses = binary_cross_entropy_with_logits(logits, targets[rows], seen[rows], reduction="none")
        optimiser.zero_grad()
        torch.autograd.backward((losses.sum(dim=0) / seen[rows].sum(dim=0).clamp(min=1)).sum())
        optimiser.step()
        cooling.step()
    with torch.no_grad():
        return members.merged(), members(inputs).numpy()[np.arange(len(values)), folds]


class _Members(torch.nn.Module):
    """They share their batches, so that one product serves them all."""

    def __init__(self, width: int, random: torch.Generator) -> None:
        super().__init__()
        self.hidden = torch.nn.Parameter(
            torch.randn(width, FOLDS * _UNITS, generator=random) / width**0.5 / 2
        )
        self.offsets = torch.nn.Parameter(torch.zeros(FOLDS * _UNITS))
        self.output = torch.nn.Parameter(torch.randn(FOLDS * _UNITS, generator=random) / _UNITS**0.5)
        self.direct = torch.nn.Parameter(torch.zeros(width, FOLDS))
        self.bias = torch.nn.Parameter(torch.zeros(FOLDS))

    def forward(self, values: Tensor) -> Tensor:
        units = torch.relu(values @ self.hidden + self.offsets) * self.output
        return units.view(len(values), FOLDS, _UNITS).sum(dim=2) + values @ self.direct + self.bias

    def merged(self) -> Perceptron:
        """Rounded as it is stored, so that what is calibrated is what is shipped."""
        parts = (
            self.hidden,
            self.offsets,
            self.output / FOLDS,
            self.direct.mean(dim=1),
            self.bias.mean()[None],
        )
        return Perceptron(*(part.half().numpy() for part in parts))
