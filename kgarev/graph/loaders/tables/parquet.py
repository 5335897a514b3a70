"""A Parquet file."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from kgarev.errors import InputError
from kgarev.graph.loaders.files import Source, check_expansion, seekable
from kgarev.graph.loaders.tables.grid import SAMPLE, Row
from kgarev.progress import Progress, silent
from kgarev.storage.delimited import trimmed

_BATCH = 100_000


class Parquet:
    """The `Grid` of a Parquet file. The names of its columns count as line 1, as they would in CSV."""

    has_header: bool | None = True

    def __init__(self, source: Source, progress: Progress) -> None:
        self.source, self._progress = source, progress
        with closing(self._frames(SAMPLE, silent)) as frames:
            rows = [row for _, frame in zip(range(2), frames, strict=False) for row in frame.rows()]
        self.sample: Sequence[Row] = [(line, trimmed(cells)) for line, cells, _ in rows if any(cells)]

    def batches(self, width: int) -> Iterator[pl.DataFrame]:
        return self._frames(_BATCH, self._progress)

    def _frames(self, size: int, progress: Progress) -> Generator[pl.DataFrame, None, None]:
        with seekable(self.source) as file:
            try:
                table = pq.ParquetFile(file)
                groups = map(table.metadata.row_group, range(table.num_row_groups))
                # A run of one value takes no room at all, so each row counts for a byte at least.
                check_expansion(self.source, sum(max(g.total_byte_size, g.num_rows) for g in groups))
                yield _rows(1, pl.DataFrame([table.schema_arrow.names], orient="row"))
                line = 2
                for batch in table.iter_batches(size):
                    yield _rows(
                        line, pl.DataFrame(batch.rename_columns([str(n) for n in range(batch.num_columns)]))
                    )
                    line += batch.num_rows
                    progress(f"Reading {self.source.name}", (line - 2) / table.metadata.num_rows)
            except (pa.ArrowException, OSError, pl.exceptions.PolarsError) as error:
                raise InputError(
                    f"{self.source} is damaged, or has a column that is not text, numbers or lists; "
                    "get it again, or export it as CSV."
                ) from error


def _rows(first: int, frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(
        line=pl.int_range(first, first + frame.height),
        cells=pl.concat_list(_text(pl.col(name), kind).fill_null("") for name, kind in frame.schema.items()),
        problem=pl.lit(None, pl.String),
    )


def _text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    if isinstance(kind, pl.List):
        return column.cast(pl.List(pl.String)).list.join("|")
    if isinstance(kind, pl.Struct):
        return column.struct.json_encode()
    if kind.is_float():  # pandas turns whole numbers into these wherever one is missing
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String)
