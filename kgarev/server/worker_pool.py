"""Worker threads, each with a short queue. What one opens, models included, no other thread touches."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

from kgarev.errors import KgarevError
from kgarev.progress import Progress, Stopped, is_unwanted, may_stop, silent
from kgarev.server.open_graphs import OpenGraphs
from kgarev.settings import Settings

T = TypeVar("T")


class BusyError(KgarevError):
    """The queue is full."""


class OverdueError(KgarevError):
    """The work was stopped, since it ran out of time or the server is closing."""


class Job(Generic[T]):
    """Work that a `Worker` has queued, behind so many jobs `ahead`."""

    def __init__(self, seconds: float, ahead: int, progress: Progress) -> None:
        self.ahead, self.progress = ahead, progress
        self.future: Future[T] = Future()
        self._seconds, self._deadline, self._stopped = seconds, time.monotonic() + seconds, False

    def is_unwanted(self) -> bool:
        """Whether it was stopped, or has run out of time."""
        return self._stopped or time.monotonic() > self._deadline

    def stop(self) -> None:
        """Drop the work if it still waits. If it is running, it ends at its next `may_stop`."""
        self._stopped = True
        self.future.cancel()

    async def result(self) -> T:
        """Wait for the result, or raise `OverdueError`. If the caller is cancelled, the work stops too."""
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self.future), self._deadline - time.monotonic())
        except (TimeoutError, Stopped):
            raise OverdueError(
                f"The request was stopped, since it was not done within {self._seconds:g} s; try again later."
            ) from None
        finally:
            self.stop()


class Worker:
    """A thread that holds `capacity` jobs, the running one included. Each has `seconds`, with its wait.

    For example: `await worker.submit(lambda graphs: graphs.kgarev("hpo").link("FBN1")).result()`.
    """

    def __init__(self, settings: Settings, capacity: int, seconds: float) -> None:
        self._capacity, self._seconds = capacity, seconds
        self._graphs, self._thread = OpenGraphs(settings, self._report), ThreadPoolExecutor(1)
        self._jobs: set[Job[object]] = set()
        self._lock = threading.RLock()
        self._progress: Progress = silent

    @property
    def load(self) -> int:
        """How many jobs are running or waiting."""
        return len(self._jobs)

    def submit(
        self, work: Callable[[OpenGraphs], T], progress: Progress = silent, seconds: float | None = None
    ) -> Job[T]:
        """Queue the work, or raise `BusyError`. `progress` is called on the worker's thread."""
        with self._lock:
            if self.load >= self._capacity:
                raise BusyError(f"{self._capacity} such requests are waiting already; try again in a moment.")
            job = Job[T](seconds or self._seconds, self.load, progress)
            self._jobs.add(job)  # type: ignore[arg-type]  # only stopped and counted
            job.future = self._thread.submit(self._run, job, work)
            job.future.add_done_callback(lambda _: self._forget(job))
        return job

    def close(self) -> None:
        """Stop every job, close the graphs, and wait for the thread to end."""
        with self._lock:
            for job in list(self._jobs):
                job.stop()
        with suppress(RuntimeError):
            self._thread.submit(self._graphs.close)
        self._thread.shutdown()

    def _forget(self, job: object) -> None:
        with self._lock:
            self._jobs -= {job}

    def _run(self, job: Job[T], work: Callable[[OpenGraphs], T]) -> T:
        is_unwanted.set(job.is_unwanted)
        self._progress = job.progress
        may_stop()
        return work(self._graphs)

    def _report(self, message: str, fraction: float | None = None) -> None:
        may_stop()
        self._progress(message, fraction)
