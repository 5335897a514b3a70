"""Training questions that count for each thing: rankings, bounds and comparisons."""

from dataclasses import replace
from typing import cast, get_args

from kgarev.proposers.reader.notation import NUMBERS
from kgarev.questions.reading import Ask, Bound, Comparison, Reading, Variable
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.english import enumerated
from kgarev.train.proposer.phrases import Condition
from kgarev.train.proposer.questions import Pair, paired, subject_of


def _counting(draft: Draft, condition: Condition, hops: int) -> tuple[Condition, Variable, str]:
    """The condition on what is counted, that variable, and its words: "genes that X binds"."""
    counted = draft.variable(condition.anchor_kind)
    words, inner = draft.nouns(condition.anchor_kind)[1], None
    if hops:
        inner = draft.described(draft.held(condition.anchor_kind), hops - 1)
        words = draft.fill("counted", inner)
    return replace(condition, anchor=counted, inner=inner.triplets(counted) if inner else ()), counted, words


def _number(draft: Draft) -> tuple[int, str]:
    number = draft.rng.choice([2, 3, 3, 4, 5, 5, 10, 10, 15, 20, 50, 100, draft.rng.randint(2, 400)])
    return number, NUMBERS[number] if number < len(NUMBERS) and draft.rng.random() < 0.4 else str(number)


def ranking(draft: Draft, shape: str) -> Pair:
    """The `shape` says what is ranked: "all" of a type, those that meet a "condition", or some "names"."""
    rng = draft.rng
    ask: Ask = "bottom" if rng.random() < 0.15 else "top"
    condition = draft.obvious() if rng.random() < 0.45 else draft.held()
    target = draft.variable(condition.subject_kind)
    hops = rng.choice([0, 0, 1, 1, 2, 2] if shape == "all" else [0] * 6 + [1])
    condition, counted, things = _counting(draft, condition, hops)
    reading = Reading(ask, (condition.triplets(target),), target=target, counted=counted)
    slots = {"things": things, "most": draft.fill(f"most_{ask}"), "more": draft.fill(f"more_{ask}")}
    comparative = shape == "names" and rng.random() < 0.5
    said = replace(condition, anchor_text=f"{slots['more' if comparative else 'most']} {things}", plural=True)
    others = []
    if shape == "condition":
        others = [draft.held(condition.subject_kind)]
        reading = replace(reading, clauses=((*reading.triplets, others[0].triplet(target)),))
    elif shape == "names":
        names = [draft.name(condition.subject_kind) for _ in range(2 if comparative else rng.randint(2, 4))]
        reading = replace(reading, among=tuple(names))
        slots |= {"a": enumerated(names, "and", rng), "b": enumerated(names, "or", rng)}
    family = f"ranking_{shape}"
    if ask == "top" and not comparative and rng.random() < 0.25:
        places, slots["n"] = (0, "") if shape == "names" or rng.random() < 0.3 else _number(draft)
        family, reading = family + ("_some" if places else "_whole"), replace(reading, places=places)
    if draft.is_obvious(condition) and rng.random() < 0.75:
        family += "_bare"
    text = draft.fill(family, said, *others, subject=slots.get("b", ""), **slots)
    if "of these" in text or "of the following" in text:
        draft.option_types = draft.types(condition.subject_kind)
    return text, reading


def commonest(draft: Draft) -> Pair:
    """ "The most common side effect among drugs that treat X" counts the drugs."""
    condition = draft.obvious()
    target = draft.variable(condition.subject_kind)
    condition, counted, things = _counting(draft, condition, draft.rng.choice([1, 1, 2]))
    text = draft.fill("commonest", condition, things=things)
    return text, Reading("top", (condition.triplets(target),), target=target, counted=counted)


def bounded(draft: Draft, ask: Ask) -> Pair:
    rng = draft.rng
    condition = draft.obvious() if rng.random() < 0.4 else draft.held()
    subject, words = subject_of(draft, ask, condition.subject_kind)
    condition, counted, things = _counting(draft, condition, int(rng.random() < 0.15))
    comparison = cast(Comparison, rng.choices(get_args(Comparison), [5, 2, 3, 1, 1])[0])
    than: int | str
    if rng.random() < (0.7 if ask == "check" else 0.25):
        than = spelt = draft.name(condition.subject_kind)
        amount = draft.fill(f"{comparison} name", things=things, a=spelt)
    else:
        than, spelt = _number(draft)
        amount = draft.fill(f"{comparison} number", things=things, n=spelt)
    condition, clause = replace(condition, anchor_text=amount, plural=True), condition.triplets(subject)
    if ask == "list" and rng.random() < 0.35:
        other = draft.held(condition.subject_kind)
        text, clause = draft.fill("list_and", other, condition), (other.triplet(subject), *clause)
    else:
        bare = draft.is_obvious(condition) and rng.random() < 0.6
        text = draft.fill(f"{ask}_bound{'_bare' * bare}", condition, subject=words, amount=amount)
    text, reading = paired(draft, ask, text, subject, clause)
    return text, replace(reading, counted=counted, bound=Bound(comparison, than))


def compared(draft: Draft) -> Pair:
    condition = draft.obvious() if draft.rng.random() < 0.6 else draft.held()
    target = draft.variable(condition.subject_kind)
    group, _ = draft.group(condition.anchor_kind, 2, "or")
    a, b = draft.members(group)
    both = draft.either(f"{a} (and|and|versus|vs|vs.) {b}")
    condition = replace(condition, anchor=group, anchor_text=both, plural=True)
    bare = draft.is_obvious(condition) and draft.rng.random() < 0.6
    text = draft.fill(f"compare{'_bare' * bare}", condition, a=a, b=b)
    return text, Reading("compare", (condition.triplets(target),), target=target)
