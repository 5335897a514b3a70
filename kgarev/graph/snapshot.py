"""A graph's nodes and triplets at one time, without synonyms or properties. The fingerprint covers this."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from kgarev.errors import StoredDataError
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.storage.versions import link_or_copy

_NODES, _EDGES = "nodes.arrow", "edges.arrow"


@dataclass(frozen=True)
class Snapshot:
    schema: Schema
    nodes: pa.Table
    """Columns id, name and type, sorted by type and ID. A row's number is the node's index."""
    triplets: Mapping[str, pa.Table]
    """For each relation of the schema, in its order, what `as_triplets` gives."""

    @classmethod
    def counted(
        cls,
        nodes: pa.Table,
        triplets: Mapping[str, pa.Table],
        relations: Sequence[Relation],
        aliases: Mapping[str, Sequence[str]],
    ) -> "Snapshot":
        """With a schema of the types and relations that have data."""
        kept = {r.id: triplets[r.id] for r in relations if r.id in triplets and triplets[r.id].num_rows}
        counts = sorted((kind["values"], kind["counts"]) for kind in nodes["type"].value_counts().to_pylist())
        types = tuple(NodeType(name, count, tuple(aliases.get(name, ()))) for name, count in counts)
        return cls(Schema(types, tuple(_counted(r, kept) for r in relations if r.id in kept)), nodes, kept)

    def edge_table(self) -> pa.Table:
        """Columns head and tail (node indexes), relation and negative."""
        return pa.concat_tables(
            rows.add_column(1, "relation", pa.repeat(relation_id, rows.num_rows))
            for relation_id, rows in self.triplets.items()
        )

    def fingerprint(self) -> str:
        """Checkpoints in the wild depend on these bytes: ASCII JSON and little-endian integers only."""
        rows = zip(*(self.nodes[column].to_pylist() for column in ("id", "type", "name")), strict=True)
        digest = hashlib.sha256(json.dumps(list(rows)).encode())
        for relation_id, table in sorted(self.triplets.items()):
            digest.update(json.dumps([relation_id, table.num_rows]).encode())
            digest.update(
                np.column_stack([np.asarray(column) for column in table.columns]).astype("<i8").data
            )
        return digest.hexdigest()

    def write(self, folder: Path) -> None:
        """The schema is not written: it belongs in the folder's manifest."""
        write_arrow(folder / _NODES, self.nodes)
        write_arrow(folder / _EDGES, pa.concat_tables(self.triplets.values()))

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / _EDGES).exists()

    @staticmethod
    def link(source: Path, folder: Path) -> None:
        for name in (_NODES, _EDGES):
            link_or_copy(source / name, folder / name)

    @classmethod
    def read(cls, folder: Path, schema: Schema, cure: str) -> "Snapshot":
        nodes, edges = (read_arrow(folder / name, cure) for name in (_NODES, _EDGES))
        sizes = [relation.count + relation.negatives for relation in schema.relations]
        starts = np.cumsum([0, *sizes]).tolist()
        return cls(
            schema, nodes, {r.id: edges.slice(starts[n], sizes[n]) for n, r in enumerate(schema.relations)}
        )


def write_arrow(file: Path, table: pa.Table) -> None:
    with pa.ipc.new_file(
        str(file), table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")
    ) as writer:
        writer.write_table(table)


def read_arrow(file: Path, cure: str) -> pa.Table:
    try:
        with pa.OSFile(str(file)) as opened:
            return pa.ipc.open_file(opened).read_all()
    except (OSError, pa.ArrowException) as error:
        raise StoredDataError(f"{file} is missing or damaged; {cure}.") from error


def as_triplets(
    heads: NDArray[np.integer], tails: NDArray[np.integer], negative: NDArray[np.bool_]
) -> pa.Table:
    """Columns head, tail and negative: sorted, each triplet once."""
    codes = np.sort(coded(heads, tails, negative))
    codes = codes[np.diff(codes, prepend=-1) != 0]
    return pa.table(
        {"head": codes >> 32, "tail": codes >> 1 & 0x7FFFFFFF, "negative": (codes & 1).astype(np.bool_)}
    )


def coded(
    heads: NDArray[np.integer], tails: NDArray[np.integer], negative: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """One number for each triplet, in the same order as the triplets."""
    return heads.astype(np.int64) << 32 | tails.astype(np.int64) << 1 | negative


def _counted(relation: Relation, triplets: Mapping[str, pa.Table]) -> Relation:
    own = triplets[relation.id]
    negatives = int(np.count_nonzero(np.asarray(own["negative"])))
    overlaps = tuple(other for other in relation.overlaps if other in triplets)
    opposites = tuple(other for other in relation.opposites if other in triplets)
    count = own.num_rows - negatives
    return replace(relation, count=count, negatives=negatives, overlaps=overlaps, opposites=opposites)
