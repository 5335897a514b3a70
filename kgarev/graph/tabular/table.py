"""A user's table, read into frames with one column for each role. Rows that cannot be used are reported."""

from collections.abc import Iterator, Sequence

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import encoded, listed
from kgarev.graph.formats.files import ZIP, Source, magic, one_source
from kgarev.graph.report import FileRead, Report
from kgarev.graph.tabular.columns import ENDS, Holds
from kgarev.graph.tabular.delimited import Delimited
from kgarev.graph.tabular.grid import Grid
from kgarev.graph.tabular.layout import find_layout
from kgarev.graph.tabular.options import TableOptions
from kgarev.graph.tabular.workbook import CHANGED, Workbook
from kgarev.progress import Progress

LONGEST_NAME = 1000
COMMENT = "the row is a comment, since it starts with #"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DENIES = ("true", "t", "yes", "y", "1", "not", "negated", "negative")
_AFFIRMS = ("", "false", "f", "no", "n", "0", "positive")
_SUFFIXES = (".csv", ".tsv", ".tab", ".sif", ".parquet", ".xlsx", "edges.txt", "triples.txt")
_LISTS = ("synonyms", "xrefs")


def open_grid(source: Source, options: TableOptions, progress: Progress) -> Grid:
    start = magic(source)
    if start.startswith(b"PAR1"):
        from kgarev.graph.tabular.parquet import Parquet

        return Parquet(source, progress)
    if start.startswith(_OLD_EXCEL):
        raise InputError(f"{source} is an old or encrypted Excel file; save it as xlsx or as CSV.")
    if start.startswith(ZIP):
        return Workbook(source, options.sheet, progress)
    return Delimited(source, options.delimiter, progress)


def may_be_table(source: Source) -> bool:
    return source.named or source.name.endswith(_SUFFIXES)


def open_tables(
    files: Sequence[Source], options: TableOptions, report: Report, progress: Progress
) -> list["Table"]:
    """The named files, the tables among the others, and the nodes file of the options."""
    tables = []
    for source in files:
        if may_be_table(source):
            tables.append(Table(open_grid(source, options, progress), options, report))
        else:
            report.notes.append(f"{source} was passed over, since it is not named like a table.")
    if options.nodes:
        grid = open_grid(one_source(options.nodes, "--nodes"), TableOptions(), progress)
        tables.append(Table(grid, options, report, "nodes"))
    return tables


class Table:
    def __init__(
        self, grid: Grid, options: TableOptions, report: Report, expected: Holds | None = None
    ) -> None:
        self.source, self.layout = grid.source, find_layout(grid, options, expected)
        self._grid, self._options, self._report = grid, options, report

    def edges(self) -> pl.DataFrame:
        """Columns line, relation, negative, properties; for each end its ID, and any name and type."""
        return self._read(pl.concat(self._edges(rows) for rows in self.rows()))

    def nodes(self) -> pl.DataFrame:
        """Columns line, id, name, type (empty where unknown), synonyms, xrefs and properties."""
        return self._read(pl.concat(self._nodes(rows) for rows in self.rows()))

    def rows(self) -> Iterator[pl.DataFrame]:
        """Batches with the column line, and one for each cell, named by its number."""
        layout, cells = self.layout, pl.col("cells")
        numbers = [str(column) for column in range(layout.width)]
        if self._grid.sample[0][0] < layout.first_line:
            self._report.notes.append(
                f"{self.source}: the lines above line {layout.first_line} were taken for a title."
            )
        for batch in self._grid.batches(layout.width):
            rows = batch.filter(pl.col("line") >= layout.first_line + bool(layout.header)).select(
                "line",
                "problem",
                *(cells.list.get(int(n), null_on_oob=True).str.strip_chars().alias(n) for n in numbers),
                surplus=cells.list.slice(layout.width).list.join("").str.strip_chars() != "",
            )
            rows = rows.filter(pl.any_horizontal(pl.col(numbers) != "", "surplus").fill_null(False))
            for (problem,), broken in rows.drop_nulls("problem").group_by("problem"):
                self._report.skip(self.source, str(problem), broken["line"])
            rows = self._without(rows.filter(pl.col("problem").is_null()), *self._misshapen(numbers))
            yield rows.select("line", *numbers)

    def _misshapen(self, numbers: list[str]) -> Iterator[tuple[pl.Expr, str]]:
        width, header = len(numbers), self.layout.header
        yield pl.col("0").str.contains(r"^#(?:\s|#|$|[^\W\d])"), COMMENT
        yield pl.col(numbers[-1]).is_null(), f"the row has fewer than {width} cells"
        yield pl.col("surplus"), f"the row has more than {width} cells; quote a cell that holds the separator"
        if header:
            same = (pl.col(n) == name for n, name in zip(numbers, header, strict=False))
            yield pl.all_horizontal(same), "the row repeats the header"
        changed = pl.any_horizontal(self._cell(role).str.starts_with(CHANGED) for role in self.layout.roles)
        yield (
            changed,
            "the spreadsheet made a date, a number or an error of a cell; retype it as text",
        )

    def _edges(self, rows: pl.DataFrame) -> pl.DataFrame:
        roles, verb = self.layout.roles, self._options.verb
        ends = {}
        for end in ENDS:
            ends[end] = self._first(f"{end}_id", end, f"{end}_name")
            if sum(end + part in roles for part in ("", "_id", "_name")) > 1:
                ends[f"{end}_name"] = self._first(f"{end}_name", end)
            if f"{end}_type" in roles:
                ends[f"{end}_type"] = self._first(f"{end}_type")
        source = self._first("source").replace("", self._options.source or "")
        rows = rows.select(
            "line",
            **ends,
            relation=pl.lit(verb) if verb else self._first("relation"),
            negation=self._first("negation").str.to_lowercase().str.strip_suffix(".0"),
            properties=self._properties(
                **{"source": listed(source)} if "source" in roles or self._options.source else {}
            ),
        )
        parts = (*ENDS, "relation")
        rows = self._without(
            rows,
            *((pl.col(part) == "", f"the {part} is empty") for part in parts),
            _too_long(*ends, "relation"),
            (~pl.col("negation").is_in(_DENIES + _AFFIRMS), "the negation is neither true, false nor empty"),
        )
        return rows.with_columns(negative=pl.col("negation").is_in(_DENIES)).drop("negation")

    def _nodes(self, rows: pl.DataFrame) -> pl.DataFrame:
        # In a table of synonyms a cell holds one, and a bar may be part of it.
        cells = {role: self._first(role) for role in _LISTS}
        whole = self.layout.holds == "synonyms"
        lists = {role: _split(cell, whole) for role, cell in cells.items()}
        rows = rows.select(
            "line",
            id=self._first("id", "name"),
            name=self._first("name"),
            type=self._first("type"),
            **lists,
            properties=self._properties(xrefs=lists["xrefs"]),
        )
        return self._without(rows, (pl.col("id") == "", "the ID is empty"), _too_long("id", "name", "type"))

    def _cell(self, role: str) -> pl.Expr:
        return pl.col(str(self.layout.roles[role]))

    def _first(self, *roles: str) -> pl.Expr:
        """The first of these cells that the row fills, with single spaces and composed accents."""
        cells = [self._cell(role).replace("", None) for role in roles if role in self.layout.roles]
        if not cells:
            return pl.repeat("", pl.len())
        return pl.coalesce(*cells, pl.lit("")).str.replace_all(r"\s{2,}|[^\S ]", " ").str.normalize("NFC")

    def _properties(self, **known: pl.Expr) -> pl.Expr:
        extras = {name: pl.col(str(n)).str.strip_prefix(CHANGED) for name, n in self.layout.extras.items()}
        every = {name: listed(cell) for name, cell in extras.items()} | known
        return encoded(**every).replace("{}", None) if every else pl.lit(None, pl.String)

    def _without(self, rows: pl.DataFrame, *faults: tuple[pl.Expr, str]) -> pl.DataFrame:
        for test, reason in faults:
            bad = rows.select(test.fill_null(False)).to_series()
            if bad.any():
                self._report.skip(self.source, reason, rows["line"].filter(bad))
                rows = rows.filter(~bad)
        return rows

    def _read(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Refuses a table of which most is broken, since then it was probably misread."""
        layout, skipped = self.layout, self._report.skipped_in(self.source)
        if skipped > rows.height:
            worst = max(self._report.skipped, key=lambda one: len(one.lines) * (one.file == str(self.source)))
            raise InputError(f"{worst}. Most rows are broken; check the file and its columns.")
        if rows.is_empty():
            raise InputError(f"{self.source} has a header and no rows; give a file with at least one.")
        taken = {role: layout.heading(column) for role, column in layout.roles.items()}
        self._report.read.append(FileRead(str(self.source), layout.holds, rows.height + skipped, taken))
        return rows


def _split(cell: pl.Expr, whole: bool) -> pl.Expr:
    parts = pl.concat_list(cell) if whole else cell.str.split("|")
    return parts.list.eval(pl.element().str.strip_chars()).list.filter(pl.element() != "")


def _too_long(*columns: str) -> tuple[pl.Expr, str]:
    test = pl.any_horizontal(pl.col(columns).str.len_chars() > LONGEST_NAME)
    return test, f"a name or an ID is over {LONGEST_NAME:,} characters"
