"""Trained embeddings, scored as PyKEEN scores them but without importing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from kgarev.reviewer.arrays import Floats, Ints

Interaction = Literal["transe", "rotate", "complex"]
INTERACTIONS: tuple[Interaction, ...] = get_args(Interaction)


@dataclass(frozen=True, eq=False)
class Vectors:
    """A node's vector is its row. Complex vectors have their real and imaginary parts interleaved."""

    entities: NDArray[np.float16]
    relations: NDArray[np.float16]
    """For each relation, one vector that leads to tails and a reciprocal one that leads to heads."""
    interaction: Interaction = "complex"
    norm: int = 2
    """The p of TransE's distance."""
    powered: bool = False
    """Whether TransE's distance is raised to the power p."""

    @classmethod
    def without_reciprocals(
        cls,
        entities: NDArray[Any],
        relations: NDArray[Any],
        interaction: Interaction,
        norm: int = 2,
        powered: bool = False,
    ) -> "Vectors":
        """Of a model with one vector a relation. Its negative, or conjugate, leads back from the tail."""
        back = -relations if interaction == "transe" else relations * np.resize([1, -1], relations.shape[1])
        both = np.stack([relations, back], axis=1)
        return cls(entities.astype(np.float16), both.astype(np.float16), interaction, norm, powered)

    def score(self, relation_place: int, forward: bool, sources: Ints, targets: Ints) -> Floats:
        """A score for each aligned pair; higher is better. The sources are heads if `forward`, else tails."""
        queries, found = self._queries(relation_place, forward, sources), self._rows(targets)
        if self.interaction == "complex":
            return np.asarray((queries * found).sum(axis=1), np.float32)
        return self._nearness((np.abs(queries - found) ** self.norm).sum(axis=1))

    def against(self, relation_place: int, forward: bool, sources: Ints, targets: Ints) -> Floats:
        """The scores of every source (a row each) with every target (a column each)."""
        queries, found = self._queries(relation_place, forward, sources), self._rows(targets)
        if self.interaction == "complex":
            return queries @ found.T
        if self.norm == 2:
            squares = (queries**2).sum(axis=1)[:, None] + (found**2).sum(axis=1) - 2 * queries @ found.T
            return self._nearness(np.maximum(squares, 0))
        # Other norms are no matrix product. Broadcasting would take the matrix's memory for each dimension.
        from scipy.spatial.distance import cdist

        return self._nearness(cdist(queries, found, "minkowski", p=self.norm) ** self.norm)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """The named arrays that a checkpoint stores."""
        scoring = np.array([INTERACTIONS.index(self.interaction), self.norm, self.powered], np.int64)
        return {
            "entities": np.ascontiguousarray(self.entities),
            "relations": np.ascontiguousarray(self.relations),
            "scoring": scoring,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Vectors":
        """The inverse of `to_arrays`. Other keys are ignored, so that one file can hold more."""
        place, norm, powered = arrays["scoring"].tolist()
        return cls(arrays["entities"], arrays["relations"], INTERACTIONS[place], norm, bool(powered))

    def _rows(self, nodes: Ints) -> Floats:
        return self.entities[nodes].astype(np.float32)

    def _queries(self, relation_place: int, forward: bool, sources: Ints) -> Floats:
        to_tails, to_heads = self.relations[relation_place]
        relation: Floats = (to_tails if forward else to_heads).astype(np.float32)
        if self.interaction == "transe":
            return self._rows(sources) + relation
        return (self._rows(sources).view(np.complex64) * relation.view(np.complex64)).view(np.float32)

    def _nearness(self, powers: NDArray[Any]) -> Floats:
        return -np.asarray(powers if self.powered else powers ** (1 / self.norm), np.float32)
