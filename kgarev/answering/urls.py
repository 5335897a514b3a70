"""Where an entity, a paper or a source can be seen on the web, as far as its ID or its name tells."""

import re
from functools import lru_cache

from kgarev.claims import Edge, Entity

_WORD = re.compile(r"\w+")
_MONARCH = "https://monarchinitiative.org"
_RESOLVER = "https://identifiers.org/"
# An ID's form, and its compact identifier at identifiers.org.
_FORMS = (
    (r"(?:DrugBank:)?(DB\d{5})", "drugbank:{}"),
    (r"((?:DOID|HP|GO|UBERON|MONDO|CHEBI):\d+)", "{}"),
    (r"(?:OMIM|MIM):(\d+)", "mim:{}"),
    (r"ORPHA:(\d+)", "orphanet:{}"),
    (r"(?:NCBIGene:|Gene::)(\d+)", "ncbigene:{}"),
    (r"(?:MESH:)?(D\d{6}(?:\d{3})?)", "mesh:{}"),
    (r"(?:UMLS:)?(C\d{7})", "umls:{}"),
    (r"(?:Reactome:)?(R-[A-Z]{3}-\d+)", "reactome:{}"),
    (r"(WP\d+)(?:_r\d+)?", "wikipathways:{}"),
    (r"([OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z0-9]{2}\d){1,2})", "uniprot:{}"),
    (r"ATC:([A-Z]\d\d[A-Z]{0,2}\d*)", "atc:{}"),
    (r"UNII:([A-Z0-9]{10})", "unii:{}"),
    (r"PUBCHEM\.COMPOUND:(\d+)", "pubchem.compound:{}"),
)
# The form of a reference, and its page at the publisher.
_PAGES = (
    (r"(https?://\S+)", "{}"),
    (r"PMID: ?(\d+)", "https://pubmed.ncbi.nlm.nih.gov/{}/"),
    (r"(?i:doi): ?(10\.\S+)", "https://doi.org/{}"),
    (r"(?:OMIM|MIM):(\d+)", "https://omim.org/entry/{}"),
    (r"ORPHA:(\d+)", "https://www.orpha.net/en/disease/detail/{}"),
    (r"G2P:(G2P\d+)", "https://www.ebi.ac.uk/gene2phenotype/lgd/{}"),
    (r"MAXO:(\d+)", "https://purl.obolibrary.org/obo/MAXO_{}"),
)
# A source's name in lower case, the prefix of the IDs that are its own, and its home page.
_SOURCES = (
    ("omim", "OMIM:", "https://omim.org"),
    ("orphanet", "ORPHA:", "https://www.orpha.net"),
    ("mondo", "MONDO:", "https://mondo.monarchinitiative.org"),
    ("human phenotype ontology", "HP:", "https://hpo.jax.org"),
    ("reactome", "Reactome:", "https://reactome.org"),
    ("maxo", "MAXO:", "https://github.com/monarch-initiative/maxo-annotations"),
    ("gene2phenotype", None, "https://www.ebi.ac.uk/gene2phenotype"),
    ("monarch", None, _MONARCH),
    ("drugcentral", None, "https://drugcentral.org"),
    ("drugmechdb", None, "https://github.com/SuLab/DrugMechDB"),
    ("repodb", None, "https://github.com/adam-sam-brown/repoDB"),
    ("medi", None, "https://github.com/everycure-org/medi"),
    ("hetionet", None, "https://het.io"),
)


def address_of(entity: Entity) -> str | None:
    """The web page of an entity, if its ID is of a known database."""
    id = entity.id or ""
    return _resolved(id) or _resolved(id.rpartition("::")[2]) or _filled(id, _PAGES[1:])


@lru_cache(maxsize=1 << 14)
def address_of_reference(reference: str) -> str | None:
    """The web page of a paper or a record, such as PMID:1852208 or OMIM:154700."""
    return _filled(reference, _PAGES) or (_resolved(reference) if ":" in reference else None)


def address_of_source(name: str, row: Edge) -> str | None:
    """The page that a known source has for an end of the row, or else its home page."""
    words = f" {' '.join(re.findall(_WORD, name.casefold()))} "
    if " monarch " in words and (row.tail.id or "").startswith("MONDO:"):
        return f"{_MONARCH}/{row.tail.id}"
    for word, prefix, home in _SOURCES:
        if f" {word} " in words:
            own = (end.id for end in (row.head, row.tail) if prefix and end.id and end.id.startswith(prefix))
            return address_of_reference(next(own, "")) or home
    return None


def _resolved(id: str) -> str | None:
    compact = _filled(id, _FORMS)
    return compact and _RESOLVER + compact


def _filled(text: str, forms: tuple[tuple[str, str], ...]) -> str | None:
    for form, template in forms:
        if found := re.fullmatch(form, text):
            return template.format(found[1])
    return None
