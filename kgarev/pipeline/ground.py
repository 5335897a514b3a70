"""Ground: map each end of a triplet to graph entries, and its verb to the schema."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from kgarev.claims import Claim, Entity, Match, Meaning, Predicate
from kgarev.graph.schema import Relation, Schema
from kgarev.linking.english import root
from kgarev.linking.forms import is_symbol
from kgarev.linking.linker import Linker, types_of
from kgarev.questions.reading import End, Triplet, Variable

Group = tuple[Entity, ...]
"""Same-named entries, which are one thing."""
Fault = Literal["verb", "name", "ambiguous", "types"]


@dataclass(frozen=True)
class Fit:
    """One way in which a triplet fits the schema. A variable's end is None."""

    relation: Relation
    heads: Group | None
    tails: Group | None


@dataclass(frozen=True)
class Grounded:
    triplet: Triplet
    fits: tuple[Fit, ...] = ()
    fault: Fault | None = None
    failure: Claim | None = None
    """With a fault, the claim that reports it."""
    meanings: tuple[Meaning, ...] = ()


@dataclass(frozen=True)
class Ground:
    """Maps triplets in words to the graph. `ground(triplet).fits` is empty if it has a `fault`."""

    linker: Linker
    schema: Schema
    equivalents: Mapping[Entity, Entity] = field(default_factory=dict, compare=False)
    """Entries of different types that are one thing. The relation decides which of them a name means."""
    search: Callable[[str, Sequence[str]], list[Match]] | None = field(default=None, compare=False)
    """Finds the likely entries of some types for a name that is not in the graph as it is written."""

    def __call__(self, triplet: Triplet) -> Grounded:
        fits = self.fits(triplet) or self._likely_fits(triplet)
        if not fits:
            return self._failed(
                triplet, [verb for verb in triplet.verbs if not self._best_fits(triplet, verb)]
            )
        meant = (
            Meaning(end, tuple(dict.fromkeys(entity for group in groups for entity in group or ())))
            for end, groups in (
                (triplet.head, [f.heads for f in fits]),
                (triplet.tail, [f.tails for f in fits]),
            )
            if isinstance(end, str)
        )
        return Grounded(triplet, fits, meanings=tuple(meant))

    def fits(self, triplet: Triplet) -> tuple[Fit, ...]:
        """How a triplet fits the schema. Empty unless each of its verbs does."""
        by_verb = [self._best_fits(triplet, verb) for verb in triplet.verbs]
        return tuple(fit for fits in by_verb for fit in fits) if all(by_verb) else ()

    def relations(self, verb: str) -> list[Relation]:
        """Those with this ID, or else this verb, in any inflection. "Caused by" is not "causes"."""
        relations = self.schema.relations
        folded = verb.casefold()
        if by_id := [r for r in relations if folded in (r.id.casefold(), r.source_id.casefold())]:
            return list(dict.fromkeys((*by_id, *(r for r in relations if r.name == folded))))
        words = verb_roots(verb)
        alike = [r for r in relations if folded == r.name or (words and words in _sayings(r))]
        # Between the same types, "treats" and "treated" may be two relations. Then only the verb itself fits.
        ends = Counter((r.head, r.tail) for r in alike)
        return [r for r in alike if folded == r.name or ends[r.head, r.tail] == 1]

    def entities(self, name: str, type: str | None = None) -> Group:
        """Every entry that a name may mean, of that type or of any."""
        types = [type] if type else self.linker.types(name)
        return tuple(entity for one in types for group in self.linker.resolve(name, one) for entity in group)

    def meant(self, name: str) -> Group:
        """Of the entries that a name may mean, those of the types that it matches best."""
        return tuple(
            entity for type in types_of(self.linker.best(name)) for entity in self.entities(name, type)
        )

    def likely(self, name: str, type: str) -> Group:
        """The thing of a type that a name probably means, where the graph lacks it as it is written."""
        groups = self._likely(name, type)
        return groups[0] or () if len(groups) == 1 else ()

    def _likely_fits(self, triplet: Triplet) -> tuple[Fit, ...]:
        """A volunteered name may take a likely match, since the claim shows the entry's name and not its own.

        A name in a question may not: that would answer another question. Nor may a caller's, whose verdict
        is on what they wrote; Revise offers them the likely match.
        """
        if self.search is None or triplet.origin in ("question", "caller"):
            return ()
        fits = []
        for relation in self.relations(triplet.verbs[0]):
            heads = self._readings(triplet.head, relation.head) or self._likely(triplet.head, relation.head)
            tails = self._readings(triplet.tail, relation.tail) or self._likely(triplet.tail, relation.tail)
            if len(heads) == len(tails) == 1:
                fits.append(Fit(relation, heads[0], tails[0]))
        return tuple(fits)

    def _likely(self, end: End, type: str) -> list[Group | None]:
        """A name that the graph has, as another type, is never forced to this one."""
        if self.search is None or isinstance(end, Variable) or self.linker.types(end):
            return []
        matches = self.search(end, [type])
        best = (match for match in matches if match.score == matches[0].score and match.how != "initials")
        return list(dict.fromkeys(self.linker.index.twins(match.entity) for match in best))

    def _best_fits(self, triplet: Triplet, verb: str) -> list[Fit]:
        """Where a verb serves several types, a name takes the type that it matches best."""
        scored = []
        for relation in self.relations(verb):
            heads, tails = (
                self._readings(triplet.head, relation.head),
                self._readings(triplet.tail, relation.tail),
            )
            if len(heads) == len(tails) == 1:
                score = self._score(triplet.head, relation.head) + self._score(triplet.tail, relation.tail)
                scored.append((score, Fit(relation, heads[0], tails[0])))
        return [fit for score, fit in scored if score == max(score for score, _ in scored)]

    def _readings(self, end: End, type: str) -> list[Group | None]:
        if isinstance(end, Variable):
            return [None] if end.type == type else []
        if found := self.linker.resolve(end, type):
            return list(found)
        twins = (
            (self.equivalents.get(match.entity) for match in self.linker.best(end))
            if self.equivalents
            else ()
        )
        return [(twin,) for twin in twins if twin and twin.type == type]

    def _score(self, end: End, type: str) -> float:
        """A name fits an entry as well as it fits its equivalent, if it is a name of both."""
        if not isinstance(end, str) or not (own := self.linker.link(end, [type], limit=1)):
            return 0
        twin = self.equivalents.get(own[0].entity)
        others = self.linker.link(end, [str(twin.type)], limit=1) if twin else []
        return max(match.score for match in (*own, *others) if match.entity in (own[0].entity, twin))

    def _failed(self, triplet: Triplet, verbs: list[str]) -> Grounded:
        relations = [relation for verb in verbs for relation in self.relations(verb)]
        head, head_near, head_fault = self._loose(triplet.head, [relation.head for relation in relations])
        tail, tail_near, tail_fault = self._loose(triplet.tail, [relation.tail for relation in relations])
        fault: Fault = (head_fault or tail_fault or "types") if relations else "verb"
        closest = max(relations, key=lambda r: (r.head == head.type) + (r.tail == tail.type), default=None)
        failure = Claim(
            head,
            closest.predicate if closest else Predicate(None, " or ".join(verbs)),
            tail,
            verdict="rejected" if fault == "types" else "ungrounded",
            reason="type_mismatch" if fault == "types" else None,
            negated=triplet.negated,
            round=triplet.round,
            origin=triplet.origin,
            near=(*head_near, *tail_near),
        )
        meanings = (Meaning(name, self.entities(name)) for name in triplet.names)
        return Grounded(triplet, fault=fault, failure=failure, meanings=tuple(meanings))

    def _loose(self, end: End, types: list[str]) -> tuple[Entity, Group, Fault | None]:
        """One end of a failed triplet: what it is, what it is near, and what is wrong with it."""
        if isinstance(end, Variable):
            return Entity(None, f"any {end.type.lower()}", end.type), (), None
        known = self.linker.types(end)
        if not known:
            near = self.linker.near(end, types or None)
            return Entity(None, end, None), tuple(match.entity for match in near), "name"
        groups = self.linker.resolve(end, next((type for type in known if type in types), known[0]))
        if len(groups) > 1:
            return Entity(None, end, groups[0][0].type), tuple(group[0] for group in groups), "ambiguous"
        if not types or set(known).intersection(types):
            return groups[0][0], (), None
        # It is known, but not as what the verb needs. What the user meant may be among those.
        near = self.linker.abbreviated(end, types) or ([] if is_symbol(end) else self.linker.near(end, types))
        return groups[0][0], tuple(match.entity for match in near), None


@lru_cache(maxsize=4096)
def _sayings(relation: Relation) -> tuple[tuple[str, ...], ...]:
    return verb_roots(relation.name), verb_roots(relation.wording.format(head="", tail=""))


def verb_roots(words: str) -> tuple[str, ...]:
    """The stems of a verb phrase, less a leading "is" or "has"."""
    found = re.findall(r"[^\W_]+", words.casefold().replace("-", ""))
    if len(found) > 1 and found[0] in ("is", "are", "has", "have"):
        found = found[1:]
    return tuple(map(root, found))
