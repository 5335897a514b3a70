"""The families of training question. Each gives a question's text and its right reading."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kgarev.loop.reading import Ask, End, Reading, Triplet, Variable
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.phrases import Condition, NoWordingError

Pair = tuple[str, Reading]
Clauses = tuple[tuple[Triplet, ...], ...]


def _subject(draft: Draft, ask: Ask, kind: str) -> tuple[End, str]:
    """What is asked about, and its words: a name for a yes/no question, else a variable."""
    if ask != "check":
        return draft.variable(kind), ""
    name = draft.name(kind)
    return name, draft.said(name, kind)


def _reading(draft: Draft, ask: Ask, text: str, subject: End, clauses: Clauses) -> Pair:
    """Names come in the order of the text wherever a relation reads the same both ways."""
    symmetric = {
        (sense.verbs, draft.world.types[sense.meaning.head])
        for sense in draft.world.senses
        if sense.meaning.symmetric
    }

    def ordered(triplet: Triplet) -> Triplet:
        if len(triplet.names) < 2 or text.find(triplet.names[0]) < text.find(triplet.names[1]):
            return triplet
        shared = set.intersection(*(set(draft.spotted.get(name, ())) for name in triplet.names))
        return triplet.turned() if any((triplet.verbs, type) in symmetric for type in shared) else triplet

    target = subject if isinstance(subject, Variable) and ask != "check" else None
    return text, Reading(ask, tuple(tuple(map(ordered, clause)) for clause in clauses), target=target)


def _joined(joiner: str, first: Triplet, second: Triplet) -> Clauses:
    return ((first,), (second,)) if joiner == "or" else ((first, replace(second, negated=joiner == "but")),)


def simple(draft: Draft, ask: Ask, family: str, condition: Condition | None = None) -> Pair:
    condition = condition or draft.condition()
    subject, words = _subject(draft, ask, condition.subject_kind)
    if family.startswith("choice") and draft.rng.random() < 0.9:
        draft.option_types = draft.types(condition.subject_kind)
    text = draft.fill(family, condition, subject=words)
    return _reading(draft, ask, text, subject, ((condition.triplet(subject, family.endswith("_not")),),))


def in_context(draft: Draft, topical: bool) -> Pair:
    """A simple question after a sentence that has either its name or an idle one."""
    condition, rng = draft.condition(), draft.rng
    family = rng.choice(["list", "list", "check", "choice"])
    ask: Ask = "check" if family == "check" else "list"
    if topical:
        lead = draft.fill("topic", a=condition.anchor_text)
        condition = replace(condition, anchor_text=rng.choice(["it", "it", "this", "that"]))
    else:
        lead = draft.fill("distraction", **{slot: draft.name(draft.condition().anchor_kind) for slot in "ab"})
    text, reading = simple(draft, ask, family, condition)
    first = text[0].upper() if lead.endswith(".") and not text.startswith(reading.names) else text[0]
    return f"{lead} {first}{text[1:]}", reading


def two_conditions(draft: Draft, ask: Ask, joiner: str) -> Pair:
    first = draft.condition()
    second = draft.condition(first.subject_kind)
    subject, words = _subject(draft, ask, first.subject_kind)
    text = draft.fill(f"{ask}_{joiner}", first, second, subject=words)
    if "of the following" in text or "of these" in text:
        draft.option_types = draft.types(first.subject_kind)
    return _reading(
        draft, ask, text, subject, _joined(joiner, first.triplet(subject), second.triplet(subject))
    )


def two_anchors(draft: Draft, joiner: str) -> Pair:
    first = draft.condition()
    second = draft.anchored(first)
    ask: Ask = draft.rng.choice(["list", "list", "check"])
    subject, words = _subject(draft, ask, first.subject_kind)
    both = draft.fill(f"anchors_{joiner}", a=first.anchor_text, b=second.anchor_text)
    text = draft.fill(ask, replace(first, anchor_text=both), subject=words)
    return _reading(
        draft, ask, text, subject, _joined(joiner, first.triplet(subject), second.triplet(subject))
    )


def three_anchors(draft: Draft) -> Pair:
    first, joiner = draft.condition(), draft.rng.choice(["and", "and", "or"])
    conditions = [first, draft.anchored(first), draft.anchored(first)]
    ask: Ask = draft.rng.choice(["list", "list", "check"])
    subject, words = _subject(draft, ask, first.subject_kind)
    named = "{}, {}{comma} {joiner} {}".format(
        *(c.anchor for c in conditions), comma=draft.rng.choice(["", ","]), joiner=joiner
    )
    text = draft.fill(ask, replace(first, anchor_text=named), subject=words)
    triplets = tuple(condition.triplet(subject) for condition in conditions)
    return _reading(draft, ask, text, subject, (triplets,) if joiner == "and" else tuple(zip(triplets)))


def two_subjects(draft: Draft, family: str) -> Pair:
    condition = draft.condition()
    a, b = draft.name(condition.subject_kind), draft.name(condition.subject_kind)
    both = draft.fill("anchors_and", a=a, b=b)
    text = draft.fill(family, condition, subject=both, a=a, b=b)
    clause = tuple(condition.triplet(name, family == "pair_neither") for name in (a, b))
    text, reading = _reading(draft, "check", text, a, (clause,))
    return text, replace(reading, denied=family == "pair_not_both")


def _only_link(draft: Draft) -> Condition:
    """A condition whose relation is the obvious one between its kinds, so that "shared" names it."""
    held = [sense for sense in draft.world.senses if sense.held and sense.meaning.head != sense.meaning.tail]
    obvious = {frozenset((s.meaning.head, s.meaning.tail)): s for s in sorted(held, key=lambda s: s.weight)}
    return draft.condition(senses=list(obvious.values()))


def shared(draft: Draft) -> Pair:
    first = _only_link(draft)
    second, subject = draft.anchored(first), draft.variable(first.subject_kind)
    text = draft.fill("list_shared", first, a=first.anchor_text, b=second.anchor_text)
    return _reading(draft, "list", text, subject, ((first.triplet(subject), second.triplet(subject)),))


def sharing(draft: Draft, ask: Ask) -> Pair:
    condition = _only_link(draft)
    inner, outer = draft.variable(condition.subject_kind), draft.variable(condition.anchor_kind)
    words = (*draft.nouns(condition.subject_kind), *draft.nouns(condition.anchor_kind), condition.anchor_text)
    slots = dict(zip(("inner", "inners", "noun", "nouns", "a"), words, strict=True))
    text = draft.fill("top_shared" if ask == "top" else "chain_shared", **slots)
    clause = (replace(condition, anchor=outer).triplet(inner), condition.triplet(inner))
    return text, Reading(ask, (clause,), target=outer, counted=inner if ask == "top" else None)


def exists(draft: Draft) -> Pair:
    conditions = [draft.condition()]
    if draft.rng.random() < 0.5:
        conditions.append(draft.condition(conditions[0].subject_kind))
    subject = draft.variable(conditions[0].subject_kind)
    text = draft.fill("exists_and" if conditions[1:] else "exists", *conditions)
    return text, Reading("check", (tuple(condition.triplet(subject) for condition in conditions),))


def chain(draft: Draft, ask: Ask, family: str) -> Pair:
    """The anchor is itself described by a condition: genes bound by drugs that treat X."""
    outer = draft.condition()
    inner = draft.condition(outer.anchor_kind)
    middle = draft.variable(
        outer.anchor_kind, other=ask != "check" and outer.anchor_kind == outer.subject_kind
    )
    outer = replace(outer, anchor=middle, anchor_text=draft.fill("nested", inner))
    text, reading = simple(draft, ask, family, outer)
    return text, replace(reading, clauses=((*reading.triplets, inner.triplet(middle)),))


def top(draft: Draft) -> Pair:
    condition = draft.condition()
    counted = draft.variable(condition.anchor_kind, other=condition.anchor_kind == condition.subject_kind)
    most = draft.fill("most", nouns=draft.nouns(condition.anchor_kind)[1])
    text, reading = simple(draft, "top", "list", replace(condition, anchor=counted, anchor_text=most))
    return text, replace(reading, counted=counted)


def excepting(draft: Draft) -> Pair:
    condition = draft.condition()
    subject, name = draft.variable(condition.subject_kind), draft.name(condition.subject_kind)
    text = draft.fill("except", condition, a=name)
    return text, Reading("list", ((condition.triplet(subject),),), target=subject, excluded=(name,))


def with_unread(draft: Draft) -> Pair:
    condition = draft.condition()
    ask: Ask = draft.rng.choice(["list", "check"])
    if draft.rng.random() < 0.3:
        words, (noun, nouns) = draft.fill("unread_before"), draft.nouns(condition.subject_kind)
        text = draft.fill("list", condition, noun=f"{words} {noun}", nouns=f"{words} {nouns}")
        subject = draft.variable(condition.subject_kind)
        reading = Reading("list", ((condition.triplet(subject),),), target=subject)
    elif draft.rng.random() < 0.3:
        words = draft.fill("unread_modifier")
        text, reading = simple(draft, ask, ask, replace(condition, anchor_text=f"{words} {condition.anchor}"))
    else:
        words = draft.fill("unread")
        text, reading = simple(draft, ask, ask, condition)
        text = f"{text[:-1]} {words}{text[-1]}" if text[-1] in "?." else f"{text} {words}"
    if words not in text or ". " in text or "? " in text:
        raise NoWordingError
    return text, replace(reading, unread=(words,))


def about(draft: Draft, ask: Ask, family: str) -> Pair:
    condition = draft.condition()
    a, b = str(condition.anchor), draft.name(condition.subject_kind)
    text = draft.fill(family, condition, subject=b, a=a, b=b)
    subjects = sorted((name for name in (a, b) if name in text), key=text.find)
    return text, Reading(ask, subjects=() if ask == "none" else tuple(subjects))


def foreign(draft: Draft) -> Pair:
    """A sound question about a kind of thing that the graph does not hold."""
    condition = draft.condition(senses=draft.world.foreign)
    family = draft.rng.choice(["list", "list", "check"])
    missing = {condition.anchor_kind, condition.subject_kind} - set(draft.world.types)
    if any(other in draft.world.types for kind in missing for other in draft.world.kinds[kind].overlaps):
        raise NoWordingError  # A "genetic disorder" is no foreign thing in a graph of diseases.
    subject = draft.name(condition.subject_kind) if family == "check" else ""
    return draft.fill(family, condition, subject=subject), Reading("none")


FAMILIES: dict[str, tuple[float, Callable[[Draft], Pair]]] = {
    "list": (23, partial(simple, ask="list", family="list")),
    "choice": (8, partial(simple, ask="list", family="choice")),
    "choice, negated": (4, partial(simple, ask="list", family="choice_not")),
    "check": (15, partial(simple, ask="check", family="check")),
    "check, negated": (5, partial(simple, ask="check", family="check_not")),
    "context, topic": (5, partial(in_context, topical=True)),
    "context, distraction": (3.5, partial(in_context, topical=False)),
    "count": (2.5, partial(simple, ask="count", family="count")),
    "count, and": (0.5, partial(two_conditions, ask="count", joiner="and")),
    "list, and": (3, partial(two_conditions, ask="list", joiner="and")),
    "list, or": (0.7, partial(two_conditions, ask="list", joiner="or")),
    "list, but not": (2, partial(two_conditions, ask="list", joiner="but")),
    "check, and": (0.8, partial(two_conditions, ask="check", joiner="and")),
    "check, or": (0.3, partial(two_conditions, ask="check", joiner="or")),
    "check, but not": (0.4, partial(two_conditions, ask="check", joiner="but")),
    "both names": (2, partial(two_anchors, joiner="and")),
    "either name": (0.8, partial(two_anchors, joiner="or")),
    "one name, not the other": (0.8, partial(two_anchors, joiner="but")),
    "both subjects": (1.6, partial(two_subjects, family="pair_and")),
    "not both subjects": (1, partial(two_subjects, family="pair_not_both")),
    "neither subject": (0.4, partial(two_subjects, family="pair_neither")),
    "three names": (0.8, three_anchors),
    "shared": (1, shared),
    "except": (1.2, excepting),
    "exists": (1, exists),
    "chain, list": (3, partial(chain, ask="list", family="list")),
    "chain, choice": (0.7, partial(chain, ask="list", family="choice")),
    "chain, count": (0.4, partial(chain, ask="count", family="count")),
    "chain, check": (0.8, partial(chain, ask="check", family="check")),
    "chain, sharing": (0.5, partial(sharing, ask="list")),
    "top, sharing": (0.5, partial(sharing, ask="top")),
    "top": (0.8, top),
    "unread condition": (2.5, with_unread),
    "describe": (2.2, partial(about, ask="describe", family="describe")),
    "explain": (2.2, partial(about, ask="explain", family="explain")),
    "explain one": (0.5, partial(about, ask="explain", family="explain_one")),
    "path": (0.4, partial(about, ask="path", family="path")),
    "beyond any relation": (4, partial(about, ask="none", family="beyond")),
    "unrelated": (1.2, partial(about, ask="none", family="unrelated")),
    "foreign type": (4, foreign),
}
