"""Training questions that suit only some kinds of thing: a finding's frequency, a drug's mechanism."""

import re
from dataclasses import replace
from math import ceil

from kgarev.phrasebook.schema_wording import Sense
from kgarev.questions.reading import Ask, Detail, Reading
from kgarev.train.proposer.drafts import Draft, frames
from kgarev.train.proposer.english import enumerated
from kgarev.train.proposer.phrases import Condition, NoWordingError
from kgarev.train.proposer.questions import Pair, after, simple


def _name(draft: Draft, kind: str) -> str:
    if kind not in draft.world.types:
        raise NoWordingError
    return draft.name(kind)


def _findings_of_a_disease(draft: Draft) -> Condition:
    senses = [
        s for s in draft.world.senses if s.held and (s.meaning.head, s.meaning.tail) == ("disease", "symptom")
    ]
    return draft.condition("symptom", senses)


def idiom(draft: Draft, noted: bool = False) -> Pair:
    """A whole question of the phrasebook. What is asked in more ways is drawn more often.

    If it is `noted`, its name comes before it, in a note from the clinic.
    """
    ways: list[tuple[Sense, bool, Ask, int]] = []
    for sense in (one for one in draft.world.senses if one.held):
        ways.append((sense, True, "list", len(sense.meaning.ask_heads)))
        ways.append((sense, False, "list", len(sense.meaning.ask_tails)))
        ways.append((sense, True, "check", ceil(len(sense.meaning.ask_whether) / 2)))
    if not any(count for *_, count in ways):
        raise NoWordingError
    sense, is_head, ask, _ = draft.rng.choices(ways, [count**1.5 for *_, count in ways])[0]
    condition = draft.anchored(Condition(sense, is_head, "", ""))
    if not noted:
        return simple(draft, ask, "whole", condition)
    if f"note_{condition.anchor_kind}" not in frames():
        raise NoWordingError
    idle = enumerated([draft.name("symptom") for _ in range(draft.rng.choice([1, 2]))], "and", draft.rng)
    note = draft.fill(
        f"note_{condition.anchor_kind}",
        a=str(condition.anchor),
        idle=idle,
        patient=draft.fill("note_patient"),
    )
    text, reading = simple(draft, ask, "whole", replace(condition, anchor_text="it"))
    if ". " in text:
        raise NoWordingError
    if draft.rng.random() < 0.6:
        text = re.sub(r" (?:of|for|in|with) it\b|^it\b[:, -]*(?!is\b)", "", text)
    return after(note, text, reading), reading


def safety(draft: Draft) -> Pair:
    """Whether a drug may be given in a disease, which is that it is not contraindicated."""
    senses = [s for s in draft.world.senses if s.meaning.verbs[:1] == ["contraindicated in"]]
    condition, drug = draft.condition("drug", senses), draft.name("drug")
    text = draft.fill("safe_in", drug=drug, disease=str(condition.anchor))
    return text, Reading("check", (condition.triplets(drug, negated=True),))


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
