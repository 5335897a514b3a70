"""A stored graph, open for look-ups."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import pyarrow as pa

from kgarev.claims import Edge, Entity, Identity, Path, Properties
from kgarev.errors import InputError, LimitError
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.paths import MAX_HOPS, Walk, Walks
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.base import Store
from kgarev.progress import may_stop
from kgarev.storage.versions import Lease

_LONGEST_LIST = 200
"""The store tests a list by walking it for each row, so longer ones are applied here instead."""

Row = tuple[int, int, Edge]
"""An edge with the keys of its ends, in the direction that was asked."""
Chain = tuple[Edge, ...]
_SAMPLED_ENTRIES = 5000


@dataclass(frozen=True)
class Support:
    """One way in which the graph settles (head, relation, tail)."""

    head: Entity
    """Oriented as asked, which for a symmetric relation may be the reverse of `edge`."""
    tail: Entity
    """With a hierarchy, the term that was named."""
    edge: Edge
    """The recorded row, positive or negative."""
    via: Chain = ()
    """Hierarchy edges from `edge.tail` up to `tail`."""


class Neighbour(NamedTuple):
    """An edge as it is seen from its `own` end."""

    own: Entity
    relation: Relation
    other: Entity
    own_is_head: bool


class Graph:
    """Inside, a node is its key: its row number in `node_table`."""

    def __init__(self, info: GraphInfo, lease: Lease, store: Store) -> None:
        self.name = info.name
        self.fingerprint = info.fingerprint
        self.schema = info.schema
        self.credit = info.credit
        self.sources = info.sources
        self.folder = lease.folder
        self._lease, self._store = lease, store
        self._limit: tuple[float, float] | None = None
        self._curated_only = False
        self._extracted: dict[str, set[tuple[int, int]]] = {}
        self._children: dict[str, dict[int, list[tuple[int, Edge]]]] = {}

    def find(
        self, relation_id: str, heads: Sequence[Entity] | None, tails: Sequence[Entity] | None
    ) -> list[Support]:
        """The rows between the given ends, negative ones included. None means any.

        A named tail also matches the positive rows of its descendants. The hierarchy's own relation is
        followed like that only when both ends are named; a symmetric relation never is. The positive rows
        of a relation that implies this one count too.
        """
        relation = self.schema.relation(relation_id)
        head_keys = None if heads is None else self._keys(heads, relation.head)
        tail_keys = None if tails is None else self._keys(tails, relation.tail)
        entities = self._entities
        if tail_keys is None or relation.symmetric or (relation.hierarchy and heads is None):
            rows = self._rows(relation, head_keys, tail_keys)
            return [Support(entities[head], entities[tail], edge) for head, tail, edge in rows]
        nested = relation.hierarchy or self.schema.is_nested(relation.tail)
        named = _named_ancestors(tail_keys, self._children_of_type(relation.tail) if nested else {})
        return [
            Support(entities[head], entities[term], edge, via)
            for head, tail, edge in self._rows(relation, head_keys, named.keys())
            for term, via in named[tail]
            if not (via and edge.negative)
        ]

    def pairs(
        self,
        relation_id: str,
        heads: Collection[Identity] | None,
        tails: Collection[Identity] | None,
        descendants: bool = False,
    ) -> set[tuple[Identity, Identity]]:
        """Which things a positive row joins. With `descendants`, a tail matches as it does in `find`."""
        relation, things = self.schema.relation(relation_id), self._identities
        if descendants:
            found = self.find(
                relation_id, *(None if end is None else self.named(end) for end in (heads, tails))
            )
            return {(one.head.identity, one.tail.identity) for one in found if not one.edge.negative}
        head_keys, tail_keys = (
            None if end is None else {key for one in end for key in self._twins[one]}
            for end in (heads, tails)
        )
        pairs = self._joined(relation, head_keys, tail_keys)
        if relation.symmetric:
            pairs |= {(tail, head) for head, tail in self._joined(relation, tail_keys, head_keys)}
        return {(things[head], things[tail]) for head, tail in pairs}

    def size(self, relation: Relation, heads: Sequence[Entity] | None, tails: Sequence[Entity] | None) -> int:
        """How many rows stand between the ends themselves. It is far quicker than reading them."""
        head_keys, tail_keys = (None if end is None else self._keys(end) for end in (heads, tails))
        counted = (relation, *self.schema.narrower(relation))
        return sum(self._table(one, head_keys, tail_keys, properties=False).num_rows for one in counted)

    def has_extracted_edges(self, relation: Relation) -> bool:
        """Whether some edge of the relation has only rows that a machine took from text."""
        return any(map(self.extracted_pairs, (relation, *self.schema.narrower(relation))))

    @contextmanager
    def curated_only(self) -> Iterator[None]:
        """`find` and `pairs` pass over the edges that have only rows which a machine took from text."""
        before, self._curated_only = self._curated_only, True
        try:
            yield
        finally:
            self._curated_only = before

    @cached_property
    def equivalents(self) -> Mapping[Entity, Entity]:
        """From an entry to the entry of another type that is the same thing, in both directions."""
        relations = (relation for relation in self.schema.relations if relation.equivalence)
        pairs = sorted(pair for relation in relations for pair in self._joined(relation, None, None))
        return {
            self._entities[one]: self._entities[other] for a, b in pairs for one, other in ((a, b), (b, a))
        }

    def named(self, things: Iterable[Identity]) -> list[Entity]:
        """The entries of each thing."""
        return [self._entities[key] for thing in things for key in self._twins.get(thing, ())]

    def descendants(self, entities: Iterable[Entity]) -> list[Entity]:
        """All that lies below the entities in a hierarchy, the nearest first."""
        queue = sorted(self._keys(entities))
        given, seen = len(queue), set(queue)
        for parent in queue:
            children = [key for key in self._child_keys.get(parent, ()) if key not in seen]
            seen.update(children)
            queue += children
        return [self._entities[key] for key in queue[given:]]

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """A look-up that runs past the limit, or starts after it, raises `LimitError`."""
        self._limit = seconds, time.monotonic() + seconds
        try:
            yield
        finally:
            self._limit = None

    def paths(
        self,
        sources: Sequence[Entity],
        targets: Sequence[Entity],
        max_hops: int = 3,
        limit: int = 3,
        least: float = 0,
    ) -> list[Path]:
        """Simple paths over positive edges in either direction: direct edges, then the most specific.

        Those that differ are preferred. A path of several hops needs a specificity of `least`.
        """
        if not 1 <= max_hops <= MAX_HOPS:
            raise InputError(f"A path cannot have {max_hops} hops; ask for 1 to {MAX_HOPS}.")
        return list(
            map(
                self._path, self._walks.best(self._keys(sources), self._keys(targets), max_hops, limit, least)
            )
        )

    def neighbours(self, entities: Iterable[Entity]) -> list[Neighbour]:
        """The other end of every positive edge at the entities. It is quick, as no row is read."""
        relations = self.schema.relations
        return [
            Neighbour(self._entities[key], relations[relation], self._entities[other], is_head)
            for key in sorted(self._keys(entities))
            for other, relation, is_head in self._walks.hops(key)
        ]

    def degree(self, entity: Entity, relation: Relation) -> int:
        """The number of the entity's positive edges in one relation."""
        return self._walks.degree(self._index[entity.type, entity.id], self._places[relation.id])

    def shortest_paths(
        self, sources: Sequence[Entity], targets: Sequence[Entity], max_hops: int, limit: int
    ) -> list[Path]:
        """The most specific of those with the fewest hops."""
        return list(
            map(self._path, self._walks.shortest(self._keys(sources), self._keys(targets), max_hops, limit))
        )

    def entities(self, type: str) -> list[Entity]:
        return [entity for entity in self._entities if entity.type == type]

    def properties(self, entity: Entity) -> Properties:
        key = self._index.get((entity.type, entity.id))
        if key is None:
            return {}
        return _decode(self._store.properties([key])[0])

    @cached_property
    def some_definitions(self) -> tuple[str, ...]:
        """Those of a sample of the entries, which show the graph's everyday words."""
        sample = range(0, self._nodes.num_rows, 1 + self._nodes.num_rows // _SAMPLED_ENTRIES)
        return tuple(
            text for one in self._store.properties(sample) for text in _decode(one).get("definition", ())
        )

    def node_table(self) -> pa.Table:
        """Columns id, name and type, sorted by type and ID. A row's number is the node's index."""
        return self._nodes

    def edge_table(self) -> pa.Table:
        """Columns head and tail (node indexes), relation and negative: sorted, each triplet once."""
        return self.snapshot.edge_table()

    @cached_property
    def snapshot(self) -> Snapshot:
        """Read once, for the reviewer and for paths: a query for a hub's neighbours takes far too long."""
        return self._store.snapshot(self.schema)

    def close(self) -> None:
        self._store.close()
        self._lease.close()

    @cached_property
    def _nodes(self) -> pa.Table:
        return self._store.nodes()

    @cached_property
    def _entities(self) -> list[Entity]:
        return [Entity(*row) for row in _tuples(self.node_table())]

    @cached_property
    def _index(self) -> dict[tuple[str | None, str | None], int]:
        return {(entity.type, entity.id): key for key, entity in enumerate(self._entities)}

    @cached_property
    def _identities(self) -> list[Identity]:
        return [entity.identity for entity in self._entities]

    @cached_property
    def _twins(self) -> dict[Identity, list[int]]:
        twins: dict[Identity, list[int]] = {}
        for key, identity in enumerate(self._identities):
            twins.setdefault(identity, []).append(key)
        return twins

    @cached_property
    def _places(self) -> dict[str, int]:
        return {relation.id: place for place, relation in enumerate(self.schema.relations)}

    @cached_property
    def _walks(self) -> Walks:
        relations = []
        for relation, rows in zip(self.schema.relations, self.snapshot.triplets.values(), strict=True):
            heads, tails, negative = (column.to_numpy() for column in rows.columns)
            relations.append((heads[~negative], tails[~negative], relation.symmetric))
        return Walks(self._nodes.num_rows, relations)

    def _children_of_type(self, type: str) -> dict[int, list[tuple[int, Edge]]]:
        if type not in self._children:
            children: dict[int, list[tuple[int, Edge]]] = {}
            for relation in self.schema.relations:
                if relation.hierarchy and relation.tail == type:
                    for child, parent, edge in self._stored(relation, None, None):
                        if not (edge.negative or edge.extracted):
                            children.setdefault(parent, []).append((child, edge))
            self._children[type] = children
        return self._children[type]

    @cached_property
    def _child_keys(self) -> dict[int, list[int]]:
        """As `_children_of_type`, but without the rows, which take ten times as long to read."""
        children: dict[int, list[int]] = {}
        for relation in (relation for relation in self.schema.relations if relation.hierarchy):
            rows = _tuples(self._table(relation, None, None, properties=False))
            for child, parent in sorted({(row[0], row[1]) for row in rows if not row[2]}):
                children.setdefault(parent, []).append(child)
        return children

    def _keys(self, entities: Iterable[Entity], type: str | None = None) -> set[int]:
        """Entities that the graph lacks, or of another type, are left out."""
        keys = (self._index.get((each.type, each.id)) for each in entities if type in (None, each.type))
        return {key for key in keys if key is not None}

    def _rows(
        self, relation: Relation, heads: Collection[int] | None, tails: Collection[int] | None
    ) -> list[Row]:
        rows = self._visible(relation, heads, tails)
        if relation.symmetric:
            rows += [(b, a, edge) for a, b, edge in self._visible(relation, tails, heads) if a != b]
        for narrower in self.schema.narrower(relation):
            rows += [row for row in self._visible(narrower, heads, tails) if not row[2].negative]
        return sorted(rows, key=lambda row: row[:2])

    def _visible(
        self, relation: Relation, heads: Collection[int] | None, tails: Collection[int] | None
    ) -> list[Row]:
        rows = self._stored(relation, heads, tails)
        if not self._curated_only:
            return rows
        curated = {(head, tail, edge.negative) for head, tail, edge in rows if not edge.extracted}
        return [(head, tail, edge) for head, tail, edge in rows if (head, tail, edge.negative) in curated]

    def _joined(
        self, relation: Relation, heads: Collection[int] | None, tails: Collection[int] | None
    ) -> set[tuple[int, int]]:
        pairs: set[tuple[int, int]] = set()
        for one in (relation, *self.schema.narrower(relation)):
            rows = _tuples(self._table(one, heads, tails, properties=False))
            own = {(row[0], row[1]) for row in rows if not row[2]}
            pairs |= own - self.extracted_pairs(one) if self._curated_only else own
        return pairs

    def extracted_pairs(self, relation: Relation) -> set[tuple[int, int]]:
        """The ends, as node indexes, of the edges that have only extracted rows. They are read once."""
        if relation.id not in self._extracted:
            table = self._table(relation, None, None, properties=True)
            rows = self._stored(relation, None, None) if _mentions(table, '"extracted"') else []
            positive = [row for row in rows if not row[2].negative]
            curated = {(head, tail) for head, tail, edge in positive if not edge.extracted}
            self._extracted[relation.id] = {(head, tail) for head, tail, _ in positive} - curated
        return self._extracted[relation.id]

    def _stored(
        self, relation: Relation, heads: Collection[int] | None, tails: Collection[int] | None
    ) -> list[Row]:
        table = self._table(relation, heads, tails, properties=True)
        table = table.sort_by([(column, "ascending") for column in table.column_names])
        entities, predicate = self._entities, relation.predicate
        return [
            (head, tail, Edge(entities[head], predicate, entities[tail], negative, _decode(properties)))
            for head, tail, negative, properties in _tuples(table)
        ]

    def _table(
        self,
        relation: Relation,
        heads: Collection[int] | None,
        tails: Collection[int] | None,
        properties: bool,
    ) -> pa.Table:
        if any(keys is not None and not keys for keys in (heads, tails)):
            return pa.table({"head": pa.array([], pa.int64())})
        table = self._run(partial(self._store.edges, relation, _short(heads), _short(tails), properties))
        return _keep(_keep(table, "head", heads), "tail", tails)

    def _run(self, query: Callable[[float | None], pa.Table]) -> pa.Table:
        may_stop()
        if self._limit is None:
            return query(None)
        seconds, deadline = self._limit
        if (left := deadline - time.monotonic()) > 0:
            with suppress(TimeoutError):
                return query(left)
        raise LimitError(
            f"The queries ran past their limit of {seconds:g} s, so no part of the answer is given; add a "
            "condition, or raise the setting query_seconds."
        )

    def _path(self, walk: Walk) -> Path:
        edges = tuple(map(self._link, walk.route, pairwise(walk.nodes)))
        return Path(tuple(self._entities[key] for key in walk.nodes), edges, walk.specificity)

    def _link(self, place: int, ends: tuple[int, int]) -> Edge:
        """A positive edge between two neighbours, of the relation at that place in the schema."""
        relation = self.schema.relations[place]
        for head, tail in (ends, ends[::-1]):
            if (self._entities[head].type, self._entities[tail].type) == (relation.head, relation.tail):
                rows = self._stored(relation, [head], [tail])
                if edges := [edge for _, _, edge in rows if not edge.negative]:
                    return min(edges, key=lambda edge: edge.extracted)
        raise self._store.changed()


def _named_ancestors(
    terms: Collection[int], children: Mapping[int, Sequence[tuple[int, Edge]]]
) -> dict[int, list[tuple[int, Chain]]]:
    """From each term and descendant to the given terms at or above it, each with a shortest chain."""
    named: dict[int, list[tuple[int, Chain]]] = {}
    for term in sorted(terms):
        chains: dict[int, Chain] = {term: ()}
        queue = [term]
        for parent in queue:
            named.setdefault(parent, []).append((term, chains[parent]))
            for child, edge in children.get(parent, ()):
                if child not in chains:
                    chains[child] = (edge, *chains[parent])
                    queue.append(child)
    return named


def _mentions(table: pa.Table, text: str) -> bool:
    import pyarrow.compute as pc

    return bool(pc.any(pc.match_substring(table["properties"].cast(pa.large_string()), text)).as_py())


def _short(keys: Collection[int] | None) -> list[int] | None:
    return sorted(keys) if keys is not None and len(keys) <= _LONGEST_LIST else None


def _keep(table: pa.Table, column: str, keys: Collection[int] | None) -> pa.Table:
    if keys is None or len(keys) <= _LONGEST_LIST:
        return table
    import pyarrow.compute as pc

    return table.filter(pc.is_in(table[column], pa.array(list(keys), pa.int64())))


def _tuples(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.to_pylist() for column in table.columns), strict=True)


@lru_cache(maxsize=4096)
def _decode(properties: str | None) -> Properties:
    return {key: tuple(values) for key, values in json.loads(properties or "{}").items()}
