"""What the words around a span say: that it is part of a longer name, or that it runs on past the name."""

import re

from kgarev.linking import english
from kgarev.linking.forms import GREEK_NAMES, is_symbol, stem
from kgarev.linking.name_fit import BODY_PARTS

_MARKER = (
    r"(?:\d+(?:[.,]\d+)?[A-Za-z]?\d*|[A-Z](?:\d{1,2}[a-z]?)?|[b-z]|[IVX]{1,5}[A-H]?"
    rf"|I[IV]?I?[abc]|ii+|iv|vii*|{'|'.join(GREEK_NAMES)}|[\u03b1-\u03c9])"
)
_MARKER_AFTER = re.compile(rf"(,? (?i:(?:sub)?type) |[ -]|(?<=\d)/)({_MARKER})(?![\w'\u2019])")
_MARKER_BEFORE = re.compile(
    rf"(?:\b(?i:types?)[ -]{_MARKER}(?:(?:, | and | or |/){_MARKER})*[ -]|(?<![\w-]){_MARKER}-)$"
)
_WORD_BEFORE = re.compile(r"([^\W\d]+)[ -]$")
_WORD_AFTER = re.compile(r"(?:['\u2019]s)?[ -]([^\W\d]+)")
_IN_AN_ID = re.compile(r"::|:\d")
_AMOUNT = re.compile(r"(?:\s*(?:-|to|or)\s*\d+)?[ -]?(?:or )?(%|[a-z]+)")
_AFTER_PRONOUN = re.compile(
    r" (?:am|was|have|had|do|did|don|can|could|should|would|will|might|may|must|take|took|use|need|get|got"
    r"|want|know|think|feel|read|heard|mean|wonder|also|just|already|found|saw|keep|\w+ed|\w+ought)\b"
)
_COPULA = re.compile(r"\b(?:is|was|isn't)\b[^,.?]*$", re.IGNORECASE)
_PHRASAL_VERB = re.compile(r"falls? (?:under|into|within)\b")
_SURNAME_BEFORE = re.compile(r"[^\W\d][-\u2013]$")
_SURNAME_AFTER = re.compile(r"[-\u2013][A-Z][a-z]")
_REACH = 80


def is_fragment(text: str, start: int, end: int) -> bool:
    """True of "Noonan syndrome" in "Noonan syndrome 99", and of "diabetes" in "type 7 diabetes"."""
    before, name = text[max(0, start - _REACH) : start], text[start:end]
    return (
        bool(_MARKER_BEFORE.search(before) or _IN_AN_ID.match(text, end) or before.endswith("::"))
        or _marker_follows(text, end)
        or _is_qualified(before, name)
        or _has_other_head(name, word_after(text, end))
        or text.startswith("-like", end)
        or bool(_PHRASAL_VERB.match(text, start))
    )


def overruns(text: str, start: int, end: int) -> bool:
    """True of "hepatitis a" in "Is hepatitis a disease?", and of "diabetes 2" in "diabetes 2 years ago"."""
    name, _, last = text[start:end].rpartition(" ")
    if not name or name.casefold().endswith("type"):
        return False
    if last != "a":
        return _begins_a_phrase(last, text[end : end + _REACH])
    following = word_after(text, end)
    verb = not following or following in english.FUNCTION_WORDS or following.endswith("ed")
    return not verb and bool(_COPULA.search(text[max(0, start - _REACH) : start]))


def is_one_of_several_surnames(text: str, start: int, end: int) -> bool:
    """True of "Weber" in "Osler-Weber-Rendu" and in "Sturge-Weber", which are not about Weber syndrome."""
    return bool(
        _SURNAME_BEFORE.search(text[max(0, start - _REACH) : start]) or _SURNAME_AFTER.match(text, end)
    )


def word_after(text: str, end: int) -> str:
    """The stem of the word that follows a position, or "" if no word does."""
    found = _WORD_AFTER.match(text, end)
    return stem(found[1].casefold()) if found else ""


def _marker_follows(text: str, end: int) -> bool:
    found = _MARKER_AFTER.match(text, end)
    if not found:
        return False
    rest = text[found.end() : found.end() + _REACH]
    return "type" in found[1].casefold() or not _begins_a_phrase(found[2], rest)


def _begins_a_phrase(marker: str, rest: str) -> bool:
    """Whether a number or a letter belongs with what follows it: "500 mg", "I take", "e.g.", "X-linked"."""
    if marker == "I":
        return bool(_AFTER_PRONOUN.match(rest))
    if marker[:1].isdigit():
        amount = _AMOUNT.match(rest)
        return bool(amount and (amount[1] == "%" or amount[1].removesuffix("s") in english.MEASURES))
    return len(marker) == 1 and bool(re.match(r"\.\w|/[a-z]|-linked", rest))


def _is_qualified(before: str, name: str) -> bool:
    found = _WORD_BEFORE.search(before)
    word = found[1].casefold() if found else ""
    return word in english.PREFIXES or (word in english.QUALIFIERS and not is_symbol(name))


def _has_other_head(name: str, following: str) -> bool:
    if following == "receptor" and is_symbol(name):  # "the EGFR receptor" is EGFR
        return False
    if following in english.BODY_HEADS:
        return stem(name.casefold()) in BODY_PARTS
    return following in english.OTHER_HEADS
