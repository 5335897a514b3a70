"""What the rows behind a claim say, in words, with links to their papers and records."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgarev.answering.urls import address_of_reference, address_of_source
from kgarev.claims import Claim, Edge
from kgarev.graph.mechanisms import MECHANISM
from kgarev.phrasebook.inflection import counted

EXTRACTED = "extracted from text by a machine"
_FREQUENCY_RANGES = {
    "obligate": "100%",
    "very frequent": "80-99%",
    "frequent": "30-79%",
    "occasional": "5-29%",
    "very rare": "1-4%",
}
"""As the HPO and Orphanet define the words."""
_EVIDENCE_CODES = {
    "PCS": "a published clinical study",
    "TAS": "a traceable author statement",
    "IEA": "electronic annotation",
}
_NAMING = ("source", "origin")
_CITING = ("reference", "references")


def cited(claim: Claim, id: str = "") -> Claim:
    """The claim as it is given out: with an ID, and with its sources in words."""
    return replace(claim, id=id, citations=claim.citations or tuple(source_lines(claim)))


def source_lines(claim: Claim, most: int | None = None) -> list[str]:
    """One line for each row. Denials come first and extracted rows last, so that a cut hides no dissent.

    `most` limits the values of each property.
    """
    rows = sorted(claim.sources, key=lambda row: (not row.negative, row.extracted))
    return list(dict.fromkeys(_line(row, claim, most) for row in rows))


def source_name(row: Edge) -> str:
    """Such as "Orphanet", or "" where the row does not say."""
    return next((", ".join(names) for key in _NAMING if (names := row.properties.get(key))), "")


def values_of(claims: Iterable[Claim], key: str) -> list[str]:
    """The distinct values of a property, over the rows that confirm the claims."""
    rows = (row for claim in claims for row in claim.sources if not row.negative)
    return list(dict.fromkeys(value for row in rows for value in row.properties.get(key, ())))


def frequency_in_words(text: str) -> str:
    """Such as "26 of 27 patients (96%)" for "26/27", and "frequent (30-79%)" for "Frequent"."""
    if (count := re.fullmatch(r"(\d+)/(\d+)", text)) and int(count[2]):
        patients = "patient" if count[2] == "1" else "patients"
        return f"{count[1]} of {count[2]} {patients} ({int(count[1]) / int(count[2]):.0%})"
    span = _FREQUENCY_RANGES.get(text.casefold())
    return f"{text.lower()} ({span})" if span else text


def _line(row: Edge, claim: Claim, most: int | None) -> str:
    name, parts = source_name(row), []
    ends = {row.head.identity, row.tail.identity}
    if (
        row.negative
        or not name
        or row.relation != claim.relation
        or ends != {claim.head.identity, claim.tail.identity}
    ):
        denial = "NOT " if row.negative else ""
        parts.append(f"{row.head.name} {denial}{row.relation.name} {row.tail.name}")
    parts += _properties(row, most)
    references = [reference for key in _CITING for reference in row.properties.get(key, ())]
    parts += map(_with_link, references[:most])
    if most and len(references) > most:
        parts.append(f"and {len(references) - most:,} more references")
    if not any(map(address_of_reference, references)) and (address := address_of_source(name, row)):
        parts.append(address)
    if row.extracted:
        name = f"{name} ({EXTRACTED})".strip()
    return ": ".join(filter(None, (name, "; ".join(parts))))


def _properties(row: Edge, most: int | None) -> Iterator[str]:
    for key, values in row.properties.items():
        if key == MECHANISM:
            yield f"with a mechanism of {counted(len(values), 'step')}"
        elif values and key not in (*_NAMING, *_CITING, "extracted"):
            shown = [_in_words(key, value) for value in values[:most]]
            rest = f" and {len(values) - len(shown):,} more" if len(values) > len(shown) else ""
            yield f"{key.replace('_', ' ')}: {', '.join(shown)}{rest}"


def _in_words(key: str, value: str) -> str:
    if key == "evidence":
        return _EVIDENCE_CODES.get(value, value)
    return frequency_in_words(value) if key == "frequency" else value


def _with_link(reference: str) -> str:
    address = address_of_reference(reference)
    if not address:
        return f"reference: {reference}"
    return address if address == reference else f"{reference} {address}"
