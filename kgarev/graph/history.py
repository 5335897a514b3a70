"""Earlier versions of a graph. A reviewer goes on seeing the one that it was trained and calibrated on."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgarev.graph.manifest import GraphInfo, read_info, write_info
from kgarev.graph.snapshot import Snapshot, coded
from kgarev.storage.versions import link_or_copy

_FOLDER = "past"
_RECENT = 4
"""A reviewer may still be in training on one of these."""
_CURE = "train the reviewer again"


def remember(
    old: Path, folder: Path, info: GraphInfo, before: Snapshot | None, needed: Collection[str]
) -> tuple[str, ...]:
    """Carry the past into a graph's next folder, and give the new list of ancestors.

    `before` is the version that is replaced, or None if its fingerprint stays. Of older ones, the first, the
    latest few and those that are `needed` are kept.
    """
    replaced = () if before is None else (info.fingerprint,)
    ancestors = tuple(dict.fromkeys((*info.ancestors, *replaced)))
    for fingerprint in {*ancestors[:1], *ancestors[-_RECENT:], *needed} & {*info.ancestors}:
        if (kept := old / _FOLDER / fingerprint).is_dir():
            shutil.copytree(kept, folder / _FOLDER / fingerprint, copy_function=link_or_copy)
    if before is not None and not (new := folder / _FOLDER / info.fingerprint).is_dir():
        new.mkdir(parents=True)
        if Snapshot.is_in(old):
            Snapshot.link(old, new)
        else:
            before.write(new)
        write_info(new, info)
    return ancestors


def remembered(folder: Path) -> set[str]:
    return {kept.name for kept in (folder / _FOLDER).glob("*")}


def recall(folder: Path, name: str, fingerprint: str) -> Snapshot:
    kept = folder / _FOLDER / fingerprint
    return Snapshot.read(kept, read_info(kept, name).schema, _CURE)


@dataclass(frozen=True)
class Drift:
    """How a graph differs from an earlier version of it."""

    new_nodes: frozenset[tuple[str, str]]
    """Each by its type and ID."""
    lost_nodes: frozenset[tuple[str, str]]
    changed: dict[str, int]
    """For each earlier relation, how many triplets came or went."""
    removed: frozenset[tuple[str, str, str]]
    """Head ID, relation ID and tail ID of the positive edges that went, between nodes that stayed."""


def drift(before: Snapshot, after: Snapshot) -> Drift:
    old, new = _identities(before), _identities(after)
    places = {node: place for place, node in enumerate(new)}
    moved = np.array([places.get(node, -1) for node in old])
    changed: dict[str, int] = {}
    removed: set[tuple[str, str, str]] = set()
    for relation_id, rows in before.triplets.items():
        heads, tails, negative = map(np.asarray, rows.columns)
        stayed = (moved[heads] >= 0) & (moved[tails] >= 0)
        now = _codes(after, relation_id)
        kept = stayed & np.isin(coded(moved[heads], moved[tails], negative), now)
        changed[relation_id] = len(heads) + len(now) - 2 * int(kept.sum())
        gone = np.flatnonzero(stayed & ~kept & ~negative)
        removed |= {(old[heads[row]][1], relation_id, old[tails[row]][1]) for row in gone}
    return Drift(
        frozenset(new) - frozenset(old), frozenset(old) - frozenset(new), changed, frozenset(removed)
    )


def _identities(snapshot: Snapshot) -> list[tuple[str, str]]:
    return list(zip(snapshot.nodes["type"].to_pylist(), snapshot.nodes["id"].to_pylist(), strict=True))


def _codes(snapshot: Snapshot, relation_id: str) -> NDArray[np.int64]:
    rows = snapshot.triplets.get(relation_id)
    return np.zeros(0, np.int64) if rows is None else coded(*map(np.asarray, rows.columns))
