"""Shows the tuned model a verb that it knows, in place of one that only names its tail: "need medication".

Such a verb says little more than which two types it joins. The model would write the usual verb for those
types anyway, and be unsure of any other. That the two mean the same is a guess, and the answer says so.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kgarev.graph.schema import Relation, Schema
from kgarev.pipeline.ground import verb_roots
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading, Triplet

_BLAND = frozenset(verb_roots("need require use get take receive recommend"))


@dataclass(frozen=True)
class VerbSubstitution:
    schema: Schema
    """As the model is shown it."""
    swaps: Mapping[str, tuple[Relation, bool]] = field(default_factory=dict)
    """From a shown verb to the graph's relation, and whether that leads the other way."""

    def restored(self, reading: Reading) -> Reading:
        def restore(triplet: Triplet) -> Triplet:
            relation, turned = self.swaps[triplet.verbs[0]]
            return replace(triplet.turned() if turned else triplet, verbs=(relation.name,))

        swapped = (t for t in reading.triplets if len(t.verbs) == 1 and t.verbs[0] in self.swaps)
        return reading.replaced({triplet: restore(triplet) for triplet in swapped})

    def knows(self, triplet: Triplet) -> bool:
        """Whether a restored triplet's verbs are the graph's."""
        relations = (*self.schema.relations, *(relation for relation, _ in self.swaps.values()))
        return {relation.name for relation in relations}.issuperset(triplet.verbs)

    def guesses(self, reading: Reading, masked: Masked) -> tuple[str, ...]:
        used, said = {verb for triplet in reading.triplets for verb in triplet.verbs}, verb_roots(masked.rest)
        return tuple(
            f"whether {relation.name} is what was asked"
            for relation, _ in self.swaps.values()
            if relation.name in used and verb_roots(relation.name)[0] not in said
        )


@lru_cache(maxsize=16)
def familiar(schema: Schema) -> VerbSubstitution:
    swaps: dict[str, tuple[Relation, bool]] = {}
    for relation in filter(_is_bland, schema.relations):
        verb, turned = _usual(relation)
        if verb and verb not in {*swaps, *(other.name for other in schema.relations)}:
            swaps[verb] = relation, turned
    shown = {
        relation: replace(relation, name=verb, head=relation.tail, tail=relation.head)
        if turned
        else replace(relation, name=verb)
        for verb, (relation, turned) in swaps.items()
    }
    mirrors = {(relation.tail, relation.head, relation.count) for relation in shown}
    kept = (
        shown.get(r, r) for r in schema.relations if (r.head, r.tail, r.count) not in mirrors or r in shown
    )
    return VerbSubstitution(replace(schema, relations=tuple(kept)), swaps)


def _is_bland(relation: Relation) -> bool:
    verb, _, noun = relation.name.partition(" ")
    return noun == relation.tail.lower() and _BLAND.issuperset(verb_roots(verb))


def _usual(relation: Relation) -> tuple[str | None, bool]:
    """The commonest verb between its two types, and whether that leads the other way."""
    from kgarev.phrasebook.schema_wording import phrasebook

    kinds, meanings = phrasebook()
    head, tail = (
        next((name for name, kind in kinds.items() if type.lower().split()[-1] in kind.types), None)
        for type in (relation.head, relation.tail)
    )
    fitting = [m for m in meanings.values() if m.verbs and {m.head, m.tail} == {head, tail}]
    usual = max(fitting, key=lambda meaning: meaning.weight, default=None)
    return (usual.verbs[0], usual.head != head) if usual else (None, False)
