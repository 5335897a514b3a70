"""Chooses among an exam question's options, by the confirmed triplets that tie each to the question."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.case_answers import suggested, with_account
from kgarev.answering.candidates.ranker import Candidate, criteria_of, rank
from kgarev.answering.citations import Citations
from kgarev.claims import Answer, Claim, Identity
from kgarev.graph.graph import Graph
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.review import Findings
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.exam import ExamProposal, OptionTriplets
from kgarev.proposers.neighbours.links import Link

_MARGIN = 1.5
_PROPOSED = 1.5
"""The factor for what the model proposed too."""


@dataclass(frozen=True)
class _OptionSupport:
    claims: Mapping[Link, Claim]
    """The confirmed edges from one option to the question."""

    @property
    def score(self) -> float:
        proposed = any(claim.origin == "model" for claim in self.claims.values())
        return sum(link.weight for link in self.claims) * (_PROPOSED if proposed else 1)


@dataclass(frozen=True)
class OptionWeighing:
    graph: Graph
    clinical: ClinicalSchema

    def __call__(self, reviewed: Sequence[Reviewed[ExamProposal]], so_far: Answer) -> Answer:
        """Suggest the option that stands out, if one does."""
        exam, findings = reviewed[0].proposal, reviewed[0].findings
        diagnosis = self._diagnosis(exam, findings)
        anchors = {finding.identity for finding in exam.story.present}
        if diagnosis:
            anchors.add(diagnosis.identity)
        supports = {
            label: max(
                (_support(meaning, findings, anchors, exam.diagnoses) for meaning in meanings),
                key=lambda support: support.score,
                default=_OptionSupport({}),
            )
            for label, meanings in exam.options.items()
        }
        if not _stands_out(support.score for support in supports.values()):
            return so_far
        label = max(supports, key=lambda label: supports[label].score)
        claims, weighed = list(supports[label].claims.values()), anchors & exam.linked
        if diagnosis and any(
            link.anchor[0].identity == diagnosis.identity for link in supports[label].claims
        ):
            steps = [claim for one in diagnosis.met for claim in one.records[diagnosis.identity]]
            claims = [*(replace(claim, origin="model") for claim in steps), *claims]
            weighed |= {end.identity for claim in steps for end in (claim.head, claim.tail)}
        citations = Citations(self.graph.schema, "c")
        facts = citations.sentences(claims)
        said = f"Perhaps {label}: {exam.choices[label].rstrip('.')}. These checked facts point to it: {facts}"
        answer = replace(suggested(so_far, citations), kind="choice", value=label, text=said)
        return with_account(answer, exam.story, weighed)

    def _diagnosis(self, exam: ExamProposal, findings: Findings) -> Candidate | None:
        """The one of the model's diagnoses that the findings single out, if any."""
        criteria = criteria_of(exam.diseases_with.values(), findings)
        ranked = rank(self.graph, self.clinical.type_of("disease") or "", criteria)
        if not ranked or self.clinical.named_diseases(exam.story):
            return None
        scores = [one.score * (_PROPOSED if one.identity in exam.diagnoses else 1) for one in ranked]
        best = ranked[scores.index(max(scores))]
        return best if best.identity in exam.diagnoses and len(best.met) > 1 and _stands_out(scores) else None


def _support(
    option: OptionTriplets, findings: Findings, anchors: Collection[Identity], diagnoses: Collection[Identity]
) -> _OptionSupport:
    recalled = (claim for triplet in option.recalled for claim in findings[triplet].claims)
    believed = {end.identity for c in recalled if c.verdict == "confirmed" for end in (c.head, c.tail)}
    claims = {}
    for link, triplet in option.links.items():
        anchor = link.anchor[0].identity
        if anchor in anchors and findings[triplet].confirmed:
            proposed = option.identity in diagnoses or anchor in believed
            claims[link] = replace(findings[triplet].strongest, origin="model" if proposed else "graph")
    return _OptionSupport(claims)


def _stands_out(scores: Iterable[float]) -> bool:
    first, second, *_ = [*sorted(scores, reverse=True), 0, 0]
    return first > 0 and first >= _MARGIN * second
