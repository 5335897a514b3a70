"""Writes a stored graph to a database. Each step is safe to repeat; readers refuse it until it is whole."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

import pyarrow as pa

from kgarev.errors import InputError, KgarevError
from kgarev.graph.cypher import Query, quoted
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.schema import Relation
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.graph.stores.neo4j import pushed_format
from kgarev.graph.stores.neo4j.connection import Writer
from kgarev.graph.stores.neo4j.pushed_format import RECORD_LABEL
from kgarev.graph.stores.neo4j.scan import counts
from kgarev.progress import Progress

Row = dict[str, Any]


@dataclass(frozen=True)
class Pushed:
    """What the database holds after a push."""

    nodes: int
    rows: int
    """One for each source's record of an edge."""
    written: bool
    """False if the database held just this already."""


class Push:
    """A stored graph made ready for a database, to which `to` writes it in batches of `batch` rows."""

    def __init__(
        self, info: GraphInfo, store: LadybugStore, names: Sequence[tuple[Sequence[str], int]], batch: int
    ) -> None:
        """`names` has the synonyms and the rank of each node."""
        self._info, self._store, self._batch = info, store, batch
        self._labels, self._types = pushed_format.labels(info.schema), pushed_format.edge_types(info.schema)
        self._nodes = [
            {
                "id": node["id"],
                "name": node["name"],
                "synonyms": list(synonyms),
                "kgarev_type": node["type"],
                "kgarev_rank": rank,
            }
            | pushed_format.stored_properties(properties)
            for node, properties, (synonyms, rank) in zip(
                store.nodes().to_pylist(), store.properties(None), names, strict=True
            )
        ]
        digest, self._rows = hashlib.sha256(json.dumps([asdict(info), self._nodes]).encode()), 0
        for relation in info.schema.relations:
            rows = self._edges(relation)
            self._rows += rows.num_rows
            digest.update(json.dumps(rows["properties"].to_pylist()).encode())
        self._stamp = digest.hexdigest()[:16]

    def to(self, writer: Writer, replace: bool, progress: Progress) -> Pushed:
        record, expected = pushed_format.read_record(writer), (len(self._nodes) + 1, self._rows)
        if record and record.whole and record.stamp == self._stamp and counts(writer) == expected:
            return Pushed(len(self._nodes), self._rows, written=False)
        self._check_free(writer, record, replace)
        for label, key in ((RECORD_LABEL, "slot"), *((label, "id") for label in self._labels.values())):
            name = quoted(f"kgarev_{label}")
            writer.write(
                Query(
                    f"CREATE CONSTRAINT {name} IF NOT EXISTS "
                    f"FOR (n:{quoted(label)}) REQUIRE n.{key} IS UNIQUE"
                )
            )
        self._record(writer, whole=False)
        for what, total, queries in (
            ("nodes", len(self._nodes), self._node_queries()),
            ("edges", self._rows, self._edge_queries()),
        ):
            done = 0
            for query in queries:
                writer.write(query)
                done += len(query.parameters["rows"])
                progress(f"Pushing {what}", done / total)
        progress("Removing what earlier pushes left")
        self._sweep(writer)
        self._check_whole(writer)
        self._record(writer, whole=True)
        return Pushed(len(self._nodes), self._rows, written=True)

    def _check_free(self, writer: Writer, record: pushed_format.PushRecord | None, replace: bool) -> None:
        if record is None and counts(writer)[0]:
            raise InputError(
                f"The database at {writer.address} holds data that kgarev did not write, and is left alone; "
                "choose an empty one with NEO4J_DATABASE."
            )
        if record is None or replace:
            return
        if record.info.name != self._info.name:
            raise InputError(
                f"The database at {writer.address} holds the graph {record.info.name}; add --replace to put "
                f"{self._info.name} in its place, or choose another with NEO4J_DATABASE."
            )
        if record.info.fingerprint not in (self._info.fingerprint, *self._info.ancestors):
            raise InputError(
                f"The database at {writer.address} holds a graph {record.info.name} that is no earlier "
                "version of yours; add --replace to overwrite it, or choose another with NEO4J_DATABASE."
            )

    def _record(self, writer: Writer, whole: bool) -> None:
        fields = {
            "slot": 1,
            "format_version": pushed_format.FORMAT_VERSION,
            "stamp": self._stamp,
            "whole": whole,
        }
        record = fields | {"graph": self._info.name, "info": json.dumps(asdict(self._info))}
        writer.write(Query(f"MERGE (g:{RECORD_LABEL} {{slot: 1}}) SET g = $record", {"record": record}))

    def _node_queries(self) -> Iterator[Query]:
        for kind, label in self._labels.items():
            text = f"UNWIND $rows AS row MERGE (n:{quoted(label)} {{id: row.id}}) SET n = row"
            rows = (
                node | {"kgarev_stamp": self._stamp} for node in self._nodes if node["kgarev_type"] == kind
            )
            yield from self._batches(text, rows)

    def _edge_queries(self) -> Iterator[Query]:
        for relation in self._info.schema.relations:
            head, tail = (quoted(self._labels[kind]) for kind in (relation.head, relation.tail))
            text = (
                f"UNWIND $rows AS row MATCH (h:{head} {{id: row.head}}) MATCH (t:{tail} {{id: row.tail}}) "
                f"MERGE (h)-[e:{quoted(self._types[relation.id])} {{kgarev_row: row.edge.kgarev_row}}]->(t) "
                "SET e = row.edge"
            )
            rows = (row for part in self._edges(relation).to_batches(self._batch) for row in part.to_pylist())
            yield from self._batches(text, map(self._edge_row, rows))

    def _edges(self, relation: Relation) -> pa.Table:
        rows = self._store.edges(relation, None, None, properties=True)
        return rows.sort_by([(column, "ascending") for column in rows.column_names])

    def _edge_row(self, row: Row) -> Row:
        # Several sources may record one edge. This tells their rows apart.
        digest = hashlib.sha256(repr((row["negative"], row["properties"])).encode()).hexdigest()[:16]
        edge = {"negative": row["negative"], "kgarev_row": digest, "kgarev_stamp": self._stamp}
        ends = {end: self._nodes[row[end]]["id"] for end in ("head", "tail")}
        return ends | {"edge": edge | pushed_format.stored_properties(row["properties"])}

    def _batches(self, text: str, rows: Iterable[Row]) -> Iterator[Query]:
        remaining = iter(rows)
        while batch := list(islice(remaining, self._batch)):
            yield Query(text, {"rows": batch})

    def _sweep(self, writer: Writer) -> None:
        """Only what carries another push's stamp, so that nothing of anyone else's goes."""
        parameters = {"stamp": self._stamp, "batch": self._batch}
        for match in ("()-[x]->() WHERE", "(x) WHERE NOT (x)--() AND"):
            text = (
                f"MATCH {match} x.kgarev_stamp <> $stamp WITH x LIMIT $batch DELETE x RETURN count(*) AS gone"
            )
            while writer.write(Query(text, parameters))[0][0]:
                pass

    def _check_whole(self, writer: Writer) -> None:
        found = [
            writer.read(
                Query(
                    f"MATCH {match} WHERE x.kgarev_stamp = $stamp RETURN count(x) AS found",
                    {"stamp": self._stamp},
                )
            )[0][0]
            for match in ("(x)", "()-[x]->()")
        ]
        if found != [len(self._nodes), self._rows]:
            raise KgarevError(
                f"The database at {writer.address} has {found[0]:,} of {len(self._nodes):,} nodes and "
                f"{found[1]:,} of {self._rows:,} edges; see that nothing else writes to it, and push again."
            )
