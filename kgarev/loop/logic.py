"""The value of a reading, from verified claims alone. Truth has three values: None is "not recorded"."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from kgarev.claims import Claim, Entity
from kgarev.loop.reading import Reading, Triplet, Variable
from kgarev.loop.review import Findings, Identity

Truth = bool | None
Assumption = Literal["recorded", "predicted", "closed"]
"""What settles a triplet: the records alone; predictions too; or the records, with absence as falsehood."""


@dataclass(frozen=True)
class Member:
    """An entity that satisfies a reading."""

    entity: Entity
    clauses: tuple[tuple[Triplet, ...], ...]
    """The alternatives that it satisfies."""
    by_absence: bool


def holds(claims: Sequence[Claim], assumption: Assumption) -> Truth:
    """Whether any of a triplet's relations holds."""
    passing = ("confirmed", "inferred") if assumption == "predicted" else ("confirmed",)
    if any(claim.verdict in passing for claim in claims):
        return True
    denied = bool(claims) and all(claim.reason == "recorded_negative" for claim in claims)
    return False if denied or assumption == "closed" else None


def truth(reading: Reading, known: Callable[[Triplet], Truth]) -> Truth:
    value = _negate(_all(_negate(_clause(clause, known)) for clause in reading.clauses))
    return _negate(value) if reading.denied else value


def settle(reading: Reading, findings: Findings, assumption: Assumption) -> Truth:
    """The truth of a reading without variables."""
    return truth(reading, lambda triplet: holds(findings[triplet].claims, assumption))


def members(reading: Reading, findings: Findings, universe: Iterable[Entity] = ()) -> list[Member]:
    """What fills a reading's one variable, by name.

    Absence may strike an item off ("but not"), but cannot put one on the list, unless the world is closed and
    `universe` holds every entity of the type.
    """
    everything = {entity.identity: entity for entity in universe}
    candidates = everything | {
        identity: claims[0].head if isinstance(triplet.head, Variable) else claims[0].tail
        for triplet in reading.triplets
        for identity, claims in findings[triplet].items.items()
    }

    def satisfies(identity: Identity, clause: Sequence[Triplet], assumption: Assumption) -> bool:
        return bool(_clause(clause, lambda t: holds(findings[t].items.get(identity, ()), assumption)))

    found = []
    for identity, entity in sorted(candidates.items()):
        met = tuple(
            clause
            for clause in reading.clauses
            if satisfies(identity, clause, "recorded" if only_denies(clause) and not everything else "closed")
        )
        if met:
            found.append(Member(entity, met, not any(satisfies(identity, c, "recorded") for c in met)))
    return found


def only_denies(clause: Sequence[Triplet]) -> bool:
    return all(triplet.negated for triplet in clause)


def _clause(clause: Sequence[Triplet], known: Callable[[Triplet], Truth]) -> Truth:
    return _all(_negate(known(triplet)) if triplet.negated else known(triplet) for triplet in clause)


def _all(values: Iterable[Truth]) -> Truth:
    seen = set(values)
    return False if False in seen else None if None in seen else True


def _negate(value: Truth) -> Truth:
    return None if value is None else not value
