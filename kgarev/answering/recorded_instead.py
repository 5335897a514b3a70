"""Where the graph does not record what was asked, what it records in its place: HEXA, and not HEXB."""

from dataclasses import replace

from kgarev.answering.sources import cited
from kgarev.claims import Claim, Entity, Identity, RecordedInstead
from kgarev.phrasebook.name_lists import enumeration, listed
from kgarev.pipeline.ground import Fit, Grounded
from kgarev.pipeline.review import Finding, Review
from kgarev.questions.reading import Variable

MOST_ALTERNATIVES = 5
"""Where an end has more, none of them is "the other answer"."""


def recorded_instead(review: Review, finding: Finding) -> RecordedInstead | None:
    """The other answer, for a grounded triplet of two names that no recorded fact confirms.

    Another head is preferred to another tail. A prediction gets the strongest few, however many there are.
    """
    if finding.grounded.triplet.variables or finding.grounded.fault or finding.curated:
        return None
    claim = finding.strongest
    fit = finding.grounded.fits[finding.claims.index(claim)]
    sides = [replace(fit, heads=None), replace(fit, tails=None)]
    if claim.extracted:  # Text is more often misread in what is said of a thing than in the thing itself.
        sides.reverse()
    broader = review.graph.schema.broader(fit.relation)
    if (
        broader
        and review.look_up(Grounded(finding.grounded.triplet, (replace(fit, relation=broader),))).confirmed
    ):
        sides = sides[:1]  # That a risk gene causes some other disease says nothing against this one.
    sizes = {side: _size(review, side) for side in sides}
    few = [side for side in sides if sizes[side] <= MOST_ALTERNATIVES]
    if claim.verdict == "inferred":
        few = list(dict.fromkeys((*few, *sorted(sides, key=lambda side: sizes[side]))))
    for side in few:
        recorded = _recorded(review, finding, side)
        # A family has few of its own, and its subtypes may have many.
        if recorded and (len(recorded) <= MOST_ALTERNATIVES or claim.verdict == "inferred"):
            shown = recorded[:MOST_ALTERNATIVES]
            names = [(one.head if side.heads is None else one.tail).name for one in shown]
            asked = claim.head if side.heads is None else claim.tail
            among = f" (among {len(recorded):,})" if len(recorded) > len(shown) else ""
            who = "Curated sources record" if claim.extracted else "The graph records"
            return RecordedInstead(f"{who} {enumeration(names)}{among}, and not {asked.name}.", shown)
    return None


def for_the_family(finding: Finding) -> Claim:
    """A triplet that only subtypes have, as what it is for their family: not recorded."""
    claim, fit = finding.strongest, finding.grounded.fits[finding.claims.index(finding.strongest)]
    subtypes = listed([subtype.name for subtype in finding.subtypes_in(claim)], MOST_ALTERNATIVES)
    instead = RecordedInstead(f"The graph records it only for a subtype: {subtypes}.", (cited(claim),))
    head, tail = (fit.heads or ())[0], (fit.tails or ())[0]
    return Claim(head, claim.relation, tail, "rejected", "absent", instead=instead)


def _size(review: Review, side: Fit) -> int:
    def identities(group: tuple[Entity, ...] | None) -> set[Identity] | None:
        return None if group is None else {entity.identity for entity in group}

    with review.graph.curated_only():
        return len(review.graph.pairs(side.relation.id, identities(side.heads), identities(side.tails)))


def _recorded(review: Review, finding: Finding, side: Fit) -> tuple[Claim, ...]:
    asked = replace(finding.grounded.triplet, negated=False)
    if side.heads is None:
        triplet = replace(asked, head=Variable(side.relation.head))
    else:
        triplet = replace(asked, tail=Variable(side.relation.tail))
    with review.graph.curated_only():
        found = review.look_up(Grounded(triplet, (side,)))
    direct = (claim for claim in found.claims if claim.verdict == "confirmed" and not claim.paths)
    return tuple(replace(cited(claim), origin="graph") for claim in direct)
