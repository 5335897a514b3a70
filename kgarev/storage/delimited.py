"""Splits CSV, TSV and their kin into rows: for graph tables, triplet files, question sets and rating sheets.

The csv module reads each row. The rest does what neither it nor `polars.read_csv` does: a broken row is
reported by its line and spoils no other, and a delimiter is recognised by the headings that it reveals.
`csv.Sniffer` fails on a title above the header, and takes the comma of "2,4-D" for a delimiter.
"""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from kgarev.errors import InputError

_DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}
LONGEST_LINE = 1_000_000
MOST_LINES = 20
"""How many lines a row of names may span, and among how many rows a header is sought."""
OPEN_QUOTE = "a quote is not closed, or text follows it; put the cell in quotes, and double those inside"
RULE = r"^:?-{2,}:?$"
"""A cell of the line that Markdown and database shells draw under a header."""

Lines = Sequence[tuple[int, str]]
"""Each line's number and text."""


def guess_delimiter(
    file: object,
    lines: Lines,
    is_header: Callable[[list[str]], bool],
    least_width: int = 1,
    cure: str = "save it with tabs",
) -> str:
    """Return the delimiter that reveals a header, or else cuts most lines into equally many cells.

    Rows of fewer than `least_width` cells do not count. If two fit equally well, raises `InputError`.
    """
    merits = {}
    for mark in _DELIMITERS:
        rows = [trimmed(cells or ()) for _, cells in split_rows(lines, mark, width=3)]
        rows = [cells for cells in rows if len(cells) >= least_width]
        width, count = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))
        has_header = any(map(is_header, rows[:MOST_LINES]))
        # Names hold commas, but never tabs.
        merits[mark] = has_header, count if width > 1 else 0, mark == "\t", width > 2
    best = [mark for mark in _DELIMITERS if merits[mark] == max(merits.values())]
    if len(best) > 1:
        marks = " or by ".join(_DELIMITERS[mark] for mark in best)
        raise InputError(f"The columns of {file} may be separated by {marks}; {cure}.")
    return best[0]


def split_rows(lines: Lines, delimiter: str, width: int | None) -> Iterator[tuple[int, list[str] | None]]:
    """Yield the first line's number and the cells of each row that is not blank. See `read_row`."""
    texts, start = [text for _, text in lines], 0
    while start < len(texts):
        cells, count = read_row(texts, start, delimiter, width)
        if cells is None or trimmed(cells):
            yield lines[start][0], cells
        start += count


def read_row(
    lines: Sequence[str], start: int, delimiter: str, width: int | None
) -> tuple[list[str] | None, int]:
    """Return the cells of the row at `start`, or None if its quotes are broken, and how many lines it takes.

    `width` is how many cells a row of names has. It keeps two stray quotes from swallowing the rows between
    them. Give None for a table of prose, whose cells may span any number of lines.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    end = min(start + MOST_LINES, len(lines)) if width else len(lines)
    ended = (f"{lines[place]}\n" for place in range(start, end))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return _loosely_quoted(lines[start], delimiter), 1
    taken = lines[start : start + reader.line_num]
    if width and len(taken) > 1 and all(line.count(delimiter) >= width - 1 for line in taken):
        return _loosely_quoted(lines[start], delimiter), 1
    return cells, len(taken)


def trimmed(cells: Sequence[str]) -> list[str]:
    """Drop the spaces around each cell, and the empty cells at the end."""
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _loosely_quoted(line: str, delimiter: str) -> list[str] | None:
    """Split a line that strict CSV refuses: spaces follow a closing quote, or quotes belong to a name."""
    parts = line.split(delimiter)
    tight = delimiter.join(part.rstrip() if part.rstrip().endswith('"') else part for part in parts)
    try:
        return next(csv.reader([tight], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return parts if delimiter == "\t" or all(part.count('"') % 2 == 0 for part in parts) else None
