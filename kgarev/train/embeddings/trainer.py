"""The training loop. PyKEEN's own counts in epochs and updates every vector at every step."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from kgarev.errors import KgarevError
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.embeddings.sampling import Sampler
from kgarev.train.embeddings.sparse_step import SparseStep
from kgarev.train.interrupts import deferred_interrupt
from kgarev.train.schedule import Entry, write_metrics
from kgarev.train.state import load_state, save_state

_SAVE_SECONDS = 30
_ROUND = 25
_ROUNDS_PER_ENTRY = 20
_FEWEST_STEPS = 50
_FIRST_VALIDATION = 500
# Gains come ever more slowly, so each validation waits this much longer than the last.
_GROWTH = 1.5
_LEAST_GAIN = 1.01
# Averaging reads every vector, so a large graph does it less often.
_NODES_PER_ROUND = 50_000
_OVERFLOW = "The embeddings have overflowed; lower embeddings.learning_rate in the recipe."


@dataclass
class Trained:
    """How far training has come, over all its sittings."""

    steps: int = 0
    epochs: float = 0
    seconds: float = 0
    averages: int = 0
    finished: bool = False
    log: list[Entry] = field(default_factory=list)


class EmbeddingTrainer:
    """Trains a vector for each node and relation of a graph. Relations in `focus` are drawn more often.

    For example:

        trainer = EmbeddingTrainer(graph, ["treats"], EmbeddingRecipe(), 0, torch.device("cpu"))
        trainer.train(seconds=60)
        vectors = trainer.vectors()
    """

    def __init__(
        self,
        graph: GraphArrays,
        focus: Collection[str],
        recipe: EmbeddingRecipe,
        seed: int,
        device: torch.device,
    ) -> None:
        self._graph, self._recipe = graph, recipe
        self._random = np.random.default_rng(seed)
        self._sampler = Sampler(graph, focus, recipe.batch_size, recipe.negatives)
        # Other accelerators lack some of the operations on complex numbers.
        self.device = device if device.type == "cuda" else torch.device("cpu")
        self._learner = SparseStep(recipe, graph.size, len(graph.relation_ids), seed, self.device)

    def train(
        self,
        seconds: float,
        progress: Progress = silent,
        *,
        steps: int | None = None,
        slot: Path | None = None,
        validate: Callable[[Vectors], float] | None = None,
    ) -> Trained:
        """Train until the seconds or epochs run out, or `validate` stalls; or else for exactly `steps`.

        With a `slot` it saves its state there, and goes on from the state that it finds.
        """
        trained = self._resumed(slot)
        started, saved = time.monotonic() - trained.seconds, trained.seconds
        interval = _ROUND * math.ceil(self._graph.size / _NODES_PER_ROUND)
        with deferred_interrupt() as interrupt:
            while not trained.finished:
                loss = self._round(trained, _ROUND if steps is None else min(_ROUND, steps - trained.steps))
                trained.seconds = time.monotonic() - started
                done = trained.steps / steps if steps else self._fraction(trained, seconds)
                trained.finished = done >= 1
                logging = trained.finished or trained.steps % (_ROUND * _ROUNDS_PER_ENTRY) == 0
                if logging or trained.steps % interval == 0:
                    trained.averages += 1
                    self._learner.average(trained.averages)
                if logging:
                    trained.log.append(
                        {"step": trained.steps, "seconds": round(trained.seconds, 3), "loss": loss}
                    )
                    if validate and not (trained.finished or steps) and self._stalled(trained.log, validate):
                        done, trained.finished = 1, True
                progress("Training the embeddings", min(done, 1.0))
                stopping = interrupt.is_set()
                if slot and (trained.finished or stopping or trained.seconds - saved >= _SAVE_SECONDS):
                    fields = {"trained": asdict(trained), "random": self._random.bit_generator.state}
                    save_state(slot, self._learner.tensors(), fields)
                    write_metrics(slot, trained.log)
                    saved = trained.seconds
                if stopping:
                    break
        return trained

    def vectors(self) -> Vectors:
        """The vectors, rounded as they are stored, so that what is calibrated is what is shipped."""
        vectors = self._learner.vectors()
        if not (np.isfinite(vectors.entities).all() and np.isfinite(vectors.relations).all()):
            raise KgarevError(_OVERFLOW)
        # A node with no edge has only ever been a negative, and its vector would say nothing else of it.
        vectors.entities[self._graph.degrees == 0] = 0
        return vectors

    def _resumed(self, slot: Path | None) -> Trained:
        state = load_state(slot) if slot else None
        if state is None:
            return Trained()
        self._learner.restore(state.tensors)
        self._random.bit_generator.state = state.fields["random"]
        return Trained(**state.fields["trained"])

    def _round(self, trained: Trained, steps: int) -> float:
        """Several steps with one look at the loss, since each look makes a GPU wait."""
        losses = []
        for _ in range(steps):
            batch = self._sampler.draw(self._random)
            losses.append(self._learner.step(batch))
            trained.steps += 1
            trained.epochs += batch.edges * batch.nodes.shape[1] / self._sampler.edges
        loss = float(torch.stack(losses).mean())
        if not math.isfinite(loss):
            raise KgarevError(_OVERFLOW)
        return loss

    def _stalled(self, log: list[Entry], validate: Callable[[Vectors], float]) -> bool:
        """Validate if it is time to, and tell whether the last few validations have gained nothing."""
        checked = [entry for entry in log if "validation_mrr" in entry]
        if log[-1]["step"] < (_GROWTH * checked[-1]["step"] if checked else _FIRST_VALIDATION):
            return False
        log[-1]["validation_mrr"] = validate(self.vectors())
        found, patience = [entry["validation_mrr"] for entry in (*checked, log[-1])], self._recipe.patience
        return len(found) > patience and max(found[-patience:]) < _LEAST_GAIN * max(found[:-patience])

    def _fraction(self, trained: Trained, seconds: float) -> float:
        of_time = trained.seconds / seconds if seconds > 0 else 1.0
        return min(max(of_time, trained.epochs / self._recipe.max_epochs), trained.steps / _FEWEST_STEPS)
