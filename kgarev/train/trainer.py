"""The training loop of every language model that kgarev tunes, on accelerate.

accelerate does the mixed precision, the accumulation, the sharing between processes and the checkpoints.
What is left here is the time budget. transformers' Trainer cannot keep one: it fixes the number of steps
before the first, and it writes its checkpoints in place, with the frozen weights of a wrapped model.
"""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from kgarev.errors import InputError, KgarevError
from kgarev.progress import Progress
from kgarev.train.hardware import choose_precision
from kgarev.train.interrupts import deferred_interrupt
from kgarev.train.processes import ALONE, Processes
from kgarev.train.recipes import TrainerRecipe
from kgarev.train.schedule import VALIDATION_OVERHEAD, Schedule, write_metrics
from kgarev.train.state import load_state, save_state

Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Validation:
    """How to validate, so many `times` in a run. It ends after `patience` validations without a gain."""

    losses: Callable[[int], tuple[float, float]]
    """The loss, and that of the untrained start, on so many batches at most. Alike in every process."""
    times: int
    patience: int


def fit(
    model: nn.Module,
    batches: Callable[[int], Batch],
    groups: list[dict[str, Any]],
    recipe: TrainerRecipe,
    *,
    seconds: float,
    max_steps: int,
    seed: int,
    label: str,
    progress: Progress,
    validation: Validation | None = None,
    processes: Processes = ALONE,
    folder: Path | None = None,
) -> Schedule:
    """Minimise the loss `model(**batches(n))` for as many steps as fit in `seconds`, and say how it went.

    `groups` are AdamW's. With a `folder` it saves its state and its log there, and goes on from the state
    that it finds. With a `validation` the model ends with its best weights. For example:

        groups = [{"params": adapter_weights, "lr": 0.001}]
        fit(loss, batches, groups, recipe, seconds=60, max_steps=500, seed=0, label="Tuning", progress=silent)
    """
    deadline = time.monotonic() + seconds
    with _training_mode(model, recipe.gradient_checkpointing), deferred_interrupt() as interrupt:
        training = _Training(model, groups, recipe, validation, processes)
        schedule = training.resume(folder) or Schedule.start(max_steps, recipe.steps)
        saved = time.monotonic()
        while not schedule.ended:
            training.step(schedule, batches, seed, deadline)
            progress(label, schedule.fraction())
            stopping = processes.share(interrupt.is_set())
            if folder and (stopping or schedule.ended or time.monotonic() - saved > recipe.save_seconds):
                training.save(schedule, folder)
                saved = time.monotonic()
            if stopping:
                raise KeyboardInterrupt
    model.load_state_dict(training.best, strict=False)
    return schedule


class _Training:
    def __init__(
        self,
        model: nn.Module,
        groups: list[dict[str, Any]],
        recipe: TrainerRecipe,
        validation: Validation | None,
        processes: Processes,
    ) -> None:
        self._model, self._recipe, self._validation, self._processes = model, recipe, validation, processes
        self._device = next(model.parameters()).device
        self._tuned = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
        self._peaks = [group["lr"] for group in groups]
        self._per_step = recipe.accumulation * processes.size
        self.best: dict[str, Tensor] = {}
        halved = any(weight.dtype == torch.float16 for weight in model.parameters())
        precision = choose_precision(recipe.precision, self._device, torch.float16 if halved else None)
        self._accelerator = processes.accelerator(self._device, precision, recipe.accumulation)
        self._prepared, self._optimiser = self._accelerator.prepare(
            _Whole(model), torch.optim.AdamW(groups, weight_decay=0.01)
        )
        self._accelerator.register_save_state_pre_hook(self._save_tuned_only)
        self._accelerator.register_load_state_pre_hook(self._load_tuned_only)

    def step(self, schedule: Schedule, batches: Callable[[int], Batch], seed: int, deadline: float) -> None:
        started = time.monotonic()
        loss = self._learn(schedule, batches, seed)
        schedule.advance(loss, time.monotonic() - started)
        overhead = VALIDATION_OVERHEAD if self._validation else 1
        decision = schedule.decide(deadline - time.monotonic(), overhead, self._recipe)
        schedule.planned, schedule.ended = self._processes.share(decision)
        if self._validation and schedule.planned:
            started = time.monotonic()
            self._validate(schedule, self._validation, schedule.planned)
            schedule.seconds += time.monotonic() - started

    def resume(self, folder: Path | None) -> Schedule | None:
        if folder is None or (state := load_state(folder)) is None:
            return None
        # The schedule is JSON, since accelerate would unpickle a registered object with no restriction.
        self._accelerator.load_state(state.folder, load_kwargs={"weights_only": True})
        self.best = state.tensors
        return Schedule(**state.fields)

    def save(self, schedule: Schedule, folder: Path) -> None:
        if self._processes.main:
            save_state(folder, self.best, asdict(schedule), more=self._accelerator.save_state)
            write_metrics(folder, schedule.log)

    def _learn(self, schedule: Schedule, batches: Callable[[int], Batch], seed: int) -> float:
        accelerator, processes = self._accelerator, self._processes
        for group, peak in zip(self._optimiser.param_groups, self._peaks, strict=True):
            group["lr"] = peak * schedule.rate()
        first, losses = schedule.steps * self._per_step, []
        for number in range(first + processes.rank, first + self._per_step, processes.size):
            batch = {name: part.to(self._device) for name, part in batches(number).items()}
            # Dropout then depends on the batch alone: not on the process, nor on where the run was resumed.
            # The generator of the CPU keeps only 32 bits of a seed.
            torch.manual_seed((seed * 1_000_003 + number) % 2**32)
            with accelerator.accumulate(self._prepared):
                loss = self._prepared(batch)
                accelerator.backward(loss)
            losses.append(loss.item() / self._per_step)
        (mean,) = processes.total([sum(losses)])
        norm = float(accelerator.clip_grad_norm_(self._tuned.values(), 1.0))
        # In float16 gradients overflow now and then, and the scaler answers that by skipping the step.
        _check_finite(mean if accelerator.scaler else mean + norm)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return mean

    def _validate(self, schedule: Schedule, validation: Validation, planned: int) -> None:
        interval = max(math.ceil(planned / validation.times), schedule.warmup)
        if schedule.steps % interval and not schedule.ended:
            return
        self._model.eval()
        loss, untrained = validation.losses(max(interval * self._per_step // 2, 1))
        self._model.train()
        _check_finite(loss)
        schedule.log[-1] |= {"validation_loss": loss, "untrained_loss": untrained}
        if not schedule.since_best():
            self.best = {name: weight.detach().to("cpu", copy=True) for name, weight in self._tuned.items()}
        elif schedule.since_best() >= validation.patience and schedule.steps < planned:
            schedule.ended = schedule.stopped_early = True

    def _save_tuned_only(self, _: list[nn.Module], weights: list[Mapping[str, Tensor]], __: Path) -> None:
        weights[0] = {name: weight.detach() for name, weight in self._tuned.items()}

    def _load_tuned_only(self, models: list[nn.Module], folder: str) -> None:
        models.clear()
        self._model.load_state_dict(load_file(Path(folder, "model.safetensors")), strict=False)


class _Whole(nn.Module):
    """accelerate changes the module that it prepares, so it is given this one and not the caller's."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Batch) -> Tensor:
        loss: Tensor = self.model(**batch)
        return loss


def _check_finite(loss: float) -> None:
    if not math.isfinite(loss):
        raise KgarevError(
            "The loss is not a number, so the run was given up; lower the recipe's learning_rate, "
            "or set its precision to fp32 and its weights, if it sets them, to auto."
        )


@contextmanager
def _training_mode(model: nn.Module, checkpointing: bool) -> Iterator[None]:
    decoder = _checkpointable(model) if checkpointing else None
    if decoder:
        # transformers has a newer name for this, which its version 5.17 lacks.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            decoder.gradient_checkpointing_enable({"use_reentrant": False})
    model.train()
    # On several threads the gradient of an indexed tensor is otherwise summed in any order.
    strict = torch.are_deterministic_algorithms_enabled()
    warns = torch.is_deterministic_algorithms_warn_only_enabled()
    on_cpu = next(model.parameters()).device.type == "cpu"
    torch.use_deterministic_algorithms(strict or on_cpu, warn_only=warns or not strict)
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        torch.use_deterministic_algorithms(strict, warn_only=warns)
        # That is enough to end the checkpointing, which acts only in training.
        model.eval()
        if decoder:
            decoder.disable_input_require_grads()


def _checkpointable(model: nn.Module) -> Any:
    for part in model.modules():
        if getattr(type(part), "supports_gradient_checkpointing", False):
            return part
    raise InputError("The model does not support gradient checkpointing; turn that off in the recipe.")
