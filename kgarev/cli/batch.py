"""`kgarev answer --input` and `kgarev verify --input`: one output row for each input row, in order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.claims import Answer
from kgarev.cli.batch_output import Done, Ledger, Record, Stamp, check_output, resuming
from kgarev.cli.common import note, print_json, reporting
from kgarev.cli.questions import InputRow, read_questions, read_texts
from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.factcheck.results import Verification
from kgarev.graph.catalog import Catalog
from kgarev.progress import Progress
from kgarev.serialization import to_json
from kgarev.settings import Settings
from kgarev.storage.text_files import STANDARD_INPUT

if TYPE_CHECKING:
    from kgarev.api import Kgarev

Result = Answer | Verification
Ask = Callable[[InputRow], Result]
Work = Callable[["Kgarev", InputRow], Result]
Keep = Callable[["Kgarev", Answer], None]
_WITNESS_FAILURES = 2
_LOOK_AHEAD = 20
_BATCH = 24


def answer_file(settings: Settings, source: Path, output: Path | None, keep: Keep) -> None:
    def work(kgarev: "Kgarev", row: InputRow) -> Answer:
        answer = kgarev.answer(row.question, row.options, id=row.plain_id)
        keep(kgarev, answer)
        return answer

    _run(settings, source, output, work, verifies=False)


def verify_file(settings: Settings, source: Path, output: Path | None) -> list[str]:
    """The status of each row."""
    return _run(settings, source, output, lambda kgarev, row: kgarev.verify(row.question), verifies=True)


def _run(settings: Settings, source: Path, output: Path | None, work: Work, verifies: bool) -> list[str]:
    if output == STANDARD_INPUT:
        output = None
    if output is not None:
        check_output(source, output)
    rows = (read_texts if verifies else read_questions)(source)
    with reporting(plain=output is None) as progress:
        stamp = Stamp.of(settings, Catalog.of(settings, progress))
        stamp = replace(stamp, mode="verify " * verifies + stamp.mode)
        printing: AbstractContextManager[Ledger] = nullcontext(([], print_json))
        with resuming(output, rows, stamp, settings.home) if output else printing as (done, write):
            if done:
                progress(f"Resuming: {len(done):,} of {len(rows):,} rows are done")
            for row, record in _remaining(settings, rows, done, work, verifies, progress):
                write(record | {"line": row.line, "batch": stamp.on(row)})
                done.append(Done.of(record))
    counts = Counter(row.status for row in done)
    if all(row.problem for row in rows):
        raise InputError(f"No row of {source} could be asked. Line {rows[0].line}: {rows[0].problem}")
    note(f"Done: {', '.join(f'{count:,} {status}' for status, count in counts.most_common())}.")
    return [row.status for row in done]


def _remaining(
    settings: Settings,
    rows: Sequence[InputRow],
    done: Sequence[Done],
    work: Work,
    verifies: bool,
    progress: Progress,
) -> Iterator[tuple[InputRow, Record]]:
    """The rows after those that are `done`, which the caller extends as it takes them."""
    from kgarev.api import Kgarev

    first, label = len(done), "Checking {:,} texts" if verifies else "Answering {:,} questions"
    if first == len(rows):
        return

    def steps(message: str, fraction: float | None = None) -> None:
        # The first question shows what is being loaded. After it, the steps would drown the bar.
        if len(done) == first or fraction is not None:
            progress(message, fraction)

    with Kgarev(settings, progress=steps) as kgarev:
        for place, row in enumerate(rows[first:]):
            # The first row goes alone, so that a model that cannot be used is found out at once.
            if place % _BATCH == 1 and not verifies:
                coming = rows[first + place : first + place + _BATCH]
                kgarev.read_ahead((one.question, one.options) for one in coming if not one.problem)
            yield row, _record(partial(work, kgarev), row, _witnesses(rows, done))
            progress(label.format(len(rows)), len(done) / len(rows))


def _record(ask: Ask, row: InputRow, witnesses: Iterator[InputRow]) -> Record:
    result = row.problem or _answer_or_blame(ask, row, witnesses)
    if isinstance(result, str):
        return {"id": row.id, "status": "error", "error": f"Line {row.line}: {result}"}
    return to_json(result) | {"id": row.id}


def _answer_or_blame(ask: Ask, row: InputRow, witnesses: Iterator[InputRow]) -> Result | str:
    """The answer, or what is wrong if the row is to blame. Any other failure ends the run before the row.

    A model that fails on one question looks like one that fails on all, so another question decides.
    """
    try:
        return ask(row)
    except Exception as error:
        if not _may_be_the_row(error) or not _others_work(ask, witnesses):
            raise
    try:
        return ask(row)
    except Exception as error:
        if not _may_be_the_row(error):
            raise
        return str(error) if isinstance(error, KgarevError) else f"Unexpected {type(error).__name__}: {error}"


def _may_be_the_row(error: Exception) -> bool:
    if isinstance(error, KgarevError):
        return isinstance(error, InputError | ModelError)
    return not isinstance(error, OSError | MemoryError)


def _others_work(ask: Ask, witnesses: Iterator[InputRow]) -> bool:
    failures = 0
    for row in witnesses:
        try:
            if ask(row).usage.model_calls:
                return True
        except Exception:
            failures += 1
            if failures == _WITNESS_FAILURES:
                break
    return False


def _witnesses(rows: Sequence[InputRow], done: Sequence[Done]) -> Iterator[InputRow]:
    """The last row that the model answered, or failing that, the rows to come."""
    for index in reversed(range(len(done))):
        if done[index].used_model:
            yield rows[index]
            return
    yield from islice((row for row in rows[len(done) + 1 :] if not row.problem), _LOOK_AHEAD)
