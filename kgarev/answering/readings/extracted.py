"""Rows that a machine took from text settle nothing, so a reading that meets one is evaluated twice.

What the curated rows alone give is the answer, and what the others add stands apart from it.
"""

from collections.abc import Iterator
from dataclasses import replace

from kgarev.answering.citations import Citations, relative_clause
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.review import Finding
from kgarev.questions.reading import Reading

_ROWS = "rows that a machine extracted from text, which may be wrong"
REASON = f"it rests on {_ROWS}"
_MOST_CITED = 3


def may_matter(case: Evidence, reading: Reading) -> bool:
    """Whether an extracted row may have shaped the answer, be it only by striking an item off."""
    if is_cited(case) or any(map(_has_extracted, case.findings.values())):
        return True
    if not (reading.negative or reading.counted):
        return False
    joins = (case.findings[t] for t in reading.triplets if not t.names and t in case.findings)
    return any(case.graph.has_extracted_edges(fit.relation) for one in joins for fit in one.grounded.fits)


def is_cited(case: Evidence) -> bool:
    """Whether the answer so far cites a claim that only extracted rows confirm."""
    return any(claim.extracted for claim in case.citations.claims)


def curated_evidence(case: Evidence) -> Evidence:
    """The same question with nothing cited yet. Call it, and use it, within `Graph.curated_only`."""
    findings = {
        triplet: case.review.look_up(one.grounded, one.wide) if _has_extracted(one) else one
        for triplet, one in case.findings.items()
    }
    return replace(case, findings=findings, citations=Citations(case.graph.schema, "c"))


def stands(curated: Answer, whole: Answer) -> bool:
    """Whether the curated rows give a value. A mere absence does not, where an extracted row fills it."""
    contested = curated.by_absence and curated.value != whole.value and not curated.items
    return curated.value is not None and not (contested and curated.kind != "text")


def with_extracted(curated: Answer, whole: Answer, case: Evidence, reading: Reading) -> Answer:
    """Add a paragraph on what the extracted rows would change. `case` is that of the `whole` answer."""
    citations = Citations(case.graph.schema, "r", curated.related)
    by_id = {claim.id: claim for claim in case.citations.claims}
    kept, every = ({item.entity.identity for item in one.items} for one in (curated, whole))
    added = [item for item in whole.items if item.entity.identity not in kept]
    struck = [item.name for item in curated.items if item.entity.identity not in every]
    parts = []
    if reading.counted or curated.kind == "choice":
        if whole.value != curated.value:
            other = listed(whole.value) if isinstance(whole.value, tuple) else whole.value
            parts.append(f"With {_ROWS}, the answer would be {'open' if other is None else other}.")
    elif added or struck:
        if added:
            # Unnamed, or a wrong drug would stand in the same breath as the curated ones.
            marker = citations.cite((by_id[id] for item in added for id in item.claims), _MOST_CITED)
            parts.append(f"Only suggested, by {_ROWS}: {len(added):,} more {marker}.")
        if struck:
            parts.append(f"Such {'rows' if added else _ROWS + ','} speak against {listed(struck)}.")
    elif reading.ask == "describe" and is_cited(case):
        parts.append(f"Only suggested, by {_ROWS}: {'; '.join(_by_relation(case, citations))}.")
    if not parts:
        return curated
    return replace(curated, text=f"{curated.text}\n\n{' '.join(parts)}", related=citations.claims)


def _by_relation(case: Evidence, citations: Citations) -> Iterator[str]:
    """Counts, and no names: a few that were picked from unchecked rows would stand out as if typical."""
    for triplet, finding in case.findings.items():
        if triplet.variables and (claims := [claim for claim in finding.claims if claim.extracted]):
            things = counted(len(claims), case.graph.schema.noun(triplet.variables[0].type))
            clause = relative_clause(finding.grounded.fits, len(claims) > 1)
            yield f"{things} {clause} {citations.cite(claims[:_MOST_CITED])}"


def _has_extracted(finding: Finding) -> bool:
    return any(claim.extracted for claim in finding.claims)
