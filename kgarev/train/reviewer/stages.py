"""The stages of a run that make the reviewer itself: embeddings, the graph score, any tuning, and scoring."""

import math
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from kgarev.models.pretrained import Pretrained
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.backbone import Backbone, load_language_model
from kgarev.reviewer.network import Network, Row, collate
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.top_ranked import TopRanked
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.ranking import rank
from kgarev.train.embeddings.trainer import EmbeddingTrainer, Trained
from kgarev.train.lora import adapted
from kgarev.train.processes import Processes
from kgarev.train.reviewer.preparation import Prepared, load_prepared, prepare, save_prepared
from kgarev.train.reviewer.publish import write_network, write_vectors
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.scoring import Scores, score, seconds_for_scoring, with_top_ranked
from kgarev.train.reviewer.split import Sort, Split
from kgarev.train.reviewer.tuning import Task, tune
from kgarev.train.schedule import Schedule
from kgarev.train.work_folder import WorkFolder

_FOR_EMBEDDINGS = 0.3
_FOR_EMBEDDINGS_ALONE = 0.5
"""Where no language model is tuned."""
_FOR_TOP_RANKED = 0.25
_FOR_BASELINES = 0.15
_SPARE = 0.02
_MOST_RANKED = 400


@dataclass(frozen=True, eq=False)
class Tuned:
    """What tuning leaves for calibration, the baselines and the report."""

    prepared: Prepared
    scores: dict[str, Scores]
    rows: dict[str, list[Row]] = field(default_factory=dict)
    outcome: Schedule | None = None
    """None, and no rows, if the recipe names no language model."""


def share_for_embeddings(recipe: ReviewerRecipe) -> float:
    """Of the whole time budget."""
    return _FOR_EMBEDDINGS if recipe.tuning.model else _FOR_EMBEDDINGS_ALONE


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
        self._language = (
            load_language_model(tuning.model, tuning.layers, str(device), work.report, tuning.weights)
            if tuning.model
            else None
        )
        # The check and two baselines load the model again. Python is slow to exit, too.
        self._end = (1 - _SPARE) * recipe.minutes * 60 - min(
            4 * (time.monotonic() - began), recipe.minutes * 15
        )

    def seconds_left(self) -> float:
        return max(self._end - self._work.spent(), 1.0)

    def run(self, imported: Vectors | None, folder: Path | None) -> Tuned | None:
        """Write the weights into `folder`. The other processes of a run have none, and only help to tune."""
        prepared = self._prepared(imported)
        if folder:
            write_vectors(folder, prepared.vectors, self._split.withheld)
        if self._language:
            return self._with_language_model(self._language, prepared, folder)
        self._processes.disconnect()
        if folder is None:
            return None
        scores = {
            key: Scores(self._split.examples[key], found.evidence[:, 0], found.evidence[:, 0])
            for key, found in prepared.relations.items()
        }
        # The check of the saved reviewer, and the report, are still to come.
        left = (1 - _FOR_BASELINES) * self.seconds_left()
        deadline = math.inf if self._recipe.embeddings.steps else time.monotonic() + left
        return Tuned(prepared, self._with_top_ranked(scores, prepared, None, deadline))

    def _with_language_model(
        self, language: Pretrained, prepared: Prepared, folder: Path | None
    ) -> Tuned | None:
        (model, tokenizer), recipe, examples = language, self._recipe, self._split.examples
        torch.manual_seed(recipe.seed)
        lora = adapted(model, recipe.tuning.lora_modules, recipe.tuning.lora_rank)
        backbone = Backbone(model, tokenizer)
        network = Network(
            backbone, self._whole, prepared.vectors, prepared.tuned, recipe.tuning.name_tokens
        ).eval()
        rows = {
            key: network.rows(place, examples[key].heads, examples[key].tails, found.evidence)
            for place, (key, found) in enumerate(prepared.relations.items())
        }
        for_top_ranked = _FOR_TOP_RANKED * self.seconds_left()
        left = (1 - _FOR_BASELINES - _FOR_TOP_RANKED) * self.seconds_left()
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
        speaking = network if network.gain else None
        scores = self._with_top_ranked(scores, prepared, speaking, deadline + for_top_ranked)
        write_network(folder, network, lora)
        return Tuned(prepared, scores, rows, outcome)

    def _with_top_ranked(
        self, scores: dict[str, Scores], prepared: Prepared, network: Network | None, deadline: float
    ) -> dict[str, Scores]:
        scorer = Scorer(self._whole.without(self._split.withheld), prepared.vectors, prepared.tuned, network)
        top_ranked = TopRanked(self._whole, scorer, self._recipe.seed)
        return with_top_ranked(scores, top_ranked, deadline, self._work.report)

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
            share_for_embeddings(recipe) * self._end,
            self._work.report,
            steps=recipe.embeddings.steps,
            slot=self._work.stage("embeddings"),
            validate=validate,
        )
        return trainer.vectors(), trained
