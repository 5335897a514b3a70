"""Two ways to show the steps of long work as they run."""

from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console


class PlainSteps:
    """For logs: a line for each step, and one for each tenth of a bar."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._last: tuple[str, int | None] | None = None

    def report(self, message: str, fraction: float | None) -> None:
        state = message, None if fraction is None else int(fraction * 10)
        if state != self._last:
            self._last = state
            share = "" if fraction is None else f" {int(fraction * 10) * 10}%"
            print(f"{message}{share}", file=self._stream, flush=True)


class LiveSteps:
    """For terminals: finished steps stay as dim lines, above a spinner or bar for the one that runs."""

    def __init__(self, screen: "Console") -> None:
        from rich.progress import (
            BarColumn,
            Progress,
            SpinnerColumn,
            TaskProgressColumn,
            TextColumn,
            TimeElapsedColumn,
        )
        from rich.table import Column

        self._screen = screen
        self._message: str | None = None
        self._bar = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, max_width=60)),
            BarColumn(bar_width=20),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            console=screen,
            transient=True,
            refresh_per_second=5,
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
