"""Reads the tab-separated tables of a release into frames that remember each row's line.

`polars.read_csv` would fill a short row with nulls, and could not say on which line a bad row stands.
"""

from collections.abc import Iterator, Sequence

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.loaders.files import Source, batches, head
from kgarev.progress import Progress, silent


def header(source: Source) -> list[str]:
    """The cells of the first line that is neither empty nor a comment."""
    lines = (line for line in head(source) if line.strip() and not line.startswith("#"))
    return [cell.strip().strip('"').lower() for cell in next(lines, "").split("\t")]


def read_table(
    source: Source, columns: Sequence[str], progress: Progress = silent, optional: Sequence[str] = ()
) -> pl.DataFrame:
    """The named columns of a table with a header, and `line`. Only `optional` ones may have empty cells."""
    frames = list(stream_table(source, columns, progress, optional))
    if not any(frame.height for frame in frames):
        raise InputError(f"{source} is empty; get the file again.")
    return pl.concat(frames)


def stream_table(
    source: Source,
    columns: Sequence[str],
    progress: Progress = silent,
    optional: Sequence[str] = (),
    has_header: bool = True,
) -> Iterator[pl.DataFrame]:
    """`read_table`, a batch at a time. Without a header, the columns are all that there are, in order."""
    wanted = [*columns, *optional]
    names = None if has_header else wanted
    for first, lines in batches(source, progress):
        rows = _split(first, lines)
        if rows.is_empty():
            continue
        if names is None:
            names = _names(source, rows, wanted)
            rows = rows.slice(1)
        count = len(names)
        cells = pl.col("cells")
        surplus = cells.list.slice(count).list.join("").str.strip_chars() != ""
        refuse(
            source,
            rows.with_columns(found=cells.list.len()),
            (pl.col("found") < count) | surplus,
            f"expected {count} tab-separated columns and found {{found}}; check that the file is whole",
        )
        frame = rows.select("line", *(_cell(names.index(name)).alias(name) for name in wanted))
        for name in columns:
            refuse(source, frame, pl.col(name) == "", f"the {name} is empty; fill it in or remove the row")
        yield frame


def refuse(source: Source, rows: pl.DataFrame, bad: pl.Expr, problem: str) -> None:
    """Raise for the first bad row. `problem` may name the row's columns in braces."""
    found = rows.filter(bad)
    if found.height:
        row = found.row(0, named=True)
        shown = {key: repr(value[:80]) if isinstance(value, str) else value for key, value in row.items()}
        raise source.error(row["line"], problem.format_map(shown))


def _split(first: int, lines: list[str]) -> pl.DataFrame:
    text = pl.col("text")
    return (
        pl.DataFrame({"text": lines})
        .with_row_index("line", first)
        .filter(text.str.contains(r"\S") & ~text.str.starts_with("#"))
        .select("line", cells=text.str.split("\t"))
    )


def _names(source: Source, rows: pl.DataFrame, wanted: Sequence[str]) -> list[str]:
    line, cells = rows.row(0)
    names = [cell.strip().strip('"').lower() for cell in cells]
    while not names[-1] and len(names) > 1:
        names.pop()
    if not set(wanted) <= set(names):
        raise source.error(
            line, f"expected a tab-separated header with {', '.join(wanted)}; check the file and --format"
        )
    return names


def _cell(index: int) -> pl.Expr:
    """A spreadsheet quotes a cell that holds a comma or a quote. Other quotes belong to the name."""
    cell = pl.col("cells").list.get(index).str.strip_chars()
    inner = cell.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(cell.str.contains(r'^"(?:[^"]|"")*"$')).then(inner).otherwise(cell)
