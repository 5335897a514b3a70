"""Finds the node of a condition that a drug is used for, or must not be given in."""

from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import DISEASE, PHENOTYPE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNode

_RANK = 1
"""Of a finding and the condition that is added for it, a bare name means the finding."""


def condition(graph: SourceGraph, identifier: str, name: str, *, add: bool = True) -> KnownNode | None:
    """The disease with this ID. The core lacks many UMLS and MeSH IDs, so an unambiguous name also serves.

    A finding such as fever becomes a disease that is `same_as` it. With `add`, so does any other condition
    that the graph lacks, such as a pneumonia of one organism.
    """
    if disease := graph.find(DISEASE, identifier):
        return disease
    if identifier.startswith("MONDO:"):  # The core has all of Mondo but its headings and obsolete terms.
        return None
    known = graph.known
    candidates = (
        known.by_name(DISEASE, name)
        or _listed(graph.find(PHENOTYPE, identifier))
        or known.by_name(PHENOTYPE, name)
        or known.by_name(DISEASE, name, synonym=True)
        or known.by_name(PHENOTYPE, name, synonym=True)
        or _listed(graph.added_by_name.get((DISEASE, name_key(name))))
    )
    if not candidates:
        return graph.node(DISEASE, identifier, name, _RANK) if add else None
    if len(candidates) > 1:
        return None
    found = candidates[0]
    return _as_disease(graph, found, identifier) if found.type == PHENOTYPE else found


def recorded_as(disease: KnownNode | None, name: str) -> str:
    """The source's name for the disease, where it differs from the graph's."""
    return name if disease and name_key(name) != name_key(disease.name) else ""


def _listed(node: KnownNode | None) -> list[KnownNode]:
    return [node] if node else []


def _as_disease(graph: SourceGraph, finding: KnownNode, identifier: str) -> KnownNode | None:
    if finding.id in graph.disease_of_finding:
        return graph.disease_of_finding[finding.id]
    if namesakes := graph.known.by_name(DISEASE, finding.name):
        return namesakes[0] if len(namesakes) == 1 else None
    if identifier.startswith("HP:"):  # That ID is the finding's, and a node of another type cannot share it.
        identifier = f"Condition:{identifier.replace(':', '_')}"
    disease = graph.disease_of_finding[finding.id] = graph.node(DISEASE, identifier, finding.name, _RANK)
    graph.edge(disease, "same_as", finding)
    return disease
