"""Training PyKEEN's ComplEx. Its own loop is left aside: that one updates every vector at every step."""

import os
import tempfile
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgarev.errors import KgarevError
from kgarev.progress import Progress
from kgarev.reviewer.arrays import GraphArrays, Ints
from kgarev.reviewer.features import Vectors
from kgarev.train.reviewer.recipe import EmbeddingRecipe

if TYPE_CHECKING:
    from pykeen.models import ComplEx

_FIRST_SPREAD = 0.05
_FOCUS = 4
_DEGREE_POWER = 0.75
_UNIFORM_SHARE = 0.1
_FEWEST_STEPS = 50


@dataclass(frozen=True, eq=False)
class _Task:
    """One relation in one direction: to tell each source's target from other nodes of its type."""

    vector: int
    sources: Ints
    targets: Ints
    candidates: Ints
    cumulative: NDArray[np.float64]
    """The chances with which candidates are drawn as negatives, summed up."""


class EmbeddingTrainer:
    def __init__(self, graph: GraphArrays, recipe: EmbeddingRecipe, seed: int, device: torch.device) -> None:
        self._graph, self._recipe, self._device = graph, recipe, device
        self._random = np.random.default_rng(seed)
        self._model = _complex_model(graph, recipe.dimensions, seed).to(device)
        self._entities = _RowAdagrad(self._model.entity_representations[0], recipe.learning_rate)
        self._relations = _RowAdagrad(self._model.relation_representations[0], recipe.learning_rate)

    def train(self, focus: Collection[str], seconds: float, progress: Progress) -> float:
        """Train until the time or the epochs run out, and return the epochs done."""
        started = time.monotonic()
        tasks = _tasks(self._graph)
        sizes = np.array([len(task.sources) for task in tasks])
        focused = np.array([self._graph.relation_ids[task.vector // 2] in focus for task in tasks])
        chances = np.sqrt(sizes) * np.where(focused, _FOCUS, 1)
        steps = seen = 0
        spent = 0.0
        while spent < 1 or steps < _FEWEST_STEPS:
            seen += self._step(tasks[self._random.choice(len(tasks), p=chances / chances.sum())])
            steps += 1
            spent = max((time.monotonic() - started) / seconds, seen / sizes.sum() / self._recipe.max_epochs)
            progress("Training the embeddings", min(spent, 1.0))
        return float(seen / sizes.sum())

    def vectors(self) -> Vectors:
        """Rounded as they are stored, so that what is calibrated is what is shipped."""
        entities, relations = (
            part.weight.to("cpu", torch.float16).numpy() for part in (self._entities, self._relations)
        )
        if not (np.isfinite(entities).all() and np.isfinite(relations).all()):
            raise KgarevError("The embeddings have overflowed; lower embeddings.learning_rate in the recipe.")
        # A node with no edge has learnt nothing, and what is left of its random start would only be noise.
        entities[np.setdiff1d(np.arange(len(entities)), np.append(self._graph.heads, self._graph.tails))] = 0
        return Vectors(entities, relations.reshape(len(self._graph.relation_ids), 2, -1))

    def _step(self, task: _Task) -> int:
        size = min(self._recipe.batch_size, len(task.sources))
        edges = self._random.integers(len(task.sources), size=size)
        drawn = np.searchsorted(
            task.cumulative, self._random.random(self._recipe.negatives) * task.cumulative[-1]
        )
        nodes = np.concatenate([task.sources[edges], task.targets[edges], task.candidates[drawn]])
        distinct, places = (
            torch.from_numpy(part).to(self._device) for part in np.unique(nodes, return_inverse=True)
        )
        vector = torch.tensor([task.vector], device=self._device)
        entities, relation = self._entities.rows(distinct), self._relations.rows(vector)
        _, targets, negatives = torch.split(places, [size, size, len(drawn)])
        loss = self._loss(entities.index_select(0, places), relation, targets[:, None] == negatives)
        entity_gradient, relation_gradient = torch.autograd.grad(loss, [entities, relation])
        self._entities.update(distinct, entity_gradient)
        self._relations.update(vector, relation_gradient)
        return size

    def _loss(self, entities: Tensor, relation: Tensor, same: Tensor) -> Tensor:
        """Softmax over the true target and the shared negatives, plus the N3 penalty."""
        size, negatives = same.shape
        sources, targets, others = torch.split(_complex(entities), [size, size, negatives])
        true = self._model.interaction(sources, _complex(relation), targets)
        false = self._model.interaction(sources[:, None], _complex(relation), others[None])
        scores = torch.cat([true[:, None], false.masked_fill(same, -1e4)], dim=1)
        penalty = _cubed(entities[: 2 * size]) / size + _cubed(relation)
        return -scores.log_softmax(dim=1)[:, 0].mean() + self._recipe.n3 * penalty


class _RowAdagrad:
    """Adagrad with one accumulator for each vector, touching only the vectors of the batch."""

    def __init__(self, representation: torch.nn.Module, rate: float) -> None:
        self.weight = next(representation.parameters()).detach()
        self._rate = rate
        self._squares = self.weight.new_zeros(len(self.weight))

    def rows(self, distinct: Tensor) -> Tensor:
        return self.weight.index_select(0, distinct).requires_grad_()

    def update(self, distinct: Tensor, gradient: Tensor) -> None:
        self._squares.index_add_(0, distinct, gradient.square().mean(dim=1))
        self.weight.index_add_(
            0, distinct, gradient * (-self._rate / (self._squares[distinct, None].sqrt() + 1e-10))
        )


def _tasks(graph: GraphArrays) -> list[_Task]:
    tasks = []
    nodes = {node_type.name: graph.of_type(node_type.name) for node_type in graph.schema.types}
    for place, relation_id in enumerate(graph.relation_ids):
        relation = graph.schema.relation(relation_id)
        heads, tails = graph.ends(relation_id)
        if len(heads):
            tasks.append(_task(2 * place, heads, tails, nodes[relation.tail]))
            tasks.append(_task(2 * place + 1, tails, heads, nodes[relation.head]))
    return tasks


def _task(vector: int, sources: Ints, targets: Ints, candidates: Ints) -> _Task:
    # Against uniform negatives the vectors would learn little but which targets are popular.
    weights = np.bincount(targets, minlength=candidates.max() + 1)[candidates] ** _DEGREE_POWER
    chances = (1 - _UNIFORM_SHARE) * weights / weights.sum() + _UNIFORM_SHARE / len(candidates)
    return _Task(vector, sources, targets, candidates, chances.cumsum())


def _complex_model(graph: GraphArrays, dimensions: int, seed: int) -> "ComplEx":
    # Importing PyKEEN makes a tree of data folders, in the user's home unless it is told otherwise.
    with tempfile.TemporaryDirectory() as scratch:
        chosen = os.environ.setdefault("PYKEEN_HOME", scratch)
        try:
            from pykeen.models import ComplEx
            from pykeen.triples import KGInfo
        finally:
            if chosen == scratch:
                del os.environ["PYKEEN_HOME"]

    def start(weight: Tensor) -> Tensor:
        return torch.nn.init.normal_(weight, std=_FIRST_SPREAD)

    return ComplEx(
        triples_factory=KGInfo(graph.size, len(graph.relation_ids), create_inverse_triples=True),
        embedding_dim=dimensions,
        entity_initializer=start,
        relation_initializer=start,
        random_seed=seed,
    )


def _complex(vectors: Tensor) -> Tensor:
    return torch.view_as_complex(torch.unflatten(vectors, -1, (-1, 2)))


def _cubed(vectors: Tensor) -> Tensor:
    squares = vectors.square()
    moduli = squares[:, ::2] + squares[:, 1::2] + 1e-12
    return (moduli * moduli.sqrt()).sum()
