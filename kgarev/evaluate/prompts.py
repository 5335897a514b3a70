"""What the baselines say to a bare model."""

from collections.abc import Sequence

from kgarev.claims import Question
from kgarev.evaluate.items import Form

INSTRUCTIONS = "You are a biomedical expert. Reply on one line, in just the form that is asked for."
THINK = "Think step by step, in at most 50 words. Do not give the answer yet."
UNKNOWN = "unknown"
_LONGEST_JUDGED = 1500
TASKS: dict[Form, str] = {
    "boolean": "Answer true or false.",
    "list": f'Answer with names, separated by "; ", or with {UNKNOWN}.',
    "number": "Answer with a number.",
    "text": "Answer in two to four sentences. Name the diseases, tests and drugs that matter.",
}


def posed(question: Question) -> str:
    """For a question without options. One with options is posed as the knowledge proposer poses it."""
    return f"Question: {question.text}\n"


def shown(facts: Sequence[str], thoughts: str = "") -> str:
    """What stands between the question and the task."""
    lines = [f"Fact: {fact}.\n" for fact in facts]
    return "".join([*lines, f"Reasoning: {thoughts}\n"] if thoughts else lines)


def comparing(question: str, reference: str | None, first: str, second: str) -> str:
    texts = {"Question": question, "Reference answer": reference, "Answer 1": first, "Answer 2": second}
    shown = "".join(
        f"{label}: {' '.join(text.split())[:_LONGEST_JUDGED]}\n"
        for label, text in texts.items()
        if text is not None
    )
    return f"{shown}Which answer is more correct and more useful? Reply with 1 or 2."
