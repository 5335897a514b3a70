"""Which way round some words join two names: "leads to" and "results from" have the same two ends."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise, product

from kgarev.names.english import root
from kgarev.verify.words import ADVERBS, DETERMINERS, PREPOSITIONS, tokens

Turn = tuple[str, str]
"""A word's root, and the preposition after it. That is empty where the second name follows at once."""
_MAKES, _IS_MADE = ("cause", ""), ("cause", "by")
_CAUSAL = {
    (root(word), preposition): turn
    for turn, phrases in {
        _MAKES: "cause |cause of|lead to|led to|result in|responsible for|rise to|produce |trigger |induce ",
        _IS_MADE: "cause by|result from|result of|due to|arise from|stem from|consequence of|produce by",
    }.items()
    for word, _, preposition in (phrase.partition(" ") for phrase in phrases.split("|"))
}


def turns_in(words: str) -> set[Turn]:
    """Of the words that lead up to the second name."""
    said = [word for word in tokens(words) if word not in ADVERBS | DETERMINERS]
    pairs = ((root(word), after) for word, after in pairwise([*said, ""]) if word not in PREPOSITIONS)
    return {_CAUSAL.get(pair, pair) for pair in pairs if pair[1] in PREPOSITIONS or not pair[1]}


@cache
def turns_before(place: str, phrases: tuple[str, ...]) -> frozenset[Turn]:
    """Of all the phrasebook's phrases that lead up to {h}, or to {t}."""
    leads = (phrase.partition(place)[0] for phrase in phrases if place in phrase)
    return frozenset(turn for lead in _spelt_out(leads) for turn in turns_in(lead))


def _spelt_out(phrases: Iterable[str]) -> Iterator[str]:
    for phrase in phrases:
        yield from map("".join, product(*(part.split("|") for part in re.split(r"[()]", phrase))))
