"""Answers about a property of an edge: how often or from what age it holds, or by which action."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kgarev.answering.citations import Citations, one_sex_only
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.lists import enumerate_members, members_of
from kgarev.answering.readings.yes_no import yes_or_no
from kgarev.answering.sources import frequency_in_words, source_name, values_of
from kgarev.claims import Answer, Claim, Edge, Identity
from kgarev.graph.mechanisms import ACTION
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.review import Finding
from kgarev.questions.reading import Detail, Reading

_MOST_PAIRS = 5
_MOST_ROWS = 4


def with_detail(case: Evidence, reading: Reading, detail: Detail) -> Answer:
    """The frequency or the onset of one edge, or the edges of a list that have one."""
    (triplet,) = reading.triplets
    finding = case.findings[triplet]
    if triplet.variables:
        found = {
            identity: member
            for identity, member in members_of(case, reading).items()
            # An onset may be an entry of its own, such as "Infantile onset".
            if values_of(finding.items.get(identity, ()), detail) or detail in identity[1].split()
        }
        if not found:
            text = f"The graph records no {detail} for {triplet.names[0]}."
            return Answer(status="not_recorded", kind="list", text=text)
        return enumerate_members(case, reading, found)
    if not finding.confirmed:
        return yes_or_no(case, reading)
    claims = _by_pair(_rows_with(case, finding, detail))
    if not claims:
        text = f"The graph records no {detail} for this. {case.sentences([triplet])}"
        return Answer(status="not_recorded", kind="text", text=text)
    parts = [f"{_reports(claim)} {case.citations.cite([claim])}." for claim in claims[:_MOST_PAIRS]]
    if rest := claims[_MOST_PAIRS:]:
        case.citations.cite(rest)
        parts.append(f"The evidence has {len(rest):,} more.")
    return Answer(status="answered", kind="text", value="\n".join(parts), text="\n".join(parts))


def with_actions(case: Evidence, reading: Reading) -> Answer:
    """Only an edge with one of the reading's actions counts. The others are shown apart."""
    (triplet,) = reading.triplets
    finding = case.findings[triplet]
    others = [c for c in finding.claims if c.verdict == "confirmed" and not _acts(c, reading.actions)]
    if not triplet.variables:
        if not others or len(others) < sum(claim.verdict == "confirmed" for claim in finding.claims):
            return yes_or_no(case, reading)
        text = (
            f"The graph does not record the action {reading.actions[0]!r} here. {case.sentences([triplet])}"
        )
        return Answer(status="not_recorded", kind="boolean", text=text)
    items = {
        i: claims for i, claims in finding.items.items() if any(_acts(c, reading.actions) for c in claims)
    }
    narrowed = replace(case, findings={**case.findings, triplet: replace(finding, items=items)})
    answer = enumerate_members(narrowed, reading, members_of(narrowed, reading))
    if not others:
        return answer
    citations = Citations(case.graph.schema, "r")
    words = [citations.item(finding.filler(claim), [claim]) for claim in others]
    text = f"{answer.text} With another action, or none on record: {listed(words, _MOST_PAIRS)}."
    return replace(answer, text=text, related=citations.claims)


def _acts(claim: Claim, actions: Sequence[str]) -> bool:
    """An inverse agonist does the opposite of an agonist."""
    wanted = re.compile(rf"(?i)(?<!inverse )\b(?:{'|'.join(map(re.escape, actions))})\b")
    return any(map(wanted.search, values_of([claim], ACTION)))


def _rows_with(case: Evidence, finding: Finding, detail: Detail) -> list[Edge]:
    """The confirming rows that have the property, or else those of more specific terms."""
    claim = finding.strongest
    rows = [row for row in claim.sources if not row.negative]
    if claim.paths or not any(detail in row.properties for row in rows):
        heads = case.graph.named({row.head.identity for row in rows})
        relation, tails = case.graph.schema.relation_of(claim), case.graph.named([claim.tail.identity])
        rows = [one.edge for one in case.graph.find(relation.id, heads, tails) if not one.edge.negative]
    return [row for row in rows if detail in row.properties]


def _by_pair(rows: Iterable[Edge]) -> list[Claim]:
    pairs: dict[tuple[Identity, Identity], list[Edge]] = {}
    for row in rows:
        pairs.setdefault((row.head.identity, row.tail.identity), []).append(row)
    return [
        Claim(own[0].head, own[0].relation, own[0].tail, "confirmed", sources=tuple(own))
        for own in pairs.values()
    ]


def _reports(claim: Claim) -> str:
    """Such as "Seizure in Angelman syndrome: very frequent (80-99%), according to Orphanet"."""
    reports = []
    for row in claim.sources:
        said = [*map(frequency_in_words, row.properties.get("frequency", ()))]
        said += (onset.lower() for onset in row.properties.get("onset", ()))
        said += filter(None, [one_sex_only([replace(claim, sources=(row,))])])
        if source := source_name(row):
            said.append(f"according to {source}")
        reports.append(", ".join(said))
    distinct = list(dict.fromkeys(reports))
    more = f"; and {len(distinct) - _MOST_ROWS} more reports" if distinct[_MOST_ROWS:] else ""
    return f"{claim.tail.name} in {claim.head.name}: {'; '.join(distinct[:_MOST_ROWS])}{more}"
