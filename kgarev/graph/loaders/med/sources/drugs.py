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
    found = {one: find_drug(graph, one, name) for one in identifiers}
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


def find_drug(graph: SourceGraph, identifier: str, name: str) -> KnownNode | None:
    relative = graph.find(DRUG, doubtful(identifier))
    named = graph.added_by_name.get((DRUG, name_key(name)))
    if relative and (relative == named or is_form_of(name, relative.name)):
        return relative
    return graph.find(DRUG, identifier)


def is_form_of(name: str, substance: str) -> bool:
    return set(name_key(name).split()) >= set(name_key(substance).split())


def doubtful(identifier: str) -> str:
    """A key for an ID that may be a related drug's, and so finds a drug only together with its name."""
    return f"{identifier}?"
