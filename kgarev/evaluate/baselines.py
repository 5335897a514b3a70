"""A bare model's answers: direct, after a chain of thought, or from facts that it is shown."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Question, Usage, Value
from kgarev.evaluate import prompts
from kgarev.evaluate.items import Form, Method, Prediction
from kgarev.evaluate.variant import Variant
from kgarev.linking.english import root
from kgarev.linking.spotter import spot
from kgarev.models.base import Request
from kgarev.proposers.knowledge.prompts import KnowledgePrompts

Facts = Callable[[Question], tuple[Sequence[str], Usage]]
"""Sentences to show with a question, and what it cost to find them."""

_MOST_FACTS, _MOST_SHOWN = 20, 8
_LONGEST_REPLY = 300
_LONGEST_THOUGHT = 320
"""Characters, which make about 80 tokens."""
_PATTERNS = {
    "boolean": "[Tt]rue|[Ff]alse",
    "number": "[0-9]{1,7}",
    "list": f"[ -~]{{1,{_LONGEST_REPLY}}}",
    "text": "[ -~]{1,600}",
}


@dataclass(frozen=True)
class Bare:
    """The `Method` of a variant's knowledge model, which nothing checks. It may think first, or see facts."""

    variant: Variant
    thinks: bool = False
    facts: Facts = lambda _: ((), Usage())

    def __call__(self, question: Question, form: Form) -> Prediction:
        facts, spent = self.facts(question)
        apart, factory = self.variant.parts(question)
        model, knowledge = factory.models.general, KnowledgePrompts(apart)
        request = knowledge.choice() if form == "choice" else _request(question, form)
        thoughts = model.complete([_thinking(request, facts)])[0].text if self.thinks else ""
        (reply,) = model.complete([replace(request, text=prompts.shown(facts, thoughts) + request.text)])
        if form == "choice":
            chosen = knowledge.options.get(reply.text)
            value: Value = next((label for label, text in apart.options.items() if text == chosen), None)
        else:
            chosen, value = reply.text, _value(reply.text, form)
        own = factory.models.usage
        usage = Usage(
            own.model_calls + spent.model_calls, own.tokens + spent.tokens, own.seconds + spent.seconds
        )
        said = f"{thoughts} {chosen or ''}".strip()
        return Prediction(value, "unverified", "model", usage, said, reply.odds.get(reply.text))


def _request(question: Question, form: Form) -> Request:
    task, posed = prompts.TASKS[form], prompts.posed(question)
    return Request("", task, _PATTERNS[form], prompts.INSTRUCTIONS, max_tokens=_LONGEST_REPLY, topic=posed)


def _thinking(answering: Request, facts: Sequence[str]) -> Request:
    """The pattern bounds the thought, since a reply that reaches `max_tokens` is lost whole."""
    return replace(
        answering,
        text=prompts.shown(facts) + prompts.THINK,
        pattern=rf"[^\n]{{1,{_LONGEST_THOUGHT}}}",
        max_tokens=_LONGEST_THOUGHT // 2,
        tidy=lambda line: line[:_LONGEST_THOUGHT],
        wants_odds=False,
        optional=True,
    )


def retrieved_alone(facts: Facts) -> Method:
    """What retrieval finds, as the answer. No model reads it, and nothing checks it."""

    def ask(question: Question, form: Form) -> Prediction:
        started = time.monotonic()
        text = " ".join(f"{fact[0].upper()}{fact[1:]}." for fact in facts(question)[0][:_MOST_SHOWN])
        usage = Usage(seconds=round(time.monotonic() - started, 3))
        return Prediction(text or None, "unverified" if text else "abstained", "model", usage)

    return ask


def neighbours(variant: Variant) -> Facts:
    """A corpus's best passages, then the edges of the question's names that are most like it, by BM25."""

    def facts(question: Question) -> tuple[Sequence[str], Usage]:
        _, factory = variant.parts(question)
        graph, linker, corpus = factory.review.graph, factory.linker, factory.models.sources.get("passages")
        text = "\n".join([question.text, *question.options.values()])
        named = [
            match.entity for found in spot(text, linker, graph.schema) for match in linker.named(found.text)
        ]
        sentences = {
            relation.wording.format(head=support.head.name, tail=support.tail.name)
            for relation in graph.schema.relations
            for ends in ((named, None), (None, named))
            for support in (graph.find(relation.id, *ends) if named else ())
            if not support.edge.negative
        }
        passages = (
            [" ".join(one.text.split()).rstrip(".") for one in corpus.search(text, "", 2)] if corpus else []
        )
        return [*passages, *_most_like(text, sorted(sentences))], factory.models.usage

    return facts


def _most_like(text: str, sentences: list[str]) -> list[str]:
    if len(sentences) <= _MOST_FACTS:
        return sentences
    import bm25s

    index = bm25s.BM25()
    index.index([_stems(sentence) for sentence in sentences], show_progress=False)
    order = (-index.get_scores(_stems(text))).argsort(kind="stable")
    return [sentences[place] for place in order[:_MOST_FACTS]]


def _stems(text: str) -> list[str]:
    return [root(word) for word in re.findall(r"\w+", text.casefold())]


def _value(reply: str, form: Form) -> Value:
    if not reply:
        return None
    if form == "list":
        names = (name.strip(" .") for name in reply.split(";" if ";" in reply else ", "))
        return tuple(name for name in names if name and name.casefold() != prompts.UNKNOWN) or None
    if form == "boolean":
        return reply.lower() == "true"
    return int(reply) if form == "number" else reply
