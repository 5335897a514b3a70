"""Loading under a name that is taken: what that would lose, and the lineage that it keeps."""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from kgarev.errors import StoredDataError
from kgarev.graph import history
from kgarev.graph.data import GraphData
from kgarev.graph.manifest import GraphInfo, cure, read_info
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.linking.index import FOLDER, Index


def shows_updates(old: Path, info: GraphInfo, data: GraphData) -> bool:
    """For a graph whose manifest does not say: it has added edges, or synonyms that the new data lacks."""
    with closing(LadybugStore(old, cure(info.name))) as store:
        if store.recent() is not None:
            return True
    rows = data.nodes.select(["type", "id", "name", "synonyms"]).to_pylist()
    names = {(row["type"], row["id"]): {row["name"], *row["synonyms"]} for row in rows}
    try:
        entries = Index(old / FOLDER, info.fingerprint).entries()
    except StoredDataError:  # Whatever synonyms it held are beyond saving, and loading again is the cure.
        return False
    return any(
        not names[key].issuperset(entry.synonyms)
        for entry in entries
        if (key := (entry.entity.type, entry.entity.id)) in names
    )


def inherited(old: Path | None, folder: Path, info: GraphInfo, needed: Collection[str]) -> tuple[str, ...]:
    """Carry the past of the old folder into the new one, and give the ancestors. A damaged one has none."""
    if old is None:
        return ()
    try:
        earlier = read_info(old, info.name)
        before = None if earlier.fingerprint == info.fingerprint else _snapshot(old, earlier)
    except StoredDataError:
        return ()
    return history.remember(old, folder, earlier, before, needed)


def _snapshot(folder: Path, info: GraphInfo) -> Snapshot:
    if Snapshot.is_in(folder):
        return Snapshot.read(folder, info.schema, cure(info.name))
    with closing(LadybugStore(folder, cure(info.name))) as store:
        return store.snapshot(info.schema)
