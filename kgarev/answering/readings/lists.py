"""Answers about what fills a variable: a list, a count, whether there is any, or two lists compared."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from kgarev.answering.citations import no_edge_at_all, relative_clause, subtype_notes, subtype_scope
from kgarev.answering.readings.conditions import conditions
from kgarev.answering.readings.evidence import Evidence, UnclearNameError
from kgarev.answering.readings.join import Domain, Members, Proof, ProofStep
from kgarev.answering.readings.proof import prove
from kgarev.answering.readings.yes_no import verdict_word
from kgarev.answering.sources import frequency_in_words, values_of
from kgarev.claims import Answer, Claim, Identity, Item
from kgarev.graph.evidence_strength import Strength, strength, tie_at_the_cut
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import MOST_IN_TEXT, listed
from kgarev.questions.reading import Detail, Reading
from kgarev.questions.variable_tree import only_denies, root_of

_MOST_CITED = 4
_MOST_COMPARED = 8
_MOST_DETAILS = 2


def identify(case: Evidence, names: Sequence[str], type: str) -> list[Identity]:
    """The one thing of that type that each name means."""
    groups = {name: case.ground.linker.resolve(name, type) for name in names}
    if unclear := [name for name, found in groups.items() if len(found) != 1]:
        raise UnclearNameError(
            f"It is not clear which {type.lower()} is meant by {listed(unclear)}.", unclear
        )
    return [found[0][0].identity for found in groups.values()]


def members_of(case: Evidence, reading: Reading, domain: Domain = None) -> Members:
    """What fills the target of a reading, within the names that it allows."""
    type = root_of(reading).type
    excluded = identify(case, reading.excluded, type)
    if domain is None and reading.among:
        domain = identify(case, reading.among, type)
    return {identity: m for identity, m in case.join(reading, domain).items() if identity not in excluded}


def enumerate_members(case: Evidence, reading: Reading, found: Members) -> Answer:
    """The answer that lists or counts what was found, with the strongest evidence first."""
    items, words, strengths = _by_evidence(case, found, reading.detail)
    answer = counted_answer(case, reading, found, items, words)
    return replace(answer, text=answer.text + tie_at_the_cut([*strengths.values()], MOST_IN_TEXT))


def with_other_types(answer: Answer, case: Evidence, reading: Reading) -> Answer:
    """Add the lists that belong in the same answer, such as a disease's procedures beside its drugs."""
    for triplet in reading.besides:
        if triplet not in case.findings or not case.findings[triplet].confirmed:
            continue
        beside = Reading("list", ((triplet,),), target=triplet.variables[0])
        more = enumerate_members(case, beside, members_of(case, beside))
        items = (*answer.items, *more.items)
        text = f"{answer.text} {more.text}" if answer.items else f"{more.text} {answer.text}"
        answer = replace(
            answer, status="answered", value=tuple(item.name for item in items), items=items, text=text
        )
    return answer


def counted_answer(
    case: Evidence, reading: Reading, found: Members, items: Sequence[Item], words: Sequence[str]
) -> Answer:
    """A list, a count or a yes or no, whichever the reading asks for, from items that are cited."""
    by_absence = any(member.by_absence for member in found.values()) if found else case.closed_world
    text = _text(case, reading, words, found)
    answer = Answer(status="answered", kind="list", text=text, by_absence=by_absence, items=tuple(items))
    if reading.ask == "list" and found:
        return replace(answer, value=tuple(item.name for item in items))
    if reading.ask == "list" or not (found or case.closed_world):
        return Answer(status="not_recorded", kind="list", text=text)
    if reading.ask == "count":
        return replace(answer, kind="number", value=len(found))
    if found and by_absence and not case.closed_world:
        return Answer(status="not_recorded", kind="boolean", text=text)
    value = bool(found) != reading.denied
    return replace(answer, kind="boolean", value=value, text=f"{verdict_word(reading, value)} {text}")


def compare(case: Evidence, reading: Reading, found: Members) -> Answer:
    """What two names have in common, and what each has alone. A term that is only implied is no item."""
    sides, noun = [clause[0] for clause in reading.clauses], case.graph.schema.noun(root_of(reading).type)
    direct = [{i for i, claims in case.findings[side].items.items() if not claims[0].paths} for side in sides]
    found = {
        identity: member for identity, member in found.items() if any(identity in some for some in direct)
    }
    if not found:
        return Answer(status="not_recorded", kind="text", text=_text(case, reading, (), found))
    items, words, strengths = _by_evidence(case, found)
    found = {identity: found[identity] for identity in strengths}
    meets = [
        [side for side in sides if any(step.triplet == side for step in m.proof)] for m in found.values()
    ]
    parts, caveats = [], []
    for side, own in zip(sides, direct, strict=True):
        size = sum(1 for identity, met in zip(found, meets, strict=True) if side in met and identity in own)
        clause = relative_clause(case.findings[side].grounded.fits, size != 1)
        parts.append(f"The graph records {counted(size, noun)} {clause}.")
        if not size:
            caveats.append(no_edge_at_all(" or ".join(side.verbs), side.names))
    for label, wanted in (("In common", sides), *((f"Only for {side.names[0]}", [side]) for side in sides)):
        some = [said for said, met in zip(words, meets, strict=True) if met == wanted]
        theirs = [one for one, met in zip(strengths.values(), meets, strict=True) if met == wanted]
        tie = tie_at_the_cut(theirs, _MOST_COMPARED)
        parts.append(f"{label} ({len(some):,}): {listed(some, _MOST_COMPARED) or 'none'}.{tie}")
    answer = Answer(
        status="answered", kind="text", text=" ".join(parts), items=tuple(items), caveats=tuple(caveats)
    )
    return replace(answer, value=answer.text, by_absence=any(met != sides for met in meets))


def cited_items(case: Evidence, proofs: Mapping[Identity, Proof]) -> tuple[list[Item], list[str]]:
    """Each thing with its evidence, as data and in words."""
    return _cited(case, proofs, prove(case, (step for proof in proofs.values() for step in proof)))


def _by_evidence(
    case: Evidence, found: Members, detail: Detail | None = None
) -> tuple[list[Item], list[str], dict[Identity, Strength]]:
    """As `cited_items`, but with the strongest evidence first. Those that tie keep their order."""
    proven = prove(case, (step for member in found.values() for step in member.proof))
    strengths = {
        identity: (
            min((case.findings[s.triplet].reach(c) for s in member.proof for c in proven[s]), default=inf),
            *strength(claim for step in member.proof for claim in proven[step]),
        )
        for identity, member in found.items()
    }
    strengths = dict(sorted(strengths.items(), key=lambda pair: pair[1], reverse=True))
    items, words = _cited(case, {identity: found[identity].proof for identity in strengths}, proven, detail)
    return items, words, strengths


def _cited(
    case: Evidence,
    proofs: Mapping[Identity, Proof],
    proven: Mapping[ProofStep, Sequence[Claim]],
    detail: Detail | None = None,
) -> tuple[list[Item], list[str]]:
    items, words = [], []
    for identity, proof in proofs.items():
        claims = [claim for step in proof for claim in proven[step]]
        ends = (end for claim in claims for end in (claim.head, claim.tail) if end.identity == identity)
        entity, ids = next(ends, None) or case.entity(identity), case.citations.ids(claims)
        details = values_of(claims, detail)[:_MOST_DETAILS] if detail else []
        reports = (frequency_in_words(text).lower().replace(" (", ", ").rstrip(")") for text in details)
        notes = ["; ".join(reports)] if details else []
        if any(len(step.triplet.verbs) > 1 for step in proof):
            united = (c for step in proof if step.triplet.verbs[1:] for c in proven[step])
            notes += dict.fromkeys(c.relation.name for c in united if c.verdict == "confirmed")
        middles = dict.fromkeys(end for step in proof for end in step[1:] if end and end != identity)
        if 0 < len(middles) < _MOST_CITED:
            notes.append("through " + " and ".join(case.entity(middle).name for middle in middles))
        notes += (note for step in proof for note in subtype_notes(case.findings[step.triplet], proven[step]))
        if any(claim.reason == "recorded_negative" for claim in claims):
            notes.append("denied by the sources")
        items.append(Item(entity.name, entity, ids))
        words.append(case.citations.item(entity, claims, list(dict.fromkeys(notes))))
    return items, words


def _text(case: Evidence, reading: Reading, words: Sequence[str], found: Members) -> str:
    root = root_of(reading)
    noun, said = case.graph.schema.noun(root.type), conditions(case, reading, len(words) > 1)
    if words:
        where = _scope(case, reading, found)
        return f"The graph records {counted(len(words), noun)} {said}{where}: {listed(words)}."
    if not case.closed_world and all(only_denies(clause, root) for clause in reading.clauses):
        return (
            f"The graph denies this of no {noun}. What is merely absent is listed only with --closed-world."
        )
    return f"The graph records no {noun} {said}."


def _scope(case: Evidence, reading: Reading, found: Members) -> str:
    findings = (case.findings[triplet] for triplet in reading.triplets if not triplet.negated)
    scopes = (
        subtype_scope(finding, [claim for identity in found for claim in finding.items.get(identity, ())])
        for finding in findings
    )
    return next(filter(None, scopes), "")
