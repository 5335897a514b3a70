"""Checks of a reading against the question's own words, so that no condition is dropped silently."""

import re
from collections.abc import Iterator

from kgarev.graph.schema import Schema
from kgarev.loop.masking import Masked
from kgarev.loop.reading import Reading

LEAST_CONFIDENCE = 0.3

_DENIAL = re.compile(
    r"\b(?:not|never|neither|cannot|without|except|\w+n['\u2019]t|(?:does|is|do|are)nt)\b", re.I
)
_MAY_DENY = re.compile(
    r"\b(?:no|nor|none|but|false|wrong|incorrect|un\w+|non\w+|lack\w*|absen\w+|fail\w*|ex(?:clu|cep)\w+"
    r"|leav\w+|other than|apart|rather|free|avoid\w*|spar\w+|odd|missing|minus|devoid)\b",
    re.I,
)
# A negation that is about the asker or the form of the reply.
_ASIDE = re.compile(
    r"\bor not\b|\b(?:I|we)(?:['\u2019]m| am| do| can| are)? ?(?:not|\w*n?['\u2019]t)\b|\bnot sure\b"
    r"|, \w+n['\u2019]t (?:it|they)\b",
    re.I,
)
_RANKING = re.compile(
    r"\b(?:the (?:most|fewest|least)|(?:more|fewer|less) than|at (?:least|most) (?!one\b)\w+)\b", re.I
)
_COUNTING = re.compile(r"\bhow many\b", re.I)


def may_deny(masked: Masked) -> bool:
    """Whether the question has any word that a negated reading could rest on."""
    return bool(_DENIAL.search(masked.rest) or _MAY_DENY.search(masked.rest))


def left_out(reading: Reading, masked: Masked) -> tuple[str, ...]:
    """The conditions that the model marked as unread, and the names that it passed over."""
    unused = (name for name in masked.names.values() if name not in reading.names)
    return (*reading.unread, *unused)


def missed(reading: Reading, masked: Masked, schema: Schema) -> tuple[str, ...]:
    """Words that change what is asked, and that the reading does not account for."""
    if not reading.clauses:
        return ()
    rest = _ASIDE.sub("|", masked.rest)
    for words in (*reading.names, *reading.unread):
        rest = rest.replace(words, "|")
    found = list(_stray_types(reading, masked, rest, schema))
    if not (reading.negative or reading.excluded):
        found += _DENIAL.findall(rest)
    if reading.ask != "top":
        found += _RANKING.findall(rest)
    if reading.ask not in ("count", "top"):
        found += _COUNTING.findall(rest)
    return tuple(dict.fromkeys(found))


def obstacle(reading: Reading, confidence: float | None) -> str | None:
    """Why the reading itself cannot be answered."""
    if reading.ask == "none":
        return "This is not a question that the graph's relations can answer."
    if reading.ask in ("top", "path"):
        wanted = "ranking" if reading.ask == "top" else "path"
        return f"The question asks for a {wanted}, which is not supported."
    if len(reading.variables) > 1:
        return "The question needs a chain of hops, which is not supported; ask one step at a time."
    doubted = confidence is not None and confidence < LEAST_CONFIDENCE
    if doubted or not all(_is_sound(reading)):
        return "The question was not understood well enough to answer; try saying it more plainly."
    return None


def _is_sound(reading: Reading) -> Iterator[bool]:
    for triplet in reading.triplets:
        yield bool(triplet.names) and triplet.head != triplet.tail
        yield set(triplet.variables) == reading.variables
    yield reading.target is None or reading.target in reading.variables
    yield reading.target is not None or not reading.excluded


def _stray_types(reading: Reading, masked: Masked, rest: str, schema: Schema) -> Iterator[str]:
    """A type that the question speaks of and the reading does not is the mark of a hop that was skipped."""
    verbs = {verb for triplet in reading.triplets for verb in triplet.verbs}
    used = {variable.type for variable in reading.variables} | masked.types
    relations = [r for r in schema.relations if r.name in verbs and {r.head, r.tail} & used]
    used |= {type for relation in relations for type in (relation.head, relation.tail)}
    explained = " ".join(relation.description for relation in relations).casefold()
    nouns = {noun.casefold(): type.name for type in schema.types for noun in (type.name, *type.aliases)}
    for noun in sorted(nouns, key=len, reverse=True):
        pattern = re.compile(rf"\b{re.escape(noun)}(?:e?s)?\b", re.I)
        if nouns[noun] not in used and not pattern.search(explained):
            yield from pattern.findall(rest)
        rest = pattern.sub("|", rest)
