"""How strongly the sources back a fact: by the frequency that they report, then by how many agree."""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean

from kgarev.claims import Claim, Edge

Strength = tuple[float, ...]
"""Larger is stronger."""

_UNKNOWN_FREQUENCY = 0.5
_NAMED_FREQUENCIES = {
    "obligate": 1.0,
    "very frequent": 0.895,
    "frequent": 0.545,
    "occasional": 0.17,
    "very rare": 0.025,
}
"""The middle of each range that the HPO and Orphanet define."""
_SOURCE_PROPERTIES = ("reference", "references", "source", "sources")


def strength(claims: Iterable[Claim]) -> Strength:
    """Over the rows that confirm the claims: the mean frequency, the curated sources, and all the reports."""
    rows = [row for claim in claims for row in claim.sources if not row.negative]
    reported = (frequency_of(text) for row in rows for text in row.properties.get("frequency", ()))
    frequencies = [frequency for frequency in reported if frequency is not None]
    frequency = round(fmean(frequencies), 3) if frequencies else _UNKNOWN_FREQUENCY
    curated = {name for row in rows if not row.extracted for name in row.properties.get("source", ())}
    return frequency, len(curated), sum(map(_source_count, rows))


def frequency_of(text: str) -> float | None:
    """A share from "3/4", "75%", "0.75" or "Very frequent". A count is smoothed, so 40/50 outweighs 1/1."""
    if count := re.fullmatch(r"(\d+)/(\d+)", text):
        return min((int(count[1]) + 1) / (int(count[2]) + 2), 1)
    if percentage := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", text):
        return min(float(percentage[1]) / 100, 1)
    if re.fullmatch(r"0?\.\d+|1(\.0+)?", text):
        return float(text)
    return _NAMED_FREQUENCIES.get(text.casefold())


def tie_at_the_cut(strengths: Sequence[object], shown: int) -> str:
    """A sentence, with a space before it, if the first `shown` of an ordered list end inside a tie."""
    if len(strengths) <= shown or strengths[shown - 1] != strengths[shown]:
        return ""
    tied, left_out = strengths.count(strengths[shown]), strengths[shown:].count(strengths[shown])
    return f" The list is cut inside a tie: {left_out:,} of {tied:,} with equal evidence are not shown."


def _source_count(row: Edge) -> int:
    return max(1, *(len(row.properties.get(name, ())) for name in _SOURCE_PROPERTIES))
