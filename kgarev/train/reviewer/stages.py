"""The stages of a run that make the reviewer itself: embeddings, the graph score, tuning and scoring."""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.backbone import Backbone, load_language_model
from kgarev.reviewer.look_alikes import LookAlikes
from kgarev.reviewer.network import Network, Row, collate
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.ranking import rank
from kgarev.train.embeddings.trainer import EmbeddingTrainer, Trained
from kgarev.train.lora import adapted
from kgarev.train.processes import Processes
from kgarev.train.reviewer.preparation import Prepared, load_prepared, prepare, save_prepared
from kgarev.train.reviewer.publish import write_weights
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.scoring import Scores, score, seconds_for_scoring, with_look_alikes
from kgarev.train.reviewer.split import Sort, Split
from kgarev.train.reviewer.tuning import Task, tune
from kgarev.train.schedule import Schedule
from kgarev.train.work_folder import WorkFolder

_FOR_EMBEDDINGS = 0.3
_FOR_LOOK_ALIKES = 0.25
_FOR_BASELINES = 0.15
_SPARE = 0.02
_MOST_RANKED = 400


@dataclass(frozen=True, eq=False)
class Tuned:
    """What tuning leaves for calibration, the baselines and the report."""

    prepared: Prepared
    rows: dict[str, list[Row]]
    outcome: Schedule
    scores: dict[str, Scores]


class Stages:
    """Each stage takes a share of the time that is left, so a slow machine does less rather than run over."""

    def __init__(
        self,
        whole: GraphArrays,
        split: Split,
        recipe: ReviewerRecipe,
        device: torch.device,
        work: WorkFolder,
        processes: Processes,
    ) -> None:
        self._whole, self._split, self._recipe, self._device = whole, split, recipe, device
        self._work, self._processes = work, processes
        began, tuning = time.monotonic(), recipe.tuning
        self._model, self._tokenizer = load_language_model(
            tuning.model, tuning.layers, str(device), work.report, tuning.weights
        )
        # The check and two baselines load the model again. Python is slow to exit, too.
        self._end = (1 - _SPARE) * recipe.minutes * 60 - min(
            4 * (time.monotonic() - began), recipe.minutes * 15
        )

    def seconds_left(self) -> float:
        return max(self._end - self._work.spent(), 1.0)

    def run(self, imported: Vectors | None, folder: Path | None) -> Tuned | None:
        """Write the weights into `folder`. The other processes of a run have none, and only help to tune."""
        prepared, recipe, examples = self._prepared(imported), self._recipe, self._split.examples
        torch.manual_seed(recipe.seed)
        lora = adapted(self._model, recipe.tuning.lora_modules, recipe.tuning.lora_rank)
        relations = [found.tuned for found in prepared.relations.values()]
        backbone = Backbone(self._model, self._tokenizer)
        network = Network(
            backbone, self._whole, prepared.vectors, relations, recipe.tuning.name_tokens
        ).eval()
        rows = {
            key: network.rows(place, examples[key].heads, examples[key].tails, found.evidence)
            for place, (key, found) in enumerate(prepared.relations.items())
        }
        for_look_alikes = _FOR_LOOK_ALIKES * self.seconds_left()
        left = (1 - _FOR_BASELINES - _FOR_LOOK_ALIKES) * self.seconds_left()
        deadline = math.inf if recipe.tuning.steps else time.monotonic() + left
        outcome = tune(
            Task(network, rows, collate, lambda batch: batch["evidence"][:, 0], "Tuning the language model"),
            examples,
            recipe.tuning,
            seconds=left - seconds_for_scoring(network, next(iter(rows.values())), examples, left),
            seed=recipe.seed,
            progress=self._work.report,
            folder=self._work.stage("tuning"),
            processes=self._processes,
        )
        self._processes.disconnect()
        if folder is None:
            return None
        if not outcome.best_step:
            network.mute()
        scores = score(network, rows, examples, deadline, self._work.report)
        visible = self._whole.without(self._split.withheld)
        scorer = Scorer(visible, prepared.vectors, relations, network if network.gain else None)
        look_alikes = LookAlikes(self._whole, scorer, recipe.seed)
        scores = with_look_alikes(scores, look_alikes, deadline + for_look_alikes, self._work.report)
        write_weights(folder, prepared.vectors, self._split.withheld, network, lora)
        return Tuned(prepared, rows, outcome, scores)

    def _prepared(self, imported: Vectors | None) -> Prepared:
        slot = self._work.stage("prepared")
        prepared = load_prepared(slot) if self._processes.main else None
        if self._processes.main and prepared is None:
            vectors, trained = (imported, Trained()) if imported else self._embeddings()
            relations = prepare(self._whole, self._split, vectors, self._recipe.seed, self._work.report)
            prepared = Prepared(vectors, trained, relations)
            save_prepared(slot, prepared)
        shared = self._processes.share(prepared)
        assert shared
        return shared

    def _embeddings(self) -> tuple[Vectors, Trained]:
        recipe, visible = self._recipe, self._whole.without(self._split.hidden)
        trainer = EmbeddingTrainer(
            visible, self._split.examples, recipe.embeddings, recipe.seed, self._device
        )
        known = self._whole.without(self._split.withheld)

        def validate(vectors: Vectors) -> float:
            return fmean(
                rank(vectors, known, key, *(ends[rows] for ends in (found.heads, found.tails))).mrr
                for key, found in self._split.examples.items()
                for rows in [np.flatnonzero(~found.tested & (found.sorts == Sort.TRUE))[:_MOST_RANKED]]
            )

        trained = trainer.train(
            _FOR_EMBEDDINGS * self._end,
            self._work.report,
            steps=recipe.embeddings.steps,
            slot=self._work.stage("embeddings"),
            validate=validate,
        )
        return trainer.vectors(), trained
