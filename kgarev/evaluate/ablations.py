"""kgarev as a method: whole, or with something taken from it."""

import random
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from kgarev.api import Kgarev
from kgarev.claims import Answer, Proposed, Question, Usage, Value
from kgarev.evaluate.baselines import Facts
from kgarev.evaluate.coverage import ReachFinder
from kgarev.evaluate.items import Form, Method, Prediction, Step, TripletCounts
from kgarev.evaluate.sets import with_options
from kgarev.evaluate.variant import Variant
from kgarev.proposers.neighbours.patient import is_unread
from kgarev.questions.stock_options import stock_reply


def whole(kgarev: Kgarev, reach: ReachFinder) -> Method:
    """The loop, under the settings of `kgarev`."""

    def ask(question: Question, form: Form) -> Prediction:
        answer = kgarev.answer(question.text, question.options or None)
        value = answer.text if form == "text" else answer.value
        # "Reply with True or False" reads as two options, which a set may not count as such.
        if form == "boolean" and isinstance(value, str):
            value = {"yes": True, "no": False}.get(stock_reply(answer.options.get(value, "")) or "", value)
        is_weighed = form == "choice" and bool(answer.candidates or is_unread(answer))
        return Prediction(
            value,
            answer.status,
            suspect(answer),
            answer.usage,
            answer.text if answer.candidates else answer.reading or answer.text,
            answer.confidence,
            triplet_counts(answer),
            reach(question) if is_weighed else {},
        )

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
        value = labels.get(found.value, found.value) if isinstance(found.value, str) else found.value
        return replace(found, value=value, reach={labels[new]: own for new, own in found.reach.items()})

    return ask


def options_hidden(kgarev: Kgarev, method: Method) -> Method:
    """The stem is asked alone. Only afterwards is the answer matched to the one option that says the same."""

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


def unreviewed(variant: Variant) -> Facts:
    """The triplets that the model proposes from its own knowledge, as it wrote them."""

    def facts(question: Question) -> tuple[Sequence[str], Usage]:
        question, factory = variant.parts(question)
        unanswered = factory.unanswered(question)
        proposals = factory.candidates().proposer.propose(question, unanswered)
        proposals = proposals or factory.volunteered_facts().proposer.propose(question, unanswered)
        triplets = (t for proposal in proposals for one in proposal.candidates for t in one.volunteered)
        return [f"{t.head} {t.verbs[0]} {t.tail}" for t in triplets], factory.models.usage

    return facts


def triplet_counts(answer: Answer) -> TripletCounts:
    """Of the triplets that a model volunteered."""
    volunteered = {one.id: one for one in answer.proposals if one.origin == "model"}
    first = [one for one in volunteered.values() if one.round == 0]
    failed = {one.id for one in first if one.verdict in ("rejected", "ungrounded")}
    repairs = [one for one in volunteered.values() if one.round and one.verdict == "confirmed"]
    evidence = {id for candidate in answer.candidates for id in candidate.claims}

    def originals(one: Proposed) -> set[str]:
        earlier = [volunteered[id] for id in one.replaces if id in volunteered]
        return set[str]().union(*map(originals, earlier)) if earlier else {one.id}

    def mended(by: Sequence[Proposed]) -> int:
        """One that was written in the place of several mends only one of them."""
        return min(len(by), len(failed & set[str]().union(*map(originals, by))))

    return TripletCounts(
        proposed=len(first),
        grounded=sum(one.verdict != "ungrounded" and one.reason != "type_mismatch" for one in first),
        confirmed=sum(one.verdict == "confirmed" for one in first),
        failed=len(failed),
        repaired=mended(repairs),
        repaired_to_evidence=mended([one for one in repairs if one.claim in evidence]),
    )


def suspect(answer: Answer) -> Step:
    """A guess from the answer alone, since a question set has no gold reading."""
    if answer.options and answer.candidates:
        return "answer"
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
