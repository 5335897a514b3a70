"""How far a training has come, how far it will go, and the learning rate on the way.

The clock decides only the number of steps. All else goes by steps, so that pinning them repeats the run.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

METRICS = "metrics.jsonl"
FEWEST_STEPS = 2
"""The first step of the warm-up is too small to survive the rounding of a saved adapter."""
_LONGEST_WARMUP = 20
_FINAL_RATE = 0.03
_MARGIN = 0.95

Entry = dict[str, float]


@dataclass
class Schedule:
    warmup: int
    planned: int | None = None
    """The step at which the rate has cooled down. Unless the recipe pins it, the warm-up's pace fixes it."""
    step: int = 0
    seconds: float = 0
    ended: bool = False
    stopped_early: bool = False
    log: list[Entry] = field(default_factory=list)

    @classmethod
    def start(cls, max_steps: int, pinned: int | None) -> "Schedule":
        return cls(min(_LONGEST_WARMUP, -(-max_steps // 10)), pinned)

    def rate(self) -> float:
        """The share of the peak rate for the next step."""
        if self.step < self.warmup or self.planned is None:
            return min((self.step + 1) / self.warmup, 1)
        return max(_FINAL_RATE, (self.planned - self.step) / (self.planned - self.warmup))

    def affordable(self, seconds_left: float, overhead: float) -> int:
        """The steps in all that fit the time, if each costs `overhead` times what it has so far."""
        # The first step also pays for allocating memory and choosing kernels.
        later = self.step - 1
        pace = (self.seconds - self.log[0]["seconds"]) / later if later else self.seconds
        return self.step + max(int(_MARGIN * seconds_left / (max(pace, 1e-6) * overhead)), 0)

    def validations(self) -> list[Entry]:
        return [entry for entry in self.log if "validation_loss" in entry]

    def best(self) -> Entry | None:
        return min(self.validations(), key=lambda entry: entry["validation_loss"], default=None)

    def since_best(self) -> int:
        """The number of validations after the best."""
        best = self.best()
        return sum(entry["step"] > best["step"] for entry in self.validations()) if best else 0

    def kept_step(self) -> int:
        """The step whose weights are kept. 0 if none beat the untrained start."""
        best = self.best()
        if best is None:
            return self.step
        return int(best["step"]) if best["validation_loss"] < best["untrained_loss"] else 0

    def final_loss(self) -> float:
        return fmean(entry["loss"] for entry in self.log[-max(1, len(self.log) // 10) :])


def json_lines(entries: Iterable[Mapping[str, object]]) -> str:
    return "".join(json.dumps(entry) + "\n" for entry in entries)
