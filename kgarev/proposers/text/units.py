"""Cuts a text into the units that are read one at a time: sentences, lines, and the items of lists."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kgarev.claims import Span
from kgarev.linking.english import FUNCTION_WORDS
from kgarev.linking.spotter import Mention
from kgarev.literature.sentences import sentences, trimmed

LONGEST_UNIT = 1500
Spot = Callable[[str], Sequence[Mention]]
_LINE = re.compile(r"\S[^\n\r\x0b\x0c\x85\u2028\u2029]*")
_BULLET = re.compile(r"(?:[-*+\u2022\u00b7\u2013\u2014\u25aa\u25cb\u25cf\u25e6]|\d+[.)]|[a-z]\))\s+")
_FULL_STOP = re.compile(r"[.?!]\W*(?:\[[\d, \u2013-]+\])*$")
_BEFORE_AN_ITEM = "\n- "
_NEAR_A_BREAK = 200
"""The characters on each side of a line break in which names are sought."""


@dataclass(frozen=True)
class Unit:
    """A sentence or a line. An item of a list is read as if it were the only one under its lead-in."""

    source: str
    own: Span
    lead_in: Span | None = None

    @property
    def text(self) -> str:
        """The words to read: the lead-in, if there is one, and then its own."""
        return self.lead_in.text + _BEFORE_AN_ITEM + self.own.text if self.lead_in else self.own.text

    def span(self, start: int, end: int) -> Span:
        """Where a part of `text` stands in the source."""
        start, end = self._place(start), self._place(end)
        return Span(start, end, self.source[start:end])

    def clipped(self, span: Span) -> Span:
        """A span that reaches into an item, without the lead-in and the items between."""
        if span.start < self.own.start < span.end:
            return Span(self.own.start, span.end, self.source[self.own.start : span.end])
        return span

    def _place(self, index: int) -> int:
        if self.lead_in is None:
            return self.own.start + index
        if index <= len(self.lead_in.text):
            return self.lead_in.start + index
        return self.own.start + max(index - len(self.lead_in.text) - len(_BEFORE_AN_ITEM), 0)


def units_of(text: str, spot: Spot) -> Iterator[list[Unit]]:
    """Each sentence or line by itself, and the items of one list together."""
    for sentence in sentences(text):
        lead_in: Span | None = None
        items: list[Unit] = []
        for line in _lines(text, sentence, spot):
            if lead_in and not _leads_in(line.text):
                items.append(Unit(text, line, lead_in))
                continue
            if lead_in:
                yield items or [Unit(text, lead_in)]
            lead_in, items = (line if _leads_in(line.text) else None), []
            if lead_in is None:
                yield [Unit(text, line)]
        if lead_in:
            yield items or [Unit(text, lead_in)]


def _lines(text: str, sentence: Span, spot: Spot) -> Iterator[Span]:
    """The lines of a sentence, with those that were only wrapped joined again."""
    lines = list(_LINE.finditer(text, sentence.start, sentence.end))
    is_prose = len(sentence.text) <= LONGEST_UNIT and bool(_FULL_STOP.search(sentence.text))
    start, in_list = sentence.start, False
    for line, following in pairwise(lines):
        in_list = in_list or _leads_in(line[0])
        if _is_break(line[0].rstrip(), following[0], spot, is_prose, in_list):
            yield from _without_bullet(text, start, line.end())
            start = following.start()
    yield from _without_bullet(text, start, sentence.end)


def _is_break(line: str, following: str, spot: Spot, is_prose: bool, in_list: bool) -> bool:
    """Whether the next line starts something new. In prose, a line mostly ends where it was wrapped."""
    if _leads_in(line) or _BULLET.match(following):
        return True
    last, first = line.split()[-1], following.split()[0]
    if last in FUNCTION_WORDS or first in FUNCTION_WORDS or last[-1] in ",-(" or first[0] == "(":
        return False
    before = line[-_NEAR_A_BREAK:]
    names, gap = spot(f"{before} {following[:_NEAR_A_BREAK]}"), len(before)
    if any(name.start < gap < name.end for name in names):
        return False
    opens = in_list or not first[0].islower() or any(name.start == gap + 1 for name in names)
    return opens and (not is_prose or any(name.end == gap for name in names))


def _leads_in(line: str) -> bool:
    return line.rstrip("*_ \t").endswith(":")


def _without_bullet(text: str, start: int, end: int) -> Iterator[Span]:
    bullet = _BULLET.match(text, start, end)
    return trimmed(text, bullet.end() if bullet else start, end)
