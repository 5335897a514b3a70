"""The embedded store: one LadybugDB file, with one table of nodes and one table for each relation."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol, cast

import ladybug
import pyarrow as pa

from kgarev.errors import StoredDataError
from kgarev.graph.cypher import NODE_LABEL, Query, table_name
from kgarev.progress import Progress

NODE_FIELDS = ("key", "id", "name", "type", "properties")
_FILE = "graph.lbug"
_MIB = 1 << 20
_MAX_THREADS = 4


class Store(Protocol):
    def run(self, query: Query, seconds: float | None = None) -> pa.Table:
        """Raises `TimeoutError` if the query takes longer than `seconds`."""

    def close(self) -> None: ...


class LadybugStore:
    def __init__(self, folder: Path, cure: str) -> None:
        self._folder, self._cure = folder, cure
        with self._reading():
            size = (folder / _FILE).stat().st_size
            self._database = _database(folder, size, read_only=True)
            self._connection = _connect(self._database)

    def run(self, query: Query, seconds: float | None = None) -> pa.Table:
        with self._reading():
            self._connection.set_query_timeout(0 if seconds is None else max(1, round(seconds * 1000)))
            result = cast(ladybug.QueryResult, self._connection.execute(query.text, dict(query.parameters)))
            with closing(result):
                return result.get_as_arrow()

    def close(self) -> None:
        self._connection.close()
        self._database.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError) as error:
            if str(error).startswith("Interrupted"):
                raise TimeoutError from error
            raise StoredDataError(
                f"The graph in {self._folder} cannot be read ({_first_line(error)}); {self._cure}."
            ) from error


def write_store(folder: Path, nodes: pa.Table, edges: Mapping[str, pa.Table], progress: Progress) -> None:
    """`nodes` has `NODE_FIELDS`; each table of edges has head key, tail key, negative and properties."""
    size = nodes.nbytes + sum(rows.nbytes for rows in edges.values())
    try:
        with closing(_database(folder, size, read_only=False)) as database, _connect(database) as connection:
            connection.execute(
                f"CREATE NODE TABLE {NODE_LABEL}(key INT64 PRIMARY KEY, id STRING, name STRING, "
                "type STRING, properties STRING)"
            )
            connection.execute(f"COPY {NODE_LABEL} FROM $rows", {"rows": nodes})
            for done, (relation_id, rows) in enumerate(edges.items()):
                progress("Storing edges", done / len(edges))
                table = table_name(relation_id)
                connection.execute(
                    f"CREATE REL TABLE {table}(FROM {NODE_LABEL} TO {NODE_LABEL}, "
                    "negative BOOLEAN, properties STRING)"
                )
                connection.execute(f"COPY {table} FROM $rows", {"rows": rows})
            # Closing also writes a checkpoint, but hides its failure on a full disk.
            connection.execute("CHECKPOINT")
    except RuntimeError as error:
        raise OSError(_first_line(error)) from error
    progress("Storing edges", 1.0)


def _database(folder: Path, size: int, read_only: bool) -> ladybug.Database:
    # The defaults claim most of the memory and map 8 TB, which fails under `ulimit -v`.
    pool = 512 * _MIB + 4 * size
    return ladybug.Database(
        folder / _FILE,
        read_only=read_only,
        buffer_pool_size=pool,
        max_db_size=1 << pool.bit_length(),
        max_num_threads=min(os.cpu_count() or 1, _MAX_THREADS),
    )


def _connect(database: ladybug.Database) -> ladybug.Connection:
    connection = ladybug.Connection(database)
    # A cached plan can hold over 100 MB.
    connection.execute("CALL enable_cached_prepared_statement='none'")
    return connection


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
