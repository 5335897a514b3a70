"""An evaluation's results for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple

from rich.table import Table

from kgarev.cli.common import safe
from kgarev.cli.graph_view import columns
from kgarev.evaluate.pairwise import Comparison
from kgarev.evaluate.prose import ProseFigures
from kgarev.evaluate.rating_sheet import Rated
from kgarev.evaluate.run import Result
from kgarev.evaluate.scoring import SetFigures

_HEADINGS = ("N", "Right\n%", "95%\nrange", "Cover\n%", "Of\nthose", "List\nF1", "Calls", "Tokens", "Secs")
_LONGEST = 100


def results_view(
    results: Sequence[Result], left_out: Mapping[str, int], failures: bool
) -> Iterator[Table | str]:
    """A table for each method. With `failures`, each wrong answer is listed below it."""
    for result in results:
        yield f"\n{result.method}" if result is not results[0] else result.method
        yield _table(result)
        overall = result.overall
        if overall.failures:
            steps = ", ".join(f"{step} {count:,}" for step, count in overall.failures.items())
            yield f"Failures by likely step: {steps}."
            yield f"Wrong but shown as answered: {overall.wrong_as_answered:,}."
        for failure in result.failures if failures else ():
            yield safe(f"  [{failure.step}] {failure.set} {failure.id}: {_cut(failure.question)}")
            yield safe(f"      wanted {_cut(failure.gold)}; {failure.status} {_cut(failure.value)}")
            yield safe(f"      {_cut(failure.detail)}")
    if left_out:
        yield f"\nLeft out: {', '.join(f'{count:,} {reason}' for reason, count in left_out.items())}."


def prose_view(figures: Sequence[ProseFigures], comparisons: Sequence[Comparison]) -> Iterator[str]:
    """A table of each method's prose figures, and one of the judge's pairwise comparisons."""
    rows: list[tuple[str | int, ...]] = []
    for one in figures:
        shares = map(_percent, (one.supported_share, one.names_f1, one.bertscore))
        rows.append((one.method, one.questions, one.answered, one.sentences, *shares))
    yield columns(("Method", "N", "Answered", "Sentences", "Supported %", "Names F1", "BERTScore"), rows)
    if comparisons:
        yield "\n" + columns(("Method", "Against", "Wins", "Losses", "Ties"), map(astuple, comparisons))


def ratings_view(rated: Sequence[Rated]) -> str:
    rows = (
        (one.method, one.rated, one.blank, "-" if one.mean is None else f"{one.mean:.2f}") for one in rated
    )
    return columns(("Method", "Rated", "Blank", "Mean"), rows)


def _table(result: Result) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column("Set", overflow="fold")
    for heading in _HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    for name, found in result.sets.items():
        table.add_row(safe(name), *_cells(found))
    if len(result.sets) > 1:
        table.add_row("All", *_cells(result.overall), style="bold")
    return table


def _cells(found: SetFigures) -> tuple[str, ...]:
    low, high = found.interval
    return (
        f"{found.questions:,}",
        _percent(found.accuracy),
        f"{100 * low:.0f}-{100 * high:.0f}",
        *map(_percent, (found.coverage, found.accuracy_answered, found.list_f1)),
        f"{found.model_calls:.1f}",
        f"{found.tokens:.0f}",
        f"{found.median_seconds:.2f}",
    )


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def _cut(value: object) -> str:
    text = ", ".join(value) if isinstance(value, tuple) else "nothing" if value is None else str(value)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."
