"""The text of a PDF's page, without the marks of typesetting that change its words and numbers."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from kgarev.literature.passages import plain_letters

if TYPE_CHECKING:
    from pypdf import PageObject

_SMALLER = 0.85
_CONTEXT = 20
_EXPONENT = re.compile(r"[-\u2212\u2013]?\d*")


def page_text(page: "PageObject") -> str:
    """Small digits that directly follow a number are taken for its exponent, and written with ^."""
    runs: list[tuple[str, float]] = []

    def note(
        text: str, page_matrix: Sequence[float], matrix: Sequence[float], _: object, size: float
    ) -> None:
        if text:
            runs.append((text, size * math.hypot(*page_matrix[:2]) * math.hypot(*matrix[:2])))

    text, done = page.extract_text(visitor_text=note), 0
    for (base, size), (after, next_size) in pairwise(runs):
        exponent = after.strip(" ")
        if not (base[-1].isdigit() and next_size < _SMALLER * size and _EXPONENT.fullmatch(exponent)):
            continue
        if exponent and (start := text.find(base[-_CONTEXT:] + after, done)) >= 0:
            done = start + len(base[-_CONTEXT:])
            text = f"{text[:done]}^{text[done:].lstrip(' ')}"
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", plain_letters(text.replace("\u00ad\n", "")))
