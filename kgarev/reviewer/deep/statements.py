"""Every word that the deep reviewer's model reads: a triplet, with its ends' definitions and best paths."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from kgarev.claims import Entity
from kgarev.graph.graph import Graph
from kgarev.reviewer.arrays import GraphArrays, Ints

Definitions = Callable[[Entity], str | None]
_INTRODUCTION = """\
Each biomedical statement is true or false.

Statement: Aspirin is contraindicated in peptic ulcer.
Answer: True

Statement: BRCA1 causes cystic fibrosis.
Answer: False

"""
_HUB = 200
"""Edges. A path through a node that has more says nothing of its ends."""
_LONGEST_NAME = 120


class TextRecipe(BaseModel):
    """How much is said beside the triplet. The time of a judgement grows with every word."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    definition_words: int = Field(default=0, ge=0, le=100)
    paths: int = Field(default=1, ge=0, le=10)


def definitions_in(graph: Graph) -> Definitions:
    return lambda entity: next(iter(graph.properties(entity).get("definition", ())), None)


class Statements:
    """`visible` is the graph less its withheld edges, so that no path gives a test's answer away."""

    def __init__(self, visible: GraphArrays, definitions: Definitions, recipe: TextRecipe) -> None:
        self._graph, self._definitions, self._recipe = visible, definitions, recipe

    def text(self, wording: str, head: int, tail: int) -> str:
        """`wording` is the relation's sentence."""
        names = {"head": self._defined(head), "tail": self._defined(tail)}
        lines = [*self._paths(head, tail), f"Statement: {wording.format(**names)}.", "Answer:"]
        return _INTRODUCTION + "\n".join(lines)

    def _name(self, node: int) -> str:
        return " ".join(self._graph.names[node].split())[:_LONGEST_NAME]

    def _defined(self, node: int) -> str:
        """Its name, and the start of its definition."""
        words = (self._definitions(self._graph.entity(node)) or "").split()[: self._recipe.definition_words]
        return f"{self._name(node)} ({' '.join(words).rstrip('.,')})" if words else self._name(node)

    def _paths(self, head: int, tail: int) -> list[str]:
        """Those of two steps, through the least connected nodes."""
        graph = self._graph
        (from_head, first), (from_tail, second) = self._around(head), self._around(tail)
        middles, at_head, at_tail = np.intersect1d(from_head, from_tail, return_indices=True)
        best = np.argsort(graph.degrees[middles], kind="stable")[: self._recipe.paths]
        return [
            f"Linked through {self._name(middles[place])} "
            f"({self._verb(first[at_head[place]])}, {self._verb(second[at_tail[place]])})"
            for place in best
            if graph.degrees[middles[place]] <= _HUB
        ]

    def _verb(self, relation: int) -> str:
        return self._graph.schema.relation(self._graph.relation_ids[relation]).name

    def _around(self, node: int) -> tuple[Ints, Ints]:
        """The other end and the relation of each of its edges."""
        owners, others, relations = self._edges_by_node
        own = slice(*np.searchsorted(owners, [node, node + 1]))
        return others[own], relations[own]

    @cached_property
    def _edges_by_node(self) -> tuple[Ints, Ints, Ints]:
        graph = self._graph
        owners = np.append(graph.heads, graph.tails)
        order = np.argsort(owners, kind="stable")
        return owners[order], np.append(graph.tails, graph.heads)[order], np.tile(graph.relations, 2)[order]
