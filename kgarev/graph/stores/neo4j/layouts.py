"""Makes a graph of a survey: one that was pushed, Hetionet's own edition, or any other."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from kgarev.graph.cypher import Route
from kgarev.graph.data import GraphData, edge_table, node_table, text_lists
from kgarev.graph.loaders import hetionet
from kgarev.graph.loaders.labels import UNTYPED, type_of
from kgarev.graph.loaders.schema_file import SchemaFile
from kgarev.graph.loaders.schema_inference import types_by_role, with_relations
from kgarev.graph.schema import Relation
from kgarev.graph.stores.neo4j import pushed_format
from kgarev.graph.stores.neo4j.scan import Scan, ScannedNode

_HETIONET = {f"{r.name.upper()}_{r.id.replace('>', '')}": r for r in hetionet.RELATIONS}
_MOST_TYPES = 200


@dataclass(frozen=True)
class DatabaseLayout:
    """A database as a graph, with the way back from each node and relation to the database."""

    data: GraphData
    handles: pl.DataFrame
    """For each node its type and ID, its handle, and the `mark` by which it is known again."""
    routes: dict[str, Route]
    """For each relation ID."""


def mark(ids: Sequence[object], names: Sequence[object], labels: Sequence[str]) -> str:
    return json.dumps([ids, names, sorted(labels)], default=str)


def interpret(found: Scan, record: pushed_format.PushRecord | None) -> DatabaseLayout:
    known = _known(found, record)
    is_hetionet = record is None and bool(known)
    labels = _labels(found.routes)
    edges = found.edges.with_columns(relation=pl.col("route").replace_strict(dict(enumerate(labels))))
    types = [node.first("type") for node in found.nodes] if record else _types(found.nodes, edges)
    nodes = _nodes(found.nodes, types, prefixed=is_hetionet)
    edges = edges.with_columns(
        nodes[column].gather(edges[end]).alias(name)
        for end in ("head", "tail")
        for column, name in (("id", end), ("type", f"{end}_type"))
    )
    edges, relations = _with_known(edges, known)
    routes = {
        relation_id: found.routes[route]
        for relation_id, route in edges.select("relation", "route").unique().rows()
    }
    data = GraphData(node_table(nodes), edge_table(edges), relations, format="neo4j")
    if record:
        aliases = {kind.name: kind.aliases for kind in record.info.schema.types}
        data = replace(data, aliases=aliases, credit=record.info.credit)
    elif is_hetionet:
        data = replace(data, aliases=hetionet.ALIASES, credit=hetionet.CREDIT)
    return DatabaseLayout(data, nodes.select("type", "id", "handle", "mark").sort("type", "id"), routes)


def _known(found: Scan, record: pushed_format.PushRecord | None) -> Mapping[str, Relation]:
    """The relations of the edge types, where the layout is a known one."""
    if record:
        types = pushed_format.edge_types(record.info.schema)
        return {types[relation.id]: relation for relation in record.info.schema.relations}
    return _HETIONET if any(route.type in _HETIONET for route in found.routes) else {}


def _labels(routes: Sequence[Route]) -> list[str]:
    values = {route.value for route in routes}
    return [
        route.value or (f"{route.type} (unnamed)" if route.type in values else str(route.type))
        for route in routes
    ]


def _with_known(
    edges: pl.DataFrame, known: Mapping[str, Relation]
) -> tuple[pl.DataFrame, tuple[Relation, ...]]:
    """Edges that fit no known relation get relations of their own."""
    fits = pl.all_horizontal(
        pl.col(f"{end}_type").eq_missing(
            pl.col("relation").replace_strict(
                {k: getattr(r, end) for k, r in known.items()}, default=None, return_dtype=pl.String
            )
        )
        for end in ("head", "tail")
    )
    ours = edges.filter(fits).with_columns(pl.col("relation").replace({k: r.id for k, r in known.items()}))
    others = edges.filter(~fits)
    if others.is_empty():
        return ours, tuple(known.values())
    taken = {relation.id: f"{relation.id} (added)" for relation in known.values()}
    others, relations = with_relations(others.with_columns(pl.col("relation").replace(taken)), SchemaFile())
    return pl.concat([ours, others]), (*known.values(), *relations)


def _types(nodes: Sequence[ScannedNode], edges: pl.DataFrame) -> list[str]:
    """By label. Failing that, by a property; failing that, by the verbs."""
    uses = Counter(label for node in nodes for label in node.labels)

    def merit(label: str) -> tuple[bool, int]:
        """A label that says nothing comes last. Of the others the commonest is a kind, and not a state."""
        return not (
            label.startswith("_") or uses[label] == len(nodes) or label in ("Entity", "Node", "Resource")
        ), uses[label]

    by_label = [type_of(max(node.labels, key=merit, default=UNTYPED)) for node in nodes]
    by_property = [type_of(node.first("type")) for node in nodes]
    # A KGX node has all its category's ancestors as labels.
    is_kgx = any(node.first("type").startswith("biolink:") for node in nodes)
    if len(set(by_label)) > 1 and not is_kgx:
        return by_label
    if 1 < len(set(by_property)) <= _MOST_TYPES:
        return by_property
    if by_label[0] == UNTYPED:
        slots = types_by_role(edges, {})
        for end in ("head", "tail"):
            for label, place in edges.select("relation", end).unique().rows():
                by_label[place] = slots[label, end]
    return by_label


def _nodes(nodes: Sequence[ScannedNode], types: Sequence[str], prefixed: bool) -> pl.DataFrame:
    ids = [node.first("id") or node.first("name") or str(node.handle) for node in nodes]
    names = [node.first("name") or identifier for node, identifier in zip(nodes, ids, strict=True)]
    frame = pl.DataFrame(
        {
            "id": [
                f"{kind}::{text}" if prefixed and "::" not in text else text
                for kind, text in zip(types, ids, strict=True)
            ],
            "name": names,
            "type": types,
            "synonyms": text_lists([node.texts("synonyms") for node in nodes]),
            "xrefs": text_lists([node.texts("xrefs") for node in nodes]),
            "rank": [next((rank for rank in node.values["rank"] if type(rank) is int), 0) for node in nodes],
            "handle": [node.handle for node in nodes],
            "mark": [mark(node.values["id"], node.values["name"], node.labels) for node in nodes],
        }
    )
    # Nothing stops two nodes from having one ID.
    repeat = pl.int_range(pl.len()).over("type", "id", order_by=["name", "handle"])
    return frame.with_columns(
        id=pl.when(repeat == 0).then("id").otherwise(pl.format("{}#{}", "id", repeat + 1))
    )
