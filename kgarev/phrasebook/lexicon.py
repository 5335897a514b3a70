"""Which words belong to which meaning, by the phrasebook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

from kgarev.graph.schema import Relation
from kgarev.linking.english import FUNCTION_WORDS
from kgarev.phrasebook.function_words import HARMLESS, root_of, tokens
from kgarev.phrasebook.schema_wording import RelationWording, SchemaWording, all_phrases, request_frames

NAME = "|"
Mark = tuple[str, ...]
"""The root of a word, or those of two in a row. A name counts as a word."""
_LIGHT_VERBS = {"get", "put", "make", "go"}
"""They are in the phrases of many meanings, and tell none from another."""
_STRONGER = re.compile(r"cur(?:e[sd]?|ing|ative|able)|heals?|eradicat\w+|revers\w+|normal")


@dataclass(frozen=True)
class Lexicon:
    roots: frozenset[str]
    """Of all its words, those of its questions included."""
    marks: frozenset[Mark]
    """Its telling words, alone and with a neighbour."""
    tags: frozenset[Mark]
    """What says it with one word beside a name: drugs "for asthma", "asthma drugs"."""
    leads: frozenset[Mark]
    """The two words that stand right before one of its ends: "similar to", "regulators of"."""
    pairs: frozenset[Mark]
    """Any two words in a row, telling or not."""
    idioms: frozenset[Mark]
    """Its whole questions."""


def lexicon_of(meaning: RelationWording) -> Lexicon:
    tags = (*meaning.head_tags, *meaning.tail_tags)
    stating = (*meaning.verbs, *meaning.reverse_verbs, *meaning.forward, *meaning.backward)
    asking = (*meaning.ask_heads, *meaning.ask_tails, *meaning.ask_whether)
    return _lexicon(
        (*stating, *meaning.heads, *meaning.tails, *tags),
        (*asking, *meaning.tail_nouns),
        (*tags, *meaning.heads),
    )


@cache
def _lexicon(stating: Sequence[str], asking: Sequence[str], tags: Sequence[str]) -> Lexicon:
    said = [word for phrase in stating for word in tokens(_named(phrase)) if word not in FUNCTION_WORDS]
    telling = set(map(root_of, said)) - HARMLESS - _LIGHT_VERBS
    marks = {mark for phrase in spelt_out((*stating, *asking)) for mark in marks_in(_named(phrase))}
    bare = (tuple(map(root_of, _named(tag).split())) for tag in spelt_out(tags))
    leads = (re.findall(r"(\w+) (\w+) +\|", _named(phrase).casefold()) for phrase in spelt_out(stating))
    return Lexicon(
        frozenset(mark[0] for mark in marks),
        frozenset(mark for mark in marks if telling.intersection(mark) and mark[0] != NAME),
        frozenset(tag for tag in bare if len(tag) == 2),
        frozenset(tuple(map(root_of, lead)) for found in leads for lead in found),
        frozenset(mark for mark in marks if len(mark) == 2),
        frozenset(roots_in(_named(phrase)) for phrase in spelt_out(asking)),
    )


@cache
def request_roots(*requests: str) -> frozenset[str]:
    """The roots of all words in the frames of these requests."""
    frames = (frame for request in requests for frame in request_frames()[request])
    return frozenset(root_of(word) for frame in frames for word in tokens(re.sub(r"\{\w+\}", " ", frame)))


def is_wording(word: str, text: str) -> bool:
    """Whether the phrasebook asks with a word of the text, which has a bar for each name.

    A word in capitals may well be a name, so it must stand in the same three words: "the MOA of", "AD or AR".
    """
    spelt = re.compile(rf"\b(?:{re.escape(word)}|{re.escape(word.lower())})\b")
    phrases = list(filter(spelt.search, all_phrases()))
    if not word.isupper():
        return bool(phrases)
    runs = {run for run in _runs_of_three(text) if root_of(word.casefold()) in run}
    return any(runs & _runs_of_three(_named(phrase)) for phrase in spelt_out(phrases))


def _runs_of_three(text: str) -> set[Mark]:
    """The start and the end count as words."""
    roots = ("", *roots_in(text), "")
    return set(zip(roots, roots[1:], roots[2:], strict=False))


def roots_in(text: str) -> Mark:
    """The text has a bar for each name."""
    return tuple(map(root_of, re.findall(r"[^\W_]+|\|", text.casefold())))


def marks_in(text: str) -> set[Mark]:
    roots = roots_in(text)
    return {*((one,) for one in roots), *pairwise(roots)}


def meanings_of(relation: Relation, world: SchemaWording) -> list[RelationWording]:
    """All that a relation may be asked by, whether or not it is the graph's one for that meaning."""
    ends = {kind for kind, type in world.types.items() if type in (relation.head, relation.tail)}
    return [
        sense.meaning
        for sense in (*world.senses, *world.foreign)
        if joins_alike(sense.meaning, ends, world)
        and relation.name in (*sense.meaning.verbs, *sense.meaning.reverse_verbs, *sense.verbs * sense.held)
    ]


def joins_alike(meaning: RelationWording, ends: set[str], world: SchemaWording) -> bool:
    """Whether it could be said of the same two names. "Nausea" is a side effect, and much like a disease."""
    heads, tails = ({kind, *world.kinds[kind].overlaps} for kind in (meaning.head, meaning.tail))
    return any({head, tail} == ends for head in heads for tail in tails)


def overstating(words: Sequence[str]) -> list[str]:
    """A treatment is no cure, and a disease's gene is not the normal one."""
    return list(filter(_STRONGER.fullmatch, words))


def spelt_out(phrases: Iterable[str]) -> Iterator[str]:
    for phrase in phrases:
        yield from map("".join, product(*(part.split("|") for part in re.split(r"[()]", phrase))))


def _named(phrase: str) -> str:
    return re.sub(r"\{\w+\}", NAME, phrase)
