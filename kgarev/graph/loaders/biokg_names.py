"""Turns BioKG's metadata into names that people write, and keeps other species apart from humans."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Metadata = Mapping[str, Sequence[str]]

# fmt: off
_PROTEIN_SPECIES = {
    "BOVIN": "cow", "CANLF": "dog", "CHICK": "chicken", "DANRE": "zebrafish", "DROME": "fruit fly",
    "CAEEL": "C. elegans", "ECOLI": "E. coli", "MOUSE": "mouse", "PIG": "pig", "RABIT": "rabbit",
    "RAT": "rat", "SCHPO": "fission yeast", "XENLA": "X. laevis", "XENTR": "X. tropicalis", "YEAST": "yeast",
}
_PATHWAY_SPECIES = {
    "BTA": "cow", "CEL": "C. elegans", "CFA": "dog", "DME": "fruit fly", "DRE": "zebrafish", "GGA": "chicken",
    "MMU": "mouse", "RNO": "rat", "SCE": "yeast", "SPO": "fission yeast", "SSC": "pig",
    "NUL": "mixed species",
}
# fmt: on
# UniProt dropped the "Serum" after BioKG was built. People use both names.
_ALBUMIN = ("Albumin", "Serum albumin")
_ALBUMINS = {name.lower() for name in _ALBUMIN}
_EVIDENCE_TAG = re.compile(r"\s*\{ECO:.*")
_PATHWAY_CODE = re.compile(r"(?:R-([A-Z]{3})-|([a-z]{3}))\d")


class Naming(NamedTuple):
    """A node's name and synonyms. Of two nodes that a name fits, the one of lower `rank` wins."""

    name: str
    synonyms: list[str]
    rank: int


def naming(identifier: str, type: str, metadata: Metadata) -> Naming:
    """A node without a name goes by its ID."""
    names, species = _names(identifier, type, metadata)
    names = list(dict.fromkeys(name for name in map(str.strip, names) if name))
    if not names:
        return Naming(identifier, [], 0 if species is None else 1)
    if species is None:
        return Naming(names[0], names[1:], 0)
    # Same-named entries count as one, so a mouse's protein must not bear the name of the human one.
    return Naming(f"{names[0]} ({species})", names, 1)


def _names(identifier: str, type: str, metadata: Metadata) -> tuple[list[str], str | None]:
    """The names, the preferred one first; and the species, unless it is human."""

    def values(*predicates: str) -> list[str]:
        return [value for predicate in predicates for value in metadata.get(predicate, ())]

    match type:
        case "Drug":
            # Every character that is no letter or digit became an underscore.
            return [re.sub("_+", " ", name) for name in values("NAME", "SYNONYM", "PRODUCT")], None
        case "Protein":
            plain = [_EVIDENCE_TAG.sub("", name) for name in values("FULL_NAME", "SHORT_NAME", "NAME")]
            names = [each for name in plain for each in (_ALBUMIN if name.lower() in _ALBUMINS else [name])]
            code = next(iter(values("SPECIES")), "HUMAN")
            return names, None if code == "HUMAN" else _PROTEIN_SPECIES.get(code, code)
        case "Disease":
            # MeSH inverts its headings: "Abdomen, Acute".
            return [*values("NAME"), *(" ".join(name.split(", ")[::-1]) for name in values("NAME"))], None
        case _:
            found = _PATHWAY_CODE.match(identifier)
            code = (found[1] or found[2]).upper() if found else "HSA"
            return values("NAME"), None if code in ("HSA", "MAP") else _PATHWAY_SPECIES.get(code, code)
