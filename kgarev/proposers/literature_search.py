"""Proposes a search of the passages or the web, where the question asks for one or the graph has nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from kgarev.claims import Answer, Question
from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.review import Findings
from kgarev.pipeline.review_passages import PassageQuery, SourceName
from kgarev.proposers.reader.audit.quantities import cue

_CUES = {
    "web": cue(
        r"latest|newest|recent(?:ly)?|news|this (?:year|month|week)|up.to.date|online|on the web|20[2-9]\d"
    ),
    "passages": cue(
        r"stud(?:y|ies)|trials?|papers?|literature|publications?|articles?|abstracts?|documents?|corpus"
        r"|my notes"
    ),
}


@dataclass(frozen=True)
class SearchProposal(Proposal):
    question: Question
    source: SourceName
    why: str

    @property
    def summary(self) -> str:
        return f"Route: to the {self.source}, since {self.why}"

    def passage_query(self, findings: Findings) -> PassageQuery:
        return PassageQuery(topic=self.question.text, source=self.source)


@dataclass(frozen=True)
class LiteratureSearch:
    """It comes after the graph's strategies, since nothing but the graph can confirm a claim."""

    source: SourceName

    def propose(self, question: Question, so_far: Answer) -> list[SearchProposal]:
        if cue := _CUES[self.source].search(question.text):
            return [SearchProposal(question, self.source, f"the question says {cue[0]!r}")]
        return [SearchProposal(question, self.source, _lack(so_far))] if has_nothing(so_far) else []


def in_order_of_need(sources: Iterable[SourceName], question: str) -> list[SourceName]:
    """Those that the question asks for come first."""
    return sorted(sources, key=lambda name: (not _CUES[name].search(question), name))


def has_nothing(answer: Answer) -> bool:
    """Whether it has no value, no recorded row, and no ambiguous name for the user to settle."""
    recorded = (
        claim.sources or (claim.near[1:] and claim.head.type and claim.tail.type) for claim in answer.claims
    )
    return answer.value is None and not any(recorded)


def _lack(answer: Answer) -> str:
    if answer.route:
        return "nothing so far settles it"
    if answer.status == "not_recorded":
        return "the graph records nothing on it"
    return "the graph cannot answer it"
