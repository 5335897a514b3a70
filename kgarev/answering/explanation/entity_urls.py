"""Where an entity's own database shows it, as far as its ID tells."""

import re

from kgarev.claims import Entity

# An ID's form, and its compact identifier at identifiers.org.
_FORMS = (
    (r"(DB\d{5})", "drugbank:{}"),
    (r"((?:DOID|HP|GO|UBERON|MONDO|CHEBI):\d+)", "{}"),
    (r"(?:OMIM|MIM):(\d+)", "mim:{}"),
    (r"ORPHA:(\d+)", "orphanet:{}"),
    (r"(?:NCBIGene:|Gene::)(\d+)", "ncbigene:{}"),
    (r"(?:MESH:)?(D\d{6}(?:\d{3})?)", "mesh:{}"),
    (r"(?:UMLS:)?(C\d{7})", "umls:{}"),
    (r"(R-[A-Z]{3}-\d+)", "reactome:{}"),
    (r"(WP\d+)(?:_r\d+)?", "wikipathways:{}"),
    (r"([OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z0-9]{2}\d){1,2})", "uniprot:{}"),
)


def address_of(entity: Entity) -> str | None:
    """The web page of an entity, if its ID is of a known database."""
    for text in (entity.id or "", (entity.id or "").rpartition("::")[2]):
        for form, compact in _FORMS:
            if found := re.fullmatch(form, text):
                return f"https://identifiers.org/{compact.format(found[1])}"
    return None
