"""Training questions that suit only some kinds of thing: a finding's frequency, a drug's mechanism."""

from kgarev.questions.reading import Ask, Detail, Reading
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.phrases import Condition, NoWordingError
from kgarev.train.proposer.questions import Pair


def _name(draft: Draft, kind: str) -> str:
    if kind not in draft.world.types:
        raise NoWordingError
    return draft.name(kind)


def _findings_of_a_disease(draft: Draft) -> Condition:
    senses = [
        s for s in draft.world.senses if s.held and (s.meaning.head, s.meaning.tail) == ("disease", "symptom")
    ]
    return draft.condition("symptom", senses)


def detail_of_finding(draft: Draft, detail: Detail) -> Pair:
    """How often, or from what age, a disease has a finding."""
    condition, finding = _findings_of_a_disease(draft), draft.name("symptom")
    text = draft.fill(detail, disease=str(condition.anchor), finding=finding)
    return text, Reading("check", (condition.triplets(finding),), detail=detail)


def commonest_findings(draft: Draft) -> Pair:
    condition = _findings_of_a_disease(draft)
    target = draft.variable("symptom")
    text = draft.fill("commonest_findings", condition, disease=str(condition.anchor))
    return text, Reading("list", (condition.triplets(target),), target=target, detail="frequency")


def either_inheritance(draft: Draft) -> Pair:
    """Whether a disease is passed on in one named way or in another."""
    senses = [s for s in draft.world.senses if s.held and s.meaning.tail == "inheritance" != s.meaning.head]
    condition = draft.condition("inheritance", senses)
    group, _ = draft.group("inheritance", 2, "or")
    if len(set(modes := draft.members(group))) < 2:
        raise NoWordingError
    text = draft.fill("either_inheritance", disease=str(condition.anchor), a=modes[0], b=modes[1])
    return text, Reading("check", (condition.triplets(group),))


def mechanism(draft: Draft) -> Pair:
    """How a drug works, at all or in one disease."""
    drug = _name(draft, "drug")
    if draft.rng.random() < 0.7:
        return draft.fill("mechanism", a=drug), Reading("explain", subjects=(drug,))
    disease = _name(draft, "disease")
    return draft.fill("mechanism_in", a=drug, b=disease), Reading("explain", subjects=(drug, disease))


def described(draft: Draft) -> Pair:
    kind = draft.rng.choice(["disease", "disease", "disease", "symptom", "drug", "gene"])
    name = _name(draft, kind)
    frames = f"describe_{kind}" if kind in ("drug", "gene") else "definition"
    return draft.fill(frames, a=name), Reading("describe", subjects=(name,))


def two_things(draft: Draft, ask: Ask) -> Pair:
    """What two things of one kind share, or where they differ."""
    kind = draft.held().anchor_kind
    first, second = draft.name(kind), draft.name(kind)
    return draft.fill(ask, a=first, b=second), Reading(ask, subjects=(first, second))
