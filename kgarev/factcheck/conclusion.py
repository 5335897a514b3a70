"""Concluding a fact-check: how each claim of a text stands, and the text as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from kgarev.answering.readings.related import neighbours
from kgarev.answering.recorded_instead import recorded_instead
from kgarev.answering.sources import cited
from kgarev.claims import Claim, Entity, Quote, Unread
from kgarev.factcheck.results import TextClaim, Verification, standing_of, status_of
from kgarev.literature.sentences import sentences
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Finding, Review
from kgarev.pipeline.review_passages import MOST_STATEMENTS, Passages
from kgarev.proposers.text.claim_finder import StatedClaim
from kgarev.proposers.text.hedges import DEGREES
from kgarev.proposers.text.proposer import TextProposal
from kgarev.questions.reading import Triplet, Variable

_MOST_NEARBY = 3
"""Of each sort."""
_Part = TypeVar("_Part", TextClaim, Unread)


@dataclass(frozen=True)
class FactCheck:
    ground: Ground
    review: Review

    def __call__(self, reviewed: Sequence[Reviewed[TextProposal]], so_far: Verification) -> Verification:
        """Give each claim its standing. The worst of them, and of the unread words, is the text's status."""
        proposal, findings, passages = reviewed[0].proposal, reviewed[0].findings, reviewed[0].passages
        claims = []
        for number, stated in enumerate(proposal.claims, 1):
            claim = self._standing(f"c{number}", stated, findings[stated.triplet], proposal.closed_world)
            quotes = passages.quotes.get(proposal.statement(stated, claim) or "", ())
            claims.append(_with_quotes(claim, quotes, negated=claim.negated))
        unread = [
            _with_quotes(part, passages.quotes.get(proposal.sentence(part) or "", ()), negated=False)
            for part in proposal.unread
        ]
        caveats = (*_on_skipped(unread), *_on_searches(passages), *_on_degrees(proposal.text, claims))
        return replace(
            so_far,
            status=status_of(claims, unread),
            claims=tuple(claims),
            unread=tuple(unread),
            caveats=tuple(dict.fromkeys(caveats)),
        )

    def _standing(self, id: str, stated: StatedClaim, finding: Finding, closed_world: bool) -> TextClaim:
        claim, unchecked = finding.strongest, stated.unchecked
        if claim.negated or finding.partial:
            # That one subtype has a finding neither proves it of the whole disease, nor contradicts a denial.
            unchecked += tuple(
                f"recorded only for {end.name}" for end in finding.subtypes_in(claim)[:_MOST_NEARBY]
            )
        standing = standing_of(claim, closed_world, limited=bool(unchecked))
        instead = None if stated.guessed else recorded_instead(self.review, finding)
        return TextClaim(
            **vars(replace(cited(claim, id), instead=instead)),
            standing="unchecked" if stated.guessed else standing,
            span=stated.span,
            focus=stated.focus,
            unchecked=unchecked,
            nearby=() if claim.verdict == "confirmed" else self._nearby(finding, claim),
        )

    def _nearby(self, finding: Finding, claim: Claim) -> tuple[Claim, ...]:
        """Other relations between the two ends, then what each end has by this one."""
        triplet = replace(finding.grounded.triplet, negated=False)
        found = [c for other in neighbours(self.ground, self.review, finding.grounded) for c in other.claims]
        found = [claim for claim in found if claim.verdict == "confirmed"][:_MOST_NEARBY]
        if claim.relation.id is not None and claim.reason != "type_mismatch":
            relation = self.ground.schema.relation_of(claim)
            for known, other, blank in (
                (claim.head, claim.tail, Triplet(triplet.head, triplet.verbs, Variable(relation.tail))),
                (claim.tail, claim.head, Triplet(Variable(relation.head), triplet.verbs, triplet.tail)),
            ):
                found += self._most_like(blank, other) if known.id else ()
        return tuple(replace(cited(claim), negated=False, origin="graph") for claim in found)

    def _most_like(self, blank: Triplet, asked: Entity) -> list[Claim]:
        from rapidfuzz import fuzz

        def unlike(claim: Claim) -> float:
            filler = claim.tail if isinstance(blank.head, str) else claim.head
            return -fuzz.token_set_ratio(filler.name.casefold(), asked.name.casefold())

        held = (c for c in self.review.look_up(self.ground(blank)).claims if c.verdict == "confirmed")
        return sorted(held, key=unlike)[:_MOST_NEARBY]


def _with_quotes(part: _Part, quotes: Sequence[Quote], negated: bool) -> _Part:
    agrees = {quote.stance for quote in quotes} == {"contradicts" if negated else "supports"}
    return replace(part, passages=tuple(quotes), standing="literature" if agrees else part.standing)


def _on_skipped(unread: Sequence[Unread]) -> Iterator[str]:
    for part in unread:
        if part.status == "incomplete":
            yield f"The check is incomplete. Part of the text was not read: {part.reason}."


def _on_searches(passages: Passages) -> Iterator[str]:
    for failure in passages.failures:
        yield f"{failure} This check is without it."
    if passages.is_cut:
        yield f"The literature was searched for the first {MOST_STATEMENTS} open claims only."


def _on_degrees(text: str, claims: Sequence[TextClaim]) -> Iterator[str]:
    starts = [claim.span.start for claim in claims if claim.standing == "supported"]
    supported = (one.text for one in sentences(text) if any(one.start <= start < one.end for start in starts))
    if words := list(dict.fromkeys(word.lower() for said in supported for word in DEGREES.findall(said))):
        yield (
            f"Support is for the link alone, and not for how common, strong or preferred it is "
            f"({', '.join(words)})."
        )
