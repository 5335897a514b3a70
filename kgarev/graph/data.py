"""What a loader returns: a whole graph as Arrow tables, before it is stored."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl
import pyarrow as pa

from kgarev.graph.manifest import SourceInfo
from kgarev.graph.schema import Relation

NODE_COLUMNS = pl.Schema(
    {
        "id": pl.String(),
        "name": pl.String(),
        "type": pl.String(),
        "synonyms": pl.List(pl.String()),
        "xrefs": pl.List(pl.String()),
        "rank": pl.Int32(),
        "properties": pl.String(),
    }
)
EDGE_COLUMNS = pl.Schema(
    {
        "head": pl.String(),
        "relation": pl.String(),
        "tail": pl.String(),
        "negative": pl.Boolean(),
        "properties": pl.String(),
    }
)
_DEFAULTS = {
    "synonyms": pl.lit([]),
    "xrefs": pl.lit([]),
    "rank": pl.lit(0),
    "negative": pl.lit(False),
    "properties": pl.lit(None),
}


@dataclass(frozen=True)
class GraphData:
    """In both tables, `properties` is null or a JSON object whose values are lists of text."""

    nodes: pa.Table
    """`NODE_COLUMNS`. An ID is unique within its type. Of two nodes that a name fits, the lower rank wins.

    `xrefs` are the node's IDs in other databases, each with its prefix, as in MESH:D003924.
    """
    edges: pa.Table
    """`EDGE_COLUMNS`. The ends are IDs of the relation's types. Several rows may record one triplet."""
    relations: tuple[Relation, ...]
    """What the format can hold. The stored schema has those that have rows, with their counts."""
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """From a node type to other nouns for it."""
    format: str = "custom"
    credit: str = ""
    sources: tuple[SourceInfo, ...] = ()

    @property
    def used_relations(self) -> list[Relation]:
        """The relations that have rows."""
        used = set(self.edges["relation"].unique().to_pylist())
        return [relation for relation in self.relations if relation.id in used]


def node_table(*frames: pl.DataFrame) -> pa.Table:
    """The frames as one table of `NODE_COLUMNS`. Only id, name and type are required."""
    return _table(frames, NODE_COLUMNS)


def edge_table(*frames: pl.DataFrame) -> pa.Table:
    """The frames as one table of `EDGE_COLUMNS`. Only head, relation and tail are required."""
    return _table(frames, EDGE_COLUMNS)


def encode(properties: Mapping[str, Sequence[str]]) -> str | None:
    present = {key: values for key, values in properties.items() if values}
    return json.dumps(present, ensure_ascii=False) if present else None


def encoded(**properties: pl.Expr) -> pl.Expr:
    """`encode` for whole columns, each a list of text. Empty and null lists are left out."""
    members = [
        pl.when(values.list.len() > 0).then(
            pl.struct(values.alias(key)).struct.json_encode().str.strip_prefix("{").str.strip_suffix("}")
        )
        for key, values in properties.items()
    ]
    return "{" + pl.concat_str(members, separator=",", ignore_nulls=True) + "}"


def listed(value: pl.Expr) -> pl.Expr:
    """A text column as lists of one value, or of none where it is empty."""
    return pl.when(value != "").then(pl.concat_list(value))


def text_lists(lists: Sequence[Sequence[str]]) -> pl.Series:
    """By way of Arrow, which builds lists of text many times faster."""
    return pl.Series(pa.array(lists, pa.list_(pa.large_string())))


def _table(frames: Iterable[pl.DataFrame], columns: pl.Schema) -> pa.Table:
    whole = [
        frame.with_columns(**{key: _DEFAULTS[key] for key in columns if key not in frame.columns}).select(
            pl.col(key).cast(dtype) for key, dtype in columns.items()
        )
        for frame in frames
        if frame.height
    ]
    return pl.concat([pl.DataFrame(schema=columns), *whole]).to_arrow()
