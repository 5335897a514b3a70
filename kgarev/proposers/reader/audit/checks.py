"""Checks of a reading against the question's own words, so that no condition is dropped silently."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from kgarev.linking.english import FUNCTION_WORDS, question_roots, root
from kgarev.linking.typos import is_among
from kgarev.phrasebook.function_words import tokens
from kgarev.phrasebook.lexicon import lexicon_of, meanings_of
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground, verb_roots
from kgarev.proposers.reader.audit.negation import DENIAL, MAY_BE_GIVEN, misread_permission, overreaching
from kgarev.proposers.reader.audit.quantities import cue, uncounted
from kgarev.proposers.reader.audit.relations import (
    other_meanings,
    skipped_steps,
    turned_round,
    wrong_way_in_a_hierarchy,
)
from kgarev.proposers.reader.hypothetical_words import without_speculation
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading

_MOST_UNTAUGHT = 3
_MAY_DENY = cue(
    r"nor|none|but|false|wrong|incorrect|un(?:true|able|\w+ed)|non\w+|lack\w*|absen\w+|fail\w*"
    r"|ex(?:clu|cep)\w+|leav\w+|other than|apart|rather|free|avoid\w*|spar\w+|odd|missing|minus|devoid"
    r"|den\w+|negative|rul\w+|skip\w*|drop\w*|remov\w+|omit\w*|opposed|unique|specific|unlike|normal|subtract\w*"
)
# A negation that is about the asker, or about the form of the reply.
_ASIDE = cue(
    r"or not?|(?:yes|true)(?: or |/)(?:no|false)|not sure|no idea|\w+n['\u2019]t (?:it|they)(?=\?)"
    r"|(?:I|we)(?:['\u2019](?:m|ve)| am| do| can| are| have)? (?:not|never|\w+n['\u2019]t)(?! want)"
)
# Kinds of thing that people ask any biomedical graph about, whether or not it holds them.
_COMMON_KINDS = tuple(
    map(
        cue,
        (
            r"(?:drug|medication|medicine|compound|chemical|treatment)s?|therap(?:y|ies)|treat(?:s|ed)?|meds",
            r"(?:tissue|organ)s?|anatomy",
            r"pathways?",
        ),
    )
)
_ASKS_FOR_A_LIST = ("which", "what", "is", "are", "do", "does", "the", "of", "list")
_EITHER = cue("either")
_KINDS = cue(
    r"(?:sub|super)?-?(?:kind|type|sort|form|class|categor|term|group|concept|famil|parent|child|varia|variet|divi)\w*"
    r"|broad\w*|narrow\w*|specific\w*|general\w*|under\w*|above|below|ancest\w+|descend\w+|hierarch\w+|ontolog\w+"
    r"|examples?|instances?|special\w*|umbrella|belong\w*|counts? as|is.an?|are \|"
)


def may_deny(masked: Masked) -> bool:
    """Whether the question has any word that a negated reading could rest on."""
    rest = _ASIDE.sub("|", masked.rest)
    return bool(DENIAL.search(rest) or _MAY_DENY.search(rest) or MAY_BE_GIVEN.search(rest))


def speaks_of_kinds(masked: Masked) -> bool:
    """Whether the question has any word that a step through a hierarchy could rest on."""
    return bool(_KINDS.search(masked.rest))


def is_literal(reading: Reading, masked: Masked, ground: Ground) -> bool:
    """Whether the question has just the words of a plain list: its type, its relation's verb and one name."""
    triplets = list(reading.triplets)
    if not reading.target or len(triplets) != 1 or masked.rest.count("|") != 1:
        return False
    fits = ground.fits(triplets[0])
    if reading != Reading("list", reading.clauses, target=reading.target) or len(fits) != 1:
        return False
    relation = fits[0].relation
    verb, noun = {key_root(relation.name)}, set(map(root, reading.target.type.lower().split()))
    said = {root(word) for word in tokens(masked.rest) if word not in _ASKS_FOR_A_LIST}
    return relation.head != relation.tail and not reading.negative and verb <= said <= verb | noun


def asks_twice(reading: Reading, masked: Masked) -> bool:
    """Whether two questions have names, and the reading leaves one out."""
    asking = [sentence for sentence in re.findall(r"[^.?!]*\?", masked.rest) if "|" in sentence]
    return len(asking) > 1 and any(name not in reading.names for name in masked.names.values())


def missed(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """Words that change what is asked, and that the reading does not account for."""
    if reading.ask == "explain":
        return ()
    rest = _unexplained(reading, masked)
    found = [*_stray_types(reading, masked, rest, ground), *_stray_verbs(reading, rest, ground)]
    found += (*other_meanings(reading, masked, ground), *turned_round(reading, masked, ground))
    found += wrong_way_in_a_hierarchy(reading, masked, ground)
    found += skipped_steps(reading, rest, ground)
    held = " ".join(noun for type in ground.schema.types for noun in (type.name, *type.aliases))
    held += " " + " ".join(relation.name for relation in ground.schema.relations)
    found += (word for kind in _COMMON_KINDS if not kind.search(held) for word in kind.findall(rest))
    denials = DENIAL.findall(rest)
    if len(denials) > sum(t.negated for t in reading.triplets) + reading.denied + len(reading.excluded):
        found += denials
    found += overreaching(reading, masked)
    found += () if DENIAL.search(rest) or _MAY_DENY.search(rest) else misread_permission(reading, masked)
    if len(reading.clauses) == 1 and not (reading.negative or reading.among or reading.counted):
        found += _EITHER.findall(rest) if all(len(t.verbs) == 1 for t in reading.triplets) else []
    return tuple(dict.fromkeys((*found, *uncounted(reading, masked, rest))))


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
        stem = root(word.casefold())
        return not (
            word.casefold() in FUNCTION_WORDS
            or stem in question_roots(ground.schema)
            or is_among(stem, taught)
        )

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
    world = wording_of(ground.schema)
    worded = {
        root for r in relations for meaning in meanings_of(r, world) for root in lexicon_of(meaning).roots
    }
    for noun in sorted(nouns, key=len, reverse=True):
        pattern = cue(rf"{re.escape(noun)}(?:e?s)?")
        # An alias may be a word of the relation too: "which gene should I test".
        is_worded = noun != nouns[noun].casefold() and root(noun) in worded
        if nouns[noun] not in used and not (is_worded or pattern.search(explained)):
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
