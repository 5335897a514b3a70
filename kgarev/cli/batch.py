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
from kgarev.cli.batch_output import FinishedRow, OpenOutput, Record, RunSetup, check_output, resuming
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
OnAnswer = Callable[["Kgarev", Answer], None]
_MOST_CONTROL_FAILURES = 2
_LOOK_AHEAD = 20
_BATCH = 24


def answer_file(settings: Settings, source: Path, output: Path | None, on_answer: OnAnswer) -> None:
    """Answer each question of `source`, and call `on_answer` with each answer.

    Rows are appended to `output`, which resumes if it exists, or are printed if it is None.
    """

    def work(kgarev: "Kgarev", row: InputRow) -> Answer:
        answer = kgarev.answer(row.question, row.options, id=row.plain_id, triplets=row.triplets)
        on_answer(kgarev, answer)
        return answer

    _run(settings, source, output, work, verifies=False)


def verify_file(settings: Settings, source: Path, output: Path | None) -> list[str]:
    """Fact-check each text of `source`, as `answer_file` does for questions, and return the statuses."""
    return _run(settings, source, output, lambda kgarev, row: kgarev.verify(row.question), verifies=True)


def _run(settings: Settings, source: Path, output: Path | None, work: Work, verifies: bool) -> list[str]:
    if output == STANDARD_INPUT:
        output = None
    if output is not None:
        check_output(source, output)
    rows = (read_texts if verifies else read_questions)(source)
    with reporting(plain=output is None) as progress:
        setup = RunSetup.of(settings, Catalog.of(settings, progress))
        if verifies:
            setup = replace(setup, mode=f"verify {setup.mode}")
        printing: AbstractContextManager[OpenOutput] = nullcontext(([], print_json))
        with resuming(output, rows, setup, settings.home) if output else printing as (done, write):
            if done:
                progress(f"Resuming: {len(done):,} of {len(rows):,} rows are done")
            for row, record in _remaining(settings, rows, done, work, verifies, progress):
                write(record | {"line": row.line, "batch": setup.metadata(row)})
                done.append(FinishedRow.of(record))
    counts = Counter(row.status for row in done)
    if all(row.problem for row in rows):
        raise InputError(f"No row of {source} could be asked. Line {rows[0].line}: {rows[0].problem}")
    note(f"Done: {', '.join(f'{count:,} {status}' for status, count in counts.most_common())}.")
    return [row.status for row in done]


def _remaining(
    settings: Settings,
    rows: Sequence[InputRow],
    done: Sequence[FinishedRow],
    work: Work,
    verifies: bool,
    progress: Progress,
) -> Iterator[tuple[InputRow, Record]]:
    """Yield each unfinished row with its output. The caller appends to `done` after each one."""
    from kgarev.api import Kgarev

    first, label = len(done), "Checking {:,} texts" if verifies else "Answering {:,} questions"
    if first == len(rows):
        return

    def steps(message: str, fraction: float | None = None) -> None:
        # The first question shows what is being loaded. After it, only the bar is shown.
        if len(done) == first or fraction is not None:
            progress(message, fraction)

    with Kgarev(settings, progress=steps) as kgarev:
        for place, row in enumerate(rows[first:]):
            # The first row goes alone, so that a model that cannot be used is found out at once.
            if place % _BATCH == 1 and not verifies:
                coming = rows[first + place : first + place + _BATCH]
                kgarev.read_ahead((one.question, one.options) for one in coming if not one.problem)
            yield row, _record(partial(work, kgarev), row, _control_rows(rows, done))
            progress(label.format(len(rows)), len(done) / len(rows))


def _record(ask: Ask, row: InputRow, controls: Iterator[InputRow]) -> Record:
    result = row.problem or _result_or_error(ask, row, controls)
    if isinstance(result, str):
        return {"id": row.id, "status": "error", "error": f"Line {row.line}: {result}"}
    return to_json(result) | {"id": row.id}


def _result_or_error(ask: Ask, row: InputRow, controls: Iterator[InputRow]) -> Result | str:
    """The row's result, or an error message if only this row fails. Other failures end the run.

    To tell a bad row from a broken model, a control row is asked, and then this row once more.
    """
    try:
        return ask(row)
    except Exception as error:
        if not _could_be_row_error(error) or not _model_works(ask, controls):
            raise
    try:
        return ask(row)
    except Exception as error:
        if not _could_be_row_error(error):
            raise
        return str(error) if isinstance(error, KgarevError) else f"Unexpected {type(error).__name__}: {error}"


def _could_be_row_error(error: Exception) -> bool:
    if isinstance(error, KgarevError):
        return isinstance(error, InputError | ModelError)
    return not isinstance(error, OSError | MemoryError)


def _model_works(ask: Ask, controls: Iterator[InputRow]) -> bool:
    failures = 0
    for row in controls:
        try:
            if ask(row).usage.model_calls:
                return True
        except Exception:
            failures += 1
            if failures == _MOST_CONTROL_FAILURES:
                break
    return False


def _control_rows(rows: Sequence[InputRow], done: Sequence[FinishedRow]) -> Iterator[InputRow]:
    """Rows to test the model with: the last one that it answered, or else the next ones."""
    for index in reversed(range(len(done))):
        if done[index].used_model:
            yield rows[index]
            return
    yield from islice((row for row in rows[len(done) + 1 :] if not row.problem), _LOOK_AHEAD)
