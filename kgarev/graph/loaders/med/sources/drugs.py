"""Finds the node of a drug by its IDs."""

from collections.abc import Sequence

from kgarev.graph.loaders.med.schema import DRUG
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNode


def drug(graph: SourceGraph, identifiers: Sequence[str], name: str) -> KnownNode:
    """The drug with the first known ID, or else a new one with the first. It gains the name and the IDs."""
    node = graph.find(DRUG, *identifiers) or graph.node(DRUG, identifiers[0], name)
    graph.add_ids(node, identifiers)
    graph.add_names(node, [name])
    return node
