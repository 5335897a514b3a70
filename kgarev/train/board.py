"""A run's metrics as TensorBoard's event files."""

import json
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kgarev.errors import InputError
from kgarev.train.schedule import METRICS


class Board:
    """Copies the stages' logs into `folder` as they grow. Raises `InputError` at once if it could not.

    A stage writes its log when it saves its state, so no step is shown that a resumed run would take again.
    """

    def __init__(self, folder: Path) -> None:
        if find_spec("tensorboard") is None:
            raise InputError(
                "--tensorboard needs TensorBoard, which is not installed; run `pip install tensorboard`."
            )
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(
                f"TensorBoard's files cannot be written in {folder} ({error.strerror}); give another folder."
            ) from error
        self._folder = folder
        self._writer: Any = None
        self._bytes_read: dict[Path, int] = {}

    def show(self, stages: Path) -> None:
        """Add what is new in the log of each stage in that folder."""
        for log in stages.glob(f"*/{METRICS}"):
            status, start = log.stat(), self._bytes_read.get(log, 0)
            if status.st_size > start:
                # A killed run may have left half a line.
                lines, end, _ = log.read_bytes()[start:].rpartition(b"\n")
                self._bytes_read[log] = start + len(lines + end)
                self._add(log.parent.name, [json.loads(line) for line in lines.splitlines()], status.st_mtime)

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def _add(self, stage: str, entries: list[dict[str, float]], written: float) -> None:
        from torch.utils.tensorboard import SummaryWriter

        # Each sitting writes the whole log, and TensorBoard then forgets what the folder held before.
        self._writer = self._writer or SummaryWriter(str(self._folder), purge_step=0)
        for entry in entries:
            when = written - entries[-1]["seconds"] + entry["seconds"]
            for name in entry.keys() - {"step", "seconds"}:
                self._writer.add_scalar(f"{stage}/{name}", entry[name], entry["step"], walltime=when)
        self._writer.flush()
