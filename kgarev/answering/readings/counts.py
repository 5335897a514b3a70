"""Answers that count for each thing: rankings, and bounds on a count. A count is of what is recorded."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace

from kgarev.answering.readings.conditions import conditions
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.join import Domain, Member, Members, Proof, ProofStep
from kgarev.answering.readings.lists import (
    cited_items,
    counted_answer,
    enumerate_members,
    identify,
    members_of,
)
from kgarev.answering.readings.yes_no import verdict_word
from kgarev.claims import Answer, Item
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import listed
from kgarev.questions.reading import Bound, Comparison, Reading
from kgarev.questions.variable_tree import branches, covers, mentions, rival_of, root_of

_TESTS: dict[Comparison, Callable[[int, int], bool]] = {
    "more than": operator.gt,
    "fewer than": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
    "exactly": operator.eq,
}
_RUNNERS_UP = 3
_CITED = 3
COUNT_CAVEAT = "These are counts of what the graph records, which favours what has been studied most."


def winners(case: Evidence, reading: Reading, domain: Domain = None) -> tuple[Members, Members]:
    """Those that the ranking or the bound selects, in order, and the rest."""
    ranked = _tallies(case, reading, domain)
    counts = {identity: len(member.counted) for identity, member in ranked.items()}
    if bound := reading.bound:
        than = _threshold(case, reading, bound)
        rival = identify(case, [bound.than], root_of(reading).type) if isinstance(bound.than, str) else []
        chosen = {
            i for i, count in counts.items() if _TESTS[bound.comparison](count, than) and i not in rival
        }
    else:
        # Those that tie with the last place share it.
        placed = set([*counts.values()][: reading.places or None])
        whole = reading.ask == "bottom" or (not reading.places and any(counts.values()))
        chosen = {identity for identity, count in counts.items() if count in placed and (count or whole)}
    offered = domain is not None or reading.among
    by_absence = _rests_on_absence(reading) or bool(offered and not all(counts.values()))
    return (
        {i: replace(m, by_absence=m.by_absence or by_absence) for i, m in ranked.items() if i in chosen},
        {i: m for i, m in ranked.items() if i not in chosen},
    )


def without_a_rival(case: Evidence, reading: Reading) -> Answer | None:
    """That a name has nothing on record is no count to measure others by."""
    rival = rival_of(reading)
    if rival and not case.join(rival) and (covers(reading) or not case.closed_world):
        return Answer(status="not_recorded", kind="list", text=_of_the_rival(case, reading).strip())
    return None


def rank(case: Evidence, reading: Reading) -> Answer:
    """The answer to a ranking, or to a list with a bound on a count."""
    chosen, rest = winners(case, reading)
    items, words = counted_items(case, reading, chosen)
    if reading.bound:
        answer = counted_answer(case, _with_number(case, reading), chosen, items, words)
        return replace(answer, text=answer.text + _of_the_rival(case, reading), caveats=(COUNT_CAVEAT,))
    noun, said = root_of(reading).type.lower(), conditions(case, reading, len(chosen) > 1)
    if not chosen:
        text = f"The graph records nothing to count, so it has no {noun} {said}."
        return Answer(status="not_recorded", kind="list", text=text)
    shown = dict([*rest.items()][: None if reading.among else _RUNNERS_UP])
    following = (
        counted_items(case, reading, shown)[1]
        if reading.among
        else [f"{case.entity(identity).name} ({len(member.counted):,})" for identity, member in shown.items()]
    )
    counts = [len(member.counted) for member in rest.values()]
    if shown and (also_tied := counts[len(shown) :].count(counts[len(shown) - 1])):
        following.append(f"and {also_tied:,} more with the same count")
    tie = " There is a tie." if 0 < reading.places < len(chosen) else ""
    text = f"The {counted(len(chosen), noun).removeprefix('1 ')} {said}: {listed(words)}.{tie}"
    return Answer(
        status="answered",
        kind="list",
        value=tuple(item.name for item in items),
        text=f"{text} Next: {', '.join(following)}." if following else text,
        by_absence=any(member.by_absence for member in chosen.values()),
        items=tuple(items),
        caveats=(COUNT_CAVEAT,),
    )


def bound_holds(case: Evidence, reading: Reading, bound: Bound) -> Answer:
    """Whether one name's count is within a bound."""
    own = replace(reading, ask="list", target=reading.counted, counted=None, bound=None, denied=False)
    sides = [side for side in (own, rival_of(reading)) if side]
    answers = [enumerate_members(case, replace(side, ask="list"), members_of(case, side)) for side in sides]
    sizes, facts = [len(answer.items) for answer in answers], " ".join(answer.text for answer in answers)
    within = _TESTS[bound.comparison](sizes[0], sizes[1] if isinstance(bound.than, str) else bound.than)
    if not (all(sizes) or case.closed_world):
        return Answer(status="not_recorded", kind="boolean", text=facts)
    value = within != reading.denied
    counts = " against ".join(f"{size:,}" for size in sizes)
    return Answer(
        status="answered",
        kind="boolean",
        value=value,
        text=f"{verdict_word(reading, value)} The count is {counts}. {facts}",
        by_absence=not within or _rests_on_absence(reading),
        items=answers[0].items,
        caveats=(COUNT_CAVEAT,),
    )


def counted_items(case: Evidence, reading: Reading, members: Members) -> tuple[list[Item], list[str]]:
    """Each with its count, and a chain for every thing that is counted."""
    items, _ = cited_items(case, {identity: _whole_proof(member) for identity, member in members.items()})
    items = [replace(item, count=len(m.counted)) for item, m in zip(items, members.values(), strict=True)]
    noun = reading.counted.type.lower() if reading.counted else ""
    return items, [f"{item.name} ({counted(item.count or 0, noun)}){_marker(item.claims)}" for item in items]


def _tallies(case: Evidence, reading: Reading, domain: Domain) -> Members:
    """All that compete, best first. One that meets the other conditions does so even with a count of 0."""
    found, root = members_of(case, reading, domain), root_of(reading)
    for clause in reading.clauses:
        tallied, beyond = next(part for part in branches(clause, root) if mentions(*part, reading.counted))
        others = tuple(triplet for triplet in clause if triplet not in (tallied, *beyond))
        if (
            others
            or domain is not None
            or reading.among
            or (case.closed_world and _rests_on_absence(reading))
        ):
            starts = case.join.starts(reading)
            for identity, member in members_of(case, replace(reading, clauses=(others,)), domain).items():
                nothing = ProofStep(
                    tallied, *((identity, None) if tallied.head == root else (None, identity))
                )
                if identity not in found and identity not in starts:
                    found[identity] = member & Member((nothing,), by_absence=True)
    sign = 1 if reading.ask == "bottom" else -1
    return dict(sorted(found.items(), key=lambda pair: (sign * len(pair[1].counted), pair[0])))


def _threshold(case: Evidence, reading: Reading, bound: Bound) -> int:
    rival = rival_of(reading)
    return len(case.join(rival)) if rival else int(bound.than)


def _with_number(case: Evidence, reading: Reading) -> Reading:
    bound = reading.bound and replace(reading.bound, than=_threshold(case, reading, reading.bound))
    return replace(reading, bound=bound)


def _of_the_rival(case: Evidence, reading: Reading) -> str:
    rival = rival_of(reading)
    return f" {enumerate_members(case, rival, case.join(rival)).text}" if rival else ""


def _rests_on_absence(reading: Reading) -> bool:
    """Whether one more edge, of a winner or of the rival, could undo the answer."""
    bound = reading.bound
    return reading.ask == "bottom" or bool(bound and (isinstance(bound.than, str) or _is_ceiling(bound)))


def _is_ceiling(bound: Bound | None) -> bool:
    return bool(bound and not _TESTS[bound.comparison](1, 0))


def _whole_proof(member: Member) -> Proof:
    steps = (step for proof in (member.proof, *member.counted.values()) for step in proof)
    return tuple(dict.fromkeys(steps))


def _marker(ids: Sequence[str]) -> str:
    return f" [{listed(ids, _CITED)}]" if ids else ""
