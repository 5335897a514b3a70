"""How a graph lies in a database that `graph push` wrote."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from kgarev.errors import StoredDataError
from kgarev.graph.cypher import Query
from kgarev.graph.manifest import GraphInfo, schema_from
from kgarev.graph.schema import Schema
from kgarev.graph.stores.neo4j.connection import Connection

FORMAT_VERSION = 2
"""Version 1 holds a graph of format 1 or 2, which is corrected as it is read."""
RECORD_LABEL = "KgarevGraph"
"""Of the one node that describes the graph, and says whether it is whole."""
OWN = "kgarev_"
"""Begins the properties that only kgarev needs."""
_ESCAPE = "property_"
_TAKEN = ("id", "name", "synonyms", "negative")


@dataclass(frozen=True)
class PushRecord:
    """What the database says of the graph that was pushed to it."""

    info: GraphInfo
    stamp: str
    """A digest of everything that was pushed. Each node and edge carries that of its latest push."""
    whole: bool


def read_record(connection: Connection) -> PushRecord | None:
    rows = connection.read(Query(f"MATCH (g:{RECORD_LABEL}) RETURN properties(g) AS record"))
    if not rows:
        return None
    try:
        ((stored,),) = rows
        if stored["format_version"] > FORMAT_VERSION:
            raise StoredDataError(
                f"The graph at {connection.address} is from a newer release; upgrade kgarev."
            )
        fields = json.loads(stored["info"])
        info = GraphInfo(**fields | {"schema": schema_from(fields["schema"]), "ancestors": (), "sources": ()})
        return PushRecord(info, stored["stamp"], stored["whole"])
    except (KeyError, TypeError, ValueError) as error:
        raise StoredDataError(
            f"The {RECORD_LABEL} node at {connection.address} is damaged; empty the database, and push again."
        ) from error


def labels(schema: Schema) -> dict[str, str]:
    """For each type: Side Effect gives SideEffect."""
    words = {kind.name: "".join(w[0].upper() + w[1:] for w in _parts(kind.name)) for kind in schema.types}
    return _distinct(words, "Type", {RECORD_LABEL})


def edge_types(schema: Schema) -> dict[str, str]:
    """For each relation ID, its verb in capitals. One that several relations share is followed by the ID."""
    verbs = [relation.name for relation in schema.relations]
    words = {
        r.id: "_".join([*map(str.upper, _parts(r.name)), *_suffix(r.name, r.id, verbs)])
        for r in schema.relations
    }
    return _distinct(words, "RELATION", labels(schema).values())


def stored_properties(properties: str | None) -> dict[str, list[str]]:
    """A source's properties, with a prefix on any whose name is taken."""
    return {
        (_ESCAPE + key if key in _TAKEN or key.startswith((OWN, _ESCAPE)) else key): values
        for key, values in json.loads(properties or "{}").items()
    }


def source_properties(stored: Mapping[str, Any]) -> dict[str, Any]:
    kept = (key for key in stored if key not in _TAKEN and not key.startswith(OWN))
    return {key.removeprefix(_ESCAPE): stored[key] for key in kept}


def _suffix(verb: str, relation_id: str, verbs: list[str]) -> list[str]:
    own = [part for part in _parts(relation_id) if part.casefold() not in verb.split()]
    return own if verbs.count(verb) > 1 else []


def _parts(text: str) -> list[str]:
    return re.findall(r"[A-Za-z0-9]+", text)


def _distinct(words: Mapping[str, str], fallback: str, taken: Iterable[str]) -> dict[str, str]:
    used, names = set(map(str.casefold, taken)), {}
    for key, word in words.items():
        stem = word[:80] if word[:1].isalpha() else fallback + word[:80]
        name = next(n for n in chain([stem], (f"{stem}_{i}" for i in count(2))) if n.casefold() not in used)
        used.add(name.casefold())
        names[key] = name
    return names
