"""The families of training question, with the share of each. Those that hold no triplet are made here."""

from collections.abc import Callable
from functools import partial

from kgarev.questions.reading import Ask, Reading
from kgarev.train.proposer import chains, clinical_questions, counting_questions, questions
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.phrases import Condition, NoWordingError
from kgarev.train.proposer.questions import Pair, simple


def about(draft: Draft, ask: Ask, family: str) -> Pair:
    condition = draft.condition()
    other = draft.condition().anchor_kind if ask == "path" else condition.subject_kind
    a, b = str(condition.anchor), draft.name(other)
    text = draft.fill(family, condition, subject=b, a=a, b=b, scheme=draft.fill("scheme"))
    subjects = sorted((name for name in (a, b) if name in text), key=text.find)
    return text, Reading(ask, subjects=() if ask == "none" else tuple(subjects))


def foreign(draft: Draft) -> Pair:
    """A sound question about a kind of thing that the graph does not hold."""
    condition = draft.condition(senses=draft.world.foreign)
    family = draft.rng.choice(["list", "list", "list", "check", "check", "count"])
    missing = {condition.anchor_kind, condition.subject_kind} - set(draft.world.types)
    overlapping = any(
        other in draft.world.types for kind in missing for other in draft.world.kinds[kind].overlaps
    )
    if overlapping and (condition.anchor_kind in missing or _has_a_verb_of(draft, condition)):
        raise NoWordingError  # A "genetic disorder" is no foreign thing in a graph of diseases.
    subject = draft.name(condition.subject_kind) if family == "check" else ""
    return draft.fill(family, condition, subject=subject), Reading("none")


def _has_a_verb_of(draft: Draft, condition: Condition) -> bool:
    """Whether some relation of the anchor's kind may be said with a verb of the condition."""
    held = (sense.meaning for sense in draft.world.senses if sense.held)
    verbs = {verb for one in held if condition.anchor_kind in (one.head, one.tail) for verb in one.verbs}
    return not verbs.isdisjoint(condition.sense.meaning.verbs)


def two_questions(draft: Draft) -> Pair:
    first, second = draft.held(), draft.held()
    subjects = {slot: draft.name(one.subject_kind) for slot, one in (("a", first), ("b", second))}
    one, two = (
        draft.fill("plain_check", condition, subject=subjects[slot])
        if draft.rng.random() < 0.3
        else draft.fill("plain_list", condition)
        for slot, condition in (("a", first), ("b", second))
    )
    return draft.fill("two_questions", a=one, b=two, capital=two[0].upper() + two[1:]), Reading("several")


FAMILIES: dict[str, tuple[float, Callable[[Draft], Pair]]] = {
    "list": (15, partial(simple, ask="list", family="list")),
    "idiom": (1.5, partial(simple, ask="list", family="idiom")),
    "idiom, of a held relation": (2, clinical_questions.idiom),
    "idiom, after a note": (0.6, partial(clinical_questions.idiom, noted=True)),
    "choice": (2.5, partial(simple, ask="list", family="choice")),
    "choice, negated": (1.5, partial(simple, ask="list", family="choice_not")),
    "check": (6, partial(simple, ask="check", family="check")),
    "check, negated": (2.5, partial(simple, ask="check", family="check_not")),
    "context, topic": (3, partial(questions.in_context, topical=True)),
    "context, distraction": (1.5, partial(questions.in_context, topical=False)),
    "count": (2.5, partial(simple, ask="count", family="count")),
    "count, and": (0.8, partial(questions.two_conditions, ask="count", joiner="and")),
    "count, but not": (0.3, partial(questions.two_conditions, ask="count", joiner="but")),
    "conditions, and": (7.5, partial(questions.two_conditions, ask="list", joiner="and")),
    "conditions, or": (1, partial(questions.two_conditions, ask="list", joiner="or")),
    "conditions, but not": (2.5, partial(questions.two_conditions, ask="list", joiner="but")),
    "conditions, three": (1.5, questions.three_conditions),
    "check, and": (0.5, partial(questions.two_conditions, ask="check", joiner="and")),
    "check, or": (0.2, partial(questions.two_conditions, ask="check", joiner="or")),
    "check, but not": (0.3, partial(questions.two_conditions, ask="check", joiner="but")),
    "several names, all": (4.5, partial(questions.several_anchors, joiner="and")),
    "several names, any": (1.2, partial(questions.several_anchors, joiner="or")),
    "several names, one only": (2, questions.one_not_the_other),
    "several names, shared": (2, questions.shared),
    "check, safety": (0.7, clinical_questions.safety),
    "two subjects, both": (1.8, partial(questions.two_subjects, family="pair_and")),
    "two subjects, not both": (1.5, partial(questions.two_subjects, family="pair_not_both")),
    "two subjects, neither": (0.5, partial(questions.two_subjects, family="pair_neither")),
    "findings": (5, questions.findings),
    "except": (1, partial(questions.restricted, family="except")),
    "among": (0.6, partial(questions.restricted, family="among")),
    "exists": (0.8, questions.exists),
    "chain, list": (8, partial(simple, ask="list", family="list_plain", hops=1)),
    "chain, three hops": (3.5, partial(simple, ask="list", family="list_plain", hops=2)),
    "chain, choice": (0.6, partial(simple, ask="list", family="choice", hops=1)),
    "chain, negated choice": (0.2, partial(simple, ask="list", family="choice_not", hops=1)),
    "chain, count": (0.9, partial(simple, ask="count", family="count", hops=1)),
    "chain, check": (1, partial(simple, ask="check", family="check", hops=1)),
    "chain, negated check": (0.2, partial(simple, ask="check", family="check_not", hops=1)),
    "chain, sharing": (1.2, partial(chains.sharing, ask="list")),
    "chain, count sharing": (0.3, partial(chains.sharing, ask="count")),
    "ranking": (6.5, partial(counting_questions.ranking, shape="all")),
    "ranking, condition": (2.2, partial(counting_questions.ranking, shape="condition")),
    "ranking, names": (2.5, partial(counting_questions.ranking, shape="names")),
    "ranking, sharing": (1.2, partial(chains.sharing, ask="top")),
    "ranking, commonest": (0.8, counting_questions.commonest),
    "bound, list": (1.3, partial(counting_questions.bounded, ask="list")),
    "bound, count": (0.3, partial(counting_questions.bounded, ask="count")),
    "bound, check": (1.3, partial(counting_questions.bounded, ask="check")),
    "compare": (1, counting_questions.compared),
    "link": (1, chains.linked),
    "path": (1, partial(about, ask="path", family="path")),
    "unread condition": (1.8, questions.with_unread),
    "describe": (1.2, partial(about, ask="describe", family="describe")),
    "explain": (0.8, partial(about, ask="explain", family="explain")),
    "explain, one name": (0.2, partial(about, ask="explain", family="explain_one")),
    "explain, a drug": (0.8, clinical_questions.mechanism),
    "describe, one kind": (0.4, clinical_questions.described),
    "identify": (0.8, partial(about, ask="identify", family="identify")),
    "two things, common": (0.6, partial(clinical_questions.two_things, ask="common")),
    "two things, contrast": (0.7, partial(clinical_questions.two_things, ask="contrast")),
    "detail, frequency": (1.5, partial(clinical_questions.detail_of_finding, detail="frequency")),
    "detail, onset": (0.3, partial(clinical_questions.detail_of_finding, detail="onset")),
    "detail, commonest": (0.5, clinical_questions.commonest_findings),
    "inheritance, either": (0.3, clinical_questions.either_inheritance),
    "two questions": (1, two_questions),
    "unanswerable, beyond any relation": (2.5, partial(about, ask="none", family="beyond")),
    "unanswerable, unrelated": (0.6, partial(about, ask="none", family="unrelated")),
    "unanswerable, foreign type": (2, foreign),
}


def group_of(family: str) -> str:
    """The name under which recipes and model cards take a family together with its variants."""
    return family.partition(",")[0]
