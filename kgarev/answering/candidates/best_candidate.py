"""Concluding by weighing candidates. The best is suggested if its own evidence puts it ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.case_answers import suggested, with_account
from kgarev.answering.candidates.features import CandidateEvidence, EvidenceFinder
from kgarev.answering.candidates.scoring import SHORT_QUESTION, CandidateScorer
from kgarev.answering.citations import Citations, capitalised
from kgarev.claims import Answer, Candidate, Claim
from kgarev.graph.graph import Graph
from kgarev.linking.linker import Linker
from kgarev.models.cross_encoder import Reranker
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.answer import Reviewed
from kgarev.proposers.candidates import CandidatesProposal
from kgarev.proposers.neighbours.story import is_about_a_person
from kgarev.proposers.neighbours.ties import DIRECT

_LEAD = 1.5
"""How many times likelier the best option must be than the next that the graph has."""
_MOST_SAID = 5
_NO_PROOF = "Weighing shows which candidate the recorded facts fit best. It does not prove it."


@dataclass(frozen=True)
class _Weighed:
    evidence: CandidateEvidence
    fit: float
    """By the evidence alone."""
    score: float

    @property
    def claims(self) -> list[Claim]:
        return self.evidence.claims(*DIRECT, "family_path", "path")

    @property
    def against(self) -> list[Claim]:
        return self.evidence.claims("denied", "other_relation")

    @property
    def is_supported(self) -> bool:
        return bool(self.claims or self.evidence.definition)

    @property
    def title(self) -> str:
        candidate = self.evidence.candidate
        name = candidate.name.rstrip(".")
        return f"{candidate.label}: {name}" if candidate.label else name


@dataclass(frozen=True)
class Weighing:
    """Scores each candidate by the verified triplets that tie it to what the question says."""

    graph: Graph
    linker: Linker
    reranker: Reranker | None
    scorer: CandidateScorer

    def __call__(self, reviewed: Sequence[Reviewed[CandidatesProposal]], so_far: Answer) -> Answer:
        """Whether or not one wins, the answer gains its `candidates` and the model's triplets."""
        proposal, findings = reviewed[0].proposal, reviewed[0].findings
        volunteered = [findings[t].strongest for one in proposal.candidates for t in one.volunteered]
        evidence = self.evidence(reviewed[0])
        if not (volunteered or any(one.candidate.entities for one in evidence)):
            return so_far
        ranked = self._ranked(proposal, evidence)
        is_first = so_far.value is None
        citations = Citations(
            self.graph.schema, "c", () if is_first and _winners(proposal, ranked) else so_far.claims
        )
        answer = self._worded(proposal, ranked, citations, so_far)
        candidates = tuple(_candidate(one, citations) for one in ranked)
        citations.cite(volunteered)
        return replace(answer, candidates=candidates, claims=citations.claims)

    def evidence(self, reviewed: Reviewed[CandidatesProposal]) -> list[CandidateEvidence]:
        """For each candidate, in the proposal's order."""
        find = EvidenceFinder(self.graph, self.linker, self.reranker, reviewed.proposal, reviewed.findings)
        return [find(candidate) for candidate in reviewed.proposal.candidates]

    def _ranked(self, proposal: CandidatesProposal, evidence: Sequence[CandidateEvidence]) -> list[_Weighed]:
        features = [one.features if one.candidate.entities else None for one in evidence]
        has_options = bool(proposal.question.options)
        fits = self.scorer.fits(
            features if has_options else [*features, None]
        )  # None of the model's may be right.
        odds = [proposal.odds.get(one.candidate.name, 0) for one in evidence] if proposal.odds else []
        wants_exception = has_options and proposal.topic.wants_exception
        scores = self.scorer.probabilities(fits, len(proposal.topic.words), wants_exception, odds).tolist()
        weighed = map(_Weighed, evidence, (-fits if wants_exception else fits).round(6).tolist(), scores)
        ranked = sorted(weighed, key=lambda one: -one.score)
        # A model's answer that the graph lacks is often a name that it made up, so it stands last.
        return ranked if has_options else sorted(ranked, key=lambda one: not one.evidence.candidate.entities)

    def _worded(
        self, proposal: CandidatesProposal, ranked: Sequence[_Weighed], citations: Citations, so_far: Answer
    ) -> Answer:
        winners = _winners(proposal, ranked)
        if not winners or so_far.value is not None:
            opening = (
                "The model's own candidates were weighed." if so_far.value else "No candidate stands out."
            )
            closest = [_with_evidence(one, citations) for one in ranked[:2] if one.is_supported]
            said = " ".join([opening, *closest, *_unsupported(proposal, ranked)])
            return replace(so_far, text=f"{so_far.text}\n\n{said}") if closest or proposal.odds else so_far
        best, answer = ranked[0], replace(suggested(so_far, None), caveats=(_NO_PROOF,))
        if not proposal.question.options:
            names = tuple(one.evidence.candidate.entities[0].name for one in winners)
            said = " ".join(f"Perhaps {_with_evidence(one, citations)}" for one in winners)
            answer = replace(answer, kind="list", value=names)
        elif proposal.topic.wants_exception:
            others = " ".join(_with_evidence(one, citations) for one in ranked[1:] if one.is_supported)
            said = f"Perhaps {best.title}, since the other options fit better. {others}"
            answer = replace(answer, kind="choice", value=best.evidence.candidate.label, by_absence=True)
        else:
            second = f"Next comes {ranked[1].title} ({ranked[1].score:.0%})."
            said = f"Perhaps {_with_evidence(best, citations)} {second}"
            answer = replace(answer, kind="choice", value=best.evidence.candidate.label)
        text = " ".join([said, *_unsupported(proposal, ranked)])
        answer = replace(answer, text=text, confidence=round(winners[0].score, 3), unchecked=so_far.unchecked)
        if not is_about_a_person(proposal.question.text):
            return answer
        anchors = {tie.tie.anchor for one in ranked for tie in one.evidence.ties}
        story = proposal.topic.story
        weighed = {finding.identity for finding in story.findings if finding.text in anchors}
        return with_account(replace(answer, unchecked=()), story, weighed)


def _winners(proposal: CandidatesProposal, ranked: Sequence[_Weighed]) -> list[_Weighed]:
    """The option that stands out; or without options, each of the model's answers that a triplet ties."""
    if not proposal.question.options:
        return [one for one in ranked if one.evidence.claims(*DIRECT) and not one.against]
    best, *others = ranked
    known = [one for one in others if one.evidence.candidate.entities]
    if not best.evidence.candidate.entities or not others:
        return []
    # In a long vignette the neighbours alone do little better than chance, unless one option is far ahead.
    lead = _LEAD if proposal.odds else _LEAD ** max(1, len(proposal.topic.words) / SHORT_QUESTION)
    if best.score < lead * (known or others)[0].score or any(one.fit >= best.fit for one in known):
        return []
    if proposal.topic.wants_exception:
        return [best] if known and all(one.claims for one in known) else []
    return [best] if best.is_supported else []


def _with_evidence(weighed: _Weighed, citations: Citations) -> str:
    parts = [f"{weighed.title} ({weighed.score:.0%}).", citations.sentences(weighed.claims[:_MOST_SAID])]
    if definition := weighed.evidence.definition:
        parts.append(f'The graph defines it as: "{capitalised(definition).rstrip(".")}".')
    if weighed.against:
        parts.append(f"Against it: {citations.sentences(weighed.against[:_MOST_SAID])}")
    return " ".join(filter(None, parts))


def _unsupported(proposal: CandidatesProposal, ranked: Sequence[_Weighed]) -> list[str]:
    if proposal.question.options:
        names = [one.title for one in ranked if not one.evidence.candidate.entities]
        return [f"The graph lacks {listed(names)}, which may be right."] if names else []
    names = [one.title for one in ranked if not one.is_supported]
    return [f"The model also named {listed(names)}, for which nothing checked speaks."] if names else []


def _candidate(weighed: _Weighed, citations: Citations) -> Candidate:
    proposed = weighed.evidence.candidate
    return Candidate(
        proposed.name,
        proposed.label,
        round(weighed.score, 3),
        citations.ids(weighed.claims),
        citations.ids(weighed.against),
        proposed.entities,
        weighed.evidence.definition,
    )
