"""What adding and removing share: reading the tables of an update row by row."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.loaders.schema_file import SchemaFile
from kgarev.graph.loaders.tables.table import NO_FAULTS, Table
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.graph.stores.embedded_change import Change
from kgarev.graph.update.row_matching import RowError, RowMatcher
from kgarev.linking.index_writer import NameChange
from kgarev.linking.linker import Linker

Row = dict[str, Any]
_MOST_PROBLEMS = 3


class AbsentError(RowError):
    """What a row would remove is not there. The other rows still apply."""


@dataclass(frozen=True)
class Tally:
    """How much an update added or removed."""

    edges: int
    """Rows, of which an edge has one for each source."""
    nodes: int
    synonyms: int


class Edit(ABC):
    """Takes the rows of an update in `read`, and gives the change that they make in `result`."""

    def __init__(
        self, before: Snapshot, store: LadybugStore, linker: Linker, described: SchemaFile, report: LoadReport
    ) -> None:
        self.before, self.linker, self.described, self.report = before, linker, described, report
        self.matcher, self._store = RowMatcher(before, linker), store

    @abstractmethod
    def node(self, row: Row) -> None: ...

    @abstractmethod
    def edge(self, row: Row) -> None: ...

    @abstractmethod
    def synonym(self, row: Row) -> None: ...

    @abstractmethod
    def result(self) -> tuple[Change, NameChange, Tally]: ...

    def read(self, tables: Sequence[Table]) -> None:
        """One row that cannot be applied refuses them all."""
        takers = {"nodes": self.node, "edges": self.edge, "synonyms": self.synonym}
        absent = LoadReport()
        for holds, take in takers.items():
            for table in (table for table in tables if table.layout.holds == holds):
                for row in (table.edges() if holds == "edges" else table.nodes()).iter_rows(named=True):
                    try:
                        take(row)
                    except RowError as error:
                        (absent if isinstance(error, AbsentError) else self.report).skip(
                            table.source, str(error), [row["line"]]
                        )
                    self._refuse(_MOST_PROBLEMS)
        self._refuse(0)
        self.report.skipped += absent.skipped

    def named(self, row: Row) -> list[int]:
        """The nodes that a row of nodes or synonyms is about."""
        kind = self.matcher.type(row["type"])
        nodes = self.matcher.nodes(row["id"], [kind] if kind else None)
        self.matcher.one_thing(row["id"], nodes)
        return nodes

    def only(self, label: str, relations: Sequence[Relation]) -> Relation | None:
        if len(relations) > 1:
            raise RowError(
                f"{label!r} may mean {', '.join(r.id for r in relations[:6])}; give one of these IDs"
            )
        return relations[0] if relations else None

    def stored(
        self, relation: Relation, heads: Sequence[int] | None = None, tails: Sequence[int] | None = None
    ) -> pl.DataFrame:
        return pl.DataFrame(self._store.edges(relation, heads, tails, properties=True))

    def _refuse(self, allowed: int) -> None:
        broken = [one for one in self.report.skipped if one.reason not in NO_FAULTS]
        if len(broken) > allowed:
            shown = ". ".join(map(str, broken[:_MOST_PROBLEMS]))
            more = ", and more" if len(broken) > _MOST_PROBLEMS else ""
            raise InputError(f"{shown}{more}. Nothing was changed.")
