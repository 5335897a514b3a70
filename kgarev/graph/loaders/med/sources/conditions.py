"""Finds the node of a condition that a drug is used for, or must not be given in."""

from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import DISEASE, PHENOTYPE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNode, KnownNodes
from kgarev.graph.loaders.med.sources.names import condition_key, share_a_stem

_RANK = 1
"""Of a finding and the condition that is added for it, a bare name means the finding."""


def condition(graph: SourceGraph, identifier: str, name: str, *, add: bool = True) -> KnownNode | None:
    """The disease with this ID. The core lacks many UMLS and MeSH IDs, so an unambiguous name also serves.

    A finding such as fever becomes a disease that is `same_as` it. With `add`, so does any other condition
    that the graph lacks, such as a pneumonia of one organism.
    """
    known, by_id = graph.known, graph.find(DISEASE, identifier)
    # The core has all of Mondo but its headings and obsolete terms.
    if identifier.startswith("MONDO:") or (by_id and by_id.id.startswith("MONDO:")):
        return by_id
    candidates = (
        known.by_name(DISEASE, name)
        or _listed(by_id)
        or _likely_diseases(known, identifier, name)
        or _listed(graph.find(PHENOTYPE, identifier))
        or known.by_name(PHENOTYPE, name)
        or [one for one in known.by_name(PHENOTYPE, name, synonym=True) if _may_stand_for(known, one, name)]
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
    return name if disease and condition_key(name) != condition_key(disease.name) else ""


def _likely_diseases(known: KnownNodes, identifier: str, name: str) -> list[KnownNode]:
    """Mondo's synonyms and cross-references are not all exact.

    A disease may list its main symptom, in quite other words, and a form with one gene its family's name.
    """
    by_synonym = [one for one in known.by_name(DISEASE, name, synonym=True) if share_a_stem(one.name, name)]
    for diseases in (by_synonym, known.by_inexact_id(identifier)):
        if len(general := [one for one in diseases if not _is_narrower(known, one, name)]) == 1:
            return general
    return []


def _is_narrower(known: KnownNodes, disease: KnownNode, name: str) -> bool:
    return disease in known.omim_entries and len(disease.name.split()) > len(name.split())


def _may_stand_for(known: KnownNodes, finding: KnownNode, name: str) -> bool:
    """The lay synonyms of a finding that is also a disease are loose: heartburn, for reflux disease."""
    return finding.id not in known.disease_of_finding or share_a_stem(finding.name, name)


def _listed(node: KnownNode | None) -> list[KnownNode]:
    return [node] if node else []


def _as_disease(graph: SourceGraph, finding: KnownNode, identifier: str) -> KnownNode | None:
    if finding.id in graph.disease_of_finding:
        disease = graph.disease_of_finding[finding.id]
        return None if _is_narrower(graph.known, disease, finding.name) else disease
    if namesakes := graph.known.by_name(DISEASE, finding.name):
        return namesakes[0] if len(namesakes) == 1 else None
    if identifier.startswith("HP:"):  # That ID is the finding's, and a node of another type cannot share it.
        identifier = f"Condition:{identifier.replace(':', '_')}"
    disease = graph.disease_of_finding[finding.id] = graph.node(DISEASE, identifier, finding.name, _RANK)
    graph.edge(disease, "same_as", finding)
    return disease
