"""Answers about one variable: a list, a count, or whether there is any."""

from collections.abc import Iterator, Sequence

from kgarev.claims import Answer, Claim, Entity
from kgarev.loop.citing import listed, relative_clause
from kgarev.loop.deciding import verdict_word
from kgarev.loop.inflect import counted
from kgarev.loop.logic import Member, members, only_denies
from kgarev.loop.outcome import Case, abstention
from kgarev.loop.reading import Reading, Triplet


def enumerate_members(case: Case, reading: Reading) -> Answer:
    (variable,) = reading.variables
    left_out = {name: case.ground.linker.resolve(name, variable.type) for name in reading.excluded}
    if unclear := [name for name, groups in left_out.items() if len(groups) != 1]:
        return abstention(f"It is not clear which {variable.type.lower()} to leave out.", unclear)
    whole = case.closed_world and any(map(only_denies, reading.clauses))
    excluded = {groups[0][0].identity for groups in left_out.values()}
    found = members(reading, case.findings, case.graph.entities(variable.type) if whole else ())
    found = [member for member in found if member.entity.identity not in excluded]
    by_absence = any(member.by_absence for member in found) if found else case.closed_world
    text = _text(case, reading, variable.type.lower(), found)
    if reading.ask == "list" and found:
        names = tuple(member.entity.name for member in found)
        return Answer(status="answered", kind="list", value=names, text=text, by_absence=by_absence)
    if reading.ask == "list" or not (found or case.closed_world):
        return Answer(status="not_recorded", kind="list", text=text)
    if reading.ask == "count":
        return Answer(status="answered", kind="number", value=len(found), text=text, by_absence=by_absence)
    if found and by_absence and not case.closed_world:
        return Answer(status="not_recorded", kind="boolean", text=text)
    value = bool(found) != reading.denied
    text = f"{verdict_word(reading, value)} {text}"
    return Answer(status="answered", kind="boolean", value=value, text=text, by_absence=by_absence)


def _text(case: Case, reading: Reading, noun: str, found: Sequence[Member]) -> str:
    plural = len(found) > 1

    def condition(triplet: Triplet) -> str:
        fits = case.findings[triplet].grounded.fits
        if triplet.negated:
            return f"that {'are' if plural else 'is'} not among those {relative_clause(fits, True)}"
        return relative_clause(fits, plural)

    conditions = ", or ".join(" and ".join(map(condition, clause)) for clause in reading.clauses)
    if reading.excluded:
        conditions += f", other than {' and '.join(reading.excluded)}"
    if not (found or case.closed_world) and all(map(only_denies, reading.clauses)):
        return (
            f"The graph denies this of no {noun}. What is merely absent is listed only with --closed-world."
        )
    if not found:
        return f"The graph records no {noun} {conditions}."
    items = [_item(case, member) for member in found]
    return f"The graph records {counted(len(found), noun)} {conditions}: {listed(items)}."


def _item(case: Case, member: Member) -> str:
    claims = list(_evidence(case, member))
    united = any(len(triplet.verbs) > 1 for clause in member.clauses for triplet in clause)
    verbs = dict.fromkeys(claim.relation.name for claim in claims if claim.verdict == "confirmed")
    label = f" ({', '.join(verbs)})" if united and verbs else ""
    if any(claim.reason == "recorded_negative" for claim in claims):
        label += " (denied by the sources)"
    return f"{member.entity.name}{label} {case.citations.cite(claims)}"


def _evidence(case: Case, member: Member) -> Iterator[Claim]:
    for triplet in (triplet for clause in member.clauses for triplet in clause):
        finding = case.findings[triplet]
        recorded = finding.items.get(member.entity.identity, ())
        yield from (claim for claim in recorded if triplet.negated or claim.verdict == "confirmed")
        for fit in () if recorded else finding.grounded.fits:
            ends: list[Entity] = [(group or (member.entity,))[0] for group in (fit.heads, fit.tails)]
            predicate = fit.relation.predicate
            yield Claim(ends[0], predicate, ends[1], "rejected", "absent", negated=True, round=triplet.round)
