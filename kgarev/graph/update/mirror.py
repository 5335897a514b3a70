"""Keeps the mirror of a database, with its name index, as fresh as the database."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from kgarev.errors import KgarevError, StoredDataError
from kgarev.graph.manifest import GraphInfo, write_info
from kgarev.graph.stores.neo4j import mirror
from kgarev.graph.stores.neo4j.connection import Connection
from kgarev.graph.stores.neo4j.layouts import interpret
from kgarev.graph.stores.neo4j.mirror import Mirror
from kgarev.graph.stores.neo4j.pushed_format import PushRecord, read_record
from kgarev.graph.stores.neo4j.scan import counts, survey
from kgarev.graph.stores.numbering import number
from kgarev.graph.update.load import write_index
from kgarev.graph.update.reload import inherited
from kgarev.progress import Progress
from kgarev.settings import SERVER_GRAPH
from kgarev.storage import versions

_WAIT_SECONDS = 3600


def refresh(
    slot: Path, connection: Connection, needed: Collection[str], force: bool, progress: Progress
) -> None:
    """Reads the database again if it has changed. Versions with the `needed` fingerprints are kept."""
    record, census = _census(connection)
    if not force and _is_fresh(versions.current(slot), census):
        return
    with versions.publishing(slot, "the mirror of the database", wait=_WAIT_SECONDS) as folder:
        found = survey(connection, progress)
        if _census(connection)[1] != census:
            raise KgarevError(f"The database at {connection.address} changed while it was read; try again.")
        layout = interpret(found, record)
        snapshot = number(layout.data).snapshot
        snapshot.write(folder)
        info = GraphInfo(
            SERVER_GRAPH, layout.data.format, snapshot.fingerprint(), layout.data.credit, snapshot.schema
        )
        write_info(folder, replace(info, ancestors=inherited(versions.current(slot), folder, info, needed)))
        Mirror(census, record is not None, found.keys, layout.routes).write(folder, layout.handles.to_arrow())
        write_index(folder, layout.data, info.fingerprint, progress)


def _census(connection: Connection) -> tuple[PushRecord | None, list[int | str]]:
    record = read_record(connection)
    if record and not record.whole:
        raise StoredDataError(
            f"The push of {record.info.name} to {connection.address} is not finished; wait for it, or run "
            f"`kgarev graph push --graph {record.info.name}` again."
        )
    return record, [*counts(connection), record.stamp if record else ""]


def _is_fresh(folder: Path | None, census: list[int | str]) -> bool:
    try:
        return folder is not None and not mirror.is_stale(folder) and Mirror.read(folder).census == census
    except StoredDataError:
        return False
