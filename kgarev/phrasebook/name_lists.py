"""Several names, written as part of a sentence."""

from collections.abc import Sequence

MOST_IN_TEXT = 15


def listed(items: Sequence[str], most: int = MOST_IN_TEXT) -> str:
    """The first few, and how many more there are: "A, B and 3 more"."""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def enumeration(names: Sequence[str]) -> str:
    """Names in a sentence: "A, B and C"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
