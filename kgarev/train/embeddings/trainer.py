"""The training loop. PyKEEN's own counts in epochs and updates every vector at every step."""

import hashlib
import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kgarev.errors import InputError, KgarevError
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.learner import Learner
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.embeddings.sampling import Sampler
from kgarev.train.embeddings.state import State, read_state, write_state

_SAVE_SECONDS = 30
_ROUND = 25
_FEWEST_STEPS = 50
# Averaging reads every vector, so a large graph does it less often.
_NODES_PER_ROUND = 50_000
_OVERFLOW = "The embeddings have overflowed; lower embeddings.learning_rate in the recipe."


@dataclass(frozen=True)
class Trained:
    """What one call of `train` has done, with what it did before any interruption."""

    steps: int
    epochs: float
    seconds: float
    loss: float
    """The mean over the latest steps."""


class EmbeddingTrainer:
    def __init__(
        self,
        graph: GraphArrays,
        recipe: EmbeddingRecipe,
        seed: int,
        device: torch.device,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Of `graph` only the nodes and the relations count: `train` is given the edges."""
        self._recipe, self._clock = recipe, clock
        self._random = np.random.default_rng(seed)
        self._learner = Learner(recipe, graph.size, len(graph.relation_ids), seed, device)
        self._linked = np.zeros(graph.size, np.bool_)
        self._history = f"{recipe.model_dump_json()} {seed}"

    def train(
        self,
        graph: GraphArrays,
        focus: Collection[str],
        seconds: float,
        progress: Progress = silent,
        *,
        steps: int | None = None,
        file: Path | None = None,
        log: Callable[[Trained], None] | None = None,
    ) -> Trained:
        """Train until the seconds or the recipe's epochs run out, or else for exactly `steps`.

        A second call goes on from the first, and may have more edges. A call keeps its state in its own
        `file` and resumes from it; if it had finished, it only loads it.
        """
        started = self._clock()
        if not len(graph.heads):
            raise InputError("The graph has no edges to train embeddings on; load a larger graph.")
        sampler = Sampler(graph, focus, self._recipe.batch_size, self._recipe.negatives)
        self._linked[graph.heads] = self._linked[graph.tails] = True
        state = self._begin(f"{self._history} {graph.digest()} {sorted(focus)}", file)
        started -= state.seconds
        saved = state.seconds
        while not state.finished:
            self._round(state, sampler, _ROUND if steps is None else min(_ROUND, steps - state.steps))
            state.seconds = self._clock() - started
            done = self._fraction(state, sampler, seconds, steps)
            state.finished = done >= 1
            if state.finished or state.steps % (_ROUND * math.ceil(graph.size / _NODES_PER_ROUND)) == 0:
                state.averages += 1
                self._learner.average(state.averages)
            if file and (state.finished or state.seconds - saved >= _SAVE_SECONDS):
                self._save(file, state)
                saved = state.seconds
            if log:
                log(_trained(state, sampler))
            progress("Training the embeddings", min(done, 1.0))
        self._history = f"{state.identity} {state.steps}"
        return _trained(state, sampler)

    def vectors(self) -> Vectors:
        """Rounded as they are stored, so that what is calibrated is what is shipped."""
        vectors = self._learner.vectors()
        if not (np.isfinite(vectors.entities).all() and np.isfinite(vectors.relations).all()):
            raise KgarevError(_OVERFLOW)
        # A node with no edge has only ever been a negative, and its vector would say nothing else of it.
        vectors.entities[~self._linked] = 0
        return vectors

    def _begin(self, description: str, file: Path | None) -> State:
        identity = hashlib.sha256(description.encode()).hexdigest()[:32]
        if file is None or not file.exists():
            return State(identity=identity)
        state, tensors = read_state(file, identity, self._learner.tensors())
        self._learner.restore(tensors)
        self._random.bit_generator.state = state.random
        return state

    def _round(self, state: State, sampler: Sampler, steps: int) -> None:
        """Several steps with one look at the loss, since each look makes a GPU wait."""
        losses = []
        for _ in range(steps):
            batch = sampler.draw(self._random)
            losses.append(self._learner.step(batch))
            state.steps += 1
            state.edges += batch.edges * batch.nodes.shape[1]
        if losses:
            state.loss = float(torch.stack(losses).mean())
        if not math.isfinite(state.loss):
            raise KgarevError(_OVERFLOW)

    def _fraction(self, state: State, sampler: Sampler, seconds: float, steps: int | None) -> float:
        if steps is not None:
            return state.steps / steps if steps > 0 else 1.0
        of_time = state.seconds / seconds if seconds > 0 else 1.0
        of_epochs = state.edges / sampler.edges / self._recipe.max_epochs
        return min(max(of_time, of_epochs), state.steps / _FEWEST_STEPS)

    def _save(self, file: Path, state: State) -> None:
        tensors = self._learner.tensors()
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise KgarevError(_OVERFLOW)
        state.random = dict(self._random.bit_generator.state)
        write_state(file, state, tensors)


def _trained(state: State, sampler: Sampler) -> Trained:
    return Trained(state.steps, state.edges / sampler.edges, state.seconds, state.loss)
