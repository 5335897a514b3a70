"""What the baselines say to a bare model."""

from collections.abc import Sequence

from kgarev.claims import Question
from kgarev.evaluate.items import Form

INSTRUCTIONS = "You are a biomedical expert. Reply on one line, in just the form that is asked for."
THINK = "Think step by step, in two or three sentences. Do not give the answer yet."
UNKNOWN = "unknown"
_LONGEST_JUDGED = 1500
_FORMS: dict[Form, str] = {
    "boolean": "Answer true or false.",
    "choice": "Answer with the label of one option.",
    "list": f'Answer with names, separated by "; ", or with {UNKNOWN}.',
    "number": "Answer with a number.",
    "text": "Answer in two to four sentences. Name the diseases, tests and drugs that matter.",
}


def posed(question: Question, facts: Sequence[str] = ()) -> str:
    known = "".join(f"Fact: {fact}.\n" for fact in facts)
    options = "".join(f"\n{label}. {text}" for label, text in question.options.items())
    return f"{known}Question: {question.text}{options}\n"


def answering(form: Form, thoughts: str = "") -> str:
    return f"Reasoning: {thoughts}\n{_FORMS[form]}" if thoughts else _FORMS[form]


def comparing(question: str, reference: str | None, first: str, second: str) -> str:
    texts = {"Question": question, "Reference answer": reference, "Answer 1": first, "Answer 2": second}
    shown = "".join(
        f"{label}: {' '.join(text.split())[:_LONGEST_JUDGED]}\n"
        for label, text in texts.items()
        if text is not None
    )
    return f"{shown}Which answer is more correct and more useful? Reply with 1 or 2."
