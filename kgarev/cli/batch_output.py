"""The output file of a batch. Each row says what it was made from, so the file alone is enough to resume."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from kgarev.cli.questions import InputRow
from kgarev.errors import InputError, KgarevError
from kgarev.graph.catalog import Catalog
from kgarev.literature.passages import corpus_slot
from kgarev.settings import Settings
from kgarev.storage import versions
from kgarev.storage.text_files import parse_json

FORMAT_VERSION = 1
Record = dict[str, Any]
# Settings that change answers, beside the graph and the mode. A server may come back on another port.
_SETUP = (
    "model",
    "adapter",
    "reviewer",
    "false_accepts",
    "suggestions",
    "knowledge",
    "knowledge_model",
    "max_revisions",
    "beam",
    "depth",
    "samples",
    "max_claims",
    "query_seconds",
)
# These enter the digest only when they differ from their defaults. New settings go here, so that the
# outputs that users have stored still resume.
_OPTIONAL = (
    "corpus",
    "rerank",
    "reranker",
    "entailment_model",
    "web",
    "explain",
    "writer",
    "unverified",
    "deep",
    "reasoning_effort",
)
_CURE = "choose another --output, or delete this one to start again."


@dataclass(frozen=True)
class RunSetup:
    """The graph, mode and digest of settings of a run. An output resumes only under the same setup."""

    graph: str
    mode: str
    setup: str

    @classmethod
    def of(cls, settings: Settings, catalog: Catalog) -> "RunSetup":
        fingerprint = catalog.info(settings.graph).fingerprint
        mode = "strict" if settings.strict else "closed_world" if settings.closed_world else "default"
        slots = catalog.reviewer_slot(settings.graph), catalog.proposer_slot(settings.graph)
        trained = [folder and folder.name for folder in map(versions.current, slots)]
        parts = [*(getattr(settings, name) for name in _SETUP), trained]
        parts += settings.model_dump(include=set(_OPTIONAL), exclude_defaults=True).items()
        if settings.corpus:
            parts.append(versions.current(corpus_slot(settings.home, settings.corpus)))
        if settings.writer:
            parts.append(versions.current(settings.writer))
        setup = _digest(json.dumps(parts, default=str))
        return cls(f"{settings.graph}@{fingerprint[:16]}", mode, setup)

    def metadata(self, row: InputRow) -> Record:
        """The "batch" field of a row's output: this setup, and a digest of the input row."""
        return {"format_version": FORMAT_VERSION, "row": row.digest, **vars(self)}


@dataclass(frozen=True)
class FinishedRow:
    """What a run needs to remember of a finished row."""

    status: str
    used_model: bool

    @classmethod
    def of(cls, record: Record) -> "FinishedRow":
        return cls(record["status"], record.get("usage", {}).get("model_calls", 0) > 0)


OpenOutput = tuple[list[FinishedRow], Callable[[Record], None]]
"""The rows that are written already, and a function that writes the next."""


def check_output(source: Path, output: Path) -> None:
    """Refuse what cannot be an output, before any work is done."""
    if output.exists() and source.exists() and output.samefile(source):
        raise InputError(f"{output} is the input itself; choose another --output.")
    if output.exists() and not output.is_file():
        raise InputError(f"{output} is not a plain file; name one, or drop --output to print the answers.")
    if output.suffix == ".gz":
        raise InputError(f"{output} would be gzipped, and so could not be resumed; name a plain file.")
    if not output.parent.is_dir():
        raise InputError(f"The folder {output.parent} does not exist; make it, or choose another --output.")


@contextmanager
def resuming(output: Path, rows: Sequence[InputRow], run: RunSetup, home: Path) -> Iterator[OpenOutput]:
    """Lock and open an output for appending, and drop a last row that was only partly written.

    Raises `InputError`, and leaves the file as it was, if its rows come from another input or setup.
    """
    with locked(output, home), output.open("a+b") as file:

        def append(record: Record) -> None:
            file.write(json.dumps(record).encode() + b"\n")
            file.flush()

        yield _recover(file, output, rows, run), append


def _recover(file: BinaryIO, output: Path, rows: Sequence[InputRow], run: RunSetup) -> list[FinishedRow]:
    file.seek(0)
    done: list[FinishedRow] = []
    kept = 0
    for number, line in enumerate(file, start=1):
        row = rows[len(done)] if len(done) < len(rows) else None
        if not line.strip():
            kept += len(line)
            continue
        record = parse_json(line)
        if record is None and row is not None and _is_cut_off(line, row):
            break
        if problem := _mismatch(record, row, run):
            raise InputError(f"{output}, line {number}: {problem}; {_CURE}")
        if isinstance(record, dict) and line.endswith(b"\n"):
            done.append(FinishedRow.of(record))
            kept += len(line)
    if kept < file.seek(0, os.SEEK_END):
        file.truncate(kept)
    return done


def _is_cut_off(line: bytes, row: InputRow) -> bool:
    """Whether the line is the start of this row's record, and not the last line of some other file."""
    opening = json.dumps({"id": row.id}).encode()[:-1] + b","
    # After a power cut, a file may end in zero bytes.
    written = line.rstrip(b"\0")
    return not line.endswith(b"\n") and (written.startswith(opening) or opening.startswith(written))


def _mismatch(record: object, row: InputRow | None, run: RunSetup) -> str | None:
    found = record.get("batch") if isinstance(record, dict) and "status" in record else None
    if not isinstance(found, dict):
        return "this is not a row that kgarev answer wrote, or kgarev verify"
    if found.get("format_version") != FORMAT_VERSION:
        return "this row was written by another release of kgarev"
    if row is None or found.get("row") != row.digest:
        return "this row answers a question of another input"
    if found.get("graph") != run.graph:
        return f"this row comes from another graph ({found.get('graph')}, not {run.graph})"
    if found.get("mode") != run.mode:
        return f"this row was answered in another mode ({found.get('mode')}, not {run.mode})"
    if found.get("setup") != run.setup:
        return (
            f"this row was answered before a retraining, or with other settings (one of "
            f"{', '.join(_SETUP + _OPTIONAL)})"
        )
    return None


@contextmanager
def locked(output: Path, home: Path) -> Iterator[None]:
    """Keep other runs from writing this output. The lock file is in the home, not beside the output."""
    lock = home / "locks" / f"{_digest(ascii(output.resolve()))}.lock"
    versions.make_private(lock.parent)
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise KgarevError(f"Another run is writing {output}; wait for it to end, then try again.") from None
    with held:
        yield


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
