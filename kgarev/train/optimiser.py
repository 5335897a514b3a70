"""One step of AdamW over several batches and processes, in mixed precision."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from kgarev.errors import KgarevError
from kgarev.train.processes import Processes

Batch = dict[str, Tensor]
_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


class Optimiser:
    """`groups` are AdamW's. Their weights are in float32, whatever the frozen ones are in."""

    def __init__(
        self, model: nn.Module, groups: list[dict[str, Any]], dtype: torch.dtype, processes: Processes
    ) -> None:
        self._model, self._dtype, self._processes = model, dtype, processes
        self._peaks = [group["lr"] for group in groups]
        self._adam = torch.optim.AdamW(groups, weight_decay=0.01)
        self._weights: list[Tensor] = [weight for group in groups for weight in group["params"]]
        self._device = self._weights[0].device
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=dtype == torch.float16)

    def step(self, batches: Iterable[tuple[int, Batch]], count: int, rate: float) -> float:
        """Learn from this process's batches, each with its seed. All processes together have `count`."""
        for group, peak in zip(self._adam.param_groups, self._peaks, strict=True):
            group["lr"] = peak * rate
        # Zeros rather than None, so that all processes add up the same tensors.
        gradients = [torch.zeros_like(weight) for weight in self._weights]
        for weight, gradient in zip(self._weights, gradients, strict=True):
            weight.grad = gradient
        (loss,) = self._processes.total([sum(self._backward(seed, batch, count) for seed, batch in batches)])
        self._processes.add_up(gradients)
        self._scaler.unscale_(self._adam)
        norm = float(nn.utils.clip_grad_norm_(self._weights, 1.0))
        # In float16 gradients overflow now and then, and the scaler answers that by skipping the step.
        check_finite(loss if self._scaler.is_enabled() else loss + norm)
        self._scaler.step(self._adam)
        self._scaler.update()
        self._adam.zero_grad()
        return loss

    def _backward(self, seed: int, batch: Batch, count: int) -> float:
        # Dropout then depends on the batch alone: not on the process, nor on where the run was resumed.
        torch.manual_seed(seed)
        with torch.autocast(self._device.type, self._dtype, enabled=self._dtype != torch.float32):
            loss = self._model(**{name: part.to(self._device) for name, part in batch.items()}) / count
        self._scaler.scale(loss).backward()
        return float(loss.detach())

    def weights(self) -> list[Tensor]:
        return [weight.detach().to("cpu", copy=True) for weight in self._weights]

    def set_weights(self, values: Sequence[Tensor]) -> None:
        with torch.no_grad():
            for weight, value in zip(self._weights, values, strict=True):
                weight.copy_(value)

    def state(self) -> tuple[dict[str, Tensor], dict[str, Any]]:
        moments = self._adam.state_dict()["state"]
        tensors = {f"{name}.{place}": found[name] for place, found in moments.items() for name in _MOMENTS}
        return tensors | named("weight", self._weights), self._scaler.state_dict()

    def restore(self, tensors: Mapping[str, Tensor], scaler: dict[str, Any]) -> None:
        self.set_weights(listed("weight", tensors))
        columns = zip(*(listed(name, tensors) for name in _MOMENTS), strict=True)
        moments = {place: dict(zip(_MOMENTS, found, strict=True)) for place, found in enumerate(columns)}
        self._adam.load_state_dict(self._adam.state_dict() | {"state": moments})
        if scaler:
            self._scaler.load_state_dict(scaler)


def check_finite(loss: float) -> None:
    if not math.isfinite(loss):
        raise KgarevError(
            "The loss is not a number, so the run was given up; lower the recipe's learning_rate, "
            "or set its precision to fp32."
        )


def named(prefix: str, tensors: Sequence[Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}.{place}": tensor for place, tensor in enumerate(tensors)}


def listed(prefix: str, tensors: Mapping[str, Tensor]) -> list[Tensor]:
    count = sum(name.startswith(f"{prefix}.") for name in tensors)
    return [tensors[f"{prefix}.{place}"] for place in range(count)]
