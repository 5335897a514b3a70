"""The value of a reading, from verified claims alone. Truth has three values: None is "not recorded"."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from kgarev.claims import Claim
from kgarev.pipeline.review import Findings
from kgarev.questions.reading import Reading, Triplet

Truth = bool | None
Assumption = Literal["recorded", "predicted", "closed"]
"""What settles a triplet: the records alone; predictions too; or the records, with absence as falsehood."""


def holds(claims: Sequence[Claim], assumption: Assumption) -> Truth:
    """Whether any of a triplet's relations holds."""
    passing = ("confirmed", "inferred") if assumption == "predicted" else ("confirmed",)
    if any(claim.verdict in passing for claim in claims):
        return True
    denied = bool(claims) and all(claim.reason == "recorded_negative" for claim in claims)
    return False if denied or assumption == "closed" else None


def truth(reading: Reading, known: Callable[[Triplet], Truth]) -> Truth:
    """The truth of a reading's formula, given that of each triplet."""
    value = _negate(_all(_negate(_clause(clause, known)) for clause in reading.clauses))
    return _negate(value) if reading.denied else value


def settle(reading: Reading, findings: Findings, assumption: Assumption) -> Truth:
    """The truth of a reading without variables."""
    return truth(reading, lambda triplet: holds(findings[triplet].claims, assumption))


def _clause(clause: Sequence[Triplet], known: Callable[[Triplet], Truth]) -> Truth:
    return _all(_negate(known(triplet)) if triplet.negated else known(triplet) for triplet in clause)


def _all(values: Iterable[Truth]) -> Truth:
    seen = set(values)
    return False if False in seen else None if None in seen else True


def _negate(value: Truth) -> Truth:
    return None if value is None else not value
