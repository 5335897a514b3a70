"""What each step of the loop did, in words for people."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from kgarev.claims import Claim, Meaning
from kgarev.pipeline.ground import Grounded
from kgarev.pipeline.review import Findings
from kgarev.progress import Step

_MOST_DETAILS = 12


def grounded(triplets: Sequence[Grounded]) -> str:
    meanings = dict.fromkeys(meaning for one in triplets for meaning in one.meanings)
    names = {meaning.text: meaning.entities for meaning in meanings}
    found = [name for name, entities in names.items() if entities]
    return Step(f"Ground: {len(found)} of {len(names)} names found", dict.fromkeys(map(_meaning, meanings)))


def reviewed(findings: Findings) -> str:
    verdicts = Counter(claim.verdict for finding in findings.values() for claim in finding.claims)
    counted = ", ".join(f"{n:,} {verdict}" for verdict, n in verdicts.items()) or "nothing recorded"
    claims = (claim for finding in findings.values() for claim in finding.claims)
    details = [_verdict(claim) for claim in islice(claims, _MOST_DETAILS)]
    if verdicts.total() > _MOST_DETAILS:
        details.append(f"and {verdicts.total() - _MOST_DETAILS:,} more")
    return Step(f"Review: {counted}", details)


def revised(changes: Sequence[str], round: int) -> str:
    return f"Revise, round {round}: {'; '.join(changes)}"


def _meaning(meaning: Meaning) -> str:
    entries = ", ".join(f"{e.name} ({e.type} {e.id})" for e in meaning.entities[:3])
    return f'"{meaning.text}" is {entries or "not in the graph"}'


def _verdict(claim: Claim) -> str:
    reason = f" ({claim.reason.replace('_', ' ')})" if claim.reason else ""
    return f"({claim.head.name}, {claim.relation.name}, {claim.tail.name}): {claim.verdict}{reason}"
