"""Holds a reading that asks for more than triplets, such as an ID or a frequency, to the words for that."""

import re
from dataclasses import replace

from kgarev.linking.english import nouns_of
from kgarev.phrasebook.function_words import root_of, tokens
from kgarev.phrasebook.lexicon import NAME, lexicon_of, meanings_of, request_roots
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.relations import relations_in
from kgarev.proposers.reader.audit.topics import PLAIN, strange_words
from kgarev.proposers.reader.masking import Masked
from kgarev.proposers.reader.refinements import action_roots
from kgarev.questions.reading import Reading

_FRAMES = {
    "identify": ("identify", "scheme"),
    "common": ("common",),
    "contrast": ("contrast",),
    "frequency": ("frequency", "commonest_findings"),
    "onset": ("onset",),
}
"""For an ask or a detail, its entries in the phrasebook's requests."""


def without_request(reading: Reading, masked: Masked, ground: Ground) -> Masked:
    """The question less the words that the reading's request or action accounts for, for the other checks."""
    roots = set(_roots(reading))
    for sense in wording_of(ground.schema).senses:
        if reading.actions and reading.actions == tuple(sense.meaning.actions):
            roots |= action_roots(sense.meaning)
    quoted = {word for words in (*reading.names, *reading.unread) for word in tokens(words)}

    def kept(found: re.Match[str]) -> str:
        word = found[0].casefold()
        return "" if root_of(word) in roots and word not in quoted else found[0]

    return replace(masked, rest=" ".join(re.sub(r"[^\W_]+", kept, masked.rest).split()))


def left_over(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """The words that stand with a request's names, and are neither its own nor the relation's."""
    if not _roots(reading):
        return ()
    world, text = wording_of(ground.schema), masked.rest
    for words in (*reading.names, *reading.unread):
        text = re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", NAME, text)
    meanings = (meaning for r in relations_in(reading, ground) for meaning in meanings_of(r, world))
    known = PLAIN.union(nouns_of(ground.schema), *(lexicon_of(meaning).roots for meaning in meanings))
    telling = (
        sentence
        for sentence in re.split(r"[.?!](?:\s|$)|^[^|]*(?:[:,]| -) (?=(?i:how|what|is|do|does)\b)", text)
        if NAME in sentence
    )
    return strange_words(" ".join(telling), known)


def _roots(reading: Reading) -> frozenset[str]:
    return request_roots(*_FRAMES.get(reading.detail or reading.ask, ()))
