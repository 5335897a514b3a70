"""The embedded store: one LadybugDB file, with one table of nodes and one table for each relation.

A node keeps its key for life. So keys are row numbers after a load, and differ from them after an update.
Edges that were added lately wait in one more table, whatever their relation.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import cast

import ladybug
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from kgarev.errors import StoredDataError
from kgarev.graph import cypher
from kgarev.graph.cypher import EMBEDDED, Query, Route, table_name
from kgarev.graph.schema import Relation, Schema
from kgarev.graph.snapshot import Snapshot, as_triplets

NODE_FIELDS = ("key", "id", "name", "type", "properties")
FILE = "graph.lbug"
RECENT = "Recent"
_MIB = 1 << 20
_MAX_THREADS = 4
_MOST_IN_A_CHUNK = 1_000_000


class LadybugStore:
    """Reads the `Store` in a graph's folder. `cure` ends the message if it is damaged.

    Example:
        with closing(LadybugStore(folder, "load it again")) as store:
            rows = store.edges(relation, heads=[0], tails=None, properties=False)
    """

    def __init__(self, folder: Path, cure: str) -> None:
        self._folder, self._cure = folder, cure
        with self._reading():
            size = (folder / FILE).stat().st_size
            self._database = open_database(folder, size, read_only=True)
            self._connection = connect(self._database)

    def nodes(self) -> pa.Table:
        return self._nodes.drop_columns("key")

    @cached_property
    def keys(self) -> NDArray[np.int64]:
        return np.asarray(self._nodes["key"])

    def properties(self, nodes: Sequence[int] | None) -> list[str | None]:
        keys = None if nodes is None else self._keys_of(nodes)
        found = self._run(cypher.nodes(EMBEDDED, Query("n.properties AS properties"), keys))
        return list(found["properties"].take(np.argsort(self._rows[np.asarray(found["key"])])).to_pylist())

    def edges(
        self,
        relation: Relation,
        heads: Sequence[int] | None,
        tails: Sequence[int] | None,
        properties: bool,
        seconds: float | None = None,
    ) -> pa.Table:
        columns = Query("e.negative AS negative" + (", e.properties AS properties" if properties else ""))
        routes = [Route(table_name(relation.id))]
        if relation.id in self._updated:
            routes.append(Route(RECENT, "relation", relation.id))
        ends = self._keys_of(heads), self._keys_of(tails)
        rows = pa.concat_tables(
            self._run(cypher.edges(EMBEDDED, route, *ends, columns), seconds) for route in routes
        )
        for place, end in enumerate(("head", "tail")):
            rows = rows.set_column(place, end, pa.array(self._rows[np.asarray(rows[end])]))
        return rows

    def recent(self) -> pa.Table | None:
        """The edges that wait: head key, tail key, negative, properties and relation."""
        if RECENT not in self._run(Query("CALL show_tables() RETURN name"))["name"].to_pylist():
            return None
        columns = Query("e.negative AS negative, e.properties AS properties, e.relation AS relation")
        return self._run(cypher.edges(EMBEDDED, Route(RECENT), None, None, columns))

    def snapshot(self, schema: Schema) -> Snapshot:
        """Format 1 keeps no copy of it."""
        if Snapshot.is_in(self._folder):
            return Snapshot.read(self._folder, schema, self._cure)
        rows = (
            (relation.id, self.edges(relation, None, None, properties=False)) for relation in schema.relations
        )
        return Snapshot(
            schema, self.nodes(), {id: as_triplets(*map(np.asarray, own.columns)) for id, own in rows}
        )

    def changed(self) -> StoredDataError:
        return StoredDataError(f"The graph in {self._folder} is damaged; {self._cure}.")

    def close(self) -> None:
        self._connection.close()
        self._database.close()

    @cached_property
    def _nodes(self) -> pa.Table:
        nodes = self._run(cypher.nodes(EMBEDDED, Query("n.id AS id, n.name AS name, n.type AS type")))
        return nodes.sort_by([("type", "ascending"), ("id", "ascending")])

    @cached_property
    def _updated(self) -> set[str]:
        return set() if (rows := self.recent()) is None else set(rows["relation"].to_pylist())

    @cached_property
    def _rows(self) -> NDArray[np.int64]:
        rows = np.zeros(self.keys.max() + 1, np.int64)
        rows[self.keys] = np.arange(len(self.keys))
        return rows

    def _keys_of(self, nodes: Sequence[int] | None) -> list[int] | None:
        return None if nodes is None else list(self.keys[list(nodes)].tolist())

    def _run(self, query: Query, seconds: float | None = None) -> pa.Table:
        with self._reading():
            self._connection.set_query_timeout(0 if seconds is None else max(1, round(seconds * 1000)))
            result = cast(ladybug.QueryResult, self._connection.execute(query.text, dict(query.parameters)))
            with closing(result):
                # By default it makes room for millions of rows, which takes longer than a small query.
                return result.get_as_arrow(min(result.get_num_tuples() + 1, _MOST_IN_A_CHUNK))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError) as error:
            if str(error).startswith("Interrupted"):
                raise TimeoutError from error
            raise StoredDataError(
                f"The graph in {self._folder} cannot be read ({first_line(error)}); {self._cure}."
            ) from error


def open_database(folder: Path, size: int, read_only: bool) -> ladybug.Database:
    # The defaults claim most of the memory and map 8 TB, which fails under `ulimit -v`.
    pool = 512 * _MIB + 4 * size
    return ladybug.Database(
        folder / FILE,
        read_only=read_only,
        buffer_pool_size=pool,
        max_db_size=1 << pool.bit_length(),
        max_num_threads=min(os.cpu_count() or 1, _MAX_THREADS),
    )


def connect(database: ladybug.Database) -> ladybug.Connection:
    connection = ladybug.Connection(database)
    # A cached plan can hold over 100 MB.
    connection.execute("CALL enable_cached_prepared_statement='none'")
    return connection


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
