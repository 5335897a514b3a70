"""Compares the names that different ontologies give."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from kgarev.linking.forms import keys_of

Names = dict[str, list[str]]
"""From an ID to its name, followed by its synonyms."""


@cache
def name_key(name: str) -> str:
    """Equal for names that linking takes for the same, or that differ only in the order of words."""
    return " ".join(sorted(max(keys_of(name), key=len, default="").split()))


def is_abbreviation(name: str) -> bool:
    return " " not in name and not name[1:].islower()


def by_key(names: Mapping[str, Iterable[str]]) -> dict[str, set[str]]:
    """From each ID's names to the IDs of each `name_key`."""
    owners = defaultdict(set)
    for identifier, texts in names.items():
        for text in texts:
            owners[name_key(text)].add(identifier)
    return dict(owners)
