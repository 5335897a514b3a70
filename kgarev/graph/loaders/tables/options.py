"""What a user may say about a table, where it cannot be told from the file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.loaders.tables.columns import EDGE_ROLES, NODE_ROLES


@dataclass(frozen=True)
class TableOptions:
    """The flags of `graph load` that describe a table.

    Example:
        TableOptions(columns={"head": "drug", "tail": "3"}, verb="treats")
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    """From a role to a column's heading, or its number from 1."""
    header: bool | None = None
    delimiter: str | None = None
    sheet: str | None = None
    verb: str | None = None
    """The relation of every row, for a table that has no column for it."""
    source: str | None = None
    """The source of rows that name none."""
    nodes: Path | None = None
    schema: Path | None = None
    graded: bool = True
    """Whether a cell such as "refuted" counts. In a table of edges to remove, it only gives the reason."""


def chosen_columns(pairs: Iterable[str]) -> dict[str, str]:
    """From texts such as "head=drug"."""
    columns = {}
    for pair in pairs:
        role, _, column = (part.strip() for part in pair.partition("="))
        role = role.lower().replace("-", "_")
        if role not in (*EDGE_ROLES, *NODE_ROLES) or not column:
            roles = ", ".join((*EDGE_ROLES, *NODE_ROLES))
            raise InputError(f"--column {pair[:80]!r} is not ROLE=COLUMN; the roles are {roles}.")
        columns[role] = column
    return columns


def chosen_delimiter(text: str | None) -> str | None:
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(text or "", text)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise InputError(f"{delimiter[:20]!r} cannot separate columns; give one character, or 'tab'.")
    return delimiter
