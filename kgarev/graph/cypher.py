"""Compiles look-ups to Cypher, for the embedded store and for a server.

Query text is made only of the constants here and of plain identifiers. Whatever else comes from a user,
a model, a data file or a database travels as a parameter.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

NODE_LABEL = "Entity"
_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


@dataclass(frozen=True)
class Query:
    text: str
    parameters: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Dialect:
    """How a store writes a node. In each form, {0} is the node's variable."""

    node: str
    key: str
    schemaless: bool = True
    """Whether a property's name can be a parameter."""


EMBEDDED = Dialect(f"({{0}}:{NODE_LABEL})", "{0}.key", schemaless=False)
NEO4J = Dialect("({0})", "elementId({0})")
NEO4J_4 = Dialect("({0})", "id({0})")


@dataclass(frozen=True)
class Route:
    """Which stored edges belong to a relation: those of a type, and perhaps with a property's value."""

    type: str | None
    key: str | None = None
    value: str | None = None


def table_name(relation_id: str) -> str:
    """A plain identifier. The digest keeps apart IDs that differ only in case or punctuation."""
    readable = re.sub(r"[^A-Za-z0-9]+", "_", relation_id)[:40].upper()
    return f"R_{readable}_{hashlib.sha256(relation_id.encode()).hexdigest()[:8]}"


def quoted(identifier: str) -> str:
    """In backticks, so that it may be a keyword."""
    if not _PLAIN.fullmatch(identifier):
        raise ValueError(f"{identifier!r} is no plain identifier")
    return f"`{identifier}`"


def nodes(dialect: Dialect, columns: Query, keys: Sequence[object] | None = None) -> Query:
    """The key of each node `n`, then the columns."""
    tests, parameters = _among(dialect, {"n": keys})
    text = f"MATCH {dialect.node.format('n')}{_where(tests)} RETURN {dialect.key.format('n')} AS key"
    return Query(f"{text}, {columns.text}", {**parameters, **columns.parameters})


def edges(
    dialect: Dialect,
    route: Route,
    heads: Sequence[object] | None,
    tails: Sequence[object] | None,
    columns: Query,
) -> Query:
    """The keys of head and tail, then the columns, for each edge `e` from `h` to `t`. None means any."""
    tests, parameters = _among(dialect, {"h": heads, "t": tails})
    edge = "e"
    if route.type is not None and _PLAIN.fullmatch(route.type):
        edge = f"e:{quoted(route.type)}"
    elif route.type is not None:
        tests.append("type(e) = $type")
        parameters["type"] = route.type
    if route.key is not None and not dialect.schemaless:
        tests.append(f"e.{quoted(route.key)} = $value")
        parameters["value"] = route.value
    elif route.key is not None:
        tests.append("e[$key] IS NULL" if route.value is None else "toString(e[$key]) = $value")
        parameters |= {"key": route.key, "value": route.value}
    pattern = f"{dialect.node.format('h')}-[{edge}]->{dialect.node.format('t')}"
    ends = f"{dialect.key.format('h')} AS head, {dialect.key.format('t')} AS tail"
    return Query(
        f"MATCH {pattern}{_where(tests)} RETURN {ends}, {columns.text}", {**parameters, **columns.parameters}
    )


def _among(dialect: Dialect, ends: Mapping[str, Sequence[object] | None]) -> tuple[list[str], dict[str, Any]]:
    # In the embedded store an equality uses the key's index; a list, even of one, is a scan.
    given = {variable: keys for variable, keys in ends.items() if keys is not None}
    tests = [f"{dialect.key.format(v)} {'=' if len(keys) == 1 else 'IN'} ${v}" for v, keys in given.items()]
    return tests, {variable: keys[0] if len(keys) == 1 else list(keys) for variable, keys in given.items()}


def _where(tests: Sequence[str]) -> str:
    return f" WHERE {' AND '.join(tests)}" if tests else ""
