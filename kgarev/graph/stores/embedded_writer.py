"""Writes the embedded store: anew, or as a changed copy of another."""

import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import ladybug
import pyarrow as pa

from kgarev.graph.cypher import NODE_LABEL, table_name
from kgarev.graph.stores.embedded import FILE, RECENT, connect, first_line, open_database
from kgarev.progress import Progress

_EDGE = f"FROM {NODE_LABEL} TO {NODE_LABEL}, negative BOOLEAN, properties STRING"


def write_store(folder: Path, nodes: pa.Table, edges: Mapping[str, pa.Table], progress: Progress) -> None:
    """`nodes` has `NODE_FIELDS`; each table of edges has head key, tail key, negative and properties."""
    with _writing(folder, nodes.nbytes + sum(rows.nbytes for rows in edges.values())) as connection:
        connection.execute(
            f"CREATE NODE TABLE {NODE_LABEL}(key INT64 PRIMARY KEY, id STRING, name STRING, "
            "type STRING, properties STRING)"
        )
        _append(connection, nodes, edges, progress)


def write_changed_store(
    old: Path,
    folder: Path,
    *,
    emptied: Collection[str],
    dropped: Sequence[int],
    nodes: pa.Table,
    edges: Mapping[str, pa.Table],
    recent: pa.Table,
    progress: Progress,
) -> None:
    """A copy of the old store, less the `emptied` relations and `dropped` keys, plus the nodes and edges.

    `recent` takes the place of the edges that waited.
    """
    shutil.copyfile(old / FILE, folder / FILE)
    size = (folder / FILE).stat().st_size + sum(rows.nbytes for rows in (nodes, recent, *edges.values()))
    with _writing(folder, size) as connection:
        connection.execute("CALL auto_checkpoint=false")  # Else each relation's rows end in one.
        for table in (RECENT, *map(table_name, emptied)):
            connection.execute(f"DROP TABLE IF EXISTS {table}")
        for key in dropped:
            connection.execute(f"MATCH (n:{NODE_LABEL} {{key: $key}}) DELETE n", {"key": key})
        _append(connection, nodes, edges, progress)
        if recent.num_rows:
            connection.execute(f"CREATE REL TABLE {RECENT}({_EDGE}, relation STRING)")
            _copy(connection, RECENT, recent)


def _append(
    connection: ladybug.Connection, nodes: pa.Table, edges: Mapping[str, pa.Table], progress: Progress
) -> None:
    if nodes.num_rows:
        _copy(connection, NODE_LABEL, nodes)
    for done, (relation_id, rows) in enumerate(edges.items()):
        progress("Storing edges", done / len(edges))
        table = table_name(relation_id)
        connection.execute(f"CREATE REL TABLE IF NOT EXISTS {table}({_EDGE})")
        _copy(connection, table, rows)
    progress("Storing edges", 1.0)


def _copy(connection: ladybug.Connection, table: str, rows: pa.Table) -> None:
    # The store takes an empty batch for the end, and drops the rest without a word.
    batches = [batch for batch in rows.to_batches() if batch.num_rows]
    connection.execute(f"COPY {table} FROM $rows", {"rows": pa.Table.from_batches(batches, rows.schema)})


@contextmanager
def _writing(folder: Path, size: int) -> Iterator[ladybug.Connection]:
    try:
        with (
            closing(open_database(folder, size, read_only=False)) as database,
            connect(database) as connection,
        ):
            yield connection
            # Closing also writes a checkpoint, but hides its failure on a full disk.
            connection.execute("CHECKPOINT")
    except RuntimeError as error:
        raise OSError(first_line(error)) from error
