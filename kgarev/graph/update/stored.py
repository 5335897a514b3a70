"""Reads a stored graph back into the tables that a loader gives."""

from contextlib import closing
from pathlib import Path

import polars as pl

from kgarev.graph.data import GraphData, edge_table, node_table, text_lists
from kgarev.graph.manifest import GraphInfo, cure
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.linking.index import FOLDER, Index


def read_stored(folder: Path, info: GraphInfo) -> GraphData:
    """With all its updates. Cross-references come in the lower-case spelling of the name index."""
    index = Index(folder / FOLDER, info.fingerprint)
    with closing(LadybugStore(folder, cure(info.name))) as store:
        nodes = pl.DataFrame(store.nodes()).with_columns(
            properties=pl.Series(store.properties(None), dtype=pl.String)
        )
        ends = pl.lit(nodes["id"])
        edges = [
            pl.DataFrame(store.edges(relation, None, None, properties=True)).with_columns(
                head=ends.gather("head"), relation=pl.lit(relation.id), tail=ends.gather("tail")
            )
            for relation in info.schema.relations
        ]
    entries, own = index.entries(), pl.col("id").str.to_lowercase()
    xrefs = (
        pl.DataFrame(index.ids(), schema=["type", "id", "xrefs"], orient="row")
        .filter(pl.col("xrefs") != own, pl.col("xrefs") != own.str.split("::").list.last())
        .group_by("type", "id")
        .agg("xrefs")
    )
    nodes = nodes.with_columns(
        synonyms=text_lists([entry.synonyms for entry in entries]),
        rank=pl.Series([entry.rank for entry in entries]),
    ).join(xrefs, on=["type", "id"], how="left", maintain_order="left")
    return GraphData(
        node_table(nodes.with_columns(pl.col("xrefs").fill_null([]))),
        edge_table(*edges),
        info.schema.relations,
        {kind.name: kind.aliases for kind in info.schema.types},
        info.format,
        info.credit,
        info.sources,
    )
