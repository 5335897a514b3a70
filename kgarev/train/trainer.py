"""The training loop that the reviewer and the proposer share."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from kgarev.errors import InputError
from kgarev.progress import Progress
from kgarev.train.hardware import choose_precision
from kgarev.train.interrupts import deferred_interrupt
from kgarev.train.optimiser import Batch, Optimiser, check_finite, listed, named
from kgarev.train.processes import ALONE, Processes
from kgarev.train.recipes import TrainerRecipe
from kgarev.train.schedule import FEWEST_STEPS, METRICS, Entry, Schedule, json_lines
from kgarev.train.state import load_state, save_state

__all__ = ["Batch", "Outcome", "Validation", "fit"]

# A validation reads half as many batches as were trained on since the last, at under half the cost each.
_VALIDATION_OVERHEAD = 1.25


@dataclass(frozen=True)
class Validation:
    losses: Callable[[int], tuple[float, float]]
    """The loss, and that of the untrained start, on so many batches at most. Alike in every process."""
    times: int
    patience: int


@dataclass(frozen=True)
class Outcome:
    steps: int
    planned: int
    best_step: int
    """Its weights are restored. 0 if the untrained start is best: then the caller must mute the model."""
    stopped_early: bool
    seconds: float
    loss: float
    """The mean over the last tenth of the steps."""
    log: list[Entry] = field(repr=False)

    def pinned(self) -> dict[str, int | None]:
        """The keys of a `TrainerRecipe` that repeat this training on a machine of any speed."""
        return {"steps": self.planned, "stop_after": self.steps if self.steps < self.planned else None}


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
) -> Outcome:
    """Minimise `model(**batches(n))`, a loss, for as many steps as fit in `seconds`. `groups` are AdamW's.

    With a `folder` it saves its state and its log there, and goes on from the state that it finds.
    """
    dtype = choose_precision(recipe.precision, next(model.parameters()).device)
    optimiser = Optimiser(model, groups, dtype, processes)
    training = _Training(
        model, optimiser, recipe, max(max_steps, FEWEST_STEPS), validation, processes, folder
    )
    course, started = training.course, time.monotonic()
    with _training_mode(model, recipe.gradient_checkpointing), deferred_interrupt() as interrupt:
        while not course.ended:
            training.step(batches, seed, started + seconds)
            progress(label, 1.0 if course.ended else course.step / course.planned if course.planned else None)
            if processes.share(interrupt.is_set()):
                training.save()
                raise KeyboardInterrupt
    return training.finish()


class _Training:
    def __init__(
        self,
        model: nn.Module,
        optimiser: Optimiser,
        recipe: TrainerRecipe,
        max_steps: int,
        validation: Validation | None,
        processes: Processes,
        folder: Path | None,
    ) -> None:
        self._model, self._optimiser, self._recipe, self._max_steps = model, optimiser, recipe, max_steps
        self._validation, self._processes = validation, processes
        self._folder = folder if processes.main else None
        self._per_step = recipe.accumulation * processes.size
        self.course = Schedule.start(max_steps, recipe.steps)
        self._best: list[Tensor] = []
        if folder and (state := load_state(folder)):
            optimiser.restore(state.tensors, state.fields["scaler"])
            self.course, self._best = Schedule(**state.fields["course"]), listed("best", state.tensors)
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / METRICS).write_text(json_lines(self.course.log), encoding="utf-8")
        self._saved = time.monotonic()

    def step(self, batches: Callable[[int], Batch], seed: int, deadline: float) -> None:
        course, started, rate = self.course, time.monotonic(), self.course.rate()
        first = course.step * self._per_step
        numbers = range(first + self._processes.rank, first + self._per_step, self._processes.size)
        # The generator of the CPU keeps only 32 bits of a seed.
        seeded = (((seed * 1_000_003 + number) % 2**32, batches(number)) for number in numbers)
        loss = self._optimiser.step(seeded, self._per_step, rate)
        course.step += 1
        course.seconds += time.monotonic() - started
        entry = {"step": course.step, "seconds": round(course.seconds, 3), "rate": rate, "loss": loss}
        course.log.append(entry)
        course.planned, course.ended = self._processes.share(self._decide(deadline - time.monotonic()))
        if self._validation and course.planned:
            started = time.monotonic()
            self._validate(self._validation, course.planned)
            course.seconds += time.monotonic() - started
        if self._folder:
            with (self._folder / METRICS).open("a", encoding="utf-8") as log:
                log.write(json_lines([entry]))
        if course.ended or time.monotonic() - self._saved > self._recipe.save_seconds:
            self.save()

    def _decide(self, left: float) -> tuple[int | None, bool]:
        """The steps that are planned, and whether this was the last. Nothing else reads the clock."""
        course, planned = self.course, self.course.planned
        late = left <= 0 and self._recipe.steps is None and course.step >= FEWEST_STEPS
        if planned is None and (late or course.step >= course.warmup):
            affordable = course.affordable(left, _VALIDATION_OVERHEAD if self._validation else 1)
            planned = max(min(affordable, self._max_steps), FEWEST_STEPS)
        return planned, planned is not None and (late or course.step in (planned, self._recipe.stop_after))

    def _validate(self, validation: Validation, planned: int) -> None:
        course = self.course
        interval = max(-(-planned // validation.times), course.warmup)
        if course.step % interval and not course.ended:
            return
        self._model.eval()
        loss, untrained = validation.losses(max(interval * self._per_step // 2, 1))
        self._model.train()
        check_finite(loss)
        course.log[-1] |= {"validation_loss": loss, "untrained_loss": untrained}
        if not course.since_best():
            self._best = self._optimiser.weights()
        elif course.since_best() >= validation.patience and course.step < planned:
            course.ended = course.stopped_early = True

    def save(self) -> None:
        if self._folder:
            tensors, scaler = self._optimiser.state()
            fields = {"course": asdict(self.course), "scaler": scaler}
            save_state(self._folder, tensors | named("best", self._best), fields)
            self._saved = time.monotonic()

    def finish(self) -> Outcome:
        course = self.course
        if self._best:
            self._optimiser.set_weights(self._best)
        return Outcome(
            steps=course.step,
            planned=course.planned or course.step,
            best_step=course.kept_step(),
            stopped_early=course.stopped_early,
            seconds=course.seconds,
            loss=course.final_loss(),
            log=course.log,
        )


@contextmanager
def _training_mode(model: nn.Module, checkpointing: bool) -> Iterator[None]:
    decoder = _checkpointable(model) if checkpointing else None
    if decoder:
        decoder.activation_checkpointing_enable({"use_reentrant": False})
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
        model.eval()
        if decoder:
            decoder.activation_checkpointing_disable()
            decoder.disable_input_require_grads()


def _checkpointable(model: nn.Module) -> Any:
    for part in model.modules():
        if getattr(type(part), "supports_gradient_checkpointing", False):
            return part
    raise InputError("The model does not support gradient checkpointing; turn that off in the recipe.")
