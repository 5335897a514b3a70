"""Writes the store and the manifest of a graph into an empty folder."""

from pathlib import Path

from kgarev.graph.data import GraphData
from kgarev.graph.manifest import GraphInfo, write_info
from kgarev.graph.stores.embedded import NODE_FIELDS
from kgarev.graph.stores.embedded_writer import write_store
from kgarev.graph.stores.numbering import number
from kgarev.progress import Progress


def write_graph(folder: Path, name: str, data: GraphData, progress: Progress) -> GraphInfo:
    progress("Sorting nodes and edges")
    graph = number(data)
    edges = {relation_id: rows.to_arrow() for relation_id, rows in graph.edges.items()}
    write_store(folder, graph.nodes.select(NODE_FIELDS).to_arrow(), edges, progress)
    fingerprint, schema = graph.snapshot.fingerprint(), graph.snapshot.schema
    info = GraphInfo(name, data.format, fingerprint, data.credit, schema, sources=data.sources)
    graph.snapshot.write(folder)
    write_info(folder, info)
    return info
