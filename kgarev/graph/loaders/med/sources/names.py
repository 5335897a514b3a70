"""Compares a source's names with the graph's."""

from kgarev.graph.loaders.med.names import name_key

_STEM = 4


def condition_key(name: str) -> str:
    """`name_key`, blind also to plurals: MeSH and UMLS write "Staphylococcal Infections"."""
    return " ".join(sorted(word.removesuffix("s") if word[3:] else word for word in name_key(name).split()))


def share_a_stem(one: str, other: str) -> bool:
    return not _stems(one).isdisjoint(_stems(other))


def _stems(name: str) -> set[str]:
    return {word[:_STEM] for word in name_key(name).split() if len(word) >= _STEM}
