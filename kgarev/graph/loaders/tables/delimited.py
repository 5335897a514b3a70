"""A delimited table of any size, read a batch at a time.

For speed, polars splits the lines that have no quotes. Only the others go through `storage.delimited`.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import text_lists
from kgarev.graph.loaders.files import Source, batches
from kgarev.graph.loaders.tables.columns import is_header
from kgarev.graph.loaders.tables.grid import CELLS, SAMPLE, Row
from kgarev.progress import Progress
from kgarev.storage.delimited import MOST_LINES, OPEN_QUOTE, guess_delimiter, read_row, split_rows, trimmed


class Delimited:
    """The `Grid` of a CSV or TSV file. Without a `delimiter`, the first lines tell which it is."""

    has_header: bool | None = None

    def __init__(self, source: Source, delimiter: str | None, progress: Progress) -> None:
        self.source, self._progress = source, progress
        _, texts = next(batches(source, whole=False), (1, []))
        lines = list(islice(((number, text) for number, text in enumerate(texts, 1) if text.strip()), SAMPLE))
        if not lines:
            raise InputError(f"{source} is empty; give a file with at least one row.")
        self._delimiter = delimiter or guess_delimiter(
            source, lines, is_header, cure="choose with --delimiter"
        )
        rows = split_rows(lines, self._delimiter, width=3)
        self.sample: Sequence[Row] = [(number, trimmed(cells)) for number, cells in rows if cells]

    def batches(self, width: int) -> Iterator[pl.DataFrame]:
        held: list[str] = []
        start = 1
        for _, lines in batches(self.source, self._progress, whole=False):
            lines = held + lines
            # A quoted cell may run on into the next batch, so the last lines wait for it.
            rows, used = self._split(start, lines, max(len(lines) - MOST_LINES, 0), width)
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
                cells, count = read_row(lines, index, self._delimiter, width)
                quoted.append((start + index, cells or [lines[index]], None if cells else OPEN_QUOTE))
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
