"""Answers from passages, where the graph has nothing. They are at most `suggested`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.passages.statements import as_statement, asked_sentence, with_blank
from kgarev.claims import Answer, Consulted, Kind, Question, Quote, Value
from kgarev.linking.spotter import spot
from kgarev.literature.entailment import DENIAL, Line, Literature, coverage
from kgarev.models.base import LanguageModel
from kgarev.pipeline.answer import Reviewed
from kgarev.proposers.knowledge import prompts
from kgarev.proposers.literature_search import SearchProposal, has_nothing
from kgarev.questions.stock_options import named_options, stock_reply

CAVEAT = (
    "Literature is not the graph. A model judged that the quoted sentences say this, and it can be "
    "wrong; so can their authors. Read the quotes."
)
_MOST_CANDIDATES = 12


@dataclass(frozen=True)
class _Suggestion:
    quotes: Sequence[Quote]
    kind: Kind = "text"
    value: Value = None
    said: str = ""


@dataclass(frozen=True)
class FromPassages:
    literature: Literature
    writer: LanguageModel | None

    def __call__(self, reviewed: Sequence[Reviewed[SearchProposal]], so_far: Answer) -> Answer:
        """Where the graph has an answer, the passages are only quoted beside it."""
        search, passages = reviewed[0].proposal, reviewed[0].passages
        answer = replace(so_far, route=(*so_far.route, Consulted(search.source, search.why)))
        if passages.failures:
            failures = (f"{failure} This answer is without it." for failure in passages.failures)
            return replace(answer, caveats=(*answer.caveats, *failures))
        if has_nothing(answer) or answer.status == "inferred":
            return self._suggested(search.question, answer, passages.lines)
        related = self.literature.related(search.question.text, passages.lines)
        return with_quotes(answer, (line.quote for line in related))

    def _suggested(self, question: Question, answer: Answer, lines: Sequence[Line]) -> Answer:
        """The answer that the sentences suggest, or else the same one with those that bear on it."""
        found = self._find(question, answer, lines)
        quotes = found.quotes or [line.quote for line in self.literature.related(question.text, lines)]
        answer = with_quotes(answer, quotes)
        if answer.value is not None or found.value is None:
            if {quote.stance for quote in found.quotes} == {"supports", "contradicts"}:
                return replace(answer, text=f"{answer.text} The literature disagrees with itself on this.")
            return answer
        cited = [quote for quote in answer.passages if replace(quote, id="") in found.quotes]
        shown = " ".join(f'"{quote.text}" ({quote.source}) [{quote.id}]' for quote in cited[:3])
        return replace(
            answer,
            status="suggested",
            kind=found.kind,
            value=found.value,
            text=f"Not recorded in the graph. The literature suggests {found.said}: {shown}",
            confidence=None,
            alternatives=(),
        )

    def _find(self, question: Question, answer: Answer, lines: Sequence[Line]) -> _Suggestion:
        if choices := named_options(question.options):
            return self._choice(question.text, choices, lines)
        if statement := self._statement(question.text, answer):
            return self._yes_or_no(statement, question, lines)
        if question.options or DENIAL.search(question.text):
            return _Suggestion(())
        found = self._list(question.text, lines)
        return found if found.quotes or answer.kind != "text" else self._written(question.text, lines)

    def _statement(self, question: str, answer: Answer) -> str | None:
        """In the graph's words, if the question was read whole as one triplet."""
        if len(answer.claims) == 1 and answer.status != "abstained" and answer.kind in ("boolean", "choice"):
            (claim,) = answer.claims
            if (
                claim.head.id
                and claim.tail.id
                and not (answer.unchecked or DENIAL.search(question) or claim.negated)
            ):
                relation = self.literature.schema.relation_of(claim)
                return relation.wording.format(head=claim.head.name, tail=claim.tail.name) + "."
        return None if DENIAL.search(asked_sentence(question)) else as_statement(question)

    def _yes_or_no(self, statement: str, question: Question, lines: Sequence[Line]) -> _Suggestion:
        quotes = self.literature.weigh(statement, lines)
        if len({quote.stance for quote in quotes}) != 1:
            return _Suggestion(quotes)
        reply = "yes" if quotes[0].stance == "supports" else "no"
        if not question.options:
            return _Suggestion(quotes, "boolean", reply == "yes", "so" if reply == "yes" else "not")
        label = next((label for label, text in question.options.items() if stock_reply(text) == reply), None)
        return _Suggestion(quotes, "choice", label, f"{label} ({reply})")

    def _choice(self, question: str, choices: dict[str, str], lines: Sequence[Line]) -> _Suggestion:
        blank = with_blank(question, self.literature.schema)
        if not blank or DENIAL.search(question) or "except" in question.casefold():
            return _Suggestion(())
        borne = self._borne_out(blank, sorted(choices.values()), lines)
        quotes = [quote for some in borne.values() for quote in some]
        labels = [label for label, text in choices.items() if text in borne]
        if len(labels) != 1:
            return _Suggestion(quotes)
        return _Suggestion(quotes, "choice", labels[0], f"{labels[0]} ({choices[labels[0]]})")

    def _list(self, question: str, lines: Sequence[Line]) -> _Suggestion:
        blank = with_blank(question, self.literature.schema)
        if not blank or blank[2] is None:
            return _Suggestion(())
        linker, asked = self.literature.linker, spot(question, self.literature.linker, self.literature.schema)
        named = {identity for name in asked for identity in self.literature.linker.meant(name.text)}
        entities = (
            m.entity for line in lines for name in line.names for m in linker.best(name.text, [blank[2]])
        )
        names = list(dict.fromkeys(entity.name for entity in entities if entity.identity not in named))
        borne = self._borne_out(blank, names[:_MOST_CANDIDATES], lines)
        quotes = [quote for some in borne.values() for quote in some]
        return _Suggestion(quotes, "list", tuple(borne) or None, ", ".join(borne))

    def _borne_out(
        self, blank: tuple[str, str, str | None], names: Iterable[str], lines: Sequence[Line]
    ) -> dict[str, list[Quote]]:
        weighed = {
            name: self.literature.weigh(
                blank[0] + name.rstrip(".") + blank[1],
                [
                    line
                    for line in lines
                    if self.literature.linker.types(name) or coverage(name, line.spelt_out) == 1
                ],
            )
            for name in names
        }
        return {
            name: quotes for name, quotes in weighed.items() if {q.stance for q in quotes} == {"supports"}
        }

    def _written(self, question: str, lines: Sequence[Line]) -> _Suggestion:
        """A model words a reply from the closest sentences, and one of them must entail it."""
        closest = self.literature.related(question, lines, least=0.6)
        if not (closest and self.writer):
            return _Suggestion(())
        request = prompts.from_passages(question, [line.spelt_out for line in closest])
        sentence = self.writer.complete([request])[0].text
        quotes = self.literature.weigh(sentence, closest) if coverage(question, sentence) >= 0.5 else []
        if {quote.stance for quote in quotes} != {"supports"}:
            return _Suggestion(())
        return _Suggestion(quotes, "text", sentence, f"this. {sentence} It rests on")


def with_quotes(answer: Answer, quotes: Iterable[Quote]) -> Answer:
    every = dict.fromkeys((*(replace(quote, id="") for quote in answer.passages), *quotes))
    numbered = tuple(replace(quote, id=f"p{number}") for number, quote in enumerate(every, 1))
    caveats = answer.caveats
    if any(quote.stance != "related" for quote in numbered):
        caveats += (CAVEAT,)
    return replace(answer, passages=numbered, caveats=tuple(dict.fromkeys(caveats)))
