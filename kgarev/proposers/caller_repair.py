"""The caller's part in Revise. No model is asked: the graph itself offers what a failed triplet may become.

A repair stands beside the triplet that failed, whose verdict stays.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kgarev.claims import RecordedInstead
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Finding, Findings, Review
from kgarev.pipeline.revise import Revision
from kgarev.proposers.caller import GivenTriplets
from kgarev.questions.reading import Triplet
from kgarev.questions.reading_text import triplet_text

_MOST_REPAIRS = 5
"""For each triplet that failed."""


@dataclass(frozen=True)
class CallerRepair:
    """Offers the one near name, the swapped ends, or what the graph records in a triplet's place."""

    ground: Ground
    review: Review
    recorded_instead: Callable[[Finding], RecordedInstead | None]

    def revise(
        self, proposal: GivenTriplets, findings: Findings, round: int
    ) -> Revision[GivenTriplets] | None:
        """The proposal with repairs for the last round's failures added, or None if there are none."""
        repairs = [
            replace(repair, round=round, replaces=(triplet,))
            for triplet in dict.fromkeys(t for t in proposal.given if t.round == round - 1)
            for repair in list(dict.fromkeys(self._repairs(triplet, findings[triplet])))[:_MOST_REPAIRS]
            if repair != triplet
        ]
        changes = tuple(f"try {triplet_text(repair)}" for repair in dict.fromkeys(repairs))
        return Revision(GivenTriplets((*proposal.given, *repairs)), changes) if repairs else None

    def _repairs(self, triplet: Triplet, finding: Finding) -> Iterator[Triplet]:
        fault, claim = finding.grounded.fault, finding.strongest
        if finding.partial:
            yield replace(triplet, head=claim.head.name, tail=claim.tail.name)  # It is about a subtype.
        elif fault == "name":
            yield triplet.with_ends({name: self._near_name(name, triplet) for name in triplet.names})
        elif finding.passed or fault == "ambiguous":
            return
        elif (fault == "types" and self.ground.fits(triplet.turned())) or self._is_recorded(triplet.turned()):
            yield triplet.turned()
        else:
            yield from self._other_relations(triplet)
            instead = self.recorded_instead(finding)
            for other in instead.claims if instead else ():
                yield replace(triplet, head=other.head.name, tail=other.tail.name)

    def _near_name(self, name: str, triplet: Triplet) -> str:
        """The name itself, if the graph has it, or has no one name that is nearest."""
        if self.ground.linker.types(name):
            return name
        relations = self.ground.relations(triplet.verbs[0])
        types = sorted({relation.head if name == triplet.head else relation.tail for relation in relations})
        near = [entity for type in types for entity in self.ground.likely(name, type)]
        near = near or [match.entity for match in self.ground.linker.near(name, types or None)]
        return near[0].name if len({entity.identity for entity in near}) == 1 else name

    def _other_relations(self, triplet: Triplet) -> Iterator[Triplet]:
        for verb in dict.fromkeys(relation.name for relation in self.ground.schema.relations):
            ways = (replace(way, verbs=(verb,)) for way in (triplet, triplet.turned()))
            if recorded := next(filter(self._is_recorded, ways), None):
                yield recorded

    def _is_recorded(self, triplet: Triplet) -> bool:
        if not self.ground.fits(triplet):
            return False
        finding = self.review.look_up(self.ground(triplet))
        return finding.confirmed and not finding.partial
