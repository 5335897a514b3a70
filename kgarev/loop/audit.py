"""Checks of a reading against the question's own words, so that no condition is dropped silently."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from kgarev.loop.ground import Ground, verb_roots
from kgarev.loop.logic import only_denies
from kgarev.loop.masking import Masked
from kgarev.loop.reading import Reading
from kgarev.loop.speculation import without_speculation
from kgarev.names.english import FUNCTION_WORDS, question_roots, root

_LEAST_CONFIDENCE = 0.6
_LEAST_WITH_A_QUOTED_NAME = 0.2
"""Much of the doubt is then about how to spell the name, which Ground checks anyway."""
_MOST_UNTAUGHT = 3


def _cue(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_DENIAL = _cue(
    r"not|no(?= [\w|])|never|neither|cannot|without|except|\w+n['\u2019]t|(?:does|is|do|are)nt"
    r"|fails? to|lacks?|it (?:is )?(?:false|untrue)|(?:false|untrue) that"
)
_MAY_DENY = _cue(
    r"nor|none|but|false|wrong|incorrect|un(?:true|able|\w+ed)|non\w+|lack\w*|absen\w+|fail\w*"
    r"|ex(?:clu|cep)\w+|leav\w+|other than|apart|rather|free|avoid\w*|spar\w+|odd|missing|minus|devoid"
)
# A negation that is about the asker, or about the form of the reply.
_ASIDE = _cue(
    r"or not?|(?:yes|true)(?: or |/)(?:no|false)|not sure|no idea|\w+n['\u2019]t (?:it|they)(?=\?)"
    r"|(?:I|we)(?:['\u2019](?:m|ve)| am| do| can| are| have)? (?:not|never|\w+n['\u2019]t)"
)
_RANKING = _cue(r"the (?:most|fewest|least)|(?:more|fewer|less) than|at (?:least|most) (?!one\b)\w+")
_COUNTING = _cue("how many")
_QUANTITY = _cue(r"(?<!at )all|every|each|two|three|four|five|several|many|\d+")
# Kinds of thing that people ask any biomedical graph about, whether or not it holds them.
_COMMON_KINDS = tuple(
    map(
        _cue,
        (
            r"(?:drug|medication|medicine|compound|chemical|treatment)s?|therap(?:y|ies)|treat(?:s|ed)?|meds",
            r"(?:tissue|organ)s?|anatomy",
            r"pathways?",
        ),
    )
)
_ONLY = _cue("only|sole|solely|exclusively")


def may_deny(masked: Masked) -> bool:
    """Whether the question has any word that a negated reading could rest on."""
    rest = _ASIDE.sub("|", masked.rest)
    return bool(_DENIAL.search(rest) or _MAY_DENY.search(rest))


def obstacle(reading: Reading, masked: Masked, confidence: float | None) -> str | None:
    """Why the reading itself cannot be answered."""
    if reading.ask == "none":
        return "This is not a question that the graph's relations can answer."
    if reading.ask in ("top", "path"):
        wanted = "ranking" if reading.ask == "top" else "path"
        return f"The question asks for a {wanted}, which is not supported."
    if len(reading.variables) > 1:
        return "The question needs a chain of hops, which is not supported; ask one step at a time."
    quoted = any(name not in masked.names.values() for name in reading.names)
    least = _LEAST_WITH_A_QUOTED_NAME if quoted else _LEAST_CONFIDENCE
    doubted = confidence is not None and confidence < least
    if doubted or not all(_is_sound(reading)):
        return "The question was not understood well enough to answer; try saying it more plainly."
    return None


def missed(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """Words that change what is asked, and that the reading does not account for."""
    if reading.ask == "explain":
        return ()
    rest = _unexplained(reading, masked)
    found = [*_stray_types(reading, masked, rest, ground), *_stray_verbs(reading, rest, ground)]
    held = " ".join(noun for type in ground.schema.types for noun in (type.name, *type.aliases))
    held += " " + " ".join(relation.name for relation in ground.schema.relations)
    found += (word for kind in _COMMON_KINDS if not kind.search(held) for word in kind.findall(rest))
    denials = _DENIAL.findall(rest)
    if len(denials) > sum(t.negated for t in reading.triplets) + reading.denied + len(reading.excluded):
        found += denials
    found += _RANKING.findall(rest)
    if reading.ask != "count":
        found += _COUNTING.findall(rest)
    if reading.ask == "check":
        found += _ONLY.findall(rest) + (_QUANTITY.findall(rest) if reading.variables else [])
    return tuple(dict.fromkeys(found))


def left_out(reading: Reading, masked: Masked) -> tuple[str, ...]:
    """The conditions that the model marked as unread, and the names that it passed over."""
    unused = (name for name in masked.names.values() if name not in reading.names)
    unread = (
        words for words in reading.unread if not reading.variables or without_speculation(words).strip()
    )
    return (*unread, *unused)


def untaught(reading: Reading, masked: Masked, ground: Ground, taught: Collection[str]) -> tuple[str, ...]:
    """Words that a tuned model never saw, where they may qualify a name or are so many as to tell a story."""
    rest = _unexplained(reading, masked, aside=" ")
    if reading.variables:
        rest = without_speculation(rest)

    def strange(word: str) -> bool:
        known = (taught, question_roots(ground.schema))
        return word.casefold() not in FUNCTION_WORDS and all(root(word.casefold()) not in k for k in known)

    telling = (sentence for sentence in re.split(r"[.?!:]\s", rest) if "|" in sentence)
    words = [word for sentence in telling for word in re.findall(r"[^\W\d]{3,}", sentence) if strange(word)]
    if len(words) <= _MOST_UNTAUGHT:
        beside = re.findall(r"([^\W\d]{3,})[ -]\||(?<=\| )(?:in|during|among|after) ([^\W\d]{3,})", rest)
        words = [word for pair in beside for word in pair if word in words]
    return tuple(dict.fromkeys(words)) if reading.ask != "explain" else ()


def _unexplained(reading: Reading, masked: Masked, aside: str = "|") -> str:
    rest = _ASIDE.sub(aside, masked.rest)
    for words in (*reading.names, *reading.unread):
        rest = rest.replace(words, "|")
    return rest


def _is_sound(reading: Reading) -> Iterator[bool]:
    for triplet in reading.triplets:
        yield bool(triplet.names) and triplet.head != triplet.tail
        yield set(triplet.variables) == reading.variables
    yield reading.target is None or reading.target in reading.variables
    yield reading.target is not None or not reading.excluded
    # "Some drug does not bind X" is hardly ever what was meant; "no drug binds X" is.
    yield not (reading.ask == "check" and reading.variables and any(map(only_denies, reading.clauses)))


def _stray_types(reading: Reading, masked: Masked, rest: str, ground: Ground) -> Iterator[str]:
    """A type that the question speaks of and the reading does not is the mark of a hop that was skipped."""
    verbs = {verb for triplet in reading.triplets for verb in triplet.verbs}
    used = {variable.type for variable in reading.variables} | masked.types
    fits = [fit for triplet in reading.triplets for fit in ground.fits(triplet)]
    relations = [fit.relation for fit in fits] or [r for verb in verbs for r in ground.relations(verb)]
    if verbs and not relations:
        return
    used |= {type for relation in relations for type in (relation.head, relation.tail)}
    explained = " ".join(relation.description for relation in relations)
    nouns = {
        noun.casefold(): type.name for type in ground.schema.types for noun in (type.name, *type.aliases)
    }
    for noun in sorted(nouns, key=len, reverse=True):
        pattern = _cue(rf"{re.escape(noun)}(?:e?s)?")
        if nouns[noun] not in used and not pattern.search(explained):
            yield from pattern.findall(rest)
        rest = pattern.sub("|", rest)


def _stray_verbs(reading: Reading, rest: str, ground: Ground) -> Iterator[str]:
    """A verb of the schema that the user wrote, where the reading has another between the same ends."""
    said = {root(word.casefold()): word for word in re.findall(r"[\w-]+", rest) if not word.endswith("ion")}
    used = {verb for triplet in reading.triplets for verb in triplet.verbs}
    for verb in sorted({relation.name for relation in ground.schema.relations} - used):
        if word := said.get(key_root(verb)):
            unwritten = (t for t in reading.triplets if not any(key_root(own) in said for own in t.verbs))
            ways = (way for t in unwritten if ground.fits(t) for way in (t, t.turned()))
            if any(ground.fits(replace(way, verbs=(verb,))) for way in ways):
                yield word


def key_root(verb: str) -> str:
    """The stem that carries a verb phrase's meaning. "Is a" has none."""
    return max((stem for stem in verb_roots(verb) if len(stem) > 2), key=len, default="")
