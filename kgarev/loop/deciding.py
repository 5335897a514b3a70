"""Answers to yes/no and multiple-choice questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kgarev.claims import Answer, Status
from kgarev.loop.logic import holds, only_denies, settle, truth
from kgarev.loop.outcome import Case, abstention
from kgarev.loop.proposal import Proposal
from kgarev.loop.reading import Reading
from kgarev.loop.replies import stock_reply


def yes_or_no(case: Case, reading: Reading) -> Answer:
    facts = case.sentences(reading.triplets)
    recorded = settle(reading, case.findings, "recorded")
    value = settle(reading, case.findings, "closed") if case.closed_world else recorded
    if value is not None:
        text = f"{verdict_word(reading, value)} {facts}"
        return Answer(status="answered", kind="boolean", value=value, text=text, by_absence=recorded is None)
    if not reading.negative and settle(reading, case.findings, "predicted"):
        return Answer(status="inferred", kind="boolean", value=True, text=facts)
    return Answer(status="not_recorded", kind="boolean", text=facts)


def verdict_word(reading: Reading, value: bool) -> str:
    """A bare "yes" to a negated statement could be taken either way."""
    return f"{value}." if reading.negative else "Yes." if value else "No."


def choose(case: Case, proposal: Proposal) -> Answer:
    """The one option that the evidence singles out. Each is weighed apart, so order cannot matter."""
    options, cases, stem = proposal.question.options, proposal.cases, proposal.stem.reading
    if proposal.statements and stem.denied:
        cases = {label: replace(reading, denied=not reading.denied) for label, reading in cases.items()}
    by_elimination = stem.denied or (bool(stem.clauses) and all(map(only_denies, stem.clauses)))
    supported = [label for label, reading in cases.items() if settle(reading, case.findings, "closed")]
    if proposal.statements and not (stem.denied or case.closed_world):
        supported = [label for label in supported if settle(cases[label], case.findings, "recorded")]
    stock = {stock_reply(text): label for label, text in options.items()}

    def picked(status: Status, label: str, deciding: Sequence[str]) -> Answer:
        facts = case.sentences(triplet for one in deciding for triplet in cases[one].triplets)
        recorded = all(settle(cases[one], case.findings, "recorded") is not None for one in deciding)
        lead = f"{'' if status == 'answered' else 'Perhaps '}{label}: {options[label].rstrip('.')}."
        absence = status == "answered" and not recorded
        return Answer(status=status, kind="choice", value=label, text=f"{lead} {facts}", by_absence=absence)

    if "all" in stock and len(supported) == len(cases) > 1:
        return picked("answered", stock["all"], supported)
    if len(supported) == 1 and ("all" not in stock or case.closed_world or by_elimination):
        others = [label for label in cases if label not in supported and by_elimination]
        return picked("answered", supported[0], [*supported, *others])
    if supported:
        facts = case.sentences(triplet for label in supported for triplet in cases[label].triplets)
        return abstention(
            f"The evidence does not single out one option: {_named(supported, options)}. {facts}"
        )
    if "none" in stock and (case.closed_world or by_elimination):
        return picked("answered", stock["none"], list(cases))
    predicted = [] if by_elimination else [label for label in cases if _predicted(case, cases[label])]
    if len(predicted) == 1:
        return picked("inferred", predicted[0], predicted)
    if predicted:
        return abstention(f"No option is recorded, and several are predicted: {_named(predicted, options)}.")
    return Answer(status="not_recorded", kind="choice", text="The graph supports none of the options.")


def as_option(answer: Answer, options: Mapping[str, str]) -> Answer:
    """A yes, a no or a count, as the option that says the same."""
    if answer.value is None:
        return answer
    if answer.kind == "boolean":
        said = [
            label for label, text in options.items() if stock_reply(text) == ("yes" if answer.value else "no")
        ]
    else:
        said = [label for label, text in options.items() if text.rstrip(".") == str(answer.value)]
    if len(said) != 1:
        return abstention(f"No one option says what was found. {answer.text}")
    return replace(answer, value=said[0])


def _predicted(case: Case, reading: Reading) -> bool:
    """A prediction can support an option, and never eliminates one."""
    findings = case.findings
    return bool(truth(reading, lambda t: holds(findings[t].claims, "closed" if t.negated else "predicted")))


def _named(labels: Sequence[str], options: Mapping[str, str]) -> str:
    return ", ".join(f"{label} ({options[label]})" for label in labels)
