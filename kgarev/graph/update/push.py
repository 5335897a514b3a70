"""Pushes a stored graph, with the synonyms from its name index."""

from contextlib import closing
from pathlib import Path

from kgarev.graph.manifest import GraphInfo, cure
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.graph.stores.neo4j.address import Address
from kgarev.graph.stores.neo4j.connection import Writer
from kgarev.graph.stores.neo4j.push import Push, Pushed
from kgarev.linking.index import FOLDER, Index
from kgarev.progress import Progress


def push(
    folder: Path, info: GraphInfo, address: Address, batch: int, replace: bool, progress: Progress
) -> Pushed:
    with closing(Writer(address)) as writer, closing(LadybugStore(folder, cure(info.name))) as store:
        names = [(entry.synonyms, entry.rank) for entry in Index(folder / FOLDER, info.fingerprint).entries()]
        return Push(info, store, names, batch).to(writer, replace, progress)
