"""Finds the node of a condition that a drug is used for, or must not be given in."""

from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import DISEASE, PHENOTYPE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNode, KnownNodes
from kgarev.graph.loaders.med.sources.names import condition_key, share_a_stem

_RANK = 1
"""Of a finding and the condition that is added for it, a bare name means the finding."""


def condition(graph: SourceGraph, identifier: str, name: str, *, add: bool = True) -> KnownNode | None:
    """The disease with this ID or name. An exact name comes first, since UMLS and MeSH IDs are often inexact.

    A finding such as fever becomes a disease that is `same_as` it. With `add`, so does any other condition
    that the graph lacks, such as a pneumonia of one organism.
    """
    known, by_id = graph.known, graph.find(DISEASE, identifier)
    # The core has all of Mondo but its headings and obsolete terms.
    if identifier.startswith("MONDO:"):
        return by_id
    named, named_findings = known.by_name(DISEASE, name), known.by_name(PHENOTYPE, name)
    if by_id in named:
        return by_id
    same = [known.disease_of_finding.get(one.id) for one in named_findings]
    findings = _listed(graph.find(PHENOTYPE, identifier)) or [
        one for one in known.by_name(PHENOTYPE, name, synonym=True) if _may_stand_for(known, one, name)
    ]
    candidates = (
        named
        or [one for one in same if one and not _is_narrower(known, one, name)]
        or [one for one in _listed(by_id) if _fits(known, one, name, is_finding=bool(named_findings))]
        or [one for one in _likely_diseases(known, identifier, name) if not named_findings or _is(one, name)]
        or named_findings
        or [one for one in findings if not _adds_words(one.name, name)]
        or _listed(graph.added_by_name.get((DISEASE, name_key(name))))
        or _listed(by_id)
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


def _fits(known: KnownNodes, disease: KnownNode, name: str, *, is_finding: bool) -> bool:
    if is_finding:
        return _is(disease, name)
    return share_a_stem(disease.name, name) or disease in known.by_name(DISEASE, name, synonym=True)


def _is(disease: KnownNode, finding: str) -> bool:
    """Mondo gives the IDs and names of findings to diseases that show them: seizures, to visual epilepsy."""
    return share_a_stem(disease.name, finding) and not _adds_words(disease.name, finding)


def _adds_words(longer: str, name: str) -> bool:
    return set(condition_key(longer).split()) - {"disease", "disorder"} > set(condition_key(name).split())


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
    if identifier.startswith("HP:") or graph.find(DISEASE, identifier):  # Another node has that ID.
        identifier = f"Condition:{finding.id.replace(':', '_')}"
    disease = graph.disease_of_finding[finding.id] = graph.node(DISEASE, identifier, finding.name, _RANK)
    graph.edge(disease, "same_as", finding)
    return disease
