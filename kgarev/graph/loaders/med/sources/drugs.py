"""Finds the node of a drug by its IDs. A name never joins two drugs; it only shows an ID to be wrong."""

from collections.abc import Sequence

from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import DRUG
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNode
from kgarev.graph.loaders.med.sources.names import share_a_stem


def drug(graph: SourceGraph, identifiers: Sequence[str], name: str) -> KnownNode | None:
    """The drug that the IDs find, or else a new one with the first. It gains the name and the other IDs.

    None where the IDs and the name point to different drugs.
    """
    found = {one: graph.find(DRUG, one, with_name(one, name)) for one in identifiers}
    nodes = {node for node in found.values() if node}
    named = graph.added_by_name.get((DRUG, name_key(name)))
    if not nodes:
        node = graph.node(DRUG, identifiers[0], name)
    elif named and named in nodes:
        node = named
    else:
        node, *others = nodes
        undisputed = all(found.values()) and not named
        if others or not (undisputed or share_a_stem(name, node.name)):
            return None
    graph.add_ids(node, identifiers)
    graph.add_names(node, [name])
    return node


def with_name(identifier: str, name: str) -> str:
    """A key for an ID that finds a drug only together with this name."""
    return f"{identifier} {name_key(name)}"
