"""CSV, TSV and their kin.

polars splits the lines that have no quotes, and the csv module reads the others. `polars.read_csv` alone
would not do: one broken row stops it or is cut to fit, where we skip that row and report its line.
"""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import text_lists
from kgarev.graph.loaders.files import LONGEST_LINE, Source, batches
from kgarev.graph.loaders.tables.columns import is_header
from kgarev.graph.loaders.tables.grid import CELLS, SAMPLE, Row, trimmed
from kgarev.progress import Progress

DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
_MOST_LINES = 20
"""That one quoted cell may span."""
_OPEN_QUOTE = "a quote is not closed, or text follows it; put the cell in quotes, and double those inside"


class Delimited:
    has_header: bool | None = None

    def __init__(self, source: Source, delimiter: str | None, progress: Progress) -> None:
        self.source, self._progress = source, progress
        _, lines = next(batches(source, whole=False), (1, []))
        filled = [index for index, line in enumerate(lines[: 50 * SAMPLE]) if line.strip()]
        if not filled:
            raise InputError(f"{source} is empty; give a file with at least one row.")
        lines = lines[: filled[:SAMPLE][-1] + 1]
        self._delimiter = delimiter or _guess(source, lines)
        self.sample: Sequence[Row] = _sample(lines, self._delimiter)

    def batches(self, width: int) -> Iterator[pl.DataFrame]:
        held: list[str] = []
        start = 1
        for _, lines in batches(self.source, self._progress, whole=False):
            lines = held + lines
            # A quoted cell may run on into the next batch, so the last lines wait for it.
            rows, used = self._split(start, lines, max(len(lines) - _MOST_LINES, 0), width)
            yield rows
            held, start = lines[used:], start + used
        yield self._split(start, held, len(held), width)[0]

    def _split(self, start: int, lines: list[str], end: int, width: int) -> tuple[pl.DataFrame, int]:
        """The rows that begin before `end`, and how many lines they take."""
        texts = pl.DataFrame({"text": pl.Series(lines[:end], dtype=pl.String)}).with_row_index("line", start)
        has_quote = texts["text"].str.contains('"', literal=True)
        quoted: list[tuple[int, list[str], str | None]] = []
        inner: list[int] = []
        used = 0
        for index in has_quote.arg_true():
            if index >= used:
                cells, count = _quoted_row(lines[index : index + _MOST_LINES], self._delimiter, width)
                quoted.append((start + index, cells or [lines[index]], None if cells else _OPEN_QUOTE))
                inner += range(start + index + 1, start + index + count)
                used = index + count
        plain = texts.filter(~has_quote & ~pl.col("line").is_in(inner)).select(
            pl.col("line").cast(pl.Int64),
            cells=pl.col("text").str.split(self._delimiter),
            problem=pl.lit(None, pl.String),
        )
        if quoted:
            numbers, texts_of_rows, problems = zip(*quoted, strict=True)
            columns = [pl.Series(numbers), text_lists(texts_of_rows), pl.Series(problems, dtype=pl.String)]
            plain = pl.concat([plain, pl.DataFrame(dict(zip(CELLS, columns, strict=True)))]).sort("line")
        return plain, max(used, end)


def _quoted_row(lines: list[str], delimiter: str, width: int) -> tuple[list[str] | None, int]:
    """The cells of the row that begins on the first line, and how many lines it takes."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _forgiving(lines[0], delimiter), 1
    # Two stray quotes must not swallow the rows between them.
    if reader.line_num > 1 and all(line.count(delimiter) >= width - 1 for line in lines[: reader.line_num]):
        return _forgiving(lines[0], delimiter), 1
    return cells, reader.line_num


def _forgiving(line: str, delimiter: str) -> list[str] | None:
    """A line that strict CSV refuses: spaces follow a closing quote, or quotes belong to a name."""
    tight = delimiter.join(
        part.rstrip() if part.rstrip().endswith('"') else part for part in line.split(delimiter)
    )
    try:
        return next(csv.reader([tight], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        parts = line.split(delimiter)
        return parts if delimiter == "\t" or all(part.count('"') % 2 == 0 for part in parts) else None


def _sample(lines: list[str], delimiter: str) -> list[Row]:
    rows, index = [], 0
    while index < len(lines):
        cells, count = _quoted_row(lines[index : index + _MOST_LINES], delimiter, 3)
        if kept := trimmed(cells or ()):
            rows.append((index + 1, kept))
        index += count
    return rows


def _guess(source: Source, lines: list[str]) -> str:
    """The one that shows a header, or else cuts most lines into equally many cells.

    `csv.Sniffer` knows no headings, and picks one where two fit equally well. Then we ask.
    """
    merits = {}
    for mark in DELIMITERS:
        rows = [cells for _, cells in _sample(lines, mark)]
        width, count = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))
        # Names hold commas, but never tabs.
        has_header = any(map(is_header, rows[:_MOST_LINES]))
        merits[mark] = has_header, count if width > 1 else 0, mark == "\t", width > 2
    best = [mark for mark in DELIMITERS if merits[mark] == max(merits.values())]
    if len(best) > 1 and merits[best[0]][1]:
        marks = " or by ".join(DELIMITERS[mark] for mark in best)
        raise InputError(f"The columns of {source} may be separated by {marks}; choose with --delimiter.")
    return best[0]
