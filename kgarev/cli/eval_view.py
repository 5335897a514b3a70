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
_COMPARED = (
    "Right\n%", "95%\nrange", "Less\ndirect", "95%\nrange",
    "By\nevidence", "Of\nthose", "Right\nif tied", "Calib.\nerror",
)  # fmt: skip
_TRIPLETS = ("Triplets", "Ground\n%", "Confirmed\n%", "Failed", "Repaired\n%", "To evidence\n%")
_LONGEST = 100


def results_view(
    results: Sequence[Result], left_out: Mapping[str, int], failures: bool
) -> Iterator[Table | str]:
    """A table for each method. With `failures`, each wrong answer is listed below it.

    Several methods are then compared, set by set and over all.
    """
    for result in results:
        yield f"\n{result.method}" if result is not results[0] else result.method
        yield _table(result)
        overall = result.overall
        if overall.failures:
            steps = ", ".join(f"{step} {count:,}" for step, count in overall.failures.items())
            yield f"Failures by likely cause: {steps}."
            yield f"Wrong but shown as answered: {overall.wrong_as_answered:,}."
        for failure in result.failures if failures else ():
            yield safe(f"  [{failure.step}] {failure.set} {failure.id}: {_cut(failure.question)}")
            yield safe(f"      wanted {_cut(failure.gold)}; {failure.status} {_cut(failure.value)}")
            yield safe(f"      {_cut(failure.detail)}")
    sets = list(results[0].sets)
    for name in sets if results[1:] and sets[1:] else ():
        yield from _comparison(safe(name), {result.method: result.sets[name] for result in results})
    overall_of = {result.method: result.overall for result in results}
    if results[1:] or results[0].overall.reach:
        yield from _comparison("All sets", overall_of)
    if rows := [(name, *_triplet_cells(own)) for name, own in overall_of.items() if own.triplets.proposed]:
        yield "\nThe model's own triplets"
        yield _filled("Method", _TRIPLETS, rows)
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
    table = _filled("Set", _HEADINGS, [(safe(name), *_cells(found)) for name, found in result.sets.items()])
    if len(result.sets) > 1:
        table.add_row("All", *_cells(result.overall), style="bold")
    return table


def _filled(first: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column(first, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return table


def _comparison(title: str, by_method: Mapping[str, SetFigures]) -> Iterator[Table | str]:
    first = next(iter(by_method.values()))
    yield f"\n{title}, {first.questions:,} questions"
    yield _filled("Method", _COMPARED, [(name, *_compared_cells(own)) for name, own in by_method.items()])
    if reach := first.reach:
        yield (
            f"Of {sum(reach.values()):,} weighed, the right option is tied to the question in "
            f"{reach.get('tied', 0):,}, has no tie in {reach.get('no tie', 0):,}, and is not in the graph in "
            f"{reach.get('not in graph', 0):,}."
        )


def _compared_cells(found: SetFigures) -> tuple[str, ...]:
    difference = ("-", "-")
    if versus := found.versus_direct:
        low, high = versus.interval
        difference = (f"{100 * versus.difference:+.1f}", f"{100 * low:+.0f} to {100 * high:+.0f}")
    return (
        *_cells(found)[1:3],
        *difference,
        *map(_percent, (found.decided, found.accuracy_decided, found.accuracy_tied)),
        "-" if found.calibration_error is None else f"{found.calibration_error:.2f}",
    )


def _triplet_cells(found: SetFigures) -> tuple[str, ...]:
    counts = found.triplets
    repairs = (counts.repaired, counts.repaired_to_evidence)
    return (
        f"{counts.proposed:,}",
        *(_percent(count / counts.proposed) for count in (counts.grounded, counts.confirmed)),
        f"{counts.failed:,}",
        *(_percent(count / counts.failed if counts.failed else None) for count in repairs),
    )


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
