"""The flags that say how to read a user's table."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kgarev.graph.loaders.tables.options import TableOptions, chosen_columns, chosen_delimiter

Synonyms = Annotated[
    Path | None,
    Option("--synonyms", metavar="FILE", help="A table of more names: an ID and a synonym in each row."),
]
Nodes = Annotated[
    Path | None, Option("--nodes", metavar="FILE", help="A table of nodes: id, name, type, synonyms, xrefs.")
]
Schema = Annotated[
    Path | None,
    Option("--schema", metavar="FILE", help="YAML that describes relations: meaning, symmetry, hierarchy."),
]
Column = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=COLUMN",
        help="A column by its heading or number, as in head=drug. Roles: head, tail (each also with _id, "
        "_name, _type), relation, source, negation; for nodes id, name, type, synonyms, xrefs. Repeat it.",
    ),
]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether the first row names the columns.")
]
Delimiter = Annotated[
    str | None, Option("--delimiter", metavar="CHAR", help="What separates columns, or 'tab'.")
]
Sheet = Annotated[str | None, Option("--sheet", metavar="NAME", help="The sheet of a workbook.")]
Verb = Annotated[
    str | None, Option("--verb", metavar="TEXT", help="The relation, for a table that has only pairs.")
]
Source = Annotated[str | None, Option("--source", metavar="TEXT", help="The source of rows that name none.")]


def options(
    columns: list[str] | None,
    header: bool | None,
    delimiter: str | None,
    sheet: str | None,
    verb: str | None,
    source: str | None,
    nodes: Path | None,
    schema: Path | None,
) -> TableOptions:
    """Check the values of these flags, and collect them for the table loader."""
    verb = verb and verb.strip()
    return TableOptions(
        chosen_columns(columns or ()), header, chosen_delimiter(delimiter), sheet, verb, source, nodes, schema
    )
