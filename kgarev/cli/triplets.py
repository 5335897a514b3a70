"""Reading a file of triplets: three columns, or more under a header."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import InputError
from kgarev.storage.text_files import read_lines

Lines = list[tuple[int, str]]
Table = list[tuple[int, list[str]]]

_SEPARATORS = "\t,;|"
_SAMPLE = 50
_LONGEST_ROW = 3
_CURE = "write head, relation and tail, separated by tabs."
# What a header may call the head, the relation and the tail, the likeliest first.
_HEADINGS = (
    ("head", "subject", "source", "from", "src", "node1", "entity1", "h", "s"),
    ("relation", "predicate", "relationship", "metaedge", "edge", "rel", "type", "r", "p"),
    ("tail", "object", "target", "to", "dst", "node2", "entity2", "t", "o"),
)
_DENYING = re.compile(r"(?:is)?(?:negat(?:ed|ion|ive|e)|neg|not|denied|excluded|absent)(?:flag)?")
_QUALIFYING = re.compile(r"qualifiers?")
# These say which row it is, or where it comes from, and leave its meaning alone.
_METADATA = re.compile(r"|index|row|line|unnamed0|pmids?|doi|references?|publications?|url|source")
_TRUE = re.compile(r"true|t|yes|y|1|1\.0|x|not|negated|negative|excluded|absent")
_FALSE = re.compile(r"false|f|no|n|0|0\.0|affirmed|positive|present|na|n/a|nan|null|none")


@dataclass(frozen=True)
class TripletRow:
    """One row of the table, with the number of the line on which it starts."""

    line: int
    triplet: tuple[str, str, str] = ("", "", "")
    problem: str | None = None
    """Why the row cannot be checked."""
    negated: bool = False
    """The row denies the triplet."""
    unchecked: tuple[str, ...] = ()
    """The other cells that may change its meaning, each after its heading."""


def read_triplets(path: Path) -> list[TripletRow]:
    """Read every row; a bad one has a `problem`. Raises `InputError` if no row can be read."""
    lines = list(read_lines(path))
    if lines and re.match(r'\s*(\{\s*("|$)|\[\s*([\[{"]|$))', lines[0][1]):
        raise InputError(f"{path}, line {lines[0][0]}: this is JSON, not a table; {_CURE}")
    if lines and re.fullmatch(r"sep=.", lines[0][1]):  # Excel's hint.
        del lines[0]
    columns, header, table = _take_header(_table(lines, _separator(lines[:_SAMPLE])))
    rows = [_row(number, cells, columns, header) for number, cells in table if not cells[0].startswith("#")]
    if not rows:
        raise InputError(f"{path} holds no triplets; {_CURE}")
    if all(row.problem for row in rows):
        raise InputError(f"{path}, line {rows[0].line}: {rows[0].problem}")
    return rows


def _separator(sample: Lines) -> str:
    """The separator that cuts most lines into three or more cells. A tab wins a tie."""
    return max(
        _SEPARATORS, key=lambda separator: sum(len(cells) >= 3 for _, cells in _table(sample, separator))
    )


def _table(lines: Lines, separator: str) -> Table:
    # polars gives no line numbers, and fails the whole file on one ragged row or stray quote.
    table = []
    index = 0
    while index < len(lines):
        number, text = lines[index]
        # A quoted cell may span a few lines. A stray quote is text, and must not swallow the rows below it.
        window = [f"{line}\n" for _, line in lines[index : index + _LONGEST_ROW]]
        reader = csv.reader(window, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = text.split(separator), 1
        index += used
        cells = [" ".join(cell.split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            table.append((number, cells))
    return table


def _take_header(table: Table) -> tuple[list[int], list[str], Table]:
    """The positions of head, relation and tail, the headings, and the rows below the header."""
    first = next((index for index, (_, cells) in enumerate(table) if len(cells) >= 3), None)
    if first is not None and (columns := _columns(table[first][1])):
        header = table[first][1]
        return columns, header, [row for row in table[first + 1 :] if row[1] != header]
    return [0, 1, 2], ["head", "relation", "tail"], table


def _columns(cells: list[str]) -> list[int] | None:
    words = list(map(_key, cells))
    columns = []
    for headings in _HEADINGS:
        found = (words.index(heading) for heading in headings if heading in words)
        if (column := next(found, None)) is None:
            return None
        columns.append(column)
    return columns


def _key(heading: str) -> str:
    return re.sub(r"[\W_]|(id|name)$", "", heading.casefold())


def _row(number: int, cells: list[str], columns: list[int], header: list[str]) -> TripletRow:
    width = len(header)
    if not max(columns) < len(cells) <= width:
        count = f"{len(cells)} column{'s' if len(cells) > 1 else ''}"
        cure = (
            "keep three, or add a header that names head, relation and tail." if len(cells) > width else _CURE
        )
        return TripletRow(number, problem=f"The row has {count}, not {width}; {cure}")
    head, relation, tail = (cells[column] for column in columns)
    if not (head and relation and tail):
        return TripletRow(number, problem=f"A column is empty; {_CURE}")
    # The ID of an end often stands beside its name, under a heading with the same key.
    used = {_key(header[column]) for column in columns}
    others = [(name, cell) for name, cell in zip(header, cells, strict=False) if _key(name) not in used]
    try:
        negated, unchecked = _modifiers(others)
    except InputError as error:
        return TripletRow(number, problem=str(error))
    return TripletRow(number, (head, relation, tail), negated=negated, unchecked=unchecked)


def _is_metadata(heading: str, cell: str) -> bool:
    """Whether a cell only numbers its row or cites a source. pandas gives row numbers no heading."""
    return bool(_METADATA.fullmatch(_key(heading))) if heading else cell.isdigit()


def _modifiers(cells: list[tuple[str, str]]) -> tuple[bool, tuple[str, ...]]:
    """Whether a row's other cells, each with its heading, deny the triplet, and what else they say of it."""
    denials, unchecked = set(), []
    for heading, cell in cells:
        # A heading may carry a type or a prefix, as in "negated:boolean" and "biolink:negated".
        keys, value = [_key(part) for part in heading.split(":")], cell.casefold()
        if not cell:
            continue
        if any(map(_DENYING.fullmatch, keys)):
            if not (_TRUE.fullmatch(value) or _FALSE.fullmatch(value)):
                raise InputError(f"The column {heading!r} holds {cell!r}; write true or false.")
            denials.add(bool(_TRUE.fullmatch(value)))
        elif any(map(_QUALIFYING.fullmatch, keys)) and value == "not":
            denials.add(True)
        elif not _is_metadata(heading, cell):
            unchecked.append(f"{heading or 'no heading'}: {cell}")
    if len(denials) > 1:
        raise InputError("One column denies the triplet, and another affirms it; make them agree.")
    return True in denials, tuple(unchecked)
