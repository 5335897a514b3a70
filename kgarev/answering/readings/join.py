"""What fills a reading's variables, each with its own chain of recorded facts.

Triplets with a name were looked up by Review. One between two variables is looked up here, once what can
stand at one of its ends is known. A denied triplet denies all that lies beyond it: "binds no gene of X".
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kgarev.answering.logic import holds
from kgarev.claims import Identity
from kgarev.graph.graph import Graph
from kgarev.pipeline.review import Findings
from kgarev.questions.reading import Clause, Reading, Triplet, Variable
from kgarev.questions.variable_tree import branches, far_end, mentions, only_denies, root_of


class ProofStep(NamedTuple):
    """A triplet with its variables filled. An end is None at a name, and at the far end of a denial."""

    triplet: Triplet
    head: Identity | None
    tail: Identity | None


Proof = tuple[ProofStep, ...]
Domain = Collection[Identity] | None


@dataclass(frozen=True)
class Member:
    """Why something fills a variable."""

    proof: Proof = ()
    by_absence: bool = False
    counted: Mapping[Identity, Proof] = field(default_factory=dict)
    """In a ranking or under a bound, each thing that counts for it."""

    def __and__(self, other: "Member") -> "Member":
        return Member(
            self.proof + other.proof, self.by_absence or other.by_absence, self.counted or other.counted
        )

    def __or__(self, other: "Member") -> "Member":
        proof = tuple(dict.fromkeys(self.proof + other.proof))
        return Member(proof, self.by_absence and other.by_absence, {**other.counted, **self.counted})


Members = dict[Identity, Member]


@dataclass(frozen=True)
class Join:
    """Finds the things that meet all the conditions of a reading."""

    graph: Graph
    findings: Findings
    closed_world: bool

    def __call__(self, reading: Reading, domain: Domain = None) -> Members:
        """What fills the root, in the order of the names.

        Absence may strike an item off ("but not"), but puts one on only in a closed world.
        """
        root, members = root_of(reading), Members()
        counted = reading.counted if reading.counted != root else None
        starts = self.starts(reading)
        for clause in reading.clauses:
            found = self._fill(root, clause, domain, counted)
            for identity, member in ((i, m) for i, m in found.items() if i not in starts):
                if self.closed_world or not (member.by_absence and only_denies(clause, root)):
                    members[identity] = members[identity] | member if identity in members else member
        return dict(sorted(members.items()))

    def starts(self, reading: Reading) -> set[Identity]:
        """The names that a chain would return to over the edge that it came by: X, for "shares with X"."""
        root = root_of(reading)
        forks = (branch for clause in reading.clauses for branch in branches(clause, root))
        return {identity for triplet, beyond in forks for identity in self._starts(triplet, root, beyond)}

    def _starts(self, triplet: Triplet, variable: Variable, beyond: Clause) -> set[Identity]:
        relations = {fit.relation for fit in self.findings[triplet].grounded.fits}
        return {
            entity.identity
            for other in beyond
            if other.names and not other.negated and far_end(triplet, variable) in other.variables
            for fit in self.findings[other].grounded.fits
            if fit.relation in relations
            and (fit.relation.symmetric or bool(fit.heads) == (triplet.head == variable))
            for entity in fit.heads or fit.tails or ()
        }

    def _fill(self, variable: Variable, clause: Clause, domain: Domain, counted: Variable | None) -> Members:
        def order(branch: tuple[Triplet, Clause]) -> tuple[bool, bool]:
            return branch[0].negated, not any(one.names for one in (branch[0], *branch[1]))

        found = None if domain is None else dict.fromkeys(domain, Member())
        for triplet, beyond in sorted(branches(clause, variable), key=order):
            if triplet.negated:
                found = self._without(
                    self._everything(variable) if found is None else found, triplet, variable, beyond
                )
                continue
            reached = self._reach(triplet, variable, beyond, found, counted if counted != variable else None)
            found = reached if found is None else {i: found[i] & reached[i] for i in found if i in reached}
        if found and variable == counted:
            return {i: Member(m.proof, m.by_absence, {i: m.proof}) for i, m in found.items()}
        return self._everything(variable) if found is None else found

    def _everything(self, variable: Variable) -> Members:
        return {entity.identity: Member() for entity in self.graph.entities(variable.type)}

    def _without(self, found: Members, triplet: Triplet, variable: Variable, beyond: Clause) -> Members:
        struck, items = self._reach(triplet, variable, beyond, found, None), self.findings[triplet].items
        return {
            identity: member
            & Member(
                (_step(triplet, variable, identity),), holds(items.get(identity, ()), "recorded") is None
            )
            for identity, member in found.items()
            if identity not in struck
        }

    def _reach(
        self, triplet: Triplet, variable: Variable, beyond: Clause, domain: Domain, counted: Variable | None
    ) -> Members:
        """What a triplet, taken as affirmed, and all beyond it hold of."""
        far = far_end(triplet, variable)
        if not isinstance(far, Variable):
            items = self.findings[triplet].items
            held = (identity for identity, claims in items.items() if holds(claims, "recorded"))
            return {identity: Member((_step(triplet, variable, identity),)) for identity in held}
        counted = counted if mentions(triplet, beyond, counted) else None
        below = self._fill(far, beyond, None, counted) if any(t.names for t in beyond) else None
        pairs = sorted(self._pairs(triplet, variable, domain, below, self._is_nested(beyond, far)))
        if below is None:
            below = self._fill(far, beyond, {other for _, other in pairs}, counted)
        starts, reached = self._starts(triplet, variable, beyond), Members()
        tallies: dict[Identity, dict[Identity, Proof]] = {}
        for identity, other in pairs:
            if other not in below or identity in starts:
                continue
            member, first = below[other], identity not in reached
            if identity in member.counted:  # Nothing counts itself among those that it shares with.
                member = _less(member, identity)
                if not member.counted:
                    continue
            is_better = first or (reached[identity].by_absence and not member.by_absence)
            if is_better or member.counted:
                step = (_step(triplet, variable, identity, other),)
                tally = tallies.setdefault(identity, {})
                tally.update(
                    (thing, step + proof) for thing, proof in member.counted.items() if thing not in tally
                )
                if is_better:
                    reached[identity] = Member(step + member.proof, member.by_absence, tally)
        return reached

    def _pairs(
        self, triplet: Triplet, variable: Variable, near: Domain, far: Domain, nested: bool
    ) -> Iterator[tuple[Identity, Identity]]:
        wide = self.findings[triplet].wide and self.graph.schema.is_nested(variable.type)
        for fit in self.findings[triplet].grounded.fits:
            if triplet.head == variable:
                yield from self.graph.pairs(fit.relation.id, near, far, descendants=nested)
            else:
                yield from ((tail, head) for head, tail in self.graph.pairs(fit.relation.id, far, near, wide))

    def _is_nested(self, clause: Clause, variable: Variable) -> bool:
        """Terms that were reached through the hierarchy stand for their descendants too, as named ones do."""
        fits = (fit for t in clause if variable in t.variables for fit in self.findings[t].grounded.fits)
        return any(fit.relation.hierarchy for fit in fits)


def _less(member: Member, identity: Identity) -> Member:
    counted = {thing: proof for thing, proof in member.counted.items() if thing != identity}
    proof = tuple(step for step in member.proof if identity not in step[1:])
    return Member(proof, member.by_absence, counted)


def _step(triplet: Triplet, variable: Variable, near: Identity, far: Identity | None = None) -> ProofStep:
    return ProofStep(triplet, near, far) if triplet.head == variable else ProofStep(triplet, far, near)
