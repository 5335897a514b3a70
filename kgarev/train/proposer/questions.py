"""Training questions about conditions on one thing. Each family gives a question's text and its reading."""

from dataclasses import replace

from kgarev.questions.reading import Ask, Clause, End, Reading, Triplet, Variable
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.english import enumerated
from kgarev.train.proposer.phrases import Condition, NoWordingError

Pair = tuple[str, Reading]


def subject_of(draft: Draft, ask: Ask, kind: str) -> tuple[End, str]:
    """What is asked about, and its words: a name for a yes/no question, else a variable."""
    if ask != "check":
        return draft.variable(kind), ""
    name = draft.name(kind)
    return name, draft.said(name, kind)


def paired(draft: Draft, ask: Ask, text: str, subject: End, *clauses: Clause) -> Pair:
    """Names come in the order of the text wherever a relation reads the same both ways."""
    symmetric = {
        (sense.verbs, draft.world.types[sense.meaning.head])
        for sense in draft.world.senses
        if sense.meaning.symmetric
    }

    def ordered(triplet: Triplet) -> Triplet:
        firsts = [name.partition(" ")[0].rstrip(",") for name in triplet.names]
        if len(firsts) < 2 or text.find(firsts[0]) < text.find(firsts[1]):
            return triplet
        shared = set.intersection(*(set(draft.spotted.get(name, ())) for name in firsts))
        return triplet.turned() if any((triplet.verbs, type) in symmetric for type in shared) else triplet

    target = subject if isinstance(subject, Variable) and ask != "check" else None
    if target and ("of the following" in text or "of these" in text) and draft.rng.random() < 0.9:
        draft.option_types = draft.option_types or (target.type,)
    return text, Reading(ask, tuple(tuple(map(ordered, clause)) for clause in clauses), target=target)


def simple(draft: Draft, ask: Ask, family: str, condition: Condition | None = None, hops: int = 0) -> Pair:
    """With `hops`, the anchor is itself described by a condition: genes bound by drugs that treat X."""
    condition = condition or (draft.held() if hops else draft.condition())
    subject, words = subject_of(draft, ask, condition.subject_kind)
    condition = draft.described(condition, hops)
    if family.startswith("choice") and draft.rng.random() < 0.9:
        draft.option_types = draft.types(condition.subject_kind)
    text = draft.fill(family, condition, subject=words)
    if family == "check_not" and hops:
        text, reading = paired(draft, ask, text, subject, condition.triplets(subject))
        return text, replace(reading, denied=True)
    return paired(draft, ask, text, subject, condition.triplets(subject, family.endswith("_not")))


def in_context(draft: Draft, topical: bool) -> Pair:
    """A simple question after a sentence that has either its name or an idle one."""
    condition, rng = draft.condition(), draft.rng
    family = rng.choice(["list", "list", "check", "choice", "count"])
    ask: Ask = "check" if family == "check" else "count" if family == "count" else "list"
    if topical:
        lead = draft.fill("topic", a=condition.anchor_text)
        this = f"(this|that|the) {draft.nouns(condition.anchor_kind)[0]}"
        condition = replace(condition, anchor_text=draft.either(rng.choice(["it", "(it|this|that)", this])))
    else:
        lead = draft.fill("distraction", **{slot: draft.name(draft.condition().anchor_kind) for slot in "ab"})
    text, reading = simple(draft, ask, family, condition)
    return after(lead, text, reading), reading


def after(lead: str, text: str, reading: Reading) -> str:
    """A question after its lead, with the capital that the lead calls for."""
    if text.startswith(("I ", "I'", *reading.names)):
        return f"{lead} {text}"
    return f"{lead} {text[0].upper() if lead[-1] in '.?' else text[0].lower()}{text[1:]}"


def two_conditions(draft: Draft, ask: Ask, joiner: str) -> Pair:
    first, rng = draft.held(), draft.rng
    subject, words = subject_of(draft, ask, first.subject_kind)
    second, shape = draft.held(first.subject_kind), rng.random()
    if shape < 0.15 and ask != "check":
        second = draft.described(second)
    elif shape < 0.27:
        second = draft.grouped(second, 2, "or" if joiner != "and" else rng.choice(["and", "or"]))
    elif shape < 0.33:
        first = draft.grouped(first, 2, rng.choice(["and", "or"]))
    text = draft.fill(f"{ask}_{joiner}", first, second, subject=words)
    parts = first.triplets(subject), second.triplets(subject, joiner == "but")
    return paired(draft, ask, text, subject, *(parts if joiner == "or" else [parts[0] + parts[1]]))


def three_conditions(draft: Draft) -> Pair:
    first = draft.held()
    subject, negated = draft.variable(first.subject_kind), draft.rng.random() < 0.5
    second, third = draft.held(first.subject_kind), draft.held(first.subject_kind)
    last = draft.fill("last_not" if negated else "last", third)
    text = draft.fill("list_three", first, second, last=last)
    return paired(
        draft,
        "list",
        text,
        subject,
        (*(c.triplet(subject) for c in (first, second)), third.triplet(subject, negated)),
    )


def several_anchors(draft: Draft, joiner: str) -> Pair:
    size = draft.rng.choice([2, 2, 2, 2, 3, 3, 4])
    asks: dict[str, Ask] = {"list": "list", "choice": "list", "choice_not": "list", "count": "count"}
    family = draft.rng.choices([*asks, "check"], [8, 3, 2, 1, 2])[0]
    return simple(draft, asks.get(family, "check"), family, draft.grouped(draft.condition(), size, joiner))


def one_not_the_other(draft: Draft) -> Pair:
    first, rng = draft.held(), draft.rng
    ask: Ask = rng.choice(["list", "list", "list", "count", "check"])
    subject, words = subject_of(draft, ask, first.subject_kind)
    if ask == "list" and rng.random() < 0.4:
        second = draft.anchored(first)
        text = draft.fill(
            f"list_apart{'_bare' * draft.is_obvious(first)}", first, a=first.anchor_text, b=second.anchor_text
        )
    else:
        second = draft.anchored(first)
        both = draft.fill("anchors_but", a=first.anchor_text, b=second.anchor_text)
        text = draft.fill(ask, replace(first, anchor_text=both), subject=words)
    return paired(draft, ask, text, subject, (first.triplet(subject), second.triplet(subject, True)))


def two_subjects(draft: Draft, family: str) -> Pair:
    condition = draft.condition()
    neither = family == "pair_neither"
    group, _ = draft.group(condition.subject_kind, 2, "or" if neither else "and")
    a, b = draft.members(group)
    text = draft.fill(family, condition, subject=f"{draft.either('(both|)')} {a} and {b}".strip(), a=a, b=b)
    text, reading = paired(draft, "check", text, group, condition.triplets(group, neither))
    return text, replace(reading, denied=family == "pair_not_both")


def shared(draft: Draft) -> Pair:
    condition = draft.obvious() if draft.rng.random() < 0.6 else draft.held()
    subject = draft.variable(condition.subject_kind)
    group, _ = draft.group(condition.anchor_kind, 2, "and")
    a, b = draft.members(group)
    ask: Ask = draft.rng.choice(["list", "list", "list", "count", "check"])
    said = replace(
        condition, anchor_text=draft.either("(both|both of them|the two|each of them)"), plural=True
    )
    frames = f"{ask}_shared" if draft.is_obvious(condition) else "list_both"
    text = draft.fill(frames, said, a=a, b=b)
    ask = "list" if frames == "list_both" else ask
    return paired(draft, ask, text, subject, replace(condition, anchor=group).triplets(subject))


def findings(draft: Draft) -> Pair:
    """A case, and the question of what has all its findings."""
    senses = [s for s in draft.world.senses if s.held and s.meaning.tail == "symptom" != s.meaning.head]
    kind = draft.rng.choice(["disease"] * 6 + ["gene"])
    condition, rng = draft.condition(kind, senses), draft.rng
    subject = draft.variable(kind)
    group, words = draft.group("symptom", rng.choice([1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7]), "and")
    names, clause = draft.members(group), replace(condition, anchor=group).triplets(subject)
    if names[2:] and rng.random() < 0.4:
        cut = rng.randrange(1, len(names))
        words = draft.fill(
            "also", a=enumerated(names[:cut], "and", rng), b=enumerated(names[cut:], "and", rng)
        )
    if rng.random() < 0.3:
        denied, lacking = draft.group("symptom", rng.choice([1, 1, 2]), "or")
        words += draft.fill("denied", names=lacking)
        clause += replace(condition, anchor=denied).triplets(subject, True)
    question = draft.fill(f"case_{kind}", condition)
    text = draft.fill("case", patient=draft.fill("patient"), findings=words, question=question)
    if kind == "disease" and rng.random() < 0.3:
        text = draft.fill("case_first", condition, findings=words)
    return paired(draft, "list", text.replace(" ,", ",").replace(" .", "."), subject, clause)


def exists(draft: Draft) -> Pair:
    conditions = [draft.condition()]
    if draft.rng.random() < 0.6:
        conditions.append(draft.held(conditions[0].subject_kind))
    subject = draft.variable(conditions[0].subject_kind)
    text = draft.fill("exists_and" if conditions[1:] else "exists", *conditions)
    return text, Reading("check", (tuple(condition.triplet(subject) for condition in conditions),))


def restricted(draft: Draft, family: str) -> Pair:
    """With names to leave out, or with the only names to consider."""
    condition, rng = draft.held(), draft.rng
    subject = draft.variable(condition.subject_kind)
    condition = draft.described(condition, int(rng.random() < 0.2))
    size = rng.choice([1, 1, 2] if family == "except" else [2, 3, 4])
    names = [draft.name(condition.subject_kind) for _ in range(size)]
    text = draft.fill(family, condition, a=enumerated(names, "and", rng), b=enumerated(names, "or", rng))
    reading = Reading("list", (condition.triplets(subject),), target=subject)
    return text, replace(reading, excluded=tuple(names)) if family == "except" else replace(
        reading, among=tuple(names)
    )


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
        text, reading = simple(draft, ask, ask, condition, hops=int(draft.rng.random() < 0.15))
        text = f"{text[:-1]} {words}{text[-1]}" if text[-1] in "?." else f"{text} {words}"
    if words not in text or ". " in text or "? " in text:
        raise NoWordingError
    return text, replace(reading, unread=(words,))
