"""Rewrites a follow-up as a full question, from the one before it and its answer."""

import re
from collections.abc import Sequence

from kgarev.answering.citations import UNDER_SUBTYPES, WITH_SUBTYPES
from kgarev.claims import Answer
from kgarev.linking.spotter import Mention, spot
from kgarev.phrasebook.inflection import with_s
from kgarev.pipeline.ground import Ground, verb_roots
from kgarev.proposers.reader.audit.checks import key_root
from kgarev.proposers.text.loose_pronouns import dangling_pronouns
from kgarev.proposers.text.noun_groups import Group, Groups, Pronoun
from kgarev.proposers.text.word_lists import is_bare

_OPENING = re.compile(r"^(?:(?:and|so|also|then|now|ok(?:ay)?|thanks|but)\b[,.!]?\s*)+", re.I)
_WHAT_ABOUT = re.compile(r"^(?:(?:what|how) about|same (?:for|with)|for|in|with|of)\s+", re.I)
_OF_THEM = re.compile(
    r"^(which|how many|do any|does any|are any|is any|any)(?: ones?| of (?:them|those|these)(?: "
    r"{})?) (?:also )?",
    re.I,
)
_MEMBERS = re.compile(rf"The graph records [\d,]+ .+? (that .+?)(?:{WITH_SUBTYPES}|{UNDER_SUBTYPES})?: ")
_MOST_NAMED = 6


def rewritten(question: str, previous: Answer, ground: Ground) -> str | None:
    """None if the question stands by itself."""
    earlier = previous.rewritten or previous.question
    text = _OPENING.sub("", question).strip()
    before = spot(earlier, ground.linker, ground.schema)
    groups = Groups(ground.linker, ground.schema)(text)
    full = (
        _why(text, before, previous)
        or _narrowed(text, previous, ground)
        or (_completed(text, before, ground) if text != question or _WHAT_ABOUT.match(text) else None)
        or _swapped(text, groups, earlier, before)
        or _resolved(text, groups, before, previous, ground)
    )
    return full and full[0].upper() + full[1:]


def _why(text: str, before: Sequence[Mention], previous: Answer) -> str | None:
    if not re.fullmatch(r"(?i)(?:why|how)(?: is that| so| come| not)?\W*", text) or not before:
        return None
    names = list(
        dict.fromkeys([*(name.text for name in before), *(item.name for item in previous.items[:1])])
    )
    return f"Why is {names[0]} related to {names[1]}?" if names[1:] else None


def _narrowed(text: str, previous: Answer, ground: Ground) -> str | None:
    """ "Which of them cause nausea?" """
    nouns = [with_s(noun.lower()) for kind in ground.schema.types for noun in (kind.name, *kind.aliases)]
    found = re.match(_OF_THEM.pattern.format(f"(?:{'|'.join(map(re.escape, nouns))})"), text, re.I)
    members = _members(previous)
    if not (found and members):
        return None
    noun, clause = members
    return (
        f"{'How many' if found[1].lower() == 'how many' else 'Which'} {noun} {clause} also "
        f"{text[found.end() :]}"
    )


def _swapped(text: str, groups: Sequence[Group], earlier: str, before: Sequence[Mention]) -> str | None:
    """ "What about aspirin?" puts the new name in the place of the old one of its type."""
    if len(groups) != 1 or groups[0].pronoun:
        return None
    (group,) = groups
    if not is_bare(_WHAT_ABOUT.sub("", text[: group.start]) + text[group.end :]):
        return None
    new = group.members[0]
    alike = [name for name in before if set(name.types) & set(new.types[:1])]
    old = min(alike, key=lambda name: name.types[0] != new.types[0], default=None)
    return earlier[: old.start] + text[group.start : group.end] + earlier[old.end :] if old else None


def _resolved(
    text: str, groups: Sequence[Group], before: Sequence[Mention], previous: Answer, ground: Ground
) -> str | None:
    full = text
    for group in reversed(dangling_pronouns(text, groups)):
        if group.pronoun:
            name = _antecedent(group, text, groups, before, previous, ground)
            if name and group.pronoun.possessive:
                owned = re.match(r"\s*(.*?)(?= (?:in|for|that|include|are|is)\b|[?.!]*$)", full[group.end :])
                end = group.end + (owned.end() if owned else 0)
                full = f"{full[: group.start]}the{full[group.end : end]} of {name}{full[end:]}"
            elif name:
                full = full[: group.start] + name + full[group.end :]
    if full == text:
        return None
    return re.sub(r"(?i)^(?:(?:what|how) about )?the ", "What are the ", full)


def _antecedent(
    group: Group,
    text: str,
    groups: Sequence[Group],
    before: Sequence[Mention],
    previous: Answer,
    ground: Ground,
) -> str | None:
    """The question's topic or the answer's item, whichever the follow-up can be about."""
    pronoun = group.pronoun or Pronoun(None)
    asked = [(name.text, set(name.types)) for name in before]
    items = [(item.name, {str(item.entity.type)}) for item in previous.items]
    if previous.kind == "choice" and isinstance(previous.value, str):
        chosen = previous.options[previous.value]
        items = [(chosen, set(ground.linker.types(chosen)))]
    if pronoun.place is not None:
        return asked[pronoun.place][0] if asked else None
    if pronoun.plural:
        if (members := _members(previous)) and len(items) > 1:
            return "the {} {}".format(*members)
        named = [name for name, _ in items or asked]
        return " and ".join(named) if 0 < len(named) <= _MOST_NAMED else None
    candidates = [*items[: len(items) == 1], *asked]
    fitting = [(name, types) for name, types in candidates if not pronoun.types or types & set(pronoun.types)]
    others = {type for other in groups for name in other.members for type in name.types}
    objects = {
        r.tail for r in ground.schema.relations if key_root(r.name) in verb_roots(text[: group.start])[-1:]
    }
    ranked = sorted(fitting, key=lambda one: (not one[1] & objects, -_fit(one[1], text, others, ground)))
    return ranked[0][0] if ranked else None


def _fit(types: set[str], text: str, others: set[str], ground: Ground) -> int:
    """How well a relation of those types answers to the follow-up's nouns, names and verbs."""
    said = set(verb_roots(text))
    nouns = {
        kind.name
        for kind in ground.schema.types
        if any(said.issuperset(verb_roots(noun)) for noun in (kind.name, *kind.aliases))
    }
    return max(
        (
            (far in nouns | others) + (key_root(relation.name) in said and far not in types)
            for relation in ground.schema.relations
            for near, far in ((relation.head, relation.tail), (relation.tail, relation.head))
            if near in types
        ),
        default=0,
    )


def _completed(text: str, before: Sequence[Mention], ground: Ground) -> str | None:
    """ "And the symptoms?" """
    noun = re.sub(r"(?i)^(?:the|any|its) ", "", _WHAT_ABOUT.sub("", text)).strip(" ?.")
    nouns = {with_s(one.lower()) for kind in ground.schema.types for one in (kind.name, *kind.aliases)}
    topic = max(before, key=lambda name: _fit(set(name.types[:1]), noun, set(), ground), default=None)
    return f"What are the {noun} of {topic.text}?" if topic and noun.lower() in nouns else None


def _members(previous: Answer) -> tuple[str, str] | None:
    """A list's noun, and the clause that says what is on it."""
    found = _MEMBERS.match(previous.explanation.plain if previous.explanation else previous.text)
    return (
        (with_s(str(previous.items[0].entity.type).lower()), found[1]) if found and previous.items else None
    )
