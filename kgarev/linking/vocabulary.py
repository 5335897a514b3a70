"""The words of a graph's names, to find the one that an unknown word is a variant of, or a slip for."""

import re
from functools import cache

from kgarev.linking.index import Index

_SHORTEST = 6
# National spellings of one name: cephalothin and cefalotin, cyclosporin and ciclosporine.
_VARIANTS = re.compile(r"ph|th|y|k|(?<=in)e$|(?<=id)e$|(?<=ol)e$")
_PLAIN = {"ph": "f", "th": "t", "y": "i", "k": "c", "e": ""}
_DOUBLED = re.compile(r"(.)\1")


class Vocabulary:
    """Each table is made for one initial at a time, when it is first needed."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._spellings = cache(self._read_spellings)
        self._outlines = cache(self._read_outlines)

    def variants(self, word: str) -> list[str]:
        """The known words that are other spellings of this one."""
        if len(word) < _SHORTEST:
            return []
        plain = _plain(word)
        return self._spellings(plain[0]).get(plain, [])

    def slips(self, word: str) -> list[str]:
        """The known words that this one is safely a slip for."""
        from kgarev.linking.typos import is_slip

        if len(word) < _SHORTEST or not word.isalpha():
            return []
        table = self._outlines(word[0])
        close = {known for outline in _outlines(word) for known in table.get(outline, ())}
        return sorted(known for known in close if is_slip(word, known))

    def _read_spellings(self, initial: str) -> dict[str, list[str]]:
        table: dict[str, list[str]] = {}
        for start in (initial, *(start for start, plain in _PLAIN.items() if plain == initial)):
            for word in self._index.words(start):
                table.setdefault(_plain(word), []).append(word)
        return table

    def _read_outlines(self, initial: str) -> dict[str, list[str]]:
        table: dict[str, list[str]] = {}
        for word in self._index.words(initial):
            for outline in _outlines(word) if len(word) >= _SHORTEST and word.isalpha() else ():
                table.setdefault(outline, []).append(word)
        return table


def _plain(word: str) -> str:
    return _VARIANTS.sub(lambda found: _PLAIN[found[0]], word)


def _outlines(word: str) -> set[str]:
    """Two words that are one slip apart, or sound the same, share one of these."""
    return {word, _DOUBLED.sub(r"\1", _plain(word)), *(word[:n] + word[n + 1 :] for n in range(1, len(word)))}
