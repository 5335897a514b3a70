"""Review: look each triplet up, then let the reviewer judge the absent ones."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import inf
from typing import NamedTuple

from kgarev.claims import SPECIFIC, STRONGEST_FIRST, Claim, Entity, Identity, Path
from kgarev.graph.evidence_strength import strength
from kgarev.graph.families import Families, firmest
from kgarev.graph.graph import Graph, Support
from kgarev.graph.schema import Schema
from kgarev.phrasebook.subtypes import Subtypes
from kgarev.pipeline.ground import Fit, Grounded
from kgarev.questions.reading import Triplet
from kgarev.reviewer.base import Judge

_MOST_TWINS = 4
MOST_GATHERED = 12_000
"""The most rows that are read from the subtypes of one family."""


@dataclass(frozen=True)
class Finding:
    """What Review made of one triplet."""

    grounded: Grounded
    claims: tuple[Claim, ...]
    """For two names, one claim a relation. For a name and a variable, one for each recorded fact."""
    items: Mapping[Identity, tuple[Claim, ...]] = field(default_factory=dict)
    """For a name and a variable, the same claims by what fills the variable, the strongest first."""
    wide: bool = False
    """Whether the variable is matched through the hierarchy."""
    subtypes: frozenset[Entity] = frozenset()
    """The subtypes of a named disease whose rows are among the claims."""
    partial: bool = False
    """The claims that are for subtypes say nothing of their family. Of two names, there is no other claim."""
    too_broad: bool = False
    """The subtypes of a named disease have too many rows, so none of them was read."""

    @property
    def passed(self) -> bool:
        return any(claim.verdict in ("confirmed", "inferred") for claim in self.claims)

    @property
    def confirmed(self) -> bool:
        return any(claim.verdict == "confirmed" for claim in self.claims)

    @property
    def curated(self) -> bool:
        """Whether a claim is confirmed by more than rows that a machine took from text."""
        return any(claim.verdict == "confirmed" and not claim.extracted for claim in self.claims)

    @property
    def strongest(self) -> Claim:
        """Of several relations, one that is recorded decides, and a denial only if all are denied."""
        return min(
            self.claims, key=lambda c: (STRONGEST_FIRST.index(c.verdict), c.reason != "absent", c.extracted)
        )

    def filler(self, claim: Claim) -> Entity:
        """The end of a claim that stands in the place of the triplet's variable."""
        return claim.tail if isinstance(self.grounded.triplet.head, str) else claim.head

    def reach(self, claim: Claim) -> float:
        """For how many subtypes a claim holds. One that holds for the named thing itself is infinite."""
        return len(subtypes) if self.partial and (subtypes := self.subtypes_in(claim)) else inf

    def subtypes_in(self, claim: Claim) -> list[Entity]:
        """The subtypes that a confirmed claim's rows speak of, in the place of a named disease."""
        return list(
            dict.fromkeys(
                end for row in claim.sources for end in (row.head, row.tail) if end in self.subtypes
            )
        )


Findings = Mapping[Triplet, Finding]


class _Rows(NamedTuple):
    """What was found for one fit. `of_subtypes` is None if they have too many rows."""

    fit: Fit
    own: Sequence[Support]
    of_subtypes: Sequence[Support] | None


@dataclass(frozen=True)
class Review:
    """Decides each triplet's verdict: confirmed by a recorded row, inferred by the reviewer, or rejected."""

    graph: Graph
    judge: Callable[[], Judge | None]
    """Loads the reviewer, so it is called only when an edge is absent. With None nothing is inferred."""
    may_infer: Callable[[], bool] = lambda: True
    """False where it is plain, without loading the reviewer, that it would accept nothing."""

    def __call__(
        self, grounded: Iterable[Grounded], wide: Collection[Triplet] = (), predict: bool = True
    ) -> dict[Triplet, Finding]:
        """Look a batch of triplets up. With `predict`, the reviewer then judges the absent ones together."""
        findings = {one.triplet: self.look_up(one, one.triplet in wide) for one in grounded}
        absent = [
            (triplet, index)
            for triplet, finding in findings.items()
            if not finding.passed
            for index, claim in enumerate(finding.claims)
            if claim.reason == "absent"
        ]
        if predict and absent and (judge := self.judge()):
            fits = [findings[triplet].grounded.fits[index] for triplet, index in absent]
            for (triplet, index), judged in zip(absent, self.judged(judge, fits), strict=True):
                asked = replace(judged, negated=triplet.negated, round=triplet.round, origin=triplet.origin)
                claim = self.with_paths(asked)
                old = findings[triplet].claims
                findings[triplet] = replace(
                    findings[triplet], claims=(*old[:index], claim, *old[index + 1 :])
                )
        return findings

    def look_up(self, grounded: Grounded, wide: bool = False) -> Finding:
        """The Cypher check alone."""
        triplet = grounded.triplet
        if grounded.failure:
            return Finding(grounded, (grounded.failure,))
        if not triplet.names:
            return Finding(grounded, (), wide=wide)  # The join looks it up, once its ends are narrowed down.
        fits = [
            self._widened(fit) if triplet.variables and (wide or triplet.negated) else fit
            for fit in grounded.fits
        ]
        found = [self._with_family(fit, wanted) for fit, wanted in zip(grounded.fits, fits, strict=True)]
        return _finding(grounded, self._one_meaning(grounded, found), self.graph.schema)

    def of_subtypes(self, grounded: Grounded, most: int) -> Finding:
        """What only the subtypes of the named diseases record, unless that is more than `most` rows."""
        found = [
            _Rows(fit, [], self.families.rows(fit.relation, fit.heads, fit.tails, most))
            for fit in grounded.fits
        ]
        return _finding(grounded, found, self.graph.schema)

    def judged(self, judge: Judge, fits: Sequence[Fit], suggested: bool = False) -> list[Claim]:
        """Absent edges, judged in one batch. Of same-named entries a claim takes the best judgement."""
        pairs = [_pairs(fit) for fit in fits]
        batch = list(dict.fromkeys(triplet for some in pairs for triplet in some))
        judgements = dict(zip(batch, judge.judge(batch, suggested) if batch else (), strict=True))
        judged = []
        for some, fit in zip(pairs, fits, strict=True):
            head, tail = (fit.heads or ())[0], (fit.tails or ())[0]
            claim = Claim(head, fit.relation.predicate, tail, "rejected", "absent")
            if known := [(judgement, pair) for pair in some if (judgement := judgements[pair])]:
                best, (head, _, tail) = max(known, key=lambda item: item[0].probability)
                claim = replace(claim, head=head, tail=tail, probability=best.probability)
                if best.accepted:
                    claim = replace(claim, verdict="inferred", reason=None)
            judged.append(claim)
        return judged

    def with_paths(self, claim: Claim) -> Claim:
        """Nearly every pair has some path, so only specific ones support a prediction."""
        if claim.verdict != "inferred":
            return claim
        return replace(claim, paths=tuple(self.graph.paths([claim.head], [claim.tail], least=SPECIFIC)))

    @cached_property
    def families(self) -> Families:
        """The means to go from a disease to its subtypes and its parents."""
        return Families(self.graph, Subtypes(self.graph).of)

    def _with_family(self, fit: Fit, widened: Fit) -> _Rows:
        """A list of what leads to a family, such as its genes or drugs, always gathers its subtypes.

        Otherwise they are looked at only if the disease has no row of its own.
        """
        relation = fit.relation
        own = self.graph.find(relation.id, widened.heads, widened.tails)
        gathers = fit.heads is None and self.graph.schema.has_subtypes(relation.tail)
        if own and not gathers:
            return _Rows(fit, own, [])
        gathered = self.families.rows(relation, fit.heads, fit.tails, MOST_GATHERED)
        if gathered and widened != fit:
            gathered = self.families.rows(relation, widened.heads, widened.tails, MOST_GATHERED)
        return _Rows(fit, own, gathered)

    def _one_meaning(self, grounded: Grounded, found: Sequence[_Rows]) -> Sequence[_Rows]:
        """Of a disease and the same finding, the finding stands in only if the disease has no row.

        A list keeps both if their relations tell different things, as the tests for each do.
        """
        if len(found) != 2 or len(grounded.triplet.verbs) != 1:
            return found
        leading = {relation.head for relation in self.graph.schema.relations if relation.equivalence}
        first, second = sorted(
            found, key=lambda rows: leading.isdisjoint(end.type for end in _named(rows.fit))
        )
        alike = not grounded.triplet.variables or second.fit.relation.id in first.fit.relation.overlaps
        if alike and any(self.graph.equivalents.get(end) in _named(second.fit) for end in _named(first.fit)):
            return [next((rows for rows in (first, second) if rows.own or rows.of_subtypes), first)]
        return found

    def _widened(self, fit: Fit) -> Fit:
        """A list names direct terms only, but a term is not absent where a descendant is recorded."""
        type = fit.relation.tail
        if fit.tails is None and (self.graph.schema.is_nested(type) or fit.relation.hierarchy):
            return replace(fit, tails=tuple(self.graph.entities(type)))
        return replace(fit, heads=tuple(self.graph.entities(type))) if fit.relation.hierarchy else fit


def _finding(grounded: Grounded, found: Sequence[_Rows], schema: Schema) -> Finding:
    triplet, grounded = grounded.triplet, replace(grounded, fits=tuple(rows.fit for rows in found))
    subtypes = frozenset(
        end
        for fit, _, gathered in found
        for support in gathered or ()
        for end, named in ((support.head, fit.heads), (support.tail, fit.tails))
        if named and end not in named
    )
    # Subtypes that are known by their names are close variants, which speak for their disease.
    in_hierarchy = any(schema.has_subtypes(subtype.type) for subtype in subtypes)
    if not triplet.variables:
        claims = tuple(claim_on(triplet, fit, own or firmest(theirs or ())) for fit, own, theirs in found)
        held = [rows for rows, claim in zip(found, claims, strict=True) if claim.verdict == "confirmed"]
        partial = bool(held) and not any(rows.own or rows.fit.relation.holds_for_family for rows in held)
        return Finding(grounded, claims, subtypes=subtypes, partial=partial and in_hierarchy)
    items: dict[Identity, tuple[Claim, ...]] = {}
    for rows in found:
        for identity, supports in _by_item(rows).items():
            items[identity] = (*items.get(identity, ()), claim_on(triplet, rows.fit, supports))
    order = sorted(sorted(items), key=lambda identity: strength(items[identity]), reverse=True)
    items = {identity: items[identity] for identity in order}
    return Finding(
        grounded,
        tuple(claim for claims in items.values() for claim in claims),
        items,
        subtypes=subtypes,
        partial=in_hierarchy and not any(rows.fit.relation.holds_for_family for rows in found),
        too_broad=any(rows.of_subtypes is None for rows in found),
    )


def _by_item(rows: _Rows) -> dict[Identity, list[Support]]:
    """An item's own rows stand alone, unless those of the subtypes hold for the family as well."""
    own: dict[Identity, list[Support]] = {}
    theirs: dict[Identity, list[Support]] = {}
    for grouped, supports in ((own, rows.own), (theirs, rows.of_subtypes or ())):
        for support in supports:
            filler = support.head if rows.fit.heads is None else support.tail
            grouped.setdefault(filler.identity, []).append(support)
    for identity, supports in theirs.items():
        direct = own.get(identity, [])
        if not direct or rows.fit.relation.holds_for_family:
            own[identity] = firmest([*direct, *supports])
    return own


def _named(fit: Fit) -> tuple[Entity, ...]:
    return (*(fit.heads or ()), *(fit.tails or ()))


def _pairs(fit: Fit) -> list[tuple[Entity, str, Entity]]:
    ends = product((fit.heads or ())[:_MOST_TWINS], (fit.tails or ())[:_MOST_TWINS])
    return [(head, fit.relation.id, tail) for head, tail in ends if head != tail]


def claim_on(triplet: Triplet, fit: Fit, supports: Sequence[Support]) -> Claim:
    """The verdict of the rows on one pair of things. Where rows disagree it is confirmed, and shows both."""
    positive = [support for support in supports if not support.edge.negative]
    negative = [support for support in supports if support.edge.negative]
    direct = [support for support in positive if not support.via]
    shown = (direct or sorted(positive, key=lambda support: len(support.via))[:1]) + negative
    if shown:
        head, tail = shown[0].head, shown[0].tail
    else:
        (head, *_), (tail, *_) = fit.heads or (), fit.tails or ()
    return Claim(
        head,
        fit.relation.predicate,
        tail,
        verdict="confirmed" if positive else "rejected",
        reason=None if positive else "recorded_negative" if negative else "absent",
        negated=triplet.negated,
        paths=tuple(through_hierarchy(support) for support in shown if support.via),
        round=triplet.round,
        origin=triplet.origin,
        sources=tuple(dict.fromkeys(support.edge for support in shown)),
    )


def through_hierarchy(support: Support) -> Path:
    edges = (support.edge, *support.via)
    return Path((support.edge.head, *(edge.tail for edge in edges)), edges)
