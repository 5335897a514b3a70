"""Reads all the nodes and edges of a database, without most properties. It needs no procedure and no APOC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from kgarev.errors import InputError
from kgarev.graph import cypher
from kgarev.graph.cypher import Query, Route
from kgarev.graph.loaders.tables.columns import key_of
from kgarev.graph.stores.neo4j.connection import Connection
from kgarev.graph.stores.neo4j.pushed_format import RECORD_LABEL
from kgarev.progress import Progress

# The properties that may play each role, the likeliest first, in any case and with any underscores.
_OF_NODES = {
    "id": ("id", "identifier", "curie", "nodeid", "uid", "uri", "uuid"),
    "name": ("name", "nodename", "displayname", "preflabel", "label", "title", "symbol"),
    "type": ("kgarevtype", "category", "type", "kind", "nodetype"),
    "synonyms": ("synonyms", "synonym", "aliases", "alias"),
    "xrefs": ("xrefs", "xref", "equivalentidentifiers"),
    "rank": ("kgarevrank",),
}
_OF_EDGES = {"negation": ("negative", "negated"), "verb": ("predicate", "relation", "type", "name", "label")}
_DENIES = ("true", "t", "yes", "y", "1", "not")
_HEADS_AT_ONCE = 2000

Keys = dict[str, list[str]]
"""For each role, the properties that play it in this database."""


@dataclass(frozen=True)
class ScannedNode:
    """A node as the database holds it."""

    handle: str | int
    """What the server calls it. It may come to mean another node, once this one is deleted."""
    labels: tuple[str, ...]
    values: dict[str, list[Any]]
    """For each role, the values of its properties."""

    def texts(self, role: str) -> list[str]:
        return [text for value in self.values[role] for text in as_texts(value)]

    def first(self, role: str) -> str:
        return next(iter(self.texts(role)), "")


@dataclass(frozen=True)
class Scan:
    """All the nodes and edges of a database, before their types and relations are worked out."""

    keys: Keys
    nodes: list[ScannedNode]
    edges: pl.DataFrame
    """Columns head and tail (places in `nodes`), negative, and route (a place in `routes`)."""
    routes: list[Route]


def counts(connection: Connection) -> tuple[int, int]:
    """Of nodes and of edges. Neo4j knows both without looking."""
    nodes, edges = (
        connection.read(Query(f"MATCH {pattern} RETURN count(x) AS found"))[0][0]
        for pattern in ("(x)", "()-[x]->()")
    )
    return nodes, edges


def survey(connection: Connection, progress: Progress) -> Scan:
    progress(f"Reading the nodes at {connection.address}")
    keys = _keys(connection, "(x)", _OF_NODES) | _keys(connection, "()-[x]->()", _OF_EDGES)
    lists = ", ".join(f"[key IN ${role} | n[key]] AS {role}_values" for role in _OF_NODES)
    columns = Query(f"labels(n) AS names, {lists}", {role: keys[role] for role in _OF_NODES})
    nodes = [
        ScannedNode(handle, tuple(sorted(labels)), dict(zip(_OF_NODES, values, strict=True)))
        for handle, labels, *values in connection.read(cypher.nodes(connection.dialect, columns))
        if RECORD_LABEL not in labels
    ]
    types = connection.read(Query("MATCH ()-[x]->() RETURN DISTINCT type(x) AS name"))
    if not types:
        raise InputError(
            f"The database at {connection.address} has no edges; fill it with `kgarev graph push`, or choose "
            "another with NEO4J_DATABASE."
        )
    # Where all edges have one type, a property may hold their verbs.
    keys["verb"] = keys["verb"][:1] if len(types) == 1 else []
    return Scan(keys, nodes, *_edges(connection, nodes, keys, progress))


def as_texts(value: object) -> list[str]:
    if isinstance(value, list):
        return [text for item in value for text in as_texts(item)]
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).strip()
    return [text] if text else []


def denies(values: Sequence[object]) -> bool:
    return any(text.lower() in _DENIES for text in as_texts(list(values)))


def _keys(connection: Connection, pattern: str, roles: dict[str, tuple[str, ...]]) -> Keys:
    rows = connection.read(Query(f"MATCH {pattern} UNWIND keys(x) AS name RETURN DISTINCT name"))
    names = sorted(name for (name,) in rows)
    return {
        role: [name for word in words for name in names if key_of(name) == word]
        for role, words in roles.items()
    }


def _edges(
    connection: Connection, nodes: Sequence[ScannedNode], keys: Keys, progress: Progress
) -> tuple[pl.DataFrame, list[Route]]:
    places = {node.handle: place for place, node in enumerate(nodes)}
    routes: dict[Route, int] = {}
    frames = []
    for start in range(0, len(nodes), _HEADS_AT_ONCE):
        progress("Reading the edges", start / len(nodes))
        heads = [node.handle for node in nodes[start : start + _HEADS_AT_ONCE]]
        rows: list[tuple[int, int | None, bool, int]] = []
        for head, kind, negations, verbs, tails in connection.read(
            _neighbours(connection.dialect, heads, keys)
        ):
            route = routes.setdefault(Route(kind, *keys["verb"], *verbs), len(routes))
            negative = denies(negations)
            rows += [(places[head], places.get(tail), negative, route) for tail in tails]
        schema = {"head": pl.Int64, "tail": pl.Int64, "negative": pl.Boolean, "route": pl.Int64}
        frames.append(pl.DataFrame(rows, schema=schema, orient="row").drop_nulls())
    return pl.concat(frames), list(routes)


def _neighbours(dialect: cypher.Dialect, heads: Sequence[object], keys: Keys) -> Query:
    """A row for each head and kind of edge, since the driver is slow at many small rows."""
    head, tail = dialect.key.format("h"), dialect.key.format("t")
    return Query(
        f"MATCH (h)-[e]->(t) WHERE {head} IN $heads RETURN {head} AS head, type(e) AS kind, "
        "[key IN $negation | e[key]] AS negations, [key IN $verb | toString(e[key])] AS verbs, "
        f"collect({tail}) AS tails",
        {"heads": list(heads), "negation": keys["negation"], "verb": keys["verb"]},
    )
