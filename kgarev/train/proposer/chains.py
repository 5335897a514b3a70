"""Training questions that lead through things which they do not name."""

from dataclasses import replace

from kgarev.questions.reading import Ask, Bound, Reading
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.questions import Pair


def sharing(draft: Draft, ask: Ask) -> Pair:
    """What has something in common with a name."""
    condition = draft.obvious() if draft.rng.random() < 0.7 else draft.held()
    outer, inner = draft.variable(condition.anchor_kind), draft.variable(condition.subject_kind)
    words = (*draft.nouns(condition.subject_kind), *draft.nouns(condition.anchor_kind), condition.anchor_text)
    slots = dict(zip(("inner", "inners", "noun", "nouns", "a"), words, strict=True))
    clause = (replace(condition, anchor=outer).triplet(inner), condition.triplet(inner))
    reading = Reading(ask, (clause,), target=outer, counted=inner if ask == "top" else None)
    if draft.is_obvious(condition) and ask != "top" and draft.rng.random() < 0.25:
        equal = draft.fill("equal") * (draft.rng.random() < 0.4)
        text = draft.fill(f"{ask}_{'equal' if equal else 'covering'}", equal=equal, **slots)
        bound = Bound("at least", str(condition.anchor))
        return text, replace(reading, counted=inner, bound=bound, unread=(equal,) if equal else ())
    if draft.is_obvious(condition):
        text = draft.fill(f"{ask}_sharing", **slots)
    else:
        same = draft.fill("most_same" if ask == "top" else "same", **slots)
        turned = replace(condition, subject_is_head=not condition.subject_is_head, anchor_text=same)
        text = draft.fill("count" if ask == "count" else "list_others", turned)
    return text, reading


def linked(draft: Draft) -> Pair:
    """Whether two things are connected, where no relation joins their kinds."""
    first = draft.held()
    second = draft.held(first.subject_kind)
    kinds = {first.anchor_kind, second.anchor_kind}
    direct = any(
        {sense.meaning.head, sense.meaning.tail} == kinds for sense in draft.world.senses if sense.held
    )
    text = draft.fill("link_any" if direct else "link", a=first.anchor_text, b=second.anchor_text)
    return text, Reading("link", subjects=(str(first.anchor), str(second.anchor)))
