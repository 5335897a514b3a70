"""Puts a loader's tables in the one order that is stored, and derives the schema and the fingerprint."""

import hashlib
import json
from dataclasses import dataclass, replace

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.schema import NodeType, Relation, Schema

_TRIPLET = ["head", "tail", "negative"]


@dataclass(frozen=True)
class Numbered:
    nodes: pl.DataFrame
    """The loader's columns, sorted by type and ID, with `key` (the row number)."""
    edges: dict[str, pl.DataFrame]
    """For each relation that has rows, in the schema's order: head key, tail key, negative, properties."""
    schema: Schema
    fingerprint: str


def number(data: GraphData) -> Numbered:
    nodes = _nodes(pl.DataFrame(data.nodes))
    rows = pl.DataFrame(data.edges)
    present = set(rows["relation"].unique())
    if not present:
        raise InputError("The graph has no edges; load files that hold at least one.")
    if unknown := present - {relation.id for relation in data.relations}:
        raise InputError(f"Edges use the relation {min(unknown)!r}, which is not described; declare it.")
    relations = [relation for relation in data.relations if relation.id in present]
    edges = {relation.id: _edges(rows, relation, nodes) for relation in relations}
    triplets = {key: frame.select(_TRIPLET).unique(maintain_order=True) for key, frame in edges.items()}
    schema = Schema(
        types=tuple(
            NodeType(name, count, tuple(data.aliases.get(name, ())))
            for name, count in nodes["type"].value_counts().sort("type").rows()
        ),
        relations=tuple(_counted(relation, triplets) for relation in relations),
    )
    return Numbered(nodes, edges, schema, _fingerprint(nodes, triplets))


def _nodes(nodes: pl.DataFrame) -> pl.DataFrame:
    repeated = nodes.filter(pl.struct("type", "id").is_duplicated())
    if repeated.height:
        kind, identifier = repeated.select("type", "id").row(0)
        raise InputError(f"Two nodes of type {kind} have the ID {identifier!r}; give each its own.")
    return nodes.sort("type", "id").with_columns(key=pl.int_range(pl.len(), dtype=pl.Int64))


def _edges(rows: pl.DataFrame, relation: Relation, nodes: pl.DataFrame) -> pl.DataFrame:
    edges = rows.filter(pl.col("relation") == relation.id)
    for end, kind in (("head", relation.head), ("tail", relation.tail)):
        known = nodes.filter(pl.col("type") == kind)
        keys = edges[end].replace_strict(known["id"], known["key"], default=None, return_dtype=pl.Int64)
        if keys.has_nulls():
            stranger = edges[end].filter(keys.is_null())[0]
            raise InputError(f"A {relation.id} edge names {stranger!r}, which is no {kind}; add that node.")
        edges = edges.with_columns(keys)
    columns = [*_TRIPLET, "properties"]
    return edges.select(columns).unique().sort(columns)


def _counted(relation: Relation, triplets: dict[str, pl.DataFrame]) -> Relation:
    own = triplets[relation.id]
    negatives = int(own["negative"].sum())
    overlaps = tuple(other for other in relation.overlaps if other in triplets)
    return replace(relation, count=own.height - negatives, negatives=negatives, overlaps=overlaps)


def _fingerprint(nodes: pl.DataFrame, triplets: dict[str, pl.DataFrame]) -> str:
    """Checkpoints in the wild depend on these bytes: ASCII JSON and little-endian integers, nothing else."""
    digest = hashlib.sha256(json.dumps(nodes.select("id", "type", "name").rows()).encode())
    for relation_id, frame in sorted(triplets.items()):
        digest.update(json.dumps([relation_id, frame.height]).encode())
        digest.update(frame.cast(pl.Int64).to_numpy().astype("<i8").tobytes(order="C"))
    return digest.hexdigest()
