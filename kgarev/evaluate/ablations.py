"""kgarev as a method: whole, or with something taken from it."""

import random
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from kgarev.api import Kgarev
from kgarev.claims import Answer, Question, Usage, Value
from kgarev.evaluate.baselines import Facts
from kgarev.evaluate.items import Form, Method, Prediction, Step
from kgarev.evaluate.sets import with_options
from kgarev.questions.stock_options import stock_reply


def whole(kgarev: Kgarev) -> Method:
    def ask(question: Question, form: Form) -> Prediction:
        answer = kgarev.answer(question.text, question.options or None)
        value = answer.text if form == "text" else answer.value
        # "Reply with True or False" reads as two options, which a set may not count as such.
        if form == "boolean" and isinstance(value, str):
            value = {"yes": True, "no": False}.get(stock_reply(answer.options.get(value, "")) or "", value)
        return Prediction(value, answer.status, suspect(answer), answer.usage, answer.reading or answer.text)

    return ask


def options_shuffled(method: Method) -> Method:
    """In another order, and under other labels."""

    def ask(question: Question, form: Form) -> Prediction:
        apart = with_options(question)
        if not apart.options:
            return method(question, form)
        chance = random.Random(apart.text)
        order = chance.sample(list(apart.options), len(apart.options))
        labels = dict(zip(chance.sample(ascii_uppercase, len(order)), order, strict=True))
        found = method(Question(apart.text, {new: apart.options[old] for new, old in labels.items()}), form)
        return (
            replace(found, value=labels.get(found.value, found.value))
            if isinstance(found.value, str)
            else found
        )

    return ask


def options_hidden(kgarev: Kgarev) -> Method:
    """The stem is asked alone. Only afterwards is the answer matched to the one option that says the same."""
    method = whole(kgarev)

    def ask(question: Question, form: Form) -> Prediction:
        apart = with_options(question)
        found = method(Question(apart.text) if apart.options else question, form)
        if not apart.options or found.value is None:
            return found
        said = _said(found.value)
        fitting = [label for label, text in apart.options.items() if said & _names(kgarev, text)]
        if len(fitting) == 1:
            return replace(found, value=fitting[0])
        return replace(found, value=None, status="abstained", suspect="answer")

    return ask


def unreviewed(kgarev: Kgarev) -> Facts:
    """The triplets that the model proposes from its own knowledge, whatever the graph says of them."""

    def facts(question: Question) -> tuple[Sequence[str], Usage]:
        answer = kgarev.answer(question.text, question.options or None)
        claims = (claim for claim in (*answer.claims, *answer.related) if claim.origin == "model")
        return [
            f"{claim.head.name} {claim.relation.name} {claim.tail.name}" for claim in claims
        ], answer.usage

    return facts


def suspect(answer: Answer) -> Step:
    """A guess from the answer alone, since a question set has no gold reading."""
    # A wrong option that the graph has never heard of is no failure.
    options = {text.casefold() for text in answer.options.values()}
    unknown = {meaning.text.casefold() for meaning in answer.names if not meaning.entities}
    unknown |= {claim.head.name for claim in answer.claims if claim.near and not answer.options}
    if unknown - options:
        return "ground"
    if any(claim.round for claim in answer.claims):
        return "revise"
    if answer.status in ("inferred", "not_recorded"):
        return "review"
    return "answer" if answer.status == "abstained" and answer.claims and not answer.unchecked else "generate"


def _said(value: Value) -> set[str]:
    if isinstance(value, bool):
        return {"yes", "true"} if value else {"no", "false"}
    return {name.casefold() for name in (value if isinstance(value, tuple) else [str(value)])}


def _names(kgarev: Kgarev, text: str) -> set[str]:
    linked = (match.entity.name for match in kgarev.link(text) if match.how in ("id", "name", "synonym"))
    return {name.casefold() for name in (text.rstrip("."), *linked)}
