"""A graph as integer arrays, the form in which the reviewer reads it."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from kgarev.claims import Entity
from kgarev.graph.schema import Schema

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Pairs = tuple[Ints, Ints]
"""Heads and tails."""


@dataclass(frozen=True, eq=False)
class GraphArrays:
    """The nodes, and the positive edges. A node is its row number, a relation its place in `relation_ids`."""

    schema: Schema
    ids: list[str]
    names: list[str]
    types: list[str]
    relation_ids: tuple[str, ...]
    heads: Ints
    relations: Ints
    tails: Ints
    denials: Ints
    """The recorded negatives, in three rows: heads, relations and tails."""

    @classmethod
    def from_tables(cls, schema: Schema, nodes: pa.Table, edges: pa.Table) -> "GraphArrays":
        relation_ids = tuple(sorted(relation.id for relation in schema.relations))
        encoded = edges["relation"].cast(pa.string()).combine_chunks().dictionary_encode()
        places = np.array([relation_ids.index(text) for text in encoded.dictionary.to_pylist()], np.int64)
        negative = edges["negative"].to_numpy()
        columns = edges["head"].to_numpy(), places[encoded.indices.to_numpy()], edges["tail"].to_numpy()
        heads, relations, tails = (column[~negative].astype(np.int64, copy=False) for column in columns)
        return cls(
            schema=schema,
            ids=nodes["id"].to_pylist(),
            names=nodes["name"].to_pylist(),
            types=nodes["type"].to_pylist(),
            relation_ids=relation_ids,
            heads=heads,
            relations=relations,
            tails=tails,
            denials=np.array([column[negative] for column in columns], np.int64),
        )

    @property
    def size(self) -> int:
        return len(self.ids)

    @cached_property
    def things(self) -> Ints:
        """For each node, the first that has its type and name: same-named entries are one thing."""
        first: dict[tuple[str, str], int] = {}
        identities = zip(self.types, map(str.casefold, self.names), strict=True)
        return np.array([first.setdefault(key, node) for node, key in enumerate(identities)], np.int64)

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(np.concatenate([self.heads, self.tails]), minlength=self.size)

    @cached_property
    def in_hierarchy(self) -> Mask:
        """For each edge, whether it leads from a term to its parent."""
        flags = np.array([self.schema.relation(name).hierarchy for name in self.relation_ids], np.bool_)
        return flags[self.relations]

    def entity(self, node: int) -> Entity:
        return Entity(self.ids[node], self.names[node], self.types[node])

    def of_relation(self, relation_id: str) -> Mask:
        found: Mask = self.relations == self.relation_ids.index(relation_id)
        return found

    def of_type(self, type_name: str) -> Ints:
        return np.array([node for node, found in enumerate(self.types) if found == type_name], np.int64)

    def ends(self, relation_id: str) -> tuple[Ints, Ints]:
        """The heads and tails of a relation's edges; both ways if it is symmetric."""
        chosen = self.of_relation(relation_id)
        heads, tails = self.heads[chosen], self.tails[chosen]
        if self.schema.relation(relation_id).symmetric:
            return np.concatenate([heads, tails]), np.concatenate([tails, heads])
        return heads, tails

    def matrix(self, rows: Ints, columns: Ints) -> sparse.csr_array:
        """A node-by-node matrix with a one for each distinct pair."""
        matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (self.size, self.size))
        matrix.data[:] = 1
        return matrix

    def pair_keys(self, first: Ints, second: Ints) -> Ints:
        """One number for each unordered pair of things."""
        one, other = self.things[first], self.things[second]
        keys: Ints = np.minimum(one, other) * self.size + np.maximum(one, other)
        return keys

    def without(self, hidden: Mask) -> "GraphArrays":
        kept = ~hidden
        return replace(self, heads=self.heads[kept], relations=self.relations[kept], tails=self.tails[kept])

    def digest(self) -> str:
        digest = hashlib.sha256("\0".join([*self.ids, *self.relation_ids]).encode())
        for column in (self.heads, self.relations, self.tails):
            digest.update(column.astype("<i4").tobytes())
        return digest.hexdigest()[:32]
