"""What a header's columns mean. A role is the part that a column plays."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from kgarev.graph.loaders.labels import THINGS, noun_of

Holds = Literal["edges", "nodes", "synonyms"]
Roles = dict[str, int]
"""From a role to its column, counted from 0."""

ENDS = ("head", "tail")
EDGE_ROLES = (
    *(end + part for end in ENDS for part in ("", "_id", "_name", "_type")),
    *("relation", "source", "negation"),
)
NODE_ROLES = ("id", "name", "type", "synonyms", "xrefs")

# Each list has the likeliest heading first. Headings are compared without case, spaces or punctuation.
_END_PAIRS = (
    ("head", "tail"), ("subject", "object"), ("source", "target"), ("from", "to"), ("src", "dst"),
    ("start", "end"), ("node1", "node2"), ("entity1", "entity2"), ("subj", "obj"), ("sub", "obj"),
    ("source", "destination"), ("x", "y"), ("h", "t"), ("s", "o"),
)  # fmt: skip
_LOOSE_HEADS = ("source", "from", "src", "start", "x", "h", "s")
"""These may also head a column of provenance, of dates or of coordinates."""
_END_PARTS = {
    "": ("", "entity", "node"),
    "_id": ("id", "curie", "identifier", "nodeid", "entityid"),
    "_name": ("name", "label"),
    "_type": ("type", "category", "kind", "class", "nodetype", "entitytype"),
}
_OF_EDGES = {
    "relation": (
        "predicate", "relation", "relationship", "relationtype", "relationshiptype", "relationname",
        "edgetype", "edgelabel", "metaedge", "interaction", "edge", "rel", "verb", "type", "label",
        "relationid", "predicateid", "r", "p",
    ),
    "source": (
        "source", "primaryknowledgesource", "knowledgesource", "providedby", "provenance", "datasource",
        "origin", "sources",
    ),
    "negation": ("negated", "negation", "negative", "isnegated", "isnegative", "not", "refuted", "isrefuted"),
}  # fmt: skip
_OF_NODES = {
    "id": ("importid", "id", "nodeid", "identifier", "curie", "entityid"),
    "name": ("name", "nodename", "entityname", "title", "label", "node", "entity"),
    "type": ("type", "category", "kind", "nodetype", "entitytype", "class", "labels", "label"),
    "synonyms": ("synonyms", "synonym", "aliases", "alias"),
    "xrefs": ("xrefs", "xref", "crossreferences", "dbxrefs", "equivalentidentifiers"),
}
# neo4j-admin's headings have a type, and perhaps an ID space: name:string, :START_ID(Drug).
_TYPED = re.compile(
    r"(?i)([^:]*):(id|label|type|start_id|end_id|string|int|long|float|double|boolean)(?:\[]|\(.*\))?"
)
_TYPED_ROLES = {
    "id": "importid", "label": "labels", "type": "relationshiptype", "start_id": "startid", "end_id": "endid",
}  # fmt: skip


def key_of(heading: str) -> str:
    if typed := _TYPED.fullmatch(heading):
        heading = _TYPED_ROLES.get(typed[2].lower(), typed[1])
    return re.sub(r"[\W_]+", "", heading.casefold())


def is_typed(header: Sequence[str]) -> bool:
    """Whether this is a header for neo4j-admin."""
    return any(map(_TYPED.fullmatch, header))


def edge_roles(header: Sequence[str], chosen: Mapping[str, int]) -> Roles:
    """The chosen columns, and the usual ones for the other roles."""
    roles, keys = dict(chosen), list(map(key_of, header))
    for pair in _END_PAIRS:
        headings = dict(_end_headings(dict(zip(ENDS, pair, strict=True))))
        if pair[0] in _LOOSE_HEADS and not _are_ends(header, _matched(keys, headings, {}), chosen):
            continue
        found = _matched(keys, headings, roles)
        if all(has_end(found, end) for end in ENDS) and found != roles:
            roles = found
            break
    # A column named "drug" may have a "drug_id" and a "drug_type" beside it.
    roles = _matched(keys, dict(_end_headings({e: keys[chosen[e]] for e in ENDS if e in chosen})), roles)
    return _matched(keys, _OF_EDGES, roles)


def node_roles(header: Sequence[str], chosen: Mapping[str, int]) -> Roles:
    return _matched(list(map(key_of, header)), _OF_NODES, chosen)


def has_end(roles: Mapping[str, int], end: str) -> bool:
    return any(end + part in roles for part in ("", "_id", "_name"))


def holds(header: Sequence[str]) -> Holds | None:
    """What a table with this header is of, if the header says."""
    if all(has_end(edge_roles(header, {}), end) for end in ENDS):
        return "edges"
    roles = node_roles(header, {})
    if len(header) - ("type" in roles) <= 3 and roles.keys() - {"type"} in _SYNONYM_TABLES:
        return "synonyms"
    return "nodes" if len(roles) >= min(2, len(header)) and roles.keys() & {"id", "name"} else None


def is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and holds(cells) is not None


def has_a_heading(cells: Sequence[str]) -> bool:
    """Whether any cell is a word that hardly occurs but in a header."""
    words = {*(word for pair in _END_PAIRS[:5] for word in pair), *_OF_EDGES["relation"][:9]}
    return bool((words - {"target", "head", "tail"}) & set(map(key_of, cells)))


_SYNONYM_TABLES = ({"id", "synonyms"}, {"name", "synonyms"})


def _are_ends(header: Sequence[str], found: Roles, chosen: Mapping[str, int]) -> bool:
    """Whether headings such as source and target mean the two ends. In `drug, target, source` they do not."""
    if not all(has_end(found, end) for end in ENDS):
        return False
    tail = min(column for role, column in found.items() if role.startswith("tail"))
    for end in ENDS:
        own = [column for role, column in chosen.items() if role.startswith(end) and role != f"{end}_type"]
        if own and noun_of(header[own[0]]) in THINGS and own[0] not in found.values():
            return False
    earlier = (n for n in range(tail) if n not in found.values() and n not in chosen.values())
    return not any(noun_of(header[column]) in THINGS for column in earlier)


def _end_headings(stems: Mapping[str, str]) -> Iterator[tuple[str, Sequence[str]]]:
    for end, stem in stems.items():
        for part, suffixes in _END_PARTS.items():
            yield end + part, [stem + suffix for suffix in suffixes]


def _matched(keys: Sequence[str], headings: Mapping[str, Sequence[str]], known: Mapping[str, int]) -> Roles:
    roles = dict(known)
    for role, words in headings.items():
        free = (i for word in words for i, key in enumerate(keys) if key == word and i not in roles.values())
        if role not in roles and (column := next(free, None)) is not None:
            roles[role] = column
    return roles
