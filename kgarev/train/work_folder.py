"""The folder in which a run keeps its unfinished work, and the clock that runs across its sittings."""

import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kgarev.errors import KgarevError, ModelError, StoredDataError
from kgarev.progress import Progress
from kgarev.storage import versions
from kgarev.train.board import Board
from kgarev.train.recipes import Section
from kgarev.train.state import FORMAT_VERSION, load_state, save_state

_RECORD = "run"
_STAGES = "stages"
_FINISHED = "finished"
_RECORD_SECONDS = 5
_OTHERS = {
    "graph": "another version of the graph",
    "recipe": "another recipe",
    "processes": "another number of processes",
    "release": "another release of kgarev",
}


class WorkFolder:
    """The unfinished work of the run that will publish to `slot`, whose lock the caller must hold.

    For example:

        work = WorkFolder(slot, time.monotonic(), progress)
        with versions.publishing(slot, "the writer"), work.open(digest, recipe, 1, restart=False):
            fit(..., progress=work.report, folder=work.stage("tuning"))
            work.discard()
    """

    def __init__(self, slot: Path, started: float, progress: Progress, board: Board | None = None) -> None:
        self.folder = versions.unfinished(slot)
        self._started, self._progress, self._board = started, progress, board
        self._earlier = 0.0
        self._identity: dict[str, Any] = {}
        self._recorded = started

    def stage(self, name: str) -> Path:
        """A slot for `save_state`, which `open` checks for damage."""
        return self.folder / _STAGES / name

    def spent(self) -> float:
        """The seconds that the run has taken, including those before it was resumed."""
        return self._earlier + time.monotonic() - self._started

    def resumes(self, graph: object, recipe: Section, processes: int) -> bool:
        """Whether the unfinished work is this run's. Unlike `open`, it changes nothing."""
        with suppress(StoredDataError):
            if record := load_state(self.folder / _RECORD):
                return _identity(graph, recipe, processes).items() <= record.fields.items()
        return False

    @contextmanager
    def open(self, graph: object, recipe: Section, processes: int, restart: bool) -> Iterator[None]:
        """Take up what the same run left, and discard any other work.

        A failure of the training itself discards it too: going on from there would fail the same way.
        """
        self._identity = _identity(graph, recipe, processes)
        self._take_up(restart)
        self._record()
        try:
            yield
        except (ModelError, StoredDataError):
            raise
        except KgarevError:
            self.discard()
            raise
        finally:
            if self._board:
                self._board.show(self.folder / _STAGES)
                self._board.close()

    @contextmanager
    def checking(self, folder: Path) -> Iterator[None]:
        """If the finished result in `folder` fails its check, keep it, and the state that it came from."""
        try:
            yield
        except KgarevError as error:
            kept = self.folder / _FINISHED
            shutil.rmtree(kept, ignore_errors=True)
            folder.rename(kept)
            raise StoredDataError(
                f"{error} It is not put to use, and is kept in {kept}. The same command saves and checks it "
                "again, with no more training."
            ) from error

    def report(self, message: str, fraction: float | None = None) -> None:
        """A `Progress` that also keeps the clock on disk, since a killed run has no chance to."""
        if self._identity and time.monotonic() - self._recorded > _RECORD_SECONDS:
            self._record()
        if self._identity and self._board:
            self._board.show(self.folder / _STAGES)
        self._progress(message, fraction)

    def _start_over(self, why: str) -> None:
        self._progress(f"Starting over: {why}")
        self.discard()

    def discard(self) -> None:
        """Delete the unfinished work."""
        # The record goes first, so that nothing that is half deleted can be taken up.
        shutil.rmtree(self.folder / _RECORD, ignore_errors=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _take_up(self, restart: bool) -> None:
        if not self.folder.exists():
            return
        if restart:
            self._start_over("the unfinished run is discarded, as asked")
            return
        found = self._intact_record()
        if found is None:
            self._start_over("the unfinished run is damaged")
        elif changed := [text for key, text in _OTHERS.items() if found.get(key) != self._identity[key]]:
            self._start_over(f"the unfinished run was for {changed[0]}")
        else:
            self._earlier = found["seconds"]
            self._progress(f"Resuming the unfinished run, which has used {self._earlier / 60:.1f} minutes")

    def _intact_record(self) -> Mapping[str, Any] | None:
        try:
            for slot in (self.folder / _STAGES).glob("*/"):
                load_state(slot)
            record = load_state(self.folder / _RECORD)
        except StoredDataError:
            return None
        return record.fields if record else None

    def _record(self) -> None:
        save_state(self.folder / _RECORD, {}, self._identity | {"seconds": self.spent()})
        self._recorded = time.monotonic()


def _identity(graph: object, recipe: Section, processes: int) -> dict[str, Any]:
    return {
        "graph": graph,
        "recipe": recipe.model_dump(mode="json"),
        "processes": processes,
        "release": [version("kgarev"), FORMAT_VERSION],
    }
