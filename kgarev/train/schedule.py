"""How far a training has come, how far it will go, and the learning rate on the way.

The clock decides only the number of steps. All else goes by steps, so that pinning them repeats the run.
The libraries' schedulers are of no use for that, since they need the number of steps from the start.
"""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from kgarev.train.recipes import TrainerRecipe

METRICS = "metrics.jsonl"
# A validation reads half as many batches as were trained on since the last, at under half the cost each.
VALIDATION_OVERHEAD = 1.25
# The first step of the warm-up is too small to survive the rounding of a saved adapter.
_FEWEST_STEPS = 2
_LONGEST_WARMUP = 20
_FINAL_RATE = 0.03
_MARGIN = 0.95
_LEAST_GAIN = 0.005
"""Of the untrained loss. The best of several validations gains less than this by luck."""

Entry = dict[str, float]


@dataclass
class Schedule:
    """The course of a training: a linear warm-up, then a linear decay. `fit` returns it as its record."""

    max_steps: int
    planned: int | None = None
    """The step at which the rate has cooled down. Unless the recipe pins it, the warm-up's pace fixes it."""
    steps: int = 0
    seconds: float = 0
    ended: bool = False
    stopped_early: bool = False
    log: list[Entry] = field(default_factory=list, repr=False)

    @classmethod
    def start(cls, max_steps: int, pinned: int | None) -> "Schedule":
        return cls(max(max_steps, _FEWEST_STEPS), pinned)

    @property
    def warmup(self) -> int:
        return min(_LONGEST_WARMUP, math.ceil(self.max_steps / 10))

    @property
    def loss(self) -> float:
        """The mean over the last tenth of the steps."""
        return fmean(entry["loss"] for entry in self.log[-max(1, len(self.log) // 10) :])

    @property
    def best_step(self) -> int:
        """The step whose weights are kept. 0 if none clearly beat the start, which the caller must mute."""
        best = self._best()
        if best is None:
            return self.steps
        gained = best["validation_loss"] < (1 - _LEAST_GAIN) * best["untrained_loss"]
        return int(best["step"]) if gained else 0

    def rate(self) -> float:
        """The share of the peak rate for the next step."""
        if self.steps < self.warmup or self.planned is None:
            return min((self.steps + 1) / self.warmup, 1)
        return max(_FINAL_RATE, (self.planned - self.steps) / (self.planned - self.warmup))

    def fraction(self) -> float | None:
        """How much is done, or None while the length is open."""
        if self.ended:
            return 1.0
        return self.steps / self.planned if self.planned else None

    def advance(self, loss: float, seconds: float) -> None:
        """Record a step that took so many seconds."""
        rate = self.rate()
        self.steps += 1
        self.seconds += seconds
        self.log.append({"step": self.steps, "seconds": round(self.seconds, 3), "rate": rate, "loss": loss})

    def decide(self, seconds_left: float, overhead: float, recipe: TrainerRecipe) -> tuple[int | None, bool]:
        """The steps that are planned, and whether this was the last.

        Each later step is taken to cost `overhead` times what one has so far.
        """
        planned = self.planned
        late = seconds_left <= 0 and recipe.steps is None and self.steps >= _FEWEST_STEPS
        if planned is None and (late or self.steps >= self.warmup):
            # The first step also pays for allocating memory and choosing kernels.
            later = self.steps - 1
            pace = (self.seconds - self.log[0]["seconds"]) / later if later else self.seconds
            affordable = max(int(_MARGIN * seconds_left / (max(pace, 1e-6) * overhead)), 0)
            planned = max(min(self.steps + affordable, self.max_steps), _FEWEST_STEPS)
        return planned, planned is not None and (late or self.steps in (planned, recipe.stop_after))

    def since_best(self) -> int:
        """The number of validations after the best."""
        best = self._best()
        return len([entry for entry in self._validations() if best and entry["step"] > best["step"]])

    def pinned(self) -> dict[str, int | None]:
        """The keys of a `TrainerRecipe` that repeat this training on a machine of any speed."""
        return {"steps": self.planned, "stop_after": None if self.steps == self.planned else self.steps}

    def _validations(self) -> list[Entry]:
        return [entry for entry in self.log if "validation_loss" in entry]

    def _best(self) -> Entry | None:
        return min(self._validations(), key=lambda entry: entry["validation_loss"], default=None)


def write_metrics(folder: Path, entries: Iterable[Mapping[str, object]]) -> None:
    """Write a training's log into the folder, as JSON Lines."""
    lines = "".join(json.dumps(entry) + "\n" for entry in entries)
    (folder / METRICS).write_text(lines, encoding="utf-8")
