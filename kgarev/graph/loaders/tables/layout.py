"""Finds where a table starts, and which column plays which role."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.errors import InputError
from kgarev.graph.loaders.labels import THINGS
from kgarev.graph.loaders.tables import columns
from kgarev.graph.loaders.tables.columns import EDGE_ROLES, ENDS, NODE_ROLES, Holds, Roles, key_of
from kgarev.graph.loaders.tables.grid import Grid, Row
from kgarev.graph.loaders.tables.options import TableOptions

_MOST_TITLES = 50
_ENOUGH_TO_TELL = 5
_DIRECTIONS = {"directed", "undirected", "mixed"}
# What pandas, R and spreadsheets call columns that have no names: 0, V1, Column1.
_NUMBERED = re.compile(r"(?i)(|v|x|col|column|field)[ _]?(\d{1,4})")


@dataclass(frozen=True)
class TableLayout:
    """What a table holds, where it starts, and the column of each role."""

    holds: Holds
    first_line: int
    """Of the header, or without one of the first row."""
    header: Sequence[str] | None
    width: int
    roles: Roles

    @property
    def first_row(self) -> int:
        return self.first_line + 1 if self.header else self.first_line

    @property
    def extras(self) -> dict[str, int]:
        """The columns that have a heading and no role. They are kept as properties."""
        named = ((" ".join(name.casefold().split()), column) for column, name in enumerate(self.header or ()))
        return {name: column for name, column in named if name and column not in self.roles.values()}

    @property
    def others(self) -> dict[int, str]:
        """The heading of each column that has no role. It is empty where there is none."""
        headings = self.header or [""] * self.width
        return {column: name for column, name in enumerate(headings) if column not in self.roles.values()}

    def heading(self, column: int) -> str:
        return self.header[column] if self.header else f"column {column + 1}"


def find_layout(grid: Grid, options: TableOptions, expected: Holds | None = None) -> TableLayout:
    """A table holds what is `expected`, or else what its header says, or else edges."""
    if not grid.sample:
        raise InputError(f"{grid.source} is empty; give a file with at least one row.")
    told = grid.has_header or (options.header if expected in (None, "edges") else None)
    for line, cells in grid.sample[:_MOST_TITLES] if told is not False else ():
        if layout := _by_header(line, cells, options, expected, len(cells) > 1 or _width(grid.sample) == 1):
            return _complete(grid, _by_cells(grid, layout, options), options)
    return _by_position(grid, options, expected or "edges", told)


def _by_header(
    line: int, cells: list[str], options: TableOptions, expected: Holds | None, wide_enough: bool
) -> TableLayout | None:
    if expected in (None, "edges") and (chosen := _chosen(cells, options, EDGE_ROLES)) is not None:
        roles = columns.edge_roles(cells, chosen)
        by_heading = not all(options.columns.get(end, "").isdigit() for end in ENDS) or columns.is_header(
            cells
        )
        if all(columns.has_end(roles, end) for end in ENDS) and by_heading:
            return TableLayout("edges", line, cells, len(cells), roles)
    if expected != "edges" and wide_enough and (chosen := _chosen(cells, options, NODE_ROLES)) is not None:
        roles, holds = columns.node_roles(cells, chosen), expected or columns.holds(cells)
        if holds and roles.keys() & {"id", "name"} and (holds == "nodes" or "synonyms" in roles):
            return TableLayout(holds, line, cells, len(cells), roles)
    return None


def _by_cells(grid: Grid, layout: TableLayout, options: TableOptions) -> TableLayout:
    """Corrects the roles where a column headed "type" holds something else than it seemed to."""
    header, roles = layout.header or (), dict(layout.roles)

    def values(column: int) -> set[str]:
        rows = (cells for line, cells in grid.sample if line > layout.first_line)
        return {cell.lower() for cells in rows for cell in cells[column : column + 1] if cell}

    if layout.holds == "edges":
        # Gephi's Type says whether an edge has a direction, and its Label is the relation.
        for column in (n for n, heading in enumerate(header) if key_of(heading) == "type"):
            if values(column) and values(column) <= _DIRECTIONS:
                chosen = _chosen(header, options, EDGE_ROLES) or {}
                roles = columns.edge_roles(header, chosen | {"direction": column})
                if "relation" in roles and "relation" not in chosen and not values(roles["relation"]):
                    del roles["relation"]
    elif "type" not in options.columns:
        # KGX may have a type beside the category.
        for column in (n for n, heading in enumerate(header) if key_of(heading) == "category"):
            if any("biolink:" in value for value in values(column)):
                roles["type"] = column
    return replace(layout, roles=roles)


def _chosen(header: Sequence[str], options: TableOptions, roles: Sequence[str]) -> Roles | None:
    """Where the columns that the user chose are. None if one is not there."""
    keys, found = list(map(key_of, header)), {}
    for role, column in options.columns.items():
        if role not in roles:
            continue
        if column.isdecimal() and 1 <= int(column) <= len(header):
            found[role] = int(column) - 1
        elif key_of(column) in keys:
            found[role] = keys.index(key_of(column))
        else:
            return None
    return found


def _by_position(grid: Grid, options: TableOptions, holds: Holds, told: bool | None) -> TableLayout:
    width = _width(grid.sample)
    rows = [row for row in grid.sample if len(row[1]) >= min(width, 3) and not row[1][0].startswith("#")]
    line, first = (rows or grid.sample)[0]
    chosen = _chosen(
        first + [""] * (width - len(first)), options, EDGE_ROLES if holds == "edges" else NODE_ROLES
    )
    if chosen is None:
        asked = ", ".join(options.columns.values())
        raise grid.source.error(line, f"not all of the columns {asked} are here; {_found(first)}")
    if holds == "edges" and told is not False and not options.verb and (told or _is_unlike(rows)):
        known = columns.edge_roles(first, chosen)
        chosen |= {role: known[role] for role in ("relation",) if role in known}
    usual = {
        "edges": ("head", "relation", "tail"),
        "nodes": ("id", "name", "type"),
        "synonyms": ("id", "synonyms"),
    }
    order = ENDS if holds == "edges" and options.verb else usual[holds]
    missing = [role for role in order if not (role in chosen or columns.has_end(chosen, role))]
    free = [column for column in range(width) if column not in chosen.values()]
    if missing and (len(free) > len(missing) or (holds != "nodes" and len(free) < len(missing))):
        raise grid.source.error(line, _unclear(first, width, missing))
    roles = chosen | dict(zip(missing, free, strict=False))
    named = any(not column.isdecimal() for role, column in options.columns.items() if role in roles)
    if told is None:
        named |= "relation" in chosen and "relation" not in options.columns
        told = holds == "edges" and (named or _starts_with_header(grid, rows, roles))
    if told and "relation" in missing and key_of("".join(first[roles["relation"] :][:1])) in THINGS:
        raise grid.source.error(line, _unclear(first, width, missing) + ", or --verb for a table of pairs")
    return TableLayout(holds, line, first if told else None, max(width, len(first)) if told else width, roles)


def _is_unlike(rows: Sequence[Row]) -> bool:
    """Whether the first row shares no cell with the others."""
    return bool(rows) and {*rows[0][1]}.isdisjoint(cell for _, cells in rows[1:] for cell in cells)


def _starts_with_header(grid: Grid, rows: Sequence[Row], roles: Mapping[str, int]) -> bool:
    """For a first row whose words are not the usual ones."""
    if rows and _is_numbering(rows):
        return True
    if not _is_unlike(rows):
        return False
    (line, first), *others = rows
    if columns.has_a_heading(first) or len(THINGS.intersection(map(key_of, first))) > 1:
        return True
    column = roles.get("relation")
    verbs = Counter(cells[column] for _, cells in others if column is not None and column < len(cells))
    if len(others) >= _ENOUGH_TO_TELL and all(count > 1 for count in verbs.values()):
        problem = f"this may be a header or an edge ({', '.join(first)[:80]}); "
        problem += "say which with --header or --no-header"
        raise grid.source.error(line, problem)
    return False


def _is_numbering(rows: Sequence[Row]) -> bool:
    """Whether the first row only numbers the columns, as 0, 1, 2 does above rows of names."""
    (_, first), *others = rows
    parts = [found for cell in first if (found := _NUMBERED.fullmatch(cell))]
    numbers = [int(found[2]) for found in parts]
    if numbers not in (list(range(len(first))), list(range(1, len(first) + 1))):
        return False
    return not all(_NUMBERED.fullmatch(cells[0]) and _NUMBERED.fullmatch(cells[-1]) for _, cells in others)


def _complete(grid: Grid, layout: TableLayout, options: TableOptions) -> TableLayout:
    header = layout.header or ()
    keys = Counter(map(key_of, header))
    if twice := next((header[i] for i in layout.roles.values() if keys[key_of(header[i])] > 1), None):
        raise grid.source.error(layout.first_line, f"two columns are headed {twice[:80]!r}; rename one")
    if layout.holds == "edges" and ("relation" in layout.roles) == bool(options.verb):
        problem = (
            f"the column {header[layout.roles['relation']]!r} holds the relation already; drop --verb"
            if options.verb
            else f"no column is known to hold the relation; {_found(header)}; choose one with "
            "--column relation=NAME, or give all rows one relation with --verb"
        )
        raise grid.source.error(layout.first_line, problem)
    return layout


def _width(rows: Sequence[Row]) -> int:
    """The commonest. Trailing cells may be empty, so a greater one wins if it is not rare."""
    counts = Counter(len(cells) for _, cells in rows)
    return max(
        width
        for width, count in counts.items()
        if 3 * count >= max(counts.values()) and (count > 1 or max(counts.values()) == 1)
    )


def _unclear(first: Sequence[str], width: int, missing: Sequence[str]) -> str:
    if width < len(missing):
        return (
            f"a row has {width} {'column' if width == 1 else 'columns'}, and needs {', '.join(missing)}; "
            "check the file, or give --delimiter, or --verb for a table of pairs"
        )
    flags = " ".join(f"--column {role}=..." for role in missing)
    return f"it is unclear which columns to read; {_found(first)}; give {flags}, by heading or number"


def _found(header: Sequence[str]) -> str:
    return f"the row has {', '.join(repr(cell[:30]) for cell in header[:20])}"
