"""The test of fit: whether a text and a name mean the same thing. Retrieval only supplies candidates."""

import re
from collections.abc import Sequence, Set

from kgarev.claims import Match
from kgarev.linking.forms import Form, form_of, is_marker
from kgarev.linking.index import Name

# Scores order the ways of matching; they are not probabilities. Each pair is (primary name, synonym).
_LITERAL = (1.0, 0.94)
_SAME_WORDS = (0.97, 0.91)
_INFLECTED = (0.88, 0.85)
_REORDERED = (0.82, 0.79)
_COMPLETED = (0.76, 0.73)

# A small graph may know an organ only from "<organ> disease", and the organ is still not the disease.
BODY_PARTS = frozenset(
    form_of(
        "artery bladder blood bone bowel brain breast colon ear eye gallbladder gum heart joint kidney liver "
        "lung muscle nerve ovary pancreas prostate skin spleen stomach thyroid tissue tract valve system"
    ).stems
)
_ENGLISH_ENDING = re.compile(r"(?:ic|ial|cal|ous|ive|ary|ory|ed|[st]ion|ity|ment|ium)$")


def same_name(text: Form, name: Name) -> Match | None:
    """How well a text fits a name that shares a key with it."""
    form = form_of(name.text)
    primary = name.text == name.entity.name
    if text.literal == form.literal or _same_letters(text, form):
        scores = _LITERAL if text.literal == form.literal else _SAME_WORDS
        return Match(name.entity, _score(name, scores), "name" if primary else "synonym", name.text)
    if form.symbol or text.symbol:
        # NSAIDs is a plural, while KRAS and "cats" are not the plurals of the symbols KRA and CAT.
        return _by_words(name, _INFLECTED) if text.written == f"{name.text}s" else None
    in_order = {text.stems, text.closed} & {form.stems, form.closed}
    return _by_words(name, _INFLECTED if in_order else _REORDERED)


def completed(name: Name) -> Match:
    """The match for a text that lacks only the head word of a name, as "Marfan" does."""
    return _by_words(name, _COMPLETED)


def is_completed(match: Match) -> bool:
    """Whether the text lacked the name's head word."""
    return match.score in _COMPLETED


def is_reordered(match: Match) -> bool:
    """Whether the text has the name's words in another order."""
    return match.score in _REORDERED


def implies(words: Sequence[str], heads: Set[str], retrieved: Sequence[str]) -> bool:
    """Whether some words imply one of these head words, judging by the keys of the names that hold them.

    Most names with "Marfan" go on to say "syndrome". Few of those with "lung" say "disease".
    """
    if all(map(is_marker, words)) or not BODY_PARTS.isdisjoint(words):
        return False
    # A lone word is an eponym or an acronym, or else a thing of its own: "personality", "anticholinergic".
    if len(words) == 1 and (heads == {"disorder"} or _ENGLISH_ENDING.search(words[0])):
        return False
    holders = [key for key in map(str.split, retrieved) if set(words) <= set(key)]
    return 2 * sum(1 for key in holders if not heads.isdisjoint(key)) > len(holders)


def _same_letters(text: Form, name: Form) -> bool:
    """Equal but for punctuation. The shared key has already told KRTAP1-1 from KRTAP11."""
    return "".join(text.words) == "".join(name.words)


def _by_words(name: Name, scores: tuple[float, float]) -> Match:
    return Match(name.entity, _score(name, scores), "words", name.text)


def _score(name: Name, scores: tuple[float, float]) -> float:
    for_name, for_synonym = scores
    return for_name if name.text == name.entity.name else for_synonym
