"""Adds a user's table of IDs and synonyms to a graph of any format."""

from dataclasses import replace
from pathlib import Path
from statistics import mode

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.loaders.files import Source, one_source
from kgarev.graph.loaders.tables.grid import Row
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.table import open_grid
from kgarev.graph.loaders.tables.workbook import CHANGED, RETYPE
from kgarev.graph.report import LoadReport
from kgarev.progress import silent
from kgarev.storage.delimited import trimmed


def read_synonyms(path: Path) -> tuple[Source, list[Row]]:
    """The rows that are not blank. They are read before the graph, so that a wrong path fails at once."""
    source, rows = one_source(path, "--synonyms"), []
    for batch in open_grid(source, TableOptions(), silent).batches(width=2):
        for line, cells, problem in batch.iter_rows():
            if problem or any(cell.startswith(CHANGED) for cell in cells[:2]):
                raise source.error(line, problem or RETYPE)
            if kept := trimmed(cells):
                rows.append((line, kept))
    return source, rows


def with_synonyms(data: GraphData, source: Source, rows: list[Row], report: LoadReport) -> GraphData:
    """Rows about other entities are skipped, and so is a header, since its first cell is no ID."""
    nodes = pl.DataFrame(data.nodes)
    rows_of: dict[str, list[int]] = {}
    for row, identifier in enumerate(nodes["id"]):
        # Hetionet writes "Compound::DB00331", and other tables just "DB00331".
        for form in {identifier, identifier.rpartition("::")[2]}:
            rows_of.setdefault(form.casefold(), []).append(row)
    by_name: dict[str, list[int]] = {}
    for row, name in enumerate(nodes["name"]):
        by_name.setdefault(name.casefold(), []).append(row)
    rows_of = by_name | rows_of
    width = max(2, mode([len(cells) for _, cells in rows] or [2]))
    pairs = []
    for line, (first, *others) in rows:
        if first.casefold() in rows_of and others and others[0]:
            if len(others) >= width:
                problem = "expected an ID and one synonym; give each its own row, and quote one with a comma"
                raise source.error(line, problem)
            pairs.append((first.casefold(), others[0]))
    if not pairs:
        raise InputError(
            f"{source}: no row has an ID or a name of this graph, such as {nodes['id'][0]}, and then a "
            "synonym; put the ID in the first column and the synonym in the second."
        )
    synonyms = nodes["synonyms"].to_list()
    for identifier, synonym in pairs:
        for row in rows_of[identifier]:
            synonyms[row].append(synonym)
    report.notes.append(f"Took synonyms from {len(pairs):,} of the {len(rows):,} rows of {source.name}.")
    column = pl.Series("synonyms", synonyms, pl.List(pl.String)).list.unique(maintain_order=True)
    return replace(data, nodes=nodes.with_columns(column).to_arrow())
