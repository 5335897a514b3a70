"""Which way round some words join two names: "leads to" and "results from" have the same two ends."""

import re
from functools import cache
from itertools import pairwise

from kgarev.linking.english import root
from kgarev.phrasebook.function_words import ADVERBS, DETERMINERS, PREPOSITIONS, tokens
from kgarev.phrasebook.lexicon import NAME, roots_in, spelt_out
from kgarev.phrasebook.schema_wording import RelationWording

Turn = tuple[str, str]
"""A word's root, and the preposition after it. That is empty where the second name follows at once."""
_OF_A_GENE = re.compile(r"\b(?:mutation|variant|defect|change)s? (?:in|of)\b")
_MAKES, _IS_MADE = ("cause", ""), ("cause", "by")
_CAUSAL = {
    (root(word), preposition): turn
    for turn, phrases in {
        _MAKES: "cause |cause of|lead to|led to|result in|responsible for|rise to|produce |trigger |induce ",
        _IS_MADE: "cause by|result from|result of|due to|arise from|stem from|consequence of|produce by",
    }.items()
    for word, _, preposition in (phrase.partition(" ") for phrase in phrases.split("|"))
}


def goes_against(meaning: RelationWording, head_first: bool, between: str) -> bool:
    """Whether the words between two names have a turn that belongs only to the other way."""
    every = (*meaning.forward, *meaning.backward, *meaning.heads, *meaning.tails)
    own, other = (_turns_before(place, every) for place in ("{t}", "{h}")[:: 1 if head_first else -1])
    return not meaning.symmetric and bool(_turns_in(between) & other - own)


def asks_for(meaning: RelationWording, text: str, *, heads: bool) -> bool:
    """Whether a text, with a bar for its name, has a phrase that asks for heads, or else for tails."""
    phrases = (*meaning.heads, *meaning.ask_heads) if heads else (*meaning.tails, *meaning.ask_tails)
    said = _spaced(text)
    return any(_spaced(re.sub("{.}", NAME, phrase)) in said for phrase in spelt_out(phrases))


def _spaced(text: str) -> str:
    return f" {' '.join(roots_in(text))} "


def _turns_in(words: str) -> set[Turn]:
    """Of the words that lead up to the second name."""
    said = [word for word in tokens(_OF_A_GENE.sub("", words)) if word not in ADVERBS | DETERMINERS]
    pairs = ((root(word), after) for word, after in pairwise([*said, ""]) if word not in PREPOSITIONS)
    return {_CAUSAL.get(pair, pair) for pair in pairs if pair[1] in PREPOSITIONS or not pair[1]}


@cache
def _turns_before(place: str, phrases: tuple[str, ...]) -> frozenset[Turn]:
    """Of all the phrasebook's phrases that lead up to {h}, or to {t}."""
    leads = (phrase.partition(place)[0] for phrase in phrases if place in phrase)
    return frozenset(turn for lead in spelt_out(leads) for turn in _turns_in(lead))
