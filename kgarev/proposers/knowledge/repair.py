"""The knowledge model's part in Revise: it is told why each of its triplets failed, and gives others.

Only what the model volunteered is ever replaced. What passed stays, and so do the question's own claims.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kgarev.graph.graph import Neighbour
from kgarev.linking.english import FUNCTION_WORDS
from kgarev.linking.forms import form_of
from kgarev.linking.linker import Linker
from kgarev.pipeline.review import Finding, Findings
from kgarev.pipeline.revise import Revision
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.knowledge import prompts
from kgarev.proposers.knowledge.notation import TripletNotation
from kgarev.proposers.knowledge.volunteer import Volunteer
from kgarev.questions.reading import Triplet
from kgarev.questions.reading_text import triplet_text

_MOST_OFFERS = 2
"""For each triplet that failed."""
_LEAST_LIKENESS = 0.3
_LEAST_ODDS = 0.2
_REASONS = {
    "name": prompts.UNKNOWN_NAME,
    "ambiguous": prompts.AMBIGUOUS_NAME,
    "types": prompts.WRONG_TYPES,
    "verb": prompts.WRONG_TYPES,
    "absent": prompts.ABSENT,
    "recorded_negative": prompts.RECORDED_AS_FALSE,
}


@dataclass(frozen=True)
class KnowledgeRepair:
    """Revises the triplets that a model volunteered."""

    find_volunteer: Callable[[], Volunteer | None]

    def revise(
        self, proposal: CandidatesProposal, findings: Findings, round: int
    ) -> Revision[CandidatesProposal] | None:
        """One request for each candidate whose latest triplets failed, all in one batch."""
        failures = {
            candidate: [
                findings[t] for t in candidate.volunteered if t.round == round - 1 and not findings[t].passed
            ]
            for candidate in proposal.candidates
        }
        if not any(failures.values()) or not (volunteer := self.find_volunteer()):
            return None
        tasks = {
            candidate: task
            for candidate, failed in failures.items()
            if failed and (task := _Task.of(candidate, failed, volunteer))
            if task.offers or _needs_another(candidate, proposal, findings)
        }
        asking = prompts.KnowledgePrompts(proposal.question)
        requests = [asking.repairs(task.notation, task.reasons, list(task.offers)) for task in tasks.values()]
        replies = dict(zip(tasks, volunteer.model.complete(requests), strict=True))
        candidates, changes = [], []
        for one in proposal.candidates:
            repairs = tasks[one].repairs(replies[one].text) if one in tasks else ()
            new = [replace(t, round=round) for t in dict.fromkeys(repairs) if t not in one.volunteered]
            candidates.append(replace(one, volunteered=(*one.volunteered, *new)))
            changes += [f"try {triplet_text(triplet)}" for triplet in new]
        return Revision(replace(proposal, candidates=tuple(candidates)), tuple(changes)) if changes else None


@dataclass(frozen=True)
class _Task:
    """What the model is told of one candidate's failures, and what it may put in their place."""

    notation: TripletNotation
    failed: tuple[Triplet, ...]
    reasons: list[str]
    offers: dict[str, Triplet]
    """By how each is written."""

    @classmethod
    def of(cls, candidate: ProposedCandidate, failures: Sequence[Finding], volunteer: Volunteer) -> "_Task":
        notation, reasons, offers = volunteer.notation(candidate), [], {}
        for failure in failures:
            triplet = failure.grounded.triplet
            own = notation.like(triplet, [fit.relation for fit in failure.grounded.fits])
            name = notation.other_end(triplet)
            reason = _REASONS[failure.grounded.fault or failure.strongest.reason or "absent"]
            reasons.append(f"{notation.write(own, name)}: {reason}")
            recorded = _most_like(candidate.edges, own, name, volunteer.ground.linker)
            others = [(edge, edge.other.name) for edge in recorded]
            others = others or [(own, near.name) for near in failure.strongest.near]
            for edge, other in others[:_MOST_OFFERS]:
                if (offer := notation.triplet(edge, other)) not in candidate.volunteered:
                    offers[notation.write(edge, other)] = replace(offer, replaces=(triplet,))
        failed = tuple(failure.grounded.triplet for failure in failures)
        return cls(notation if offers else notation.without(candidate.volunteered), failed, reasons, offers)

    def repairs(self, reply: str) -> list[Triplet]:
        """The offers that the model took, or where there were none, what it wrote anew."""
        if self.offers:
            return [triplet for line, triplet in self.offers.items() if line in reply]
        return [replace(triplet, replaces=self.failed) for triplet in self.notation.parse(reply)]


def _needs_another(candidate: ProposedCandidate, proposal: CandidatesProposal, findings: Findings) -> bool:
    """Whether a new triplet is worth its time: none has passed, and the model thinks the option likely."""
    is_likely = proposal.odds.get(candidate.name, 1) >= _LEAST_ODDS
    return is_likely and not any(findings[triplet].passed for triplet in candidate.volunteered)


def _most_like(edges: Sequence[Neighbour], failed: Neighbour, name: str, linker: Linker) -> list[Neighbour]:
    """The edges to what the name means, or to things that are named like it. Else its relation's only few."""
    meant, stems = {match.entity.identity for match in linker.link(name)}, _stems(name)

    def likeness(edge: Neighbour) -> float:
        if edge.other.identity in meant:
            return 1
        theirs = _stems(edge.other.name)
        if not (shared := stems & theirs):
            return 0
        return sum(map(linker.index.rarity, shared)) / sum(map(linker.index.rarity, stems | theirs))

    same = [
        edge for edge in edges if (edge.relation, edge.own_is_head) == (failed.relation, failed.own_is_head)
    ]
    scores = {edge: likeness(edge) for edge in (*same, *edges)}
    alike = sorted(
        (edge for edge in scores if scores[edge] >= _LEAST_LIKENESS), key=lambda edge: -scores[edge]
    )
    return alike or (same if len(same) <= _MOST_OFFERS else [])


def _stems(name: str) -> set[str]:
    return set(form_of(name).stems) - FUNCTION_WORDS
