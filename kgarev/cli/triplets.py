"""Reading a file of triplets: three columns, or more under a header."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kgarev.errors import InputError
from kgarev.phrasebook.inflection import counted
from kgarev.storage.delimited import MOST_LINES, OPEN_QUOTE, RULE, Lines, guess_delimiter, split_rows, trimmed
from kgarev.storage.text_files import read_lines

_SAMPLE = 50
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
    delimiter = guess_delimiter(path, lines[:_SAMPLE], lambda cells: bool(_columns(cells)), least_width=3)
    above, header, columns = _header(lines, delimiter)
    rows = []
    for number, found in split_rows(lines, delimiter, len(header)):
        cells = _tidy(found or [])
        if (above and cells == header) or _is_comment(cells):
            continue
        if number > above:
            rows.append(_row(number, cells, columns, header))
        elif len(cells) >= 3:  # A shorter row is a title.
            rows.append(TripletRow(number, problem="The row stands above the header; move or remove it."))
    if not rows:
        raise InputError(f"{path} holds no triplets; {_CURE}")
    if all(row.problem for row in rows):
        raise InputError(f"{path}, line {rows[0].line}: {rows[0].problem}")
    return rows


def _header(lines: Lines, delimiter: str) -> tuple[int, list[str], list[int]]:
    """The header's line, or 0 if there is none; the headings; and the places of head, relation and tail."""
    rows = ((number, _tidy(cells or [])) for number, cells in split_rows(lines, delimiter, width=3))
    for number, cells in islice((row for row in rows if len(row[1]) >= 3), MOST_LINES):
        if columns := _columns(cells):
            return number, cells, columns
    return 0, ["head", "relation", "tail"], [0, 1, 2]


def _is_comment(cells: list[str]) -> bool:
    """Whether a row starts with #, or is only a line of dashes."""
    return bool(cells) and (cells[0].startswith("#") or all(re.match(RULE, cell) for cell in cells if cell))


def _tidy(cells: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in trimmed(cells)]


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
    if not cells:
        return TripletRow(number, problem=f"{OPEN_QUOTE.capitalize()}.")
    if not max(columns) < len(cells) <= width:
        count = counted(len(cells), "column")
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
