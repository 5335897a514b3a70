"""Abbreviations. Definitions such as "Parkinson's disease (PD)" are found by Schwartz and Hearst's method."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_BRACKETED = re.compile(r"\s?\(([^()]{2,120})\)")
_SHORT = re.compile(r"(?=.*[A-Z])[^\W_][\w+/-]{1,9}")
_CLAUSE_END = re.compile(r"[.;:?!]\s|[()\n]")
_REACH = 200


@dataclass(frozen=True)
class Definition:
    """An abbreviation that a text defines, and what it stands for."""

    short: str
    long: str
    whole: str
    """Both, as they stand in the text."""


def definitions(text: str) -> Iterator[Definition]:
    """The abbreviations that a text defines, in brackets before or after their long forms."""
    for found in _BRACKETED.finditer(text):
        inside, before = (
            found[1].strip(),
            _CLAUSE_END.split(text[max(found.start() - _REACH, 0) : found.start()])[-1],
        )
        last = before.rpartition(" ")[2]
        if _SHORT.fullmatch(inside) and (long := _long_form(inside, before)):
            yield Definition(inside, long, long + found[0])
        elif _SHORT.fullmatch(last) and last[1:] != last[1:].lower() and _long_form(last, inside) == inside:
            yield Definition(last, inside, last + found[0])


def initials_of(name: str) -> str:
    """Empty for a name that has a part in brackets or after a comma."""
    words = [] if re.search("[(,]", name) else re.findall(r"[^\W\d][\w']*", name)
    return "".join(word[0] for word in words if word not in ("of", "the")).upper()


def _long_form(short: str, before: str) -> str | None:
    """The shortest end of the words that has the letters in order, the first of them opening a word."""
    letters = [character.lower() for character in short if character.isalnum()]
    words = list(re.finditer(r"\S+", before))[-min(len(letters) + 5, 2 * len(letters)) :]
    window = before[words[0].start() :] if words else ""
    place = len(window)
    for index in reversed(range(len(letters))):
        place -= 1
        while place >= 0 and (
            window[place].lower() != letters[index] or (index == 0 < place and window[place - 1].isalnum())
        ):
            place -= 1
        if place < 0:
            return None
    long = window[window.rfind(" ", 0, place) + 1 :]
    return long if len(long) > len(short) + 1 and short not in long.split() else None
