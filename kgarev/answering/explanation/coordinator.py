"""Checked prose, a wording of Answer: a draft is approved, given more evidence, or rejected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

from kgarev.answering.explanation import drafting
from kgarev.answering.explanation.critic import Critic
from kgarev.answering.explanation.drafting import CitableFacts
from kgarev.answering.explanation.evidence_map import EvidenceMap
from kgarev.answering.readings.evidence import VERDICT
from kgarev.claims import Answer, Claim, Explanation, Sentence
from kgarev.models.base import LanguageModel
from kgarev.phrasebook.name_lists import listed

MOST_ROUNDS = 2
_MOST_ADDED = 3


@dataclass(frozen=True)
class Coordinator:
    writer: LanguageModel
    critic: Critic
    supported_in: Callable[[str], Sequence[Claim]]
    """Fact-checks a text, and gives the claims that the graph supports."""
    mapped: Callable[[Answer], EvidenceMap]
    report: Callable[[str], None]

    def __call__(self, answer: Answer) -> Answer:
        whole = self.mapped(answer)
        deciding = drafting.chosen(whole)
        if answer.status in ("abstained", "unverified") or not deciding:
            return replace(
                answer, explanation=Explanation(False, "there is no evidence to write from", answer.text)
            )
        asked_for: tuple[str, ...] = ()
        for round in range(MOST_ROUNDS + 1):
            evidence = drafting.chosen(whole, asked_for)
            draft = self.critic(drafting.draft(whole, evidence, self.writer), evidence, whole)
            self.report(f"Critic: {sum(not one.fault for one in draft)} of {len(draft)} sentences stand")
            if round == MOST_ROUNDS or not (more := self._more(draft, evidence, whole)):
                break
            self.report(f"Coordinator: {len(more)} more recorded facts, for another draft")
            numbered = [replace(claim, id=f"r{n}") for n, claim in enumerate(more, len(answer.related) + 1)]
            answer = replace(answer, related=(*answer.related, *numbered))
            whole, added = self.mapped(answer), {claim.id for claim in numbered}
            asked_for += tuple(fact.id for fact in whole.relations if added & {*fact.cited_as})
        objection = _objection(draft, deciding, answer)
        self.report(f"Coordinator: {f'rejected, since {objection}' if objection else 'approved'}")
        reason = objection or "each sentence that is left passed the critic"
        explanation = Explanation(not objection, reason, answer.text, tuple(draft), round)
        return replace(
            answer, explanation=explanation, text=answer.text if objection else _prose(answer, draft)
        )

    def _more(self, draft: Sequence[Sentence], evidence: CitableFacts, whole: EvidenceMap) -> list[Claim]:
        """What the removed sentences said beyond their evidence, where the graph records it."""
        names = {thing.id: thing.name for thing in whole.entities}
        held = {(names[f.head], f.relation, names[f.tail]) for f in whole.relations if f.id in evidence}
        claims = {
            (claim.head.name, claim.relation.name, claim.tail.name): claim
            for sentence in draft
            if sentence.fault
            for claim in self.supported_in(sentence.text)
            if claim.verdict == "confirmed"
        }
        new = [claim for key, claim in claims.items() if key not in held][:_MOST_ADDED]
        plain = (
            Claim(**{field.name: getattr(claim, field.name) for field in fields(Claim)}) for claim in new
        )
        return [replace(claim, origin="model") for claim in plain]


def _objection(draft: Sequence[Sentence], deciding: CitableFacts, answer: Answer) -> str | None:
    kept = [sentence for sentence in draft if not sentence.fault]
    cited = {id for sentence in kept for id in sentence.cites}
    if not kept or 2 * len(kept) < len(draft):
        return "most of the draft failed its checks" if draft else "the model wrote no draft"
    if not (
        cited.issuperset(deciding) if answer.kind in ("boolean", "choice", "path") else cited & {*deciding}
    ):
        return "the draft leaves out evidence that decides the answer"
    return None


def _prose(answer: Answer, draft: list[Sentence]) -> str:
    """Code says how the answer stands, and what its value is. The model only words the evidence."""
    parts = []
    if answer.status == "suggested":
        literature = any(quote.stance != "related" for quote in answer.passages)
        parts.append(
            "Not recorded in the graph; from the literature:" if literature else "Not settled; suggested:"
        )
    if answer.kind == "choice" and isinstance(answer.value, str):
        choice = f"{answer.value}: {answer.options[answer.value].rstrip('.')}."
        parts.append(f"Perhaps {choice}" if answer.status == "inferred" else choice)
    elif opening := VERDICT.match(answer.text):
        parts.append(opening[0])
    elif answer.kind == "number":
        parts.append(f"The count is {answer.value}.")
    parts.append(prose := drafting.written(draft))
    if rest := [item.name for item in answer.items if item.name.casefold() not in prose.casefold()]:
        parts.append(f"The answer also holds {listed(rest)}.")
    return " ".join(parts)
