"""Adds a user's table of IDs and synonyms to a graph of any format."""

import csv
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.formats.files import Source, batches, sources
from kgarev.graph.report import Report

_DELIMITERS = "\t,;|"
_SAMPLE_LINES = 50


def read_synonyms(path: Path) -> tuple[Source, list[tuple[int, str]]]:
    """The table's lines with their numbers. It is read first, so that a wrong path fails at once."""
    found = sources([path])
    if len(found) != 1 or not found[0].named:
        raise InputError(f"{path} is not a text table; give --synonyms one TSV or CSV file.")
    lines = [
        (number, line)
        for first, batch in batches(found[0], whole=False)
        for number, line in enumerate(batch, first)
        if line.strip(f" {_DELIMITERS}") and not line.startswith("#")
    ]
    return found[0], lines


def with_synonyms(data: GraphData, source: Source, lines: list[tuple[int, str]], report: Report) -> GraphData:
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
    pairs = _pairs(source, lines, rows_of)
    if not pairs:
        raise InputError(
            f"{source}: no row has an ID or a name of this graph, such as {nodes['id'][0]}, and then a "
            "synonym; put the ID in the first column and the synonym in the second."
        )
    synonyms = nodes["synonyms"].to_list()
    for identifier, synonym in pairs:
        for row in rows_of[identifier]:
            synonyms[row].append(synonym)
    report.notes.append(f"Took synonyms from {len(pairs):,} of the {len(lines):,} rows of {source.name}.")
    column = pl.Series("synonyms", synonyms, pl.List(pl.String)).list.unique(maintain_order=True)
    return replace(data, nodes=nodes.with_columns(column).to_arrow())


def _pairs(
    source: Source, lines: list[tuple[int, str]], known: Mapping[str, object]
) -> list[tuple[str, str]]:
    sample = [line for _, line in lines[:_SAMPLE_LINES]]
    # Names hold commas, but never tabs.
    tabbed = 2 * sum("\t" in line for line in sample) > len(sample)
    delimiter = "\t" if tabbed else max(_DELIMITERS, key=lambda mark: sum(mark in line for line in sample))
    rows = [(number, _cells(line, delimiter)) for number, line in lines]
    usual = Counter(len(cells) for _, cells in rows if cells).most_common(1)
    pairs = []
    for number, cells in rows:
        if cells is None:
            raise source.error(number, "a quote is not closed; close it, and keep each row on one line")
        if cells[0].casefold() not in known:
            continue
        if len(cells) < 2 or any(cells[max(usual[0][0], 2) :]):
            raise source.error(
                number, "expected an ID and one synonym; give each its own row, and quote one with a comma"
            )
        if cells[1]:
            pairs.append((cells[0].casefold(), cells[1]))
    return pairs


def _cells(line: str, delimiter: str) -> list[str] | None:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if delimiter != "\t":
            return None
        cells = line.split("\t")
    return [cell.strip() for cell in cells]
