"""How far one denial reaches, where it is said of several names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kgarev.phrasebook.schema_wording import phrasebook
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Clause, Reading, Triplet

DENIAL = cue(
    r"not|no(?= [\w|])(?! (?:more|fewer|less)\b)|never|neither|cannot|without|except"
    r"|\w+n['\u2019]t|(?:does|is|do|are)nt"
    r"|fails? to|lacks?|denies|negative for|ruled out|excluding"
    r"|it (?:is )?(?:false|untrue)|(?:false|untrue) that"
)
_ABSENT = re.compile(
    r"(?i)\b(?:no(?: \w+ of)?|without|lack(?:s|ing)?|den(?:y|ies|ied)|negative for|ruled out"
    r"|(?:absence|free) of):? \|(?:(?:,|,? and) \|)+"
)
MAY_BE_GIVEN = re.compile(
    r"(?i)\b(?:safe|ok(?:ay)?|fine|allowed|despite)\b(?=[^.?]*\|)|(?<=\| )(?:safe|ok)\b"
    r"|\b(?:can|may)(?= (?:I|we|you|someone|a patient|people)\b.*\|.*\|)"
)
"""Asks whether a drug may be given, which is whether it is not contraindicated."""
_TOGETHER = cue("both|all|together|combination|simultaneously|at once|same time")


def each_denied(reading: Reading, masked: Masked) -> Reading:
    """ "Without A and B" has neither. A model tends to write "not both", which lets in what has one."""
    if _TOGETHER.search(masked.rest):
        return reading
    for run in _ABSENT.finditer(masked.rest):
        before, after = _names_around(masked, run.start())
        listed = {*after[: run[0].count("|")]} - {*before}
        absent = [t for t in dict.fromkeys(reading.triplets) if t.negated and listed.intersection(t.names)]
        if len({(t.verbs, t.variables) for t in absent}) != 1:
            continue
        merged: dict[frozenset[Triplet], Clause] = {}
        for clause in reading.clauses:
            whole = tuple(dict.fromkeys((*clause, *absent))) if {*clause} & {*absent} else clause
            merged.setdefault(frozenset(whole), whole)
        reading = replace(reading, clauses=tuple(merged.values()))
    return reading


def overreaching(reading: Reading, masked: Masked) -> list[str]:
    """A lone denial covers no names on both its sides, and "not both" is not "neither"."""
    denials = list(DENIAL.finditer(masked.rest))
    if len(denials) != 1:
        return []
    before, after = _names_around(masked, denials[0].start())
    denied = {t.names[0] for t in reading.triplets if t.negated and len(t.names) == 1}
    of_both = re.match(r"(?i)[^.?!;]*\bboth\b", masked.rest[denials[0].end() :])
    neither = all(sum(t.negated for t in clause) > 1 for clause in reading.clauses)
    wrong = (denied & {*before} and denied & {*after}) or (of_both and reading.negative and neither)
    return [denials[0][0]] if wrong else []


def misread_permission(reading: Reading, masked: Masked) -> list[str]:
    """In a question with no denial, "is it safe" denies a contraindication, and denies nothing else."""
    forbidding = phrasebook()[1]["contraindicated"]
    verbs = {*forbidding.verbs, *forbidding.reverse_verbs}
    said = MAY_BE_GIVEN.findall(masked.rest)
    wrong = reading.denied or any(t.negated == verbs.isdisjoint(t.verbs) for t in reading.triplets)
    return said if wrong and "contraindicat" not in masked.rest else []


def undecided_reach(reading: Reading, masked: Masked) -> Iterator[str]:
    """A list of what does "not cause A and B" may be of what lacks one, or of what lacks each."""
    denied = {frozenset(t for t in clause if t.negated) for clause in reading.clauses}
    affirmed = {frozenset(t for t in clause if not t.negated) for clause in reading.clauses}
    spoken = _TOGETHER.search(masked.rest) or len(DENIAL.findall(masked.rest)) != 1
    if reading.target and len(denied) > 1 == len(affirmed) and all(denied) and not spoken:
        yield "whether each is denied, or only all together"


def _names_around(masked: Masked, position: int) -> tuple[list[str], list[str]]:
    """Those before a place in `rest`, and those after. Where a name is repeated, its places are unknown."""
    names, before = list(masked.names.values()), masked.rest.count("|", 0, position)
    return (names[:before], names[before:]) if masked.rest.count("|") == len(names) else ([], [])
