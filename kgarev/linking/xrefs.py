"""IDs of other databases, whose prefixes are spelt in many ways."""

import re
from collections.abc import Iterator

_SPELLINGS = {
    "msh": "mesh", "umlscui": "umls", "cui": "umls", "mim": "omim", "ordo": "orpha", "orphanet": "orpha",
    "snomedctus": "snomedct", "snomed": "snomedct", "sctid": "snomedct", "nci": "ncit", "hpo": "hp",
    "icd10cm": "icd10", "icd9cm": "icd9", "entrez": "ncbigene", "entrezgene": "ncbigene",
    "uniprotkb": "uniprot", "react": "reactome",
}  # fmt: skip
# IDs whose shape tells their database, so that they may come with the prefix or without.
_SHAPES = {
    "mesh": r"[cd]\d{6}(?:\d{3})?",
    "umls": r"c\d{7}",
    "drugbank": r"db\d{5}",
    "uniprot": r"[a-z]\d[a-z\d]{3}\d(?:[a-z][a-z\d]{2}\d)?",
    "ndfrt": r"n\d{10}",
    "reactome": r"r-[a-z]{3}-\d+",
}
_PREFIXED = re.compile(r"([a-z][a-z\d_ -]*?) ?(?::|_(?=\d{4})) ?([^\s:]+)")


def xref_key(xref: str) -> str:
    """One spelling: "MSH:D003924" and "MeSH: D003924" give mesh:d003924."""
    parts = _PREFIXED.fullmatch(folded := xref.strip().casefold())
    if not parts:
        return folded
    prefix = re.sub(r"[_ -]", "", parts[1])
    return f"{_SPELLINGS.get(prefix, prefix)}:{parts[2]}"


def other_keys(text: str) -> Iterator[str]:
    """How else the index may hold an ID."""
    key = xref_key(text)
    prefix, _, local = key.rpartition(":")
    if prefix:
        yield key
    if prefix == "ncbigene":
        yield f"gene::{local}"
    if prefix == "omim":
        yield f"mim:{local}"
    for database, shape in _SHAPES.items():
        if prefix in ("", database) and re.fullmatch(shape, local):
            yield local if prefix else f"{database}:{local}"
