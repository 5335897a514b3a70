"""Sends a question on from the graph to the passages or the web, by what it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from kgarev.answering.passages.from_passages import FromPassages, with_quotes
from kgarev.claims import Answer, Consulted, Question
from kgarev.errors import SearchError
from kgarev.literature.passages import PassageSource
from kgarev.proposers.reader.audit.quantities import cue

Outside = Literal["passages", "web"]
_NEWS = cue(
    r"latest|newest|recent(?:ly)?|news|this (?:year|month|week)|up.to.date|online|on the web|20[2-9]\d"
)
_STUDIES = cue(
    r"stud(?:y|ies)|trials?|papers?|literature|publications?|articles?|abstracts?|documents?|corpus|my notes"
)


@dataclass(frozen=True)
class Router:
    """The graph is always asked first, since nothing else can confirm a claim."""

    sources: Mapping[Outside, PassageSource]
    from_passages: FromPassages
    report: Callable[[str], None]

    def __call__(self, question: Question, answer: Answer) -> Answer:
        needs = needs_of(question.text)
        for name in sorted(self.sources, key=lambda name: (name not in needs, name)):
            why = needs.get(name) or (_lack(answer) if _has_nothing(answer) else None)
            if why:
                self.report(f"Route: to the {name}, since {why}")
                answer = self._consult(
                    name, question, replace(answer, route=(*answer.route, Consulted(name, why)))
                )
        return answer

    def _consult(self, name: Outside, question: Question, answer: Answer) -> Answer:
        literature = self.from_passages.literature
        try:
            lines = literature.lines(self.sources[name], question.text)
        except SearchError as error:
            self.report(str(error))
            return replace(answer, caveats=(*answer.caveats, f"{error} This answer is without it."))
        if _has_nothing(answer) or answer.status == "inferred":
            return self.from_passages(question, answer, lines)
        return with_quotes(answer, (line.quote for line in literature.related(question.text, lines)))


def needs_of(question: str) -> dict[Outside, str]:
    cues: dict[Outside, list[str]] = {"web": _NEWS.findall(question), "passages": _STUDIES.findall(question)}
    return {name: f"the question says {found[0]!r}" for name, found in cues.items() if found}


def _has_nothing(answer: Answer) -> bool:
    recorded = (
        claim.sources or (claim.near[1:] and claim.head.type and claim.tail.type) for claim in answer.claims
    )
    return answer.value is None and not any(recorded)


def _lack(answer: Answer) -> str:
    if answer.route[1:]:
        return "nothing so far settles it"
    return (
        "the graph records nothing on it" if answer.status == "not_recorded" else "the graph cannot answer it"
    )
