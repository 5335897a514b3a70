"""Collects the nodes and edges of one source."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import polars as pl

from kgarev.graph.data import GraphData, edge_table, encode, node_table, text_lists
from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import ALIASES, NAME, RELATIONS
from kgarev.graph.loaders.med.sources.known import Key, KnownNode, KnownNodes

Properties = tuple[tuple[str, tuple[str, ...]], ...]


class SourceGraph:
    """One source's graph while it is read. What it adds reaches `known` only through `remember`."""

    def __init__(self, source: str, known: KnownNodes) -> None:
        self.source, self.known = source, known
        self.disputed: set[tuple[str, str]] = set()
        self.disease_of_finding = ChainMap({}, known.disease_of_finding)
        self.added_by_name = ChainMap({}, known.added_by_name)
        self._by_id: dict[Key, KnownNode] = {}
        self._ranks: dict[KnownNode, int] = {}
        self._details: dict[KnownNode, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._edges: dict[tuple[KnownNode, str, KnownNode, bool, Properties], None] = {}

    def find(self, kind: str, *identifiers: str) -> KnownNode | None:
        """The node that the first known ID belongs to."""
        for identifier in identifiers:
            if node := self._by_id.get((kind, identifier)) or self.known.by_id.get((kind, identifier)):
                return node
        return None

    def node(self, kind: str, identifier: str, name: str, rank: int = 0) -> KnownNode:
        """The node with this ID, which is added if it is not known."""
        if node := self.find(kind, identifier):
            return node
        node = self._by_id[kind, identifier] = KnownNode(identifier, name, kind)
        self.added_by_name.setdefault((kind, name_key(name)), node)
        self._ranks[node] = rank
        return node

    def add_ids(self, node: KnownNode, identifiers: Iterable[str], *, shown: bool = True) -> None:
        """Let further IDs find the node, unless they find another. `shown` makes them cross-references."""
        for identifier in identifiers:
            if not self.find(node.type, identifier):
                self._by_id[node.type, identifier] = node
                if shown:
                    self._details[node]["xrefs"].append(identifier)

    def add_names(self, node: KnownNode, names: Iterable[str]) -> None:
        """Give the node synonyms, except those that a source has given to another node."""
        for name in names:
            if (key := (node.type, name_key(name))) not in self.added_by_name:
                self.added_by_name[key] = node
                self._details[node]["synonyms"].append(name)

    def define(self, node: KnownNode, definition: str) -> None:
        self._details[node]["definition"] = [definition] if definition else []

    def edge(
        self,
        head: KnownNode | None,
        relation: str,
        tail: KnownNode | None,
        *,
        negative: bool = False,
        **properties: str | Sequence[str],
    ) -> None:
        """Add a row, unless an end is not known or the same row is there. Empty properties are left out."""
        if head and tail:
            values = tuple(
                (key, (value,) if isinstance(value, str) else tuple(value))
                for key, value in properties.items()
                if value
            )
            self._edges[head, relation, tail, negative, values] = None

    def data(self, credit: str) -> GraphData:
        return GraphData(
            node_table(self._nodes()), edge_table(self._rows()), RELATIONS, ALIASES, NAME, credit
        )

    def remember(self) -> None:
        self.known.by_id |= self._by_id
        self.known.disputed |= self.disputed
        self.known.added_by_name |= self.added_by_name.maps[0]
        self.known.disease_of_finding |= self.disease_of_finding.maps[0]

    def _nodes(self) -> pl.DataFrame:
        ends = [end for head, _, tail, _, _ in self._edges for end in (head, tail)]
        nodes = list(dict.fromkeys([*self._ranks, *self._details, *ends]))
        details = [self._details.get(node, {}) for node in nodes]
        shown = [encode({key: one.get(key, ()) for key in ("definition", "xrefs")}) for one in details]
        return pl.DataFrame(
            {
                "id": [node.id for node in nodes],
                "name": [node.name for node in nodes],
                "type": [node.type for node in nodes],
                "synonyms": text_lists([one.get("synonyms", []) for one in details]),
                "xrefs": text_lists([one.get("xrefs", []) for one in details]),
                "rank": [self._ranks.get(node, 0) for node in nodes],
                "properties": pl.Series(shown, dtype=pl.String),
            }
        )

    def _rows(self) -> pl.DataFrame:
        @cache
        def encoded(properties: Properties) -> str | None:
            return encode({"source": [self.source], **dict(properties)})

        rows = [
            (head.id, relation, tail.id, negative, encoded(properties))
            for head, relation, tail, negative, properties in self._edges
        ]
        return pl.DataFrame(rows, schema=["head", "relation", "tail", "negative", "properties"], orient="row")
