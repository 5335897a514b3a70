"""Mondo's human diseases, from the copy in the cellxgene-ontology-guide package."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import pyarrow as pa

RELEASE = "2026-05-05"
_NOT_HUMAN_DISEASES = {"MONDO:0021125", "MONDO:0005583"}  # disease characteristic, non-human animal disease
_HEADINGS = {
    "MONDO:0000001",  # disease
    "MONDO:0700096",  # human disease
    "MONDO:7770006",  # disease by body system or component
    "MONDO:7770007",  # disease by developmental or physiological process
    "MONDO:7770008",  # disease by etiologic mechanism
}
"""Every disease is one of these, so they say nothing, and any question would seem to name them."""


@dataclass(frozen=True)
class Disease:
    name: str
    definition: str
    synonyms: list[str]
    parents: list[str]
    ancestors: frozenset[str]


@dataclass(frozen=True)
class Mondo:
    diseases: dict[str, Disease]
    current: dict[str, str]
    """From each disease's ID, and each obsolete ID that was replaced by one, to the disease's."""


def read_mondo() -> Mondo:
    file = files("cellxgene_ontology_guide") / "data" / f"MONDO-ontology-v{RELEASE}.json.zst"
    terms = json.loads(pa.input_stream(str(file), compression="zstd").read())
    kept = {
        identifier
        for identifier, term in terms.items()
        if not term["deprecated"] and _NOT_HUMAN_DISEASES.isdisjoint([identifier, *term["ancestors"]])
    } - _HEADINGS
    diseases = {
        identifier: Disease(
            term["label"],
            term.get("description", ""),
            term.get("synonyms", []),
            [other for other, distance in term["ancestors"].items() if distance == 1 and other in kept],
            frozenset(term["ancestors"]),
        )
        for identifier, term in terms.items()
        if identifier in kept
    }
    current = {identifier: _latest(identifier, terms) for identifier in terms}
    return Mondo(diseases, {former: latest for former, latest in current.items() if latest in kept})


def _latest(identifier: str, terms: dict[str, Any]) -> str:
    while successor := terms.get(identifier, {}).get("replaced_by"):
        identifier = successor
    return identifier
