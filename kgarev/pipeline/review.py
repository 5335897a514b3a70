"""Review: look each triplet up, then let the reviewer judge the absent ones."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from kgarev.claims import SPECIFIC, STRONGEST_FIRST, Claim, Entity, Identity, Path
from kgarev.graph.evidence_strength import strength
from kgarev.graph.graph import Graph, Support
from kgarev.phrasebook.subtypes import Subtypes
from kgarev.pipeline.ground import Fit, Grounded
from kgarev.questions.reading import Triplet
from kgarev.reviewer.base import Judge

_MOST_TWINS = 4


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
    """Those that were looked at, because the graph has no row for the named disease itself."""

    @property
    def passed(self) -> bool:
        return any(claim.verdict in ("confirmed", "inferred") for claim in self.claims)

    @property
    def confirmed(self) -> bool:
        return any(claim.verdict == "confirmed" for claim in self.claims)

    @property
    def strongest(self) -> Claim:
        """Of several relations, one that is recorded decides, and a denial only if all are denied."""
        return min(self.claims, key=lambda c: (STRONGEST_FIRST.index(c.verdict), c.reason != "absent"))

    def subtypes_in(self, claim: Claim) -> list[Entity]:
        """The subtypes that a confirmed claim's rows speak of, in the place of a named disease."""
        return list(
            dict.fromkeys(
                end for row in claim.sources for end in (row.head, row.tail) if end in self.subtypes
            )
        )


Findings = Mapping[Triplet, Finding]


@dataclass(frozen=True)
class Review:
    """Decides each triplet's verdict: confirmed by a recorded row, inferred by the reviewer, or rejected."""

    graph: Graph
    judge: Callable[[], Judge | None]
    """Loads the reviewer, so it is called only when an edge is absent. With None nothing is inferred."""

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
                claim = self.with_paths(replace(judged, negated=triplet.negated, round=triplet.round))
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
        rows = [self._find(fit) for fit in fits]
        if any(rows):
            return _finding(grounded, rows)
        return self.of_subtypes(grounded, fits) or _finding(grounded, rows)

    def of_subtypes(self, grounded: Grounded, fits: Sequence[Fit]) -> Finding | None:
        """What the subtypes of the named diseases record, if anything. A denial on one says nothing."""
        rows: list[list[Support]] = []
        subtypes: set[Entity] = set()
        for fit in fits:
            heads, tails = self._subtypes.of(fit.heads or ()), self._subtypes.of(fit.tails or ())
            found = self._find(replace(fit, heads=heads)) if heads else []
            found += self._find(replace(fit, tails=tails)) if tails else []
            rows.append([support for support in found if not support.edge.negative])
            subtypes.update(heads, tails)
        return replace(_finding(grounded, rows), subtypes=frozenset(subtypes)) if any(rows) else None

    def judged(self, judge: Judge, fits: Sequence[Fit]) -> list[Claim]:
        """Absent edges, judged in one batch. Of same-named entries a claim takes the best judgement."""
        pairs = [_pairs(fit) for fit in fits]
        batch = list(dict.fromkeys(triplet for some in pairs for triplet in some))
        judgements = dict(zip(batch, judge.judge(batch) if batch else (), strict=True))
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
    def _subtypes(self) -> Subtypes:
        return Subtypes(self.graph)

    def _find(self, fit: Fit) -> list[Support]:
        return self.graph.find(fit.relation.id, fit.heads, fit.tails)

    def _widened(self, fit: Fit) -> Fit:
        """A list names direct terms only, but a term is not absent where a descendant is recorded."""
        type = fit.relation.tail
        if fit.tails is None and self.graph.schema.is_nested(type):
            return replace(fit, tails=tuple(self.graph.entities(type)))
        return replace(fit, heads=tuple(self.graph.entities(type))) if fit.relation.hierarchy else fit


def _finding(grounded: Grounded, rows: Sequence[Sequence[Support]]) -> Finding:
    """`rows` holds what was found for each of the triplet's fits."""
    triplet, found = grounded.triplet, list(zip(grounded.fits, rows, strict=True))
    if not triplet.variables:
        return Finding(grounded, tuple(claim_on(triplet, fit, supports) for fit, supports in found))
    items: dict[Identity, tuple[Claim, ...]] = {}
    for fit, supports in found:
        by_item: dict[Identity, list[Support]] = {}
        for support in supports:
            filler = support.head if fit.heads is None else support.tail
            by_item.setdefault(filler.identity, []).append(support)
        for identity, own in by_item.items():
            items[identity] = (*items.get(identity, ()), claim_on(triplet, fit, own))
    order = sorted(sorted(items), key=lambda identity: strength(items[identity]), reverse=True)
    items = {identity: items[identity] for identity in order}
    return Finding(grounded, tuple(claim for claims in items.values() for claim in claims), items)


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
        sources=tuple(dict.fromkeys(support.edge for support in shown)),
    )


def through_hierarchy(support: Support) -> Path:
    edges = (support.edge, *support.via)
    return Path((support.edge.head, *(edge.tail for edge in edges)), edges)
