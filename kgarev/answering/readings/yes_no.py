"""Answers to yes/no questions."""

from kgarev.answering.logic import settle
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer
from kgarev.questions.reading import Reading


def yes_or_no(case: Evidence, reading: Reading) -> Answer:
    """The answer to a reading that has names and no variables."""
    facts = case.sentences(reading.triplets)
    recorded = settle(reading, case.findings, "recorded")
    value = settle(reading, case.findings, "closed") if case.closed_world else recorded
    holding = [c for c in reading.clauses if settle(Reading("check", (c,)), case.findings, "recorded")]
    if value and not reading.negative and len(holding) < len(reading.clauses):
        # "Is it A or B?" asks which, and a bare "yes" would be taken for A.
        facts = case.sentences(dict.fromkeys(t for clause in (*holding, *reading.clauses) for t in clause))
        text = f"Yes, for {'some' if holding[1:] else 'one'} of them. {facts}"
        return Answer(status="answered", kind="boolean", value=True, text=text)
    if value is not None:
        verdict = verdict_word(reading, value)
        if value != reading.negative and any(case.findings[t].subtypes for t in reading.triplets):
            verdict = f"{verdict.removesuffix('.')}, for a subtype."
        text = f"{verdict} {facts}"
        return Answer(status="answered", kind="boolean", value=value, text=text, by_absence=recorded is None)
    if not reading.negative and settle(reading, case.findings, "predicted"):
        return Answer(status="inferred", kind="boolean", value=True, text=facts)
    return Answer(status="not_recorded", kind="boolean", text=facts)


def verdict_word(reading: Reading, value: bool) -> str:
    """A bare "yes" to a negated statement could be taken either way."""
    return f"{value}." if reading.negative else "Yes." if value else "No."
