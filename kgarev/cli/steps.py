"""Two ways to show the steps of long work as they run."""

import time
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

_SECONDS_TO_JUDGE_PACE = 5


class PlainSteps:
    """For logs: a line for each step, and one for each tenth of a bar, with the time that it has left."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._last: tuple[str, int | None] | None = None
        self._first: tuple[str, float, float] | None = None

    def report(self, message: str, fraction: float | None) -> None:
        state = message, None if fraction is None else int(fraction * 10)
        if state != self._last:
            self._last = state
            share = "" if fraction is None else f" {int(fraction * 10) * 10}%"
            left = "" if fraction is None else self._time_left(message, fraction)
            print(f"{message}{share}{left}", file=self._stream, flush=True)

    def _time_left(self, message: str, fraction: float) -> str:
        """Estimate from the pace since the bar first showed. A resumed run does not start at zero."""
        if self._first is None or self._first[0] != message:
            self._first = message, time.monotonic(), fraction
        seconds, gained = time.monotonic() - self._first[1], fraction - self._first[2]
        if seconds < _SECONDS_TO_JUDGE_PACE or gained <= 0 or fraction >= 1:
            return ""
        left = seconds * (1 - fraction) / gained
        return f", about {left:.0f} s left" if left < 100 else f", about {left / 60:.0f} min left"


class LiveSteps:
    """For terminals: finished steps stay as dim lines, above a spinner or bar for the one that runs."""

    def __init__(self, screen: "Console") -> None:
        from rich import progress
        from rich.table import Column

        self._screen = screen
        self._message: str | None = None
        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn(
                "{task.description}", markup=False, table_column=Column(no_wrap=True, max_width=60)
            ),
            progress.BarColumn(bar_width=20),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=screen,
            transient=True,
            refresh_per_second=5,
            speed_estimate_period=300,
            # Redirected, piped results would be wrapped and land on standard error.
            redirect_stdout=False,
        )

    def report(self, message: str, fraction: float | None) -> None:
        if message != self._message:
            self._finish_step()
            self._message = message
            self._bar.start()
            self._bar.add_task(message, total=None)
        if fraction is not None:
            self._bar.update(self._bar.task_ids[0], total=1, completed=fraction)

    def close(self) -> None:
        if self._message is not None:
            self._finish_step()
            self._bar.stop()

    def _finish_step(self) -> None:
        if self._message is not None:
            self._bar.remove_task(self._bar.task_ids[0])
            self._screen.print(self._message, style="dim")
