"""Compares the names that different ontologies give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

_WORD = re.compile(r"[^\W_]+")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, punctuation, a possessive or the order of their words."""
    return " ".join(sorted(_WORD.findall(name.casefold().replace("'s", ""))))


def is_abbreviation(name: str) -> bool:
    return " " not in name and not name[1:].islower()


def by_key(names: Mapping[str, Iterable[str]]) -> dict[str, set[str]]:
    """From each ID's names to the IDs of each `name_key`."""
    owners = defaultdict(set)
    for identifier, texts in names.items():
        for text in texts:
            owners[name_key(text)].add(identifier)
    return dict(owners)
