"""The training loop that the reviewer and the proposer share: accelerate, AdamW, and a time budget."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device

from kgarev.errors import KgarevError
from kgarev.progress import Progress

Batch = dict[str, torch.Tensor]
_WARMUP = 0.04
_FINAL_RATE = 0.03


@dataclass(frozen=True)
class Outcome:
    steps: int
    seconds: float
    loss: float
    """The mean over the last tenth of the steps."""


def fit(
    model: torch.nn.Module,
    batches: Iterable[Batch],
    groups: list[dict[str, Any]],
    *,
    seconds: float,
    max_steps: int,
    label: str,
    progress: Progress,
    after_step: Callable[[int, float], None] = lambda step, loss: None,
) -> Outcome:
    """Minimise `model(**batch)`, a loss, until the time or the steps run out. `groups` are AdamW's.

    The rate follows whichever budget is further spent, so that a run cut short by time still cools down.
    """
    accelerator = Accelerator(cpu=next(model.parameters()).device.type == "cpu")
    peaks = [group["lr"] for group in groups]
    prepared, optimizer = accelerator.prepare(model, torch.optim.AdamW(groups, weight_decay=0.01))
    prepared.train()
    losses: list[float] = []
    started = time.monotonic()
    spent = 0.0
    for batch in _epochs(batches):
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * _rate(spent)
        loss = prepared(**send_to_device(batch, accelerator.device))
        if not math.isfinite(loss.item()):
            raise KgarevError(f"The loss is not a number at step {len(losses) + 1}; lower the learning rate.")
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(prepared.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        after_step(len(losses), losses[-1])
        spent = max((time.monotonic() - started) / max(seconds, 1e-9), len(losses) / max_steps)
        progress(label, min(spent, 1.0))
        if spent >= 1:
            break
    prepared.eval()
    last = losses[-max(1, len(losses) // 10) :]
    return Outcome(len(losses), time.monotonic() - started, sum(last) / len(last))


def _rate(spent: float) -> float:
    return max(_FINAL_RATE, min(spent / _WARMUP, (1 - spent) / (1 - _WARMUP)))


def _epochs(batches: Iterable[Batch]) -> Iterator[Batch]:
    while True:
        empty = True
        for batch in batches:
            empty = False
            yield batch
        if empty:
            raise KgarevError("There are no examples to train on; use a larger graph.")
