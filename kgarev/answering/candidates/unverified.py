"""The model's own choice, on request, where the evidence makes none."""

from dataclasses import replace

from kgarev.claims import Answer, Question
from kgarev.models.base import LanguageModel
from kgarev.proposers.knowledge import prompts


def model_choice(question: Question, model: LanguageModel) -> str | None:
    """The label."""
    reply = model.complete([prompts.choice(question.text, list(question.options.values()))])[0].text
    return next((label for label, text in question.options.items() if " ".join(text.split()) == reply), None)


def with_guess(question: Question, answer: Answer, model: LanguageModel) -> Answer:
    if answer.value is not None or not question.options or not (label := model_choice(question, model)):
        return answer
    guess = (
        f"The model's own choice, which nothing verifies, is {label}: {question.options[label].rstrip('.')}."
    )
    return replace(
        answer,
        status="unverified",
        kind="choice",
        value=label,
        text=f"{guess} {answer.text}",
        confidence=None,
    )
