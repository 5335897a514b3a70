"""Findings to diagnosis: what has all of several things, and what comes closest."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from kgarev.claims import Answer, Claim, Identity, Item
from kgarev.loop.citing import Citations
from kgarev.loop.logic import holds
from kgarev.loop.outcome import Case
from kgarev.loop.reading import Reading, Triplet

MOST_PARTIAL = 10
_IN_TEXT = 5
_CAVEAT = (
    f"At most {MOST_PARTIAL} partial matches are given. They are ranked by how many findings are matched "
    "less those contradicted, then by how rare the matched ones are. That is no probability."
)


def is_profile(reading: Reading) -> bool:
    """Whether a list is asked of what has several names by one relation."""
    if reading.ask != "list" or reading.among or len(reading.clauses) != 1 or len(reading.variables) != 1:
        return False
    (clause,) = reading.clauses
    alike = all((triplet.head, triplet.verbs) == (reading.target, clause[0].verbs) for triplet in clause)
    return alike and sum(not triplet.negated for triplet in clause) > 1


def with_matches(answer: Answer, case: Case, reading: Reading) -> Answer:
    """Show each item's findings, and rank in `suggestions` what has at least half of them."""
    triplets = list(reading.triplets)
    answer = replace(answer, items=tuple(_sorted_out(case, triplets, item) for item in answer.items))
    taken = {item.entity.identity for item in answer.items}
    taken |= {entity.identity for name in reading.excluded for entity in case.ground.entities(name)}
    if len(triplets) < 3 and answer.items:
        return answer
    related = Citations(case.graph.schema, "r")
    related.cite(answer.related)
    closest = []
    for identity in [identity for identity in _ranked(case, triplets) if identity not in taken][
        :MOST_PARTIAL
    ]:
        entity, claims = case.entity(identity), [c for t in triplets for c in _claims(case, t, identity)]
        closest.append(_sorted_out(case, triplets, Item(entity.name, entity, related.ids(claims))))
    if not closest:
        return answer
    said = "; ".join(map(_words, closest[:_IN_TEXT]))
    return replace(
        answer,
        text=f"{answer.text}\n\nPartial matches, which do not answer the question: {said}.",
        related=related.claims,
        suggestions=tuple(closest),
        caveats=(*answer.caveats, _CAVEAT),
    )


def _claims(case: Case, triplet: Triplet, identity: Identity) -> tuple[Claim, ...]:
    return case.findings[triplet].items.get(identity, ())


def _agrees(case: Case, triplet: Triplet, identity: Identity) -> bool | None:
    recorded = holds(_claims(case, triplet, identity), "recorded")
    return None if recorded is None else recorded != triplet.negated


def _sorted_out(case: Case, triplets: Sequence[Triplet], item: Item) -> Item:
    def those(agreement: bool | None) -> tuple[str, ...]:
        chosen = (t for t in triplets if _agrees(case, t, item.entity.identity) is agreement)
        return tuple("no " * triplet.negated + triplet.names[0] for triplet in chosen)

    return replace(item, matched=those(True), unrecorded=those(None), contradicted=those(False))


def _ranked(case: Case, triplets: Sequence[Triplet]) -> list[Identity]:
    affirmed = [triplet for triplet in triplets if not triplet.negated]
    scores = {}
    for identity in {identity for triplet in affirmed for identity in case.findings[triplet].items}:
        met = [triplet for triplet in affirmed if _agrees(case, triplet, identity)]
        against = sum(_agrees(case, triplet, identity) is False for triplet in triplets)
        if 2 * len(met) >= len(affirmed):
            commonness = sum(log(len(case.findings[triplet].items)) for triplet in met) / len(met)
            scores[identity] = (against - len(met), against, commonness, identity)
    return sorted(scores, key=scores.__getitem__)


def _words(item: Item) -> str:
    parts = (
        ("matched", item.matched),
        ("not recorded", item.unrecorded),
        ("contradicted", item.contradicted),
    )
    said = "; ".join(f"{label}: {', '.join(names)}" for label, names in parts if names)
    return f"{item.name} ({said}) [{', '.join(item.claims)}]"
