"""What an untuned model is asked about a case, a set of options, or some passages."""

from collections.abc import Sequence

from kgarev.models.base import Request
from kgarev.proposers.reader.notation import any_of
from kgarev.proposers.reader.prompts import RECALL_INSTRUCTIONS

_NAME = r"[A-Za-z0-9][A-Za-z0-9 '()-]{0,40}"
NAMES = rf"{_NAME}(?:, {_NAME}){{0,2}}\.?"
_EXPERT = "You are a biomedical expert. Reply on one line, in just the form that is asked for."


def diagnosis(case: str) -> Request:
    text = f"Topic: {case}\nThe patient most likely has which diseases?"
    example = (
        "Topic: The engine clicks and the lights are dim.\nThe car most likely has which faults?",
        "flat battery",
    )
    return Request("", text, NAMES, RECALL_INSTRUCTIONS, (example,), max_tokens=48)


def choice(question: str, options: Sequence[str]) -> Request:
    """The options are sorted and have no labels, so that neither their order nor their labels can count."""
    texts = sorted({" ".join(option.split()) for option in options})
    listed = "".join(f"\n- {text}" for text in texts)
    text = f"Question: {question}\nOptions:{listed}\nAnswer with the right option."
    return Request("", text, any_of(texts), _EXPERT, max_tokens=max(map(len, texts)) + 1)


def from_passages(question: str, sentences: Sequence[str]) -> Request:
    notes = "".join(f"Note: {sentence}\n" for sentence in sentences)
    text = f"{notes}Question: {question}\nAnswer in one sentence, with only what the notes say."
    return Request("", text, r"[A-Z0-9](?:[ -\-/-~]|\.[0-9]){10,300}\.", _EXPERT, max_tokens=120)
