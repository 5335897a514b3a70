"""The server store. Each look-up asks the server, and checks that the nodes are still the ones it knows."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa

from kgarev.errors import StoredDataError
from kgarev.graph import cypher
from kgarev.graph.cypher import Query
from kgarev.graph.data import encode
from kgarev.graph.migration import is_false_denial
from kgarev.graph.schema import Relation, Schema
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.neo4j import mirror, pushed_format
from kgarev.graph.stores.neo4j.connection import Connection
from kgarev.graph.stores.neo4j.layouts import mark
from kgarev.graph.stores.neo4j.scan import as_texts, denies

_LONGEST_NUMBERS = 32
"""A longer list of numbers is an embedding, which says nothing to a reader."""
_COLUMNS = pa.schema(
    {"head": pa.int64(), "tail": pa.int64(), "negative": pa.bool_(), "properties": pa.string()}
)


class Neo4jStore:
    """The `Store` of a database, whose mirror is in `folder`."""

    def __init__(self, folder: Path, schema: Schema, connection: Connection) -> None:
        self._folder, self._connection = folder, connection
        self._mirror = mirror.Mirror.read(folder)
        self._snapshot = Snapshot.read(folder, schema, mirror.CURE)
        handles = mirror.read_handles(folder)
        self._handles, self._marks, self._types = (
            handles[name].to_pylist() for name in ("handle", "mark", "type")
        )

    def nodes(self) -> pa.Table:
        return self._snapshot.nodes

    def properties(self, nodes: Sequence[int]) -> list[str | None]:
        keys = self._mirror.keys
        columns = Query(
            f"{_mark('n')} AS mark, properties(n) AS stored", {role: keys[role] for role in ("id", "name")}
        )
        handles = [self._handles[node] for node in nodes]
        rows = self._connection.read(cypher.nodes(self._connection.dialect, columns, handles))
        found = {self._node(handle, marks): stored for handle, marks, stored in rows}
        if len(found) < len(nodes):
            raise self.changed()
        return [self._encoded(found[node], [*keys["id"][:1], *keys["name"][:1]]) for node in nodes]

    def edges(
        self,
        relation: Relation,
        heads: Sequence[int] | None,
        tails: Sequence[int] | None,
        properties: bool,
        seconds: float | None = None,
    ) -> pa.Table:
        keys = self._mirror.keys
        columns = Query(
            f"{_mark('h')} AS head_mark, {_mark('t')} AS tail_mark, "
            f"[key IN $negation | e[key]] AS negations, "
            f"{'properties(e)' if properties else 'null'} AS stored",
            {role: keys[role] for role in ("id", "name", "negation")},
        )
        ends = (None if end is None else [self._handles[node] for node in end] for end in (heads, tails))
        query = cypher.edges(
            self._connection.dialect, self._mirror.routes[relation.id], next(ends), next(ends), columns
        )
        rows = []
        for head, tail, head_mark, tail_mark, negations, stored in self._connection.read(query, seconds):
            head, tail = self._node(head, head_mark), self._node(tail, tail_mark)
            if (self._types[head], self._types[tail]) != (relation.head, relation.tail):
                continue
            negative, text = denies(negations), self._encoded(stored, keys["negation"]) if stored else None
            # The server is only read, so what an earlier release pushed wrongly is passed over here.
            if not (negative and self._mirror.pushed and is_false_denial(text)):
                rows.append((head, tail, negative, text))
        table = pa.Table.from_pylist(
            [dict(zip(_COLUMNS.names, row, strict=True)) for row in dict.fromkeys(rows)], _COLUMNS
        )
        return table if properties else table.drop_columns("properties")

    def snapshot(self, schema: Schema) -> Snapshot:
        return self._snapshot

    def changed(self) -> StoredDataError:
        mirror.mark_stale(self._folder)
        return StoredDataError(
            f"The database at {self._connection.address} has changed since it was read; try again."
        )

    def close(self) -> None:
        self._connection.close()

    @cached_property
    def _places(self) -> dict[object, int]:
        return {handle: place for place, handle in enumerate(self._handles)}

    def _node(self, handle: object, marks: Sequence[Any]) -> int:
        place = self._places.get(handle)
        if place is None or self._marks[place] != mark(*marks):
            raise self.changed()
        return place

    def _encoded(self, stored: Mapping[str, Any], used: Sequence[str]) -> str | None:
        own = (
            pushed_format.source_properties(stored)
            if self._mirror.pushed
            else {k: v for k, v in stored.items() if k not in used}
        )
        return encode(
            {key: as_texts(value) for key, value in sorted(own.items()) if not _is_embedding(value)}
        )


def _mark(node: str) -> str:
    return f"[[key IN $id | {node}[key]], [key IN $name | {node}[key]], labels({node})]"


def _is_embedding(value: object) -> bool:
    return isinstance(value, list) and len(value) > _LONGEST_NUMBERS and isinstance(value[0], float)
