"""What the graph says of each option. Each is weighed apart, so their order cannot matter."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from kgarev.answering.logic import holds, settle, truth
from kgarev.answering.readings.counts import counted_items, winners
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.join import Members
from kgarev.answering.readings.lists import cited_items, members_of
from kgarev.pipeline.ground import Fault
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Reading
from kgarev.questions.variable_tree import affirmed, only_denies, root_of


@dataclass(frozen=True)
class OptionEvidence:
    """What the graph says of one option."""

    fits: bool
    """Whether it is the option asked for, with absence taken as falsehood."""
    recorded: bool
    """Whether the records alone settle that."""
    predicted: bool
    """A prediction can support an option, and never eliminates one."""
    faults: Collection[Fault | None]
    facts: Callable[[], str]
    """Cites them, so it is called only for the options that decide."""
    uncounted: bool = False
    """The graph lacks it, so it cannot be ranked against the others."""


def eliminates(stem: Reading) -> bool:
    """Whether the option asked for is the one of which something does not hold."""
    return stem.denied or bool(stem.target and all(only_denies(c, stem.target) for c in stem.clauses))


def standings(case: Evidence, proposal: ReadingProposal) -> dict[str, OptionEvidence]:
    """The evidence on each option, by its label."""
    stem, readings = proposal.stem.reading, proposal.cases
    if not readings:
        return _by_joining(case, stem, dict(proposal.choices))
    if proposal.statements and stem.denied:
        readings = {label: replace(reading, denied=not reading.denied) for label, reading in readings.items()}
    found = {label: _by_its_triplets(case, reading) for label, reading in readings.items()}
    of_subtypes = {
        label for label, one in readings.items() if any(case.findings[t].partial for t in one.triplets)
    }
    if not eliminates(stem) and any(found[label].fits for label in found.keys() - of_subtypes):
        # What holds for the family itself goes before what holds for one of its subtypes.
        found |= {label: replace(found[label], fits=False) for label in of_subtypes}
    return found


def is_unclear(
    case: Evidence, text: str, standing: OptionEvidence, labels: Collection[str], strict: bool
) -> bool:
    """Whether an option failed for its wording, and so might be true after all."""
    linker, faults = case.ground.linker, set(standing.faults)
    parts = re.split(r",? (?:and|or|&) |, ", re.sub(r"(?i)^both | only$", "", text))
    if standing.uncounted:
        return True
    if "name" in faults and parts[1:] and all(part in labels or linker.types(part) for part in parts):
        return True
    misread = {"ambiguous", "verb"} | ({"types"} if not linker.types(text) else set())
    return strict and bool(faults & misread or ("name" in faults and linker.misspelt(text)))


def _by_its_triplets(case: Evidence, reading: Reading) -> OptionEvidence:
    findings = case.findings
    inferred = any(claim.verdict == "inferred" for claim in case.claims(reading.triplets))
    true = truth(reading, lambda t: holds(findings[t].claims, "closed" if t.negated else "predicted"))
    return OptionEvidence(
        fits=bool(settle(reading, findings, "closed")),
        recorded=settle(reading, findings, "recorded") is not None,
        predicted=inferred and bool(true),
        faults={findings[triplet].grounded.fault for triplet in reading.triplets},
        facts=lambda: case.sentences(reading.triplets),
    )


def _by_joining(case: Evidence, stem: Reading, choices: dict[str, str]) -> dict[str, OptionEvidence]:
    """For a chain or a ranking: the stem is answered with the options as its only candidates."""
    linker, type, eliminating = case.ground.linker, root_of(stem).type, eliminates(stem)
    groups = {label: linker.resolve(name, type) for label, name in choices.items()}
    things = {label: found[0][0].identity for label, found in groups.items() if len(found) == 1}
    whole, domain = replace(case, closed_world=True), set(things.values())
    rest: Members = {}
    if stem.counted:
        chosen, rest = winners(whole, stem, domain)
    else:
        chosen = members_of(whole, stem, domain)
        if eliminating:
            known = {replace(triplet, negated=False): case.findings[triplet] for triplet in stem.triplets}
            whole = replace(whole, findings={**known, **case.findings})
            rest = {i: m for i, m in members_of(whole, affirmed(stem), domain).items() if i not in chosen}

    def facts(label: str) -> str:
        member = {**rest, **chosen}.get(things.get(label, (None, "")))
        if member is None:
            return f"The graph records nothing of the kind for {choices[label]}."
        if stem.counted:
            return counted_items(whole, stem, {things[label]: member})[1][0] + "."
        (item,), _ = cited_items(whole, {things[label]: member.proof})
        return case.citations.sentences(c for c in case.citations.claims if c.id in item.claims)

    def standing(label: str) -> OptionEvidence:
        if label not in things:
            fault: Fault = (
                "ambiguous" if groups[label] else "types" if linker.types(choices[label]) else "name"
            )
            return OptionEvidence(
                eliminating, False, False, {fault}, partial(facts, label), stem.ask == "bottom"
            )
        member = chosen.get(things[label])
        recorded = not member.by_absence if member else eliminating and things[label] in rest
        return OptionEvidence(member is not None, recorded, False, (), partial(facts, label))

    return {label: standing(label) for label in choices}
