"""Ground and Review for the claims that were found, and how each then stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.readings.related import neighbours
from kgarev.answering.recorded_instead import recorded_instead
from kgarev.answering.sources import source_lines
from kgarev.claims import Claim, Entity
from kgarev.factcheck.results import TextClaim, standing_of
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Finding, Review
from kgarev.proposers.text.claim_finder import StatedClaim
from kgarev.questions.reading import Triplet, Variable

_MOST_NEARBY = 3
"""Of each sort."""


@dataclass(frozen=True)
class Check:
    ground: Ground
    review: Review
    closed_world: bool

    def __call__(self, found: Sequence[StatedClaim]) -> list[TextClaim]:
        findings = self.review(map(self.ground, dict.fromkeys(one.triplet for one in found)))
        claims = []
        for number, one in enumerate(found, 1):
            finding = findings[one.triplet]
            claim, unchecked = finding.strongest, one.unchecked
            if claim.negated:
                # That one subtype has a finding does not contradict a denial about the whole disease.
                unchecked += tuple(f"recorded only for {end.name}" for end in finding.subtypes_in(claim))
            standing = standing_of(claim, self.closed_world, limited=bool(unchecked))
            instead = None if one.guessed else recorded_instead(self.review, finding)
            claims.append(
                TextClaim(
                    **vars(replace(claim, id=f"c{number}", instead=instead)),
                    standing="unchecked" if one.guessed else standing,
                    span=one.span,
                    focus=one.focus,
                    unchecked=unchecked,
                    citations=tuple(source_lines(claim)),
                    nearby=() if claim.verdict == "confirmed" else self._nearby(finding, claim),
                )
            )
        return claims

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
        return tuple(replace(claim, negated=False, origin="graph") for claim in found)

    def _most_like(self, blank: Triplet, asked: Entity) -> list[Claim]:
        from rapidfuzz import fuzz

        def unlike(claim: Claim) -> float:
            filler = claim.tail if isinstance(blank.head, str) else claim.head
            return -fuzz.token_set_ratio(filler.name.casefold(), asked.name.casefold())

        held = (c for c in self.review.look_up(self.ground(blank)).claims if c.verdict == "confirmed")
        return sorted(held, key=unlike)[:_MOST_NEARBY]
