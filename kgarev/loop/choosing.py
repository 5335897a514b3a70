"""Answers to multiple-choice questions. Each option is weighed apart, so their order cannot matter."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Status
from kgarev.loop.logic import holds, only_denies, settle, truth
from kgarev.loop.outcome import Case, abstention
from kgarev.loop.proposal import Proposal
from kgarev.loop.reading import Reading
from kgarev.loop.replies import stock_reply


@dataclass(frozen=True)
class _Ballot:
    case: Case
    options: Mapping[str, str]
    readings: Mapping[str, Reading]
    """By label, what must be true for the option to be the one asked for."""

    def recorded(self, labels: Sequence[str]) -> bool:
        findings = self.case.findings
        return all(settle(self.readings[label], findings, "recorded") is not None for label in labels)

    def certain(self, labels: Sequence[str]) -> bool:
        return self.case.closed_world or self.recorded(labels)

    def predicted(self, label: str) -> bool:
        """A prediction can support an option, and never eliminates one."""
        reading, findings = self.readings[label], self.case.findings
        inferred = any(claim.verdict == "inferred" for claim in self.case.claims(reading.triplets))
        true = truth(reading, lambda t: holds(findings[t].claims, "closed" if t.negated else "predicted"))
        return inferred and bool(true)

    def facts(self, labels: Sequence[str]) -> str:
        return self.case.sentences(triplet for label in labels for triplet in self.readings[label].triplets)

    def named(self, labels: Sequence[str]) -> str:
        return ", ".join(f"{label} ({self.options[label]})" for label in labels)

    def pick(self, status: Status, label: str, deciding: Sequence[str]) -> Answer:
        lead = f"{'' if status == 'answered' else 'Perhaps '}{label}: {self.options[label].rstrip('.')}."
        by_absence = status == "answered" and not self.recorded(deciding)
        text = f"{lead} {self.facts(deciding)}"
        return Answer(status=status, kind="choice", value=label, text=text, by_absence=by_absence)


def choose(case: Case, proposal: Proposal) -> Answer:
    options, readings, stem = proposal.question.options, proposal.cases, proposal.stem.reading
    if proposal.statements and stem.denied:
        readings = {label: replace(reading, denied=not reading.denied) for label, reading in readings.items()}
    ballot = _Ballot(case, options, readings)
    eliminating = stem.denied or (bool(stem.clauses) and all(map(only_denies, stem.clauses)))
    answer = _single_out(ballot, eliminating, bool(proposal.statements))
    # Being unsupported does an option no harm, unless the choice rests on that.
    strict = answer.by_absence or bool(proposal.statements)
    unclear = [options[label] for label in readings if _is_unclear(ballot, label, strict)]
    if unclear and answer.value is not None:
        return abstention(
            "An option could not be checked; give each as one name that the graph knows.", unclear
        )
    return answer


def as_option(answer: Answer, options: Mapping[str, str]) -> Answer:
    """A yes, a no or a count, as the option that says the same."""
    if answer.value is None:
        return answer
    if answer.kind == "boolean":
        replies = {"yes" if answer.value else "no"}
    else:
        replies = {str(answer.value), "none"} if answer.value == 0 else {str(answer.value)}
    said = [label for label, text in options.items() if (stock_reply(text) or text.rstrip(".")) in replies]
    if len(said) != 1:
        return abstention(f"No one option says what was found. {answer.text}")
    return replace(answer, value=said[0], text=f"{said[0]}: {answer.text}")


def _single_out(ballot: _Ballot, eliminating: bool, statements: bool) -> Answer:
    labels = list(ballot.readings)
    stock = {stock_reply(text): label for label, text in ballot.options.items()}
    fitting = [label for label in labels if settle(ballot.readings[label], ballot.case.findings, "closed")]
    if statements and not eliminating:
        fitting = [label for label in fitting if ballot.certain([label])]
    others = [label for label in labels if label not in fitting]
    if "all" in stock and not others and ballot.certain(labels):
        return ballot.pick("answered", stock["all"], labels)
    if len(fitting) == 1 and not eliminating and "all" not in stock:
        return ballot.pick("answered", fitting[0], fitting)
    if len(fitting) == 1 and ballot.certain(others):
        return ballot.pick("answered", fitting[0], [*fitting, *others])
    if fitting:
        reason = "Several options fit" if fitting[1:] else "Other options cannot be ruled out beside"
        return abstention(f"{reason}: {ballot.named(fitting)}. {ballot.facts(fitting)}")
    if "none" in stock and ballot.certain(labels):
        return ballot.pick("answered", stock["none"], labels)
    predicted = [] if eliminating else [label for label in labels if ballot.predicted(label)]
    if len(predicted) == 1:
        return ballot.pick("inferred", predicted[0], predicted)
    if predicted:
        return abstention(f"No option is recorded, and several are predicted: {ballot.named(predicted)}.")
    text = f"The graph rules out every option. {ballot.facts(labels)}" if eliminating else None
    return Answer(
        status="not_recorded", kind="choice", text=text or "The graph supports none of the options."
    )


def _is_unclear(ballot: _Ballot, label: str, strict: bool) -> bool:
    """Whether an option failed for its wording, and so might be true after all."""
    text, linker = ballot.options[label], ballot.case.ground.linker
    faults = {ballot.case.findings[triplet].grounded.fault for triplet in ballot.readings[label].triplets}
    parts = re.split(r",? (?:and|or|&) |, ", re.sub(r"(?i)^both | only$", "", text))
    if "name" in faults and parts[1:] and all(part in ballot.options or linker.types(part) for part in parts):
        return True
    misread = {"ambiguous", "verb"} | ({"types"} if not linker.types(text) else set())
    return strict and bool(faults & misread or ("name" in faults and linker.misspelt(text)))
