"""What a graph needs of the place that holds it. A node is its row number in `nodes`."""

from collections.abc import Sequence
from typing import Protocol

import pyarrow as pa

from kgarev.errors import StoredDataError
from kgarev.graph.schema import Relation, Schema
from kgarev.graph.snapshot import Snapshot


class Store(Protocol):
    """The reads that a `Graph` makes. A new kind of store implements these."""

    def nodes(self) -> pa.Table:
        """Columns id, name and type, sorted by type and ID."""

    def properties(self, nodes: Sequence[int]) -> list[str | None]:
        """For each of the nodes, which are in order, a JSON object whose values are lists of text."""

    def edges(
        self,
        relation: Relation,
        heads: Sequence[int] | None,
        tails: Sequence[int] | None,
        properties: bool,
        seconds: float | None = None,
    ) -> pa.Table:
        """Columns head, tail, negative and perhaps properties, as stored. Too slow is a `TimeoutError`."""

    def snapshot(self, schema: Schema) -> Snapshot: ...

    def changed(self) -> StoredDataError:
        """The error for an edge that the snapshot has and `edges` lacks."""

    def close(self) -> None: ...
