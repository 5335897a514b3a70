"""Writes a new graph, with its name index, into an empty folder."""

from pathlib import Path

import polars as pl

from kgarev.claims import Entity
from kgarev.graph.data import GraphData
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.stores.build import write_graph
from kgarev.linking.index import FOLDER, Entry
from kgarev.linking.index_writer import build_index
from kgarev.progress import Progress


def write_all(folder: Path, name: str, data: GraphData, progress: Progress) -> GraphInfo:
    info = write_graph(folder, name, data, progress)
    write_index(folder, data, info.fingerprint, progress)
    return info


def write_index(folder: Path, data: GraphData, fingerprint: str, progress: Progress) -> None:
    progress("Indexing names")
    build_index(folder / FOLDER, entries_of(pl.DataFrame(data.nodes).sort("type", "id")), fingerprint)


def entries_of(nodes: pl.DataFrame) -> list[Entry]:
    rows = nodes.select("id", "name", "type", "synonyms", "rank", "xrefs").iter_rows()
    return [
        Entry(Entity(*entity), tuple(synonyms), rank, tuple(xrefs)) for *entity, synonyms, rank, xrefs in rows
    ]
