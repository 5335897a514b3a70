"""Compiles look-ups to Cypher that every store can run.

Query text is made only of the constants here and of generated table names. Whatever comes from a user,
a model or a data file travels as a parameter.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

NODE_LABEL = "Entity"


@dataclass(frozen=True)
class Query:
    text: str
    parameters: Mapping[str, int | list[int]] = field(default_factory=dict)


def table_name(relation_id: str) -> str:
    """A plain identifier. The digest keeps apart IDs that differ only in case or punctuation."""
    readable = re.sub(r"[^A-Za-z0-9]+", "_", relation_id)[:40].upper()
    return f"R_{readable}_{hashlib.sha256(relation_id.encode()).hexdigest()[:8]}"


def nodes() -> Query:
    return Query(f"MATCH (n:{NODE_LABEL}) RETURN n.key AS key, n.id AS id, n.name AS name, n.type AS type")


def node_properties(key: int) -> Query:
    return Query(f"MATCH (n:{NODE_LABEL} {{key: $key}}) RETURN n.properties AS properties", {"key": key})


def edges(
    relation_id: str, heads: Sequence[int] | None, tails: Sequence[int] | None, properties: bool = True
) -> Query:
    """The rows of a relation, in its stored direction, between the given keys. None means any."""
    ends = {"h": heads, "t": tails}
    parameters: dict[str, int | list[int]] = {}
    tests = []
    for end, keys in ends.items():
        if keys is not None:
            test, values = _among(end, keys)
            tests.append(test)
            parameters |= values
    where = f" WHERE {' AND '.join(tests)}" if tests else ""
    columns = (
        "h.key AS head, t.key AS tail, e.negative AS negative" + ", e.properties AS properties" * properties
    )
    return Query(f"MATCH {_edge(relation_id)}{where} RETURN {columns}", parameters)


def _edge(relation_id: str) -> str:
    return f"(h:{NODE_LABEL})-[e:{table_name(relation_id)}]->(t:{NODE_LABEL})"


def _among(variable: str, keys: Sequence[int]) -> tuple[str, dict[str, int | list[int]]]:
    # An equality uses the key's index; a list, even of one, is a scan.
    if len(keys) == 1:
        return f"{variable}.key = ${variable}", {variable: keys[0]}
    return f"{variable}.key IN ${variable}", {variable: list(keys)}
