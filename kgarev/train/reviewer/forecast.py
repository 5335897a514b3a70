"""The time and memory that a run expects to need, worked out from its trial."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgarev.train.hardware import size_in_words


@dataclass(frozen=True)
class StageForecast:
    """A stage at its full length. It may stop early, or be cut by the time budget."""

    name: str
    device: str
    count: int
    unit: str
    """What is counted: steps, triplets or lists."""
    seconds: float
    kept_seconds: float
    """What it takes even if the run is late."""

    def line(self) -> str:
        most = "at most " if self.kept_seconds < self.seconds else ""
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
        needs = [self._time()]
        if self.memory:
            needs.append(f"at least {size_in_words(self.memory)} of memory")
        if self.gpu_memory:
            needs.append(f"about {size_in_words(self.gpu_memory)} of GPU memory")
        return [*(stage.line() for stage in self.stages), f"Expecting {'; '.join(needs)}"]

    def _time(self) -> str:
        if self.seconds > self.budget_seconds:
            budget = _duration(self.budget_seconds)
            return f"about {_duration(self.seconds)}, which is over the budget of {budget}"
        if self.seconds == self.budget_seconds:
            return f"up to the whole budget of {_duration(self.seconds)}"
        return f"up to about {_duration(self.seconds)}"


def total_seconds(stages: Sequence[StageForecast], spent: float, budget: float) -> float:
    """The stages at their full length, cut to the budget as far as they can be."""
    least = spent + sum(stage.kept_seconds for stage in stages)
    return max(least, min(spent + sum(stage.seconds for stage in stages), budget))


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 3 * 3600 else f"{seconds / 3600:,.1f} h"
