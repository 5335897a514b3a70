"""The predictions of an evaluation on disk, by what each was made from. It holds no gold answer."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from kgarev.claims import Usage
from kgarev.errors import InputError
from kgarev.evaluate.items import Prediction, TripletCounts

FORMAT_VERSION = 2
"""Rows of version 1 lack the confidence, the counts of triplets and the reach."""
_OPENING = b'{"eval_format": '


class PredictionLog:
    """The predictions made so far, by key. Each new one is appended to the file, if there is one."""

    def __init__(self, file: BinaryIO | None = None) -> None:
        self._file = file
        self.known: dict[str, Prediction] = {}

    def add(self, key: str, labels: dict[str, str], prediction: Prediction) -> None:
        self.known[key] = prediction
        if self._file:
            row = {"eval_format": FORMAT_VERSION, "key": key, **labels, "prediction": asdict(prediction)}
            self._file.write(json.dumps(row).encode() + b"\n")
            self._file.flush()


@contextmanager
def open_log(path: Path) -> Iterator[PredictionLog]:
    """A file that is refused is left as it was. An error is not kept, so that the next run tries again."""
    with path.open("a+b") as file:
        file.seek(0)
        log, kept = PredictionLog(file), 0
        for number, line in enumerate(file, 1):
            start = line.rstrip(b"\0")[: len(_OPENING)]
            if not line.endswith(b"\n") and _OPENING.startswith(start):
                file.truncate(kept)
                break
            kept += len(line)
            if line.strip():
                key, prediction = _entry(line, f"{path}, line {number}")
                if prediction.status != "error":
                    log.known[key] = prediction
        yield log


def _entry(line: bytes, where: str) -> tuple[str, Prediction]:
    try:
        row = json.loads(line)
        if row["eval_format"] > FORMAT_VERSION:
            raise InputError(f"{where}: a later release wrote this; upgrade kgarev.")
        fields = row["prediction"]
        value = tuple(fields["value"]) if isinstance(fields["value"], list) else fields["value"]
        usage, triplets = Usage(**fields["usage"]), TripletCounts(**fields.get("triplets", {}))
        return str(row["key"]), Prediction(**fields | {"value": value, "usage": usage, "triplets": triplets})
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{where}: this is not a row that kgarev eval wrote; choose another --output."
        ) from None
