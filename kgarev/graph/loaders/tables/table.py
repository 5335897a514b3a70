"""A user's table, read into frames with one column for each role. Rows that cannot be used are reported."""

from collections.abc import Iterator, Sequence

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import encoded, listed
from kgarev.graph.loaders.files import ZIP, Source, head, magic, one_source
from kgarev.graph.loaders.tables import denials
from kgarev.graph.loaders.tables.columns import ENDS, Holds, is_typed
from kgarev.graph.loaders.tables.delimited import Delimited
from kgarev.graph.loaders.tables.grid import Grid
from kgarev.graph.loaders.tables.layout import find_layout
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.workbook import CHANGED, RETYPE, Workbook
from kgarev.graph.report import FileRead, LoadReport
from kgarev.progress import Progress
from kgarev.storage import file_types
from kgarev.storage.delimited import RULE

LONGEST_NAME = 1000
_COMMENT = "the row is a comment, since it starts with #"
_DOUBTED = "a cell disputes or withdraws the edge, so it is no fact; empty that cell to keep the row"
_RULED = "the row is only a line of dashes"
NO_FAULTS = (_COMMENT, _DOUBTED, _RULED)
"""The reasons to skip a row that is not broken."""
_NO_RELATION = "the relation is empty"
_SUFFIXES = (
    ".csv", ".tsv", ".tab", ".sif", ".parquet", ".xlsx",
    "edges.txt", "triples.txt", "train.txt", "valid.txt", "test.txt",
)  # fmt: skip
_OPTIONAL = ("source", "negation", "synonyms", "xrefs")
_LISTS = ("synonyms", "xrefs")
_UNPACK = "unpack it, and load the files in it"
_CURES = {
    file_types.TAR: _UNPACK,
    file_types.PACKED: _UNPACK,
    file_types.OLD_EXCEL: "save it as xlsx or as CSV",
}


def open_grid(source: Source, options: TableOptions, progress: Progress) -> Grid:
    """Choose the reader by the file's first bytes, whatever the file is called."""
    start = magic(source)
    if start.startswith(b"PAR1"):
        from kgarev.graph.loaders.tables.parquet import Parquet

        return Parquet(source, progress)
    if start.startswith(ZIP):
        return Workbook(source, options.sheet, progress)
    _check_format(source, start)
    return Delimited(source, options.delimiter, progress)


def _check_format(source: Source, start: bytes) -> None:
    """Refuse a file that is plainly something other than a table."""
    lines = [line.strip() for line in head(source) if line.strip() and not line.startswith(("#", "!"))]
    name = file_types.format_of_bytes(start) or file_types.format_of_text("\n".join(lines) + "\n")
    if name and name != file_types.TABLE:
        cure = _CURES.get(name, "export its edges as a CSV or TSV table of head, relation and tail")
        raise InputError(f"{source} is {name}, which kgarev does not read as a table; {cure}.")
    if source.name.endswith("-header.csv") and len(lines) == 1:
        raise InputError(
            f"{source} is a header of a neo4j-admin or BioCypher export, kept apart from its rows; "
            "put each header at the top of its part files, and load those."
        )


def may_be_table(source: Source) -> bool:
    return source.named or source.name.endswith(_SUFFIXES)


def open_tables(
    files: Sequence[Source], options: TableOptions, report: LoadReport, progress: Progress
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
    """A table of edges, nodes or synonyms. Each row that it skips goes into the report.

    Example:
        options, report = TableOptions(), LoadReport()
        edges = Table(open_grid(Source(Path("edges.csv")), options, silent), options, report).edges()
    """

    def __init__(
        self, grid: Grid, options: TableOptions, report: LoadReport, expected: Holds | None = None
    ) -> None:
        self.source, self.layout = grid.source, find_layout(grid, options, expected)
        self._grid, self._options, self._report = grid, options, report

    def edges(self) -> pl.DataFrame:
        """Columns line, relation, undirected, negative, properties; each end's ID, and any name and type."""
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
            rows = batch.filter(pl.col("line") >= layout.first_row).select(
                "line",
                "problem",
                *(self._text(cells.list.get(int(n), null_on_oob=True)).alias(n) for n in numbers),
                surplus=self._has_surplus(cells),
            )
            rows = rows.filter(pl.any_horizontal(pl.col(numbers) != "", "surplus").fill_null(False))
            for (problem,), broken in rows.drop_nulls("problem").group_by("problem"):
                self._report.skip(self.source, str(problem), broken["line"])
            rows = self._without(rows.filter(pl.col("problem").is_null()), *self._misshapen(numbers))
            yield rows.select("line", pl.col(numbers).fill_null(""))

    def _text(self, cell: pl.Expr) -> pl.Expr:
        cell = cell.str.strip_chars()
        if not is_typed(self.layout.header or ()):
            return cell
        # BioCypher puts text in single quotes.
        inner = cell.str.extract(r"^'(.*)'$").str.replace_all("''", "'", literal=True)
        return pl.coalesce(inner, cell)

    def _has_surplus(self, cells: pl.Expr) -> pl.Expr:
        filled = cells.list.slice(self.layout.width).list.join("").str.strip_chars() != ""
        if self.layout.header or not self._options.columns:
            return filled
        # Where the user chose the columns, a row as long as most may fill a cell that those leave empty.
        return filled & (cells.list.len() > cells.list.len().median())

    def _is_short(self) -> pl.Expr:
        """Some programs leave off a row's last cells when these are empty. Such a row is whole."""
        last = pl.col(str(self.layout.width - 1))
        needed = max(column for role, column in self.layout.roles.items() if role not in _OPTIONAL)
        lacks_needed = pl.col(str(needed)).is_null()
        if self.layout.holds == "nodes":
            return lacks_needed
        # An edge that lost a cell in the middle would be another edge, so short rows must be the habit.
        habit = (last.null_count() > 1) & (last != "").all()
        return lacks_needed | (last.is_null() & ~habit)

    def _misshapen(self, numbers: list[str]) -> Iterator[tuple[pl.Expr, str]]:
        width, header = len(numbers), self.layout.header
        yield pl.col("0").str.contains(r"^#(?:\s|#|$|[^\W\d])"), _COMMENT
        yield pl.all_horizontal(self._cell(role).str.contains(RULE) for role in self.layout.roles), _RULED
        yield self._is_short(), f"the row has fewer than {width} cells"
        yield pl.col("surplus"), f"the row has more than {width} cells; quote a cell that holds the separator"
        if header:
            same = (pl.col(n) == name for n, name in zip(numbers, header, strict=False))
            yield pl.all_horizontal(same), "the row repeats the header"
        changed = pl.any_horizontal(self._cell(role).str.starts_with(CHANGED) for role in self.layout.roles)
        yield changed, RETYPE

    def _edges(self, rows: pl.DataFrame) -> pl.DataFrame:
        roles, verb = self.layout.roles, self._options.verb
        ends = {}
        for end in ENDS:
            ends[end] = self._first(f"{end}_id", end, f"{end}_name")
            if sum(end + part in roles for part in ("", "_id", "_name")) > 1:
                ends[f"{end}_name"] = self._first(f"{end}_name", end)
            if f"{end}_type" in roles:
                ends[f"{end}_type"] = self._first(f"{end}_type")
        negation, others = self._first("negation"), self.layout.others if self._options.graded else {}
        source = self._first("source").replace("", self._options.source or "")
        rows = rows.select(
            "line",
            **ends,
            relation=pl.lit(verb) if verb else self._first("relation"),
            undirected=self._first("direction").str.to_lowercase() == "undirected",
            negative=denials.denies(negation, others),
            doubted=denials.doubts(negation, others),
            unclear=denials.is_unclear(negation),
            properties=self._properties(
                **{"source": listed(source)} if "source" in roles or self._options.source else {}
            ),
        )
        rows = self._without(
            rows,
            *((pl.col(end) == "", f"the {end} is empty") for end in ENDS),
            (pl.col("relation") == "", _NO_RELATION),
            _too_long(*ends, "relation"),
            (pl.col("unclear"), "the negation is neither true, false nor empty"),
            (pl.col("doubted") & ~pl.col("negative"), _DOUBTED),
        )
        labels = rows["relation"].unique()
        denied = {label: plain for label in labels if (plain := denials.affirmed(label)) != label}
        return rows.drop("doubted", "unclear").with_columns(
            pl.col("relation").replace(denied),
            negative=pl.col("negative") | pl.col("relation").is_in(list(denied)),
        )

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
        # The user may choose a column that only the rows with evidence fill, as in CTD.
        harmless = (*NO_FAULTS, _NO_RELATION) if "relation" in self._options.columns else NO_FAULTS
        own = [one for one in self._report.skipped if one.file == str(self.source)]
        broken = [one for one in own if one.reason not in harmless]
        if sum(len(one.lines) for one in broken) > rows.height:
            worst = max(broken, key=lambda one: len(one.lines))
            raise InputError(f"{worst}. Most rows are broken; check the file and its columns.")
        if rows.is_empty():
            cause = f"{own[0]}. No row is left" if own else f"{self.source} has a header and no rows"
            raise InputError(f"{cause}; give a file with at least one.")
        taken = {role: layout.heading(column) for role, column in layout.roles.items()}
        self._report.read.append(FileRead(str(self.source), layout.holds, rows.height + skipped, taken))
        return rows


def _split(cell: pl.Expr, whole: bool) -> pl.Expr:
    parts = pl.concat_list(cell) if whole else cell.str.split("|")
    return parts.list.eval(pl.element().str.strip_chars()).list.filter(pl.element() != "")


def _too_long(*columns: str) -> tuple[pl.Expr, str]:
    test = pl.any_horizontal(pl.col(columns).str.len_chars() > LONGEST_NAME)
    return test, f"a name or an ID is over {LONGEST_NAME:,} characters"
