"""A few real steps of each stage before the long work, so that what will fail fails in the first minute."""

import math
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

import numpy as np
import torch

from kgarev.errors import StoredDataError
from kgarev.models.pretrained import outline
from kgarev.progress import Progress
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.paths import metapaths
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.similarity import views
from kgarev.reviewer.top_ranked import LISTS, LISTS_AT_ONCE
from kgarev.reviewer.vectors import Vectors
from kgarev.reviewer.votes import groupings
from kgarev.train.embeddings.trainer import EmbeddingTrainer
from kgarev.train.hardware import free_models
from kgarev.train.processes import Processes
from kgarev.train.reviewer.checks import model_bytes
from kgarev.train.reviewer.forecast import Forecast, StageForecast, total_seconds
from kgarev.train.reviewer.graph_score import fit_graph_score
from kgarev.train.reviewer.machine import peak_gpu_memory, peak_memory
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.sample import Sample, sampled
from kgarev.train.reviewer.split import Split
from kgarev.train.reviewer.stages import share_for_embeddings
from kgarev.train.reviewer.tuning_trial import try_tuning

P = ParamSpec("P")
T = TypeVar("T")
_EMBEDDING_STEPS = 20
_FIRST_READ = 8
_READING_POWER = 0.7
"""Triplets share their nodes, so the time to read them grows by about this power of their number."""
_FITTED_AT_THE_LEAST_COST = 2000
"""The graph score takes as many steps on the sample as on this many examples."""


class Trial:
    """It runs at the real sizes, on the real device and in every process, and changes nothing of the run.

    For example: `Trial(graph, split, recipe, device, ALONE, progress).run(None, folder, work.spent)`.
    """

    def __init__(
        self,
        whole: GraphArrays,
        split: Split,
        recipe: ReviewerRecipe,
        device: torch.device,
        processes: Processes,
        progress: Progress,
    ) -> None:
        self._whole, self._split, self._recipe, self._device = whole, split, recipe, device
        self._processes, self._progress = processes, progress
        self._stages: list[StageForecast] = []

    def run(
        self, imported: Vectors | None, folder: Path | None, spent: Callable[[], float]
    ) -> Forecast | None:
        """Only the main process has a `folder`, which it leaves as it was, and gets the forecast."""
        self._progress("Trying a few steps of each stage")
        scratch, sample = folder and folder / "trial", None
        if scratch:
            visible = self._whole.without(self._split.hidden)
            vectors = imported or self._embeddings(visible, scratch / "embeddings")
            sample = self._graph_score(Scorer(visible, vectors, relations=(), network=None))
        if model := self._recipe.tuning.model:
            self._tuning(model, *self._processes.share((sample, scratch)))
        forecast = self._forecast(spent()) if folder else None
        if model:
            free_models()
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
        return forecast

    def _embeddings(self, visible: GraphArrays, slot: Path) -> Vectors:
        recipe = self._recipe.embeddings
        trainer = EmbeddingTrainer(visible, self._split.examples, recipe, self._recipe.seed, self._device)
        # The first step also pays for allocating memory and choosing kernels.
        trainer.train(math.inf, steps=1)
        trained = trainer.train(math.inf, steps=_EMBEDDING_STEPS, slot=slot)
        vectors = trainer.vectors()
        # One more step spoils the weights, and resuming must then bring back those that were saved.
        trainer.train(math.inf, steps=1)
        trainer.train(math.inf, steps=_EMBEDDING_STEPS, slot=slot)
        if not np.array_equal(trainer.vectors().entities, vectors.entities):
            raise StoredDataError(
                "In a trial, the saved embeddings were not read back as they were; check the disk, or set "
                "KGAREV_HOME to a folder on another."
            )
        steps = recipe.steps or math.ceil(recipe.max_epochs * trained.steps / trained.epochs)
        seconds = steps * trained.seconds / trained.steps
        share = math.inf if recipe.steps else share_for_embeddings(self._recipe) * self._recipe.minutes * 60
        self._stages.append(
            StageForecast("Embeddings", str(trainer.device), steps, "steps", seconds, min(seconds, share))
        )
        return vectors

    def _graph_score(self, scorer: Scorer) -> Sample:
        """Of the relation that has the most examples. The others are taken to cost as much."""
        every, schema = self._split.examples, self._whole.schema
        relation = schema.relation(max(every, key=lambda key: len(every[key].heads)))
        examples = sampled(every[relation.id])
        chosen = metapaths(schema, relation), views(schema, relation), groupings(schema, relation)
        read = partial(scorer.features.read, relation.id, *chosen)
        # The first reading builds the relation's matrices, however few triplets it is for.
        _, building = _timed(read, examples.heads[:_FIRST_READ], examples.tails[:_FIRST_READ])
        features, reading = _timed(read, examples.heads, examples.tails)
        fitted, fitting = _timed(fit_graph_score, features, *chosen, examples, self._recipe.seed)
        candidates = scorer.prefilter(
            relation.id, True, examples.heads[:1], self._whole.of_type(relation.tail)
        )
        _, listing = _timed(read, *candidates)
        self._stages += [
            self._fitting_forecast(building, reading / len(examples.heads) ** _READING_POWER, fitting),
            self._listing_forecast(listing),
        ]
        tuned = TunedRelation(
            id=relation.id,
            name=relation.name,
            description=relation.description,
            graph_score=fitted.graph_score,
        )
        return Sample(tuned, examples, fitted.evidence, scorer.vectors)

    def _fitting_forecast(self, building: float, reading_one: float, fitting: float) -> StageForecast:
        count, seconds = 0, 0.0
        for found in self._split.examples.values():
            fitted, tested = int(np.sum(~found.tested)), int(np.sum(found.tested))
            # Each of the two is read from a graph of its own.
            seconds += sum(building + reading_one * part**_READING_POWER for part in (fitted, tested))
            seconds += fitting * max(fitted / _FITTED_AT_THE_LEAST_COST, 1)
            count += fitted + tested
        return StageForecast("The graph score", "cpu", count, "triplets", seconds, kept_seconds=seconds)

    def _listing_forecast(self, listing_one: float) -> StageForecast:
        """Each end of each relation gets one batch of lists at least."""
        ends = 2 * len(self._split.examples)
        least = ends * listing_one * LISTS_AT_ONCE**_READING_POWER
        return StageForecast(
            "Its first candidates", "cpu", ends * LISTS, "lists", least * LISTS / LISTS_AT_ONCE, least
        )

    def _tuning(self, model: str, sample: Sample | None, folder: Path | None) -> None:
        assert sample and folder
        run = self._recipe, self._device, self._processes
        self._stages += try_tuning(
            model, self._whole, self._split.examples, sample, *run, folder, self._progress
        )

    def _forecast(self, spent: float) -> Forecast:
        memory, gpu_memory = peak_memory(), peak_gpu_memory(self._device)
        if gpu_memory:
            gpu_memory += self._unloaded_bytes()
        elif memory:
            memory += self._unloaded_bytes()
        budget = self._recipe.minutes * 60
        seconds = total_seconds(self._stages, spent, budget)
        return Forecast(tuple(self._stages), seconds, budget, memory, gpu_memory)

    def _unloaded_bytes(self) -> int:
        """Of the model's later layers, which only the untuned baseline loads."""
        tuning = self._recipe.tuning
        if tuning.model is None or tuning.layers is None:
            return 0
        whole, cut = (outline(tuning.model, layers) for layers in (None, tuning.layers))
        return int(
            model_bytes(whole, tuning.weights, self._device) - model_bytes(cut, tuning.weights, self._device)
        )


def _timed(work: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> tuple[T, float]:
    started = time.monotonic()
    return work(*arguments, **named), time.monotonic() - started
