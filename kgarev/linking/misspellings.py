"""Finds the names in a question that are one safe slip away from a known one."""

import re
from collections.abc import Collection, Sequence

from kgarev.linking.english import root
from kgarev.linking.forms import stem
from kgarev.linking.linker import Linker, types_of
from kgarev.linking.spotter import Mention
from kgarev.linking.typos import is_among

_LONGEST = 4
_MOST_TRIED = 6


def spot_misspelt(
    text: str, spotted: Sequence[Mention], linker: Linker, plain: Collection[str]
) -> list[Mention]:
    """Those that stand apart from what is `spotted`, or hold it whole: "heriditary angioedema".

    A word whose stem is near one of the `plain` ones is no name by itself.
    """
    words = list(re.finditer(r"\w+(?:['\u2019]s)?", text))
    strange = [
        place
        for place, word in enumerate(words)
        if re.fullmatch(r"[A-Za-z][a-z]{5,}(?:.s)?", word[0])
        and not (linker.knows(stem(word[0].casefold())) or root(word[0].casefold()) in plain)
    ]
    found: list[Mention] = []
    for place in strange[:_MOST_TRIED]:
        may_be_plain = is_among(root(words[place][0].casefold()), plain)
        spans = (
            (words[first].start(), words[first + size - 1].end())
            for size in range(_LONGEST, 0, -1)
            for first in range(max(place - size + 1, 0), min(place, len(words) - size) + 1)
        )
        for start, end in spans:
            held = [
                one
                for one in spotted
                if start <= one.start and one.end <= end and one.text != text[start:end]
            ]
            others = (one for one in (*spotted, *found) if one not in held)
            free = all(end <= one.start or one.end <= start for one in others) and (held or not may_be_plain)
            # Linking ignores these two words, but at the edge they are the question's.
            loose = re.search(r"(?i)^(?:of|the) | (?:of|the)$", text[start:end])
            if free and not loose and (matches := linker.misspelt(text[start:end])):
                found.append(Mention(start, end, text[start:end], types_of(matches)))
    return found
