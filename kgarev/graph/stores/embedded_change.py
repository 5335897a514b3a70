"""Applies a change to a copy of the embedded store. Only the relations that it touches are read whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

from kgarev.errors import InputError
from kgarev.graph.data import NODE_COLUMNS
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.embedded import NODE_FIELDS, LadybugStore
from kgarev.graph.stores.embedded_writer import write_changed_store
from kgarev.graph.stores.numbering import EDGE_FIELDS, triplets_of
from kgarev.progress import Progress

_MOST_RECENT = 20_000
"""The store rewrites a relation that gains an edge, so this many wait in one table before they are moved."""


@dataclass(frozen=True)
class Change:
    """A node is its index in the old graph. New nodes are numbered on from there."""

    nodes: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=NODE_COLUMNS))
    added: Mapping[Relation, pl.DataFrame] = field(default_factory=dict)
    """Rows of `EDGE_FIELDS` that the store lacks."""
    replaced: Mapping[Relation, pl.DataFrame] = field(default_factory=dict)
    """All the rows that remain of a relation that loses some."""
    dropped: Sequence[int] = ()
    """Nodes that have no edges left."""


def edge_frame(rows: Sequence[tuple[int, int, bool, str | None]]) -> pl.DataFrame:
    types = pl.Int64, pl.Int64, pl.Boolean, pl.String
    return pl.DataFrame(rows, schema=list(zip(EDGE_FIELDS, types, strict=True)), orient="row")


def apply(
    change: Change, store: LadybugStore, before: Snapshot, old: Path, folder: Path, progress: Progress
) -> None:
    """Writes the changed store into the folder."""
    keys = np.append(store.keys, store.keys.max() + 1 + np.arange(change.nodes.height))
    edges, recent = _placed(change, store, before, keys)
    write_changed_store(
        old,
        folder,
        emptied=[relation.id for relation in change.replaced],
        dropped=keys[list(change.dropped)].tolist(),
        nodes=change.nodes.with_columns(key=keys[len(store.keys) :]).select(NODE_FIELDS).to_arrow(),
        edges={str(id): rows.drop("relation").to_arrow() for (id,), rows in edges.group_by("relation")},
        recent=recent.to_arrow(),
        progress=progress,
    )


def _placed(
    change: Change, store: LadybugStore, before: Snapshot, keys: np.ndarray
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows for the relations' own tables, and those that wait. Each has keys, and its relation's ID."""
    emptied = [relation.id for relation in change.replaced]
    parts = [
        _renumbered(rows.select(EDGE_FIELDS), keys).with_columns(relation=pl.lit(relation.id))
        for relation, rows in {**change.replaced, **change.added}.items()
    ]
    if (earlier := store.recent()) is not None:
        parts.append(pl.DataFrame(earlier).filter(~pl.col("relation").is_in(emptied)))
    rows = pl.concat([edge_frame([]).with_columns(relation=pl.lit("")), *parts])
    waits = rows["relation"].is_in(before.triplets.keys() - emptied)
    waits &= waits.sum() <= _MOST_RECENT
    return rows.filter(~waits), rows.filter(waits)


def changed(change: Change, before: Snapshot) -> Snapshot:
    columns = before.nodes.column_names
    nodes = pl.concat([pl.DataFrame(before.nodes), change.nodes.select(columns)]).with_row_index()
    kept = nodes.filter(~pl.col("index").is_in(change.dropped)).sort("type", "id")
    places = np.zeros(nodes.height, np.int64)
    places[kept["index"].to_numpy()] = np.arange(kept.height)
    frames = {relation_id: pl.DataFrame(rows) for relation_id, rows in before.triplets.items()}
    frames |= {relation.id: rows.drop("properties") for relation, rows in change.replaced.items()}
    for relation, rows in change.added.items():
        new = rows.drop("properties")
        frames[relation.id] = pl.concat([new, frames[relation.id]]) if relation.id in frames else new
    touched = {relation.id for relation in (*change.added, *change.replaced)}
    # Old nodes keep their order, so the other relations stay sorted.
    triplets: dict[str, pa.Table] = {
        key: (triplets_of if key in touched else pl.DataFrame.to_arrow)(_renumbered(rows, places))
        for key, rows in frames.items()
    }
    relations = list(dict.fromkeys((*before.schema.relations, *change.added)))
    aliases = {kind.name: kind.aliases for kind in before.schema.types}
    after = Snapshot.counted(kept.select(columns).to_arrow(), triplets, relations, aliases)
    if not after.triplets:
        raise InputError("That would remove every edge; to delete the graph, use `kgarev graph delete`.")
    return after


def _renumbered(rows: pl.DataFrame, numbers: np.ndarray) -> pl.DataFrame:
    return rows.with_columns(pl.Series(end, numbers[rows[end].to_numpy()]) for end in ("head", "tail"))
