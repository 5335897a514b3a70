"""Matches a checkpoint, by IDs, to another build of its graph: one with other sources or other releases.

The checkpoint holds hashes of the IDs, and Bloom filters of the edges. Neither gives the graph back.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from kgarev.claims import Entity
from kgarev.graph.schema import Schema
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask
from kgarev.reviewer.bloom_filter import BloomFilter, Keys, mixed
from kgarev.reviewer.checkpoint import MOST_CHANGE
from kgarev.reviewer.manifest import IDS
from kgarev.reviewer.vectors import Vectors


def write_ids(folder: Path, whole: GraphArrays, withheld: Mask) -> None:
    """Store what `OtherBuild` needs to know of the graph that a checkpoint was trained on."""
    nodes = _node_keys(whole)
    edges, pairs = _edge_keys(whole, nodes), _pair_keys(nodes, whole.heads, whole.tails)
    arrays: dict[str, NDArray[np.generic]] = {
        "nodes": nodes,
        "withheld": BloomFilter.of(edges[withheld]).bits,
        "seen": BloomFilter.of(pairs[~withheld]).bits,
    }
    (folder / IDS).write_bytes(save(arrays))


class OtherBuild:
    """The graph at hand, as a checkpoint that was trained on the schema `trained` can read it.

    Attributes:
        graph: All its nodes, and its edges of the relations that training knew, which keep their places.
        withheld: For each of those edges, whether training kept it from the reviewer for good.
        known: For each node, whether training knew it.
        changed: The relations that differ too much from training's for anything to be inferred.
    """

    def __init__(self, checkpoint: Path, trained: Schema, now: GraphArrays) -> None:
        stored = load_file(checkpoint / IDS)
        self.graph = _within(trained, now)
        self._keys, self._seen = _node_keys(now), BloomFilter(stored["seen"])
        order = np.argsort(stored["nodes"])
        self._rows = order[np.searchsorted(stored["nodes"], self._keys, sorter=order) % len(order)]
        self._trained_keys = stored["nodes"]
        self.known: Mask = stored["nodes"][self._rows] == self._keys
        self.withheld = BloomFilter(stored["withheld"]).holds(_edge_keys(self.graph, self._keys))
        self.changed = self._changed()

    def vectors(self, trained: Vectors) -> Vectors:
        """In the order of this build's nodes. A new node gets zeros, as a node without edges has."""
        entities = trained.entities[self._rows]
        entities[~self.known] = 0
        return replace(trained, entities=entities)

    def saw(self, first: Ints, second: Ints) -> Mask:
        """Whether training saw an edge between each pair. The embeddings would echo it, though it is gone."""
        return self._seen.holds(_pair_keys(self._keys, first, second))

    def is_new(self, entity: Entity) -> bool:
        return _hashes([f"{entity.type}\0{entity.id}"])[0] not in self._trained_keys

    def _changed(self) -> frozenset[str]:
        graph, places = self.graph, len(self.graph.relation_ids)
        before = np.array([graph.schema.relation(name).count for name in graph.relation_ids])
        now = np.bincount(graph.relations, minlength=places)
        stayed = self.withheld | self.saw(graph.heads, graph.tails)
        kept = np.minimum(np.bincount(graph.relations[stayed], minlength=places), before)
        changes = before + now - 2 * kept
        # Each relation is judged from the others' edges too.
        too_many = (changes > MOST_CHANGE * before) | (changes.sum() > MOST_CHANGE * before.sum())
        return frozenset(np.array(graph.relation_ids)[too_many].tolist())


def _within(trained: Schema, now: GraphArrays) -> GraphArrays:
    """A relation is one of training's if its ID and both its types are."""
    relation_ids = tuple(sorted(relation.id for relation in trained.relations))
    known = {(one.id, one.head, one.tail): relation_ids.index(one.id) for one in trained.relations}
    present = map(now.schema.relation, now.relation_ids)
    places = np.array([known.get((one.id, one.head, one.tail), -1) for one in present])
    heads, relations, tails = now.denials
    denials = np.array([heads, places[relations], tails])[:, places[relations] >= 0]
    graph = replace(
        now, schema=trained, relation_ids=relation_ids, relations=places[now.relations], denials=denials
    )
    return graph.without(graph.relations < 0)


def _hashes(texts: Iterable[str]) -> Keys:
    digests = (hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8").astype(np.uint64)


def _node_keys(graph: GraphArrays) -> Keys:
    return _hashes(f"{kind}\0{identifier}" for kind, identifier in zip(graph.types, graph.ids, strict=True))


def _pair_keys(nodes: Keys, first: Ints, second: Ints) -> Keys:
    """The same in either direction."""
    return mixed(nodes[first] + nodes[second])


def _edge_keys(graph: GraphArrays, nodes: Keys) -> Keys:
    return _pair_keys(nodes, graph.heads, graph.tails) ^ _hashes(graph.relation_ids)[graph.relations]
