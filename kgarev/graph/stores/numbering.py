"""Puts a loader's tables in the one order that is stored, with numbers for the nodes."""

from dataclasses import dataclass

import polars as pl
import pyarrow as pa

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot, as_triplets

EDGE_FIELDS = ["head", "tail", "negative", "properties"]


@dataclass(frozen=True)
class Numbered:
    """A loader's graph in the stored order, with a number for each node."""

    nodes: pl.DataFrame
    """The loader's columns, sorted by type and ID, with `key` (the row number)."""
    edges: dict[str, pl.DataFrame]
    """For each relation that has rows, in the schema's order, `EDGE_FIELDS`. The ends are keys."""
    snapshot: Snapshot


def number(data: GraphData) -> Numbered:
    nodes = _nodes(pl.DataFrame(data.nodes))
    rows = pl.DataFrame(data.edges)
    places = _places(rows)
    if not places:
        raise InputError("The graph has no edges; load files that hold at least one.")
    if unknown := places.keys() - {relation.id for relation in data.relations}:
        raise InputError(f"Edges use the relation {min(unknown)!r}, which is not described; declare it.")
    of_type = {str(kind): part for (kind,), part in nodes.select("type", "id", "key").group_by("type")}
    edges = {r.id: _edges(rows[places[r.id]], r, of_type) for r in data.relations if r.id in places}
    triplets = {relation_id: triplets_of(frame) for relation_id, frame in edges.items()}
    names = nodes.select("id", "name", "type").to_arrow()
    return Numbered(nodes, edges, Snapshot.counted(names, triplets, data.relations, data.aliases))


def triplets_of(edges: pl.DataFrame) -> pa.Table:
    return as_triplets(*(edges[column].to_numpy() for column in EDGE_FIELDS[:3]))


def _places(rows: pl.DataFrame) -> dict[str, pl.Series]:
    groups = rows.select("relation").with_row_index().group_by("relation").agg("index")
    return dict(zip(groups["relation"], groups["index"], strict=True))


def _nodes(nodes: pl.DataFrame) -> pl.DataFrame:
    repeated = nodes.filter(pl.struct("type", "id").is_duplicated())
    if repeated.height:
        kind, identifier = repeated.select("type", "id").row(0)
        raise InputError(f"Two nodes of type {kind} have the ID {identifier!r}; give each its own.")
    return nodes.sort("type", "id").with_columns(key=pl.int_range(pl.len(), dtype=pl.Int64))


def _edges(edges: pl.DataFrame, relation: Relation, of_type: dict[str, pl.DataFrame]) -> pl.DataFrame:
    for end, kind in (("head", relation.head), ("tail", relation.tail)):
        known = of_type.get(kind, pl.DataFrame(schema={"id": pl.String, "key": pl.Int64}))
        keys = edges[end].replace_strict(known["id"], known["key"], default=None, return_dtype=pl.Int64)
        if keys.has_nulls():
            stranger = edges[end].filter(keys.is_null())[0]
            raise InputError(f"A {relation.id} edge names {stranger!r}, which is no {kind}; add that node.")
        edges = edges.with_columns(keys)
    return edges.select(EDGE_FIELDS).unique().sort(EDGE_FIELDS)
