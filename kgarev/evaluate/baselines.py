"""A bare model's answers: direct, after a chain of thought, or from facts that it is shown."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kgarev.claims import Question, Usage, Value
from kgarev.evaluate import prompts
from kgarev.evaluate.items import Form, Method, Prediction
from kgarev.evaluate.sets import with_options
from kgarev.graph.graph import Graph
from kgarev.linking.english import root
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import spot
from kgarev.literature.passages import PassageSource
from kgarev.models.base import LanguageModel, Request
from kgarev.models.usage import Meter

Facts = Callable[[Question], tuple[Sequence[str], Usage]]
"""Sentences to show with a question, and what it cost to find them."""

_MOST_FACTS, _MOST_SHOWN = 20, 8
_LONGEST_REPLY = 300
_LINE = rf"[ -~]{{1,{_LONGEST_REPLY}}}"
_PATTERNS = {"boolean": "[Tt]rue|[Ff]alse", "number": "[0-9]{1,7}", "list": _LINE, "text": "[ -~]{1,600}"}


@dataclass(frozen=True)
class Bare:
    """The `Method` of a model that nothing checks. It may think first, or be shown facts."""

    model: LanguageModel
    thinks: bool = False
    facts: Facts = lambda _: ((), Usage())

    def __call__(self, question: Question, form: Form) -> Prediction:
        started, model = time.monotonic(), Meter(self.model)
        facts, spent = self.facts(question)
        question = with_options(question) if form == "choice" else question

        def say(task: str, pattern: str) -> str:
            text = prompts.posed(question, facts) + task
            request = Request("", text, pattern, prompts.INSTRUCTIONS, max_tokens=_LONGEST_REPLY)
            return model.complete([request])[0].text

        thoughts = say(prompts.THINK, _LINE) if self.thinks else ""
        pattern = _PATTERNS.get(form) or "|".join(map(_literal, question.options))
        reply = say(prompts.answering(form, thoughts), pattern)
        seconds = round(time.monotonic() - started, 3)
        usage = Usage(model.calls + spent.model_calls, model.tokens + spent.tokens, seconds)
        return Prediction(_value(reply, form), "unverified", "model", usage, f"{thoughts} {reply}".strip())


def retrieved_alone(facts: Facts) -> Method:
    """What retrieval finds, as the answer. No model reads it, and nothing checks it."""

    def ask(question: Question, form: Form) -> Prediction:
        started = time.monotonic()
        text = " ".join(f"{fact[0].upper()}{fact[1:]}." for fact in facts(question)[0][:_MOST_SHOWN])
        usage = Usage(seconds=round(time.monotonic() - started, 3))
        return Prediction(text or None, "unverified" if text else "abstained", "model", usage)

    return ask


def neighbours(graph: Graph, linker: Linker, corpus: PassageSource | None = None) -> Facts:
    """A corpus's best passages, then the edges of the question's names that are most like it, by BM25."""

    def facts(question: Question) -> tuple[Sequence[str], Usage]:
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
        return [*passages, *_most_like(text, sorted(sentences))], Usage()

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


def _literal(label: str) -> str:
    """`re.escape` also escapes spaces, which a pattern for Rust may not."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", label)


def _value(reply: str, form: Form) -> Value:
    if not reply:
        return None
    if form == "list":
        names = (name.strip(" .") for name in reply.split(";" if ";" in reply else ", "))
        return tuple(name for name in names if name and name.casefold() != prompts.UNKNOWN) or None
    if form == "boolean":
        return reply.lower() == "true"
    return int(reply) if form == "number" else reply
