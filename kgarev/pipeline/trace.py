"""Readings, and what each step did, in words for people."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from kgarev.claims import Claim, Meaning
from kgarev.pipeline.ground import Grounded
from kgarev.pipeline.review import Findings
from kgarev.progress import Step
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import End, Reading, Triplet, Variable

_MOST_DETAILS = 12
_ASKS = {
    "check": "yes/no",
    "describe": "describe",
    "explain": "explain",
    "path": "path between",
    "link": "yes/no, linked",
}


def reading_text(reading: Reading) -> str | None:
    """Such as "list ?gene: (?gene, associated with, Marfan syndrome)"."""
    if reading.ask in ("none", "several"):
        return None
    places = {0: " all", 1: ""}.get(reading.places, f" {reading.places}")
    ask = f"{reading.ask}{places} {_end(reading.target)}" if reading.target else _ASKS[reading.ask]
    if reading.counted and not reading.bound:
        ask += f" by count of {_end(reading.counted)}"
    formula = " or ".join(" and ".join(map(triplet_text, clause)) for clause in reading.clauses)
    body = f"not [{formula}]" if reading.denied else formula or ", ".join(reading.subjects)
    if reading.counted and (bound := reading.bound):
        body += f", with count of {_end(reading.counted)} {bound.comparison} {bound.than}"
    for label, names in (("among", reading.among), ("except", reading.excluded)):
        body += f", {label} {', '.join(names)}" * bool(names)
    return f"{ask}: {body}"


def proposal_text(proposal: ReadingProposal) -> str | None:
    if not proposal.statements:
        return reading_text(proposal.stem.reading)
    cases = "; ".join(
        f"{label}. {reading_text(case) or 'not read'}" for label, case in proposal.cases.items()
    )
    return f"the {'false' if proposal.stem.reading.denied else 'true'} one of {cases}"


def triplet_text(triplet: Triplet) -> str:
    parts = _end(triplet.head), " or ".join(triplet.verbs), _end(triplet.tail)
    return f"{'not ' * triplet.negated}({', '.join(parts)})"


def generated(proposal: ReadingProposal) -> str:
    recalled = sum(map(len, proposal.recalled.values()))
    extra = f"; {recalled} triplets from the model's own knowledge" if proposal.recalled else ""
    return f"Generate: {proposal_text(proposal) or 'no reading fits this graph'}{extra}"


def grounded(triplets: Sequence[Grounded]) -> str:
    found = {meaning.text: bool(meaning.entities) for one in triplets for meaning in one.meanings}
    meant = dict.fromkeys(_meaning(meaning) for one in triplets for meaning in one.meanings)
    return Step(f"Ground: {sum(found.values())} of {len(found)} names found", meant)


def reviewed(findings: Findings) -> str:
    verdicts = Counter(claim.verdict for finding in findings.values() for claim in finding.claims)
    counted = ", ".join(f"{n:,} {verdict}" for verdict, n in verdicts.items()) or "nothing recorded"
    claims = islice((claim for finding in findings.values() for claim in finding.claims), _MOST_DETAILS)
    rest = verdicts.total() - _MOST_DETAILS
    return Step(f"Review: {counted}", [*map(_verdict, claims), *[f"and {rest:,} more"] * (rest > 0)])


def revised(old: ReadingProposal, new: ReadingProposal, round: int) -> str:
    pairs = (
        pair
        for before, after in zip(old.interpretations, new.interpretations, strict=True)
        for pair in zip(before.reading.triplets, after.reading.triplets, strict=True)
    )
    changes = [f"{triplet_text(was)} became {triplet_text(now)}" for was, now in pairs if was != now]
    added = (t for blank, filled in new.recalled.items() for t in filled if t not in old.recalled[blank])
    return f"Revise, round {round}: " + "; ".join([*changes, *(f"try {triplet_text(t)}" for t in added)])


def _meaning(meaning: Meaning) -> str:
    entries = ", ".join(f"{e.name} ({e.type} {e.id})" for e in meaning.entities[:3])
    return f'"{meaning.text}" is {entries or "not in the graph"}'


def _verdict(claim: Claim) -> str:
    reason = f" ({claim.reason.replace('_', ' ')})" if claim.reason else ""
    return f"({claim.head.name}, {claim.relation.name}, {claim.tail.name}): {claim.verdict}{reason}"


def _end(end: End) -> str:
    return f"?{end.noun}" if isinstance(end, Variable) else end
