"""The time and memory that a run expects to need, worked out from its trial."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgarev.train.hardware import size_in_words


@dataclass(frozen=True)
class StageForecast:
    """A stage at its full length. Stopping early makes it shorter, and so does the budget unless `fixed`."""

    name: str
    device: str
    count: int
    unit: str
    """What is counted: steps, triplets or lists."""
    seconds: float
    fixed: bool

    def line(self) -> str:
        most = "" if self.fixed else "at most "
        return f"{self.name} on {self.device}: {most}{_duration(self.seconds)} for {self.count:,} {self.unit}"


@dataclass(frozen=True)
class Forecast:
    """Memory is in bytes, for the main process. It is None where there is no GPU, or no way to tell."""

    stages: tuple[StageForecast, ...]
    seconds: float
    budget_seconds: float
    memory: int | None
    gpu_memory: int | None

    def lines(self) -> list[str]:
        sizes = {"memory": self.memory, "GPU memory": self.gpu_memory}
        needs = "".join(f"; about {size_in_words(size)} of {name}" for name, size in sizes.items() if size)
        return [*(stage.line() for stage in self.stages), f"Expecting {self._time()}{needs}"]

    def _time(self) -> str:
        if self.seconds > self.budget_seconds:
            return f"{_duration(self.seconds)}, which is over the budget of {_duration(self.budget_seconds)}"
        if self.seconds == self.budget_seconds:
            return f"up to the whole budget of {_duration(self.seconds)}"
        return f"up to about {_duration(self.seconds)}"


def total_seconds(stages: Sequence[StageForecast], spent: float, budget: float) -> float:
    """The stages at their full length, cut to the budget as far as they can be."""
    least = spent + sum(stage.seconds for stage in stages if stage.fixed)
    return max(least, min(spent + sum(stage.seconds for stage in stages), budget))


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 3 * 3600 else f"{seconds / 3600:,.1f} h"
