"""The fact-check on one screen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from kgarev.claims import Quote
from kgarev.errors import SearchError
from kgarev.factcheck.results import TextClaim, Unread, Verification, status_of
from kgarev.factcheck.standings import Check
from kgarev.literature.entailment import Literature
from kgarev.literature.passages import PassageSource
from kgarev.literature.sentences import is_assertion, sentences
from kgarev.phrasebook.function_words import tokens
from kgarev.proposers.text.claim_finder import ClaimFinder
from kgarev.proposers.text.hedges import DEGREES

MOST_SEARCHES = 20
_Part = TypeVar("_Part", TextClaim, Unread)


@dataclass(frozen=True)
class Verifier:
    finder: ClaimFinder
    check: Check
    literature: Literature
    sources: Sequence[PassageSource]
    report: Callable[[str], None]

    def __call__(self, text: str) -> Verification:
        found, unread = self.finder(text)
        self.report(f"Claims found: {len(found)}")
        claims = self.check(found)
        self.report(f"Review: {sum(claim.standing == 'supported' for claim in claims)} supported")
        reader = _Reader(self.literature, list(self.sources))
        claims = [reader(claim, self._statement(claim), claim.negated) for claim in claims]
        return Verification(
            text=text,
            graph=self.check.review.graph.name,
            status=status_of(claims, unread),
            claims=tuple(claims),
            unread=tuple(reader(part, _sentence(part, text), False) for part in unread),
            caveats=tuple(dict.fromkeys((*_on_skipped(unread), *reader.caveats, *_on_degrees(text, claims)))),
        )

    def _statement(self, claim: TextClaim) -> str | None:
        """What the literature would have to say, if the graph has nothing."""
        if claim.sources or claim.unchecked or claim.standing in ("supported", "contradicted"):
            return None
        if claim.relation.id is None or claim.reason == "type_mismatch":
            return (
                None
                if claim.negated or claim.head.name.casefold() not in claim.span.text.casefold()
                else f"{claim.span.text}."
            )
        wording = self.literature.schema.relation_of(claim).wording
        return wording.format(head=claim.head.name, tail=claim.tail.name) + "."


@dataclass
class _Reader:
    """Looks statements up in the sources, until one fails or the limit is reached."""

    literature: Literature
    sources: list[PassageSource]
    caveats: list[str] = field(default_factory=list)
    searches: int = 0

    def __call__(self, part: _Part, statement: str | None, negated: bool) -> _Part:
        quotes = self._quotes(statement) if statement and self.sources else []
        agrees = {quote.stance for quote in quotes} == {"contradicts" if negated else "supports"}
        return replace(part, passages=tuple(quotes), standing="literature" if agrees else part.standing)

    def _quotes(self, statement: str) -> list[Quote]:
        self.searches += 1
        if self.searches > MOST_SEARCHES:
            self.caveats.append(
                f"The literature was searched for the first {MOST_SEARCHES} open claims only."
            )
            return []
        for source in list(self.sources):
            try:
                if quotes := self.literature.weigh(statement, self.literature.lines(source, statement)):
                    return quotes
            except SearchError as error:
                self.sources.remove(source)
                self.caveats.append(f"{error} This check is without it.")
        return []


def _on_skipped(unread: Sequence[Unread]) -> Iterator[str]:
    for part in unread:
        if part.status == "incomplete":
            yield f"The check is incomplete. Part of the text was not read: {part.reason}."


def _on_degrees(text: str, claims: Sequence[TextClaim]) -> Iterator[str]:
    starts = [claim.span.start for claim in claims if claim.standing == "supported"]
    supported = (one.text for one in sentences(text) if any(one.start <= start < one.end for start in starts))
    if words := list(dict.fromkeys(word.lower() for said in supported for word in DEGREES.findall(said))):
        yield (
            f"Support is for the link alone, and not for how common, strong or preferred it is "
            f"({', '.join(words)})."
        )


def _sentence(part: Unread, text: str) -> str | None:
    """Only one that stands by itself can be looked up."""
    words, before = tokens(part.span.text), text[: part.span.start].rstrip(" ")
    whole = part.span.text.endswith((".", "!")) or part.span.end == len(text)
    alone = (
        whole
        and before[-1:] in ".!?\n"
        and len(words) > 3
        and words[0] not in ("it", "they", "this", "these")
    )
    return part.span.text if alone and is_assertion(part.span.text) else None
