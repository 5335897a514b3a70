"""Whether the words around a name make it part of a longer name, which the graph does not have."""

import re

from kgarev.names import english
from kgarev.names.forms import GREEK_NAMES, is_symbol, stem

_MARKER = (
    r"(?:\d+(?:[.,]\d+)?[A-Za-z]?\d*|[A-Z]\d{0,2}[a-z]?(?<![A-Z][a-z])|[b-z]|[IVX]{1,5}[A-Ha-h]?|ii+|iv|vii*"
    rf"|{'|'.join(GREEK_NAMES)}|[\u03b1-\u03c9])"
)
_MARKER_AFTER = re.compile(rf"(?:,? (?i:(?:sub)?type) |[ -])({_MARKER})(?![\w'\u2019])(.{{0,30}})", re.DOTALL)
_MARKER_BEFORE = re.compile(rf"(?:\b(?i:type)[ -]{_MARKER}[ -]|(?<![\w-]){_MARKER}-)$")
_WORD_BEFORE = re.compile(r"([^\W\d]+)([ -])$")
_WORD_AFTER = re.compile(r"(?:['\u2019]s)?[ -]([^\W\d]+)")
_IN_AN_ID = re.compile(r"::|:\d")
_AMOUNT = re.compile(r"(?:\s*(?:-|to|or)\s*\d+)?[ -]?(%|[a-z]+)")
_AFTER_PRONOUN = re.compile(
    r" (?:am|was|have|had|do|did|don|can|could|should|would|will|might|may|must|take|took|use|need|get|got|want"
    r"|know|think|feel|read|heard|mean|wonder|also|just|\w+ed)\b"
)


def is_fragment(text: str, start: int, end: int) -> bool:
    """True of "Noonan syndrome" in "Noonan syndrome 99", and of "diabetes" in "type 7 diabetes"."""
    before, name, after = text[max(0, start - 40) : start], text[start:end], text[end:]
    return (
        bool(_MARKER_BEFORE.search(before) or _IN_AN_ID.match(after) or before.endswith("::"))
        or _marker_follows(after)
        or _is_qualified(before, name)
        or _has_other_head(name, after)
    )


def word_after(text: str, end: int) -> str:
    found = _WORD_AFTER.match(text, end)
    return stem(found[1].casefold()) if found else ""


def _marker_follows(after: str) -> bool:
    found = _MARKER_AFTER.match(after)
    if not found:
        return False
    marker, rest = found.groups()
    if "type" in after[: found.start(1)].casefold():
        return True
    if marker == "I":
        return not _AFTER_PRONOUN.match(rest)
    if marker[0].isdigit():
        amount = _AMOUNT.match(rest)
        return not (amount and (amount[1] == "%" or amount[1].removesuffix("s") in english.MEASURES))
    # "e.g.", "w/o" and "X-linked" begin something new.
    return not re.match(r"\.[a-z]\.|[/-][a-z]", rest)


def _is_qualified(before: str, name: str) -> bool:
    found = _WORD_BEFORE.search(before)
    if not found:
        return False
    word = found[1].casefold()
    return word in english.PREFIXES or (word in english.QUALIFIERS and not is_symbol(name))


def _has_other_head(name: str, after: str) -> bool:
    word = word_after(after, 0)
    if word == "receptor" and is_symbol(name):  # "the EGFR receptor" is EGFR
        return False
    return word in english.OTHER_HEADS or after.startswith("-like")
