"""What two things share and where they differ, over all relations. A difference is one of records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.citations import subtype_notes, with_notes
from kgarev.answering.readings.evidence import Evidence, abstention
from kgarev.claims import Answer, Claim, Identity
from kgarev.graph.schema import Relation
from kgarev.phrasebook.inflection import plural
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.ground import Fit, Grounded, Group
from kgarev.pipeline.review import Finding, claim_on
from kgarev.questions.reading import Reading, Triplet, Variable

_MOST_NAMED = 6


@dataclass(frozen=True)
class _Side:
    """What one relation records for one of the two things."""

    name: str
    finding: Finding
    claims: dict[Identity, Claim]
    """The confirmed ones, the strongest first."""
    implied: dict[Identity, Claim]
    """What the other side has, and this one has in a more specific form or in a subtype."""

    def has(self, identity: Identity) -> Claim | None:
        return self.claims.get(identity) or self.implied.get(identity)


def likeness(case: Evidence, reading: Reading) -> Answer:
    """The answer to "common", or to "contrast", which also gives the differences and leads with them."""
    first, second = (case.meant(name) for name in reading.subjects)
    type = next((one.type for one in first if one.type in {other.type for other in second}), None)
    if type is None:
        return abstention(
            f"{' and '.join(reading.subjects)} are things of different types; compare two of one."
        )
    groups = [tuple(entity for entity in group if entity.type == type) for group in (first, second)]
    if not {*groups[0]}.isdisjoint(groups[1]):
        return abstention(
            f"{' and '.join(map(repr, reading.subjects))} name the same entry; give two different ones."
        )
    compared = sorted(_compared(case, type, groups), key=lambda pair: _place(pair[1]))
    differences = []
    if reading.ask == "contrast":
        differences = [f"{label}, {said}." for label, sides in compared for said in _differences(case, sides)]
    shared = [f"{label}: {said}." for label, sides in compared if (said := _shared(case, *sides))]
    if not (differences or shared):
        text = f"The graph records nothing that {groups[0][0].name} and {groups[1][0].name} share."
        return Answer(status="not_recorded", kind="text", text=text)
    both = " and ".join(group[0].name for group in groups)
    parts = [f"Where the records of {both} differ.", *differences] if differences else []
    parts += [f"What {both} both have.", *shared] if shared else ["Nothing is recorded for both."]
    text = "\n".join(parts)
    return Answer(status="answered", kind="text", value=text, text=text, by_absence=bool(differences))


def _place(sides: Sequence[_Side]) -> tuple[bool, bool, int]:
    """Relations that have records for both come first; of those the causal ones, and then the shortest."""
    causal = sides[0].finding.grounded.fits[0].relation.causal
    return not all(side.claims for side in sides), not causal, sum(len(side.claims) for side in sides)


def _compared(case: Evidence, type: str, groups: Sequence[Group]) -> Iterator[tuple[str, list[_Side]]]:
    """Each relation that records something for either, with a label such as "Genes (causes)"."""
    schema = case.graph.schema
    relations = [relation for relation in schema.relations if not relation.equivalence]
    ways = [(r, True) for r in relations if r.head == type]
    ways += [(r, False) for r in relations if r.tail == type and not (r.symmetric or r.hierarchy)]
    found = {way: [_look_up(case, *way, group) for group in groups] for way in ways}
    for (relation, from_head), findings in found.items():
        for pair in (found.get((one, from_head)) for one in schema.narrower(relation) if one.causal):
            if pair and all(finding.confirmed for finding in pair):
                # A broad relation would blur the causes that differ, so it adds only what else is shared.
                shared = _in_both(findings) - _in_both(pair)
                findings = [
                    replace(f, items={i: f.items[i] for i in f.items if i in shared}) for f in findings
                ]
        if any(finding.confirmed for finding in findings):
            far = relation.tail if from_head else relation.head
            sides = [_side(case, *pair) for pair in zip(findings, findings[::-1], strict=True)]
            label = "Families" if relation.hierarchy else plural(schema.noun(far)).capitalize()
            is_plain = relation.hierarchy or far.lower().split()[-1] in relation.name
            yield label if is_plain else f"{label} ({relation.name})", sides


def _in_both(pair: Sequence[Finding]) -> set[Identity]:
    return pair[0].items.keys() & pair[1].items.keys()


def _look_up(case: Evidence, relation: Relation, from_head: bool, group: Group) -> Finding:
    name, verbs = group[0].name, (relation.name,)
    if from_head:
        triplet, fit = Triplet(name, verbs, Variable(relation.tail)), Fit(relation, group, None)
    else:
        triplet, fit = Triplet(Variable(relation.head), verbs, name), Fit(relation, None, group)
    return case.review.look_up(Grounded(triplet, (fit,)))


def _side(case: Evidence, own: Finding, other: Finding) -> _Side:
    (fit,) = own.grounded.fits
    implied: dict[Identity, Claim] = {}
    if fit.heads and not fit.relation.hierarchy:
        terms = case.graph.named(other.items.keys() - own.items.keys())
        subtypes = case.review.families.subtypes(fit.heads)
        for heads in (fit.heads, subtypes):
            for support in case.graph.find(fit.relation.id, heads, terms):
                if not (support.edge.negative or support.edge.extracted):
                    claim = claim_on(own.grounded.triplet, fit, [support])
                    implied.setdefault(support.tail.identity, claim)
        own = replace(own, subtypes=own.subtypes.union(subtypes))
    claims = {i: claims[0] for i, claims in own.items.items() if claims[0].verdict == "confirmed"}
    return _Side((fit.heads or fit.tails or ())[0].name, own, claims, implied)


def _shared(case: Evidence, first: _Side, second: _Side) -> str:
    both = [i for i in {**first.claims, **second.claims} if first.has(i) and second.has(i)]
    words = []
    for identity in sorted(both, key=lambda i: i not in first.claims or i not in second.claims):
        held = [(side.finding, claim) for side in (first, second) if (claim := side.has(identity))]
        claims = [claim for _, claim in held]
        notes = [note for finding, claim in held for note in subtype_notes(finding, [claim])]
        words.append(f"{with_notes(case.entity(identity).name, notes)} {case.citations.cite(claims)}")
    return listed(words, _MOST_NAMED)


def _differences(case: Evidence, sides: Sequence[_Side]) -> Iterator[str]:
    """Not of parents: one thing's parent may lie further above the other."""
    if sides[0].finding.grounded.fits[0].relation.hierarchy:
        return
    for own, other in (sides, sides[::-1]):
        alone = [identity for identity in own.claims if not other.has(identity)]
        words = []
        # What the sources deny of the other is the surest difference.
        for identity in sorted(alone, key=lambda i: i not in other.finding.items):
            claim, denials = own.claims[identity], other.finding.items.get(identity, ())
            notes = subtype_notes(own.finding, [claim]) + ([f"denied for {other.name}"] if denials else [])
            words.append(case.citations.item(own.finding.filler(claim), [claim, *denials], notes))
        if words:
            yield f"only for {own.name}: {listed(words, _MOST_NAMED)}"
