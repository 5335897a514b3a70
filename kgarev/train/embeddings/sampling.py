"""Drawing batches: one relation at a time, in groups whose edges serve as one another's negatives."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints, Mask

_FOCUS = 4.0
_REMOTE = 0.1
_SIZE_POWER = 0.5
_DEGREE_POWER = 0.75
_UNIFORM_SHARE = 0.1
_EDGES_PER_EXTRA = 8
_SLOTS_PER_EDGE = 16


@dataclass(frozen=True, eq=False)
class Batch:
    """Groups of heads and of tails. The first `edges` of a group pair up; any node of the type may follow."""

    place: int
    edges: int
    nodes: Ints
    """By end (heads, tails), group and member."""
    offsets: Floats
    """For each node, what to add to its scores so that it counts as often as a negative should."""
    known: Mask
    """By group, head and tail: the pairs that are no negatives, being edges other than the row's own."""


class Sampler:
    """Draws batches of a graph's edges: `Sampler(graph, ["treats"], 512, 128).draw(random)`."""

    def __init__(self, graph: GraphArrays, focus: Collection[str], batch_size: int, negatives: int) -> None:
        counts = np.bincount(graph.relations, minlength=len(graph.relation_ids))
        relations = [graph.schema.relation(name) for name in graph.relation_ids]
        nodes = {kind.name: graph.of_type(kind.name) for kind in graph.schema.types}
        self._tasks = [
            _RelationEdges(graph, relations[place], nodes, batch_size, negatives)
            for place in np.flatnonzero(counts)
        ]
        self.edges = sum(task.size for task in self._tasks)
        # By its size alone a relation of a million edges would leave one of a thousand no steps at all.
        chances = np.array([task.size**_SIZE_POWER for task in self._tasks])
        chances *= _worth(relations, focus)[counts > 0]
        self._cumulative = chances.cumsum() / chances.sum()

    def draw(self, random: np.random.Generator) -> Batch:
        return self._tasks[int(self._cumulative[:-1].searchsorted(random.random()))].draw(random)


def _worth(relations: list[Relation], focus: Collection[str]) -> NDArray[np.float64]:
    """A relation that shares no type with those in focus can shape their vectors only at second hand."""
    types = {end for relation in relations if relation.id in focus for end in (relation.head, relation.tail)}
    near = [1.0 if types & {relation.head, relation.tail} else _REMOTE for relation in relations]
    return np.where([relation.id in focus for relation in relations], _FOCUS, near)


class _RelationEdges:
    def __init__(
        self, graph: GraphArrays, relation: Relation, nodes: dict[str, Ints], batch_size: int, negatives: int
    ) -> None:
        heads, tails = graph.ends(relation.id)
        self.size = len(heads)
        self._place = graph.relation_ids.index(relation.id)
        self._edges = min(negatives, batch_size, self.size)
        self._groups = min(batch_size, self.size) // self._edges
        self._extras = max(self._edges // _EDGES_PER_EXTRA, 1)
        self._ends = [
            _End(found, nodes[kind], self._edges, self._extras)
            for found, kind in ((heads, relation.head), (tails, relation.tail))
        ]
        # A hashed table takes one look-up a pair. A collision only spares a negative, one in 16 at most.
        self._table = np.zeros(1 << (self.size * _SLOTS_PER_EDGE).bit_length(), np.bool_)
        salts = np.random.default_rng(self._place)
        self._salts = [salts.integers(len(self._table), size=len(end.nodes)) for end in self._ends]
        self._table[self._salts[0][self._ends[0].of_edge] ^ self._salts[1][self._ends[1].of_edge]] = True

    def draw(self, random: np.random.Generator) -> Batch:
        edges = random.integers(self.size, size=(self._groups, self._edges))
        heads, tails = (
            np.hstack([end.of_edge[edges], random.integers(len(end.nodes), size=(len(edges), self._extras))])
            for end in self._ends
        )
        known = self._table.take(self._salts[0][heads][:, :, None] ^ self._salts[1][tails][:, None, :])
        own = np.arange(self._edges)
        known[:, own, own] = False
        first, second = self._ends
        nodes = np.stack([first.nodes[heads], second.nodes[tails]])
        offsets = np.stack([first.offsets[heads], second.offsets[tails]])
        return Batch(self._place, self._edges, nodes, offsets, known)


class _End:
    """The nodes that may stand at one end of a relation."""

    def __init__(self, found: Ints, nodes: Ints, edges: int, extras: int) -> None:
        self.nodes = nodes
        self.of_edge = nodes.searchsorted(found)
        degrees = np.bincount(self.of_edge, minlength=len(nodes))
        drawn = edges * degrees / len(found) + extras / len(nodes)
        # Against uniform negatives the vectors would learn little but which nodes are popular.
        weights = degrees**_DEGREE_POWER
        wanted = (1 - _UNIFORM_SHARE) * weights / weights.sum() + _UNIFORM_SHARE / len(nodes)
        self.offsets: Floats = np.log(wanted * (edges + extras) / drawn).astype(np.float32)
