"""Which types of a later graph are types of the earlier ones."""

from collections.abc import Mapping, Sequence

import polars as pl

from kgarev.graph.merge.report import MergeReport

Aliases = Mapping[str, Sequence[str]]
"""Every type of a graph, with the other nouns for it."""


def shared_ids(earlier: pl.DataFrame, later: pl.DataFrame) -> dict[tuple[str, str], int]:
    """From two tables of keys: for a later and an earlier type, how many later nodes have an ID in both."""
    pairs = later.filter("public").join(earlier, on="key").filter(pl.col("own") | pl.col("own_right"))
    counts = pairs.group_by("type", "type_right").agg(pl.col("node").n_unique()).sort("type", "type_right")
    return {(kind, other): count for kind, other, count in counts.iter_rows()}


def match_types(
    graph: str, earlier: Aliases, later: Aliases, shared: Mapping[tuple[str, str], int], report: MergeReport
) -> dict[str, str]:
    """The merged type of each later type. Two types of one graph never become one.

    Types are the same if they have one name, or if each lists the other as an alias. Where only one lists
    the other, they must also share IDs.
    """
    by_name = {kind.casefold(): kind for kind in earlier if kind not in later}
    matched = {kind: kind for kind in later if kind in earlier}
    for kind in later:
        if kind.casefold() in by_name:
            matched.setdefault(kind, by_name.pop(kind.casefold()))
    pairs = [(kind, other) for kind in later for other in earlier]
    for kind, other in sorted(pairs, key=lambda pair: -shared.get(pair, 0)):
        if kind in matched or other in matched.values():
            continue
        listed = _lists(earlier[other], kind), _lists(later[kind], other)
        if all(listed) or (any(listed) and (kind, other) in shared):
            matched[kind] = other
    for (kind, other), count in shared.items():
        if kind not in matched:
            report.conflict("different_types", graph, f"{kind} and {other}: {count:,} shared")
    return {kind: matched.get(kind, kind) for kind in later}


def _lists(aliases: Sequence[str], kind: str) -> bool:
    return kind.casefold() in map(str.casefold, aliases)
