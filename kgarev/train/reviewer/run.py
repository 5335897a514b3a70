"""One training run, from a graph to a published checkpoint."""

import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from kgarev import storage
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.backbone import load_language_model
from kgarev.reviewer.manifest import Calibration, Manifest, TunedRelation, write_manifest
from kgarev.reviewer.network import Network, Row
from kgarev.reviewer.reviewer import Reviewer
from kgarev.train.reviewer import plan
from kgarev.train.reviewer.calibration import calibrate, measure
from kgarev.train.reviewer.preparation import prepare
from kgarev.train.reviewer.publish import verify, write_report, write_weights
from kgarev.train.reviewer.recipe import Recipe
from kgarev.train.reviewer.report import RelationReport, Report, processor
from kgarev.train.reviewer.scoring import Scores, score, seconds_for_scoring
from kgarev.train.reviewer.split import Share, Sort
from kgarev.train.reviewer.tuning import add_lora, tune

_FOR_PREPARATION = 0.45
_SPARE = 0.02


def train_reviewer(
    graph: Graph,
    slot: Path,
    recipe: Recipe,
    device: str = "auto",
    progress: Progress = silent,
    started: float | None = None,
) -> Report:
    """Train, and publish to `slot`. The recipe's minutes count from `started`, a `time.monotonic()`."""
    clock = plan.Clock(time.monotonic() if started is None else started, recipe.minutes * 60)
    relations = plan.trainable(graph.name, graph.schema, recipe)
    # Held throughout, so that a second run is refused at its start rather than at its end.
    with storage.publishing(slot, f"the reviewer of the graph {graph.name}") as folder:
        return _Run(graph, relations, recipe, clock, device, progress).into(folder)


class _Run:
    def __init__(
        self,
        graph: Graph,
        relations: list[Relation],
        recipe: Recipe,
        clock: plan.Clock,
        device: str,
        progress: Progress,
    ) -> None:
        """Does all that can fail for a bad graph, model or recipe, before any long work."""
        self._graph, self._recipe, self._clock, self._device, self._progress = (
            graph,
            recipe,
            clock,
            device,
            progress,
        )
        began = clock.spent()
        self._tables = graph.node_table(), graph.edge_table()
        self._whole = GraphArrays.from_tables(graph.schema, *self._tables)
        self._model, self._tokenizer = load_language_model(
            recipe.tuning.model, recipe.tuning.layers, device, progress
        )
        # Checking the checkpoint means loading all that once more, then judging. Python is slow to exit, too.
        self._reserve = 3 * (clock.spent() - began) + _SPARE * clock.seconds
        torch.manual_seed(recipe.seed)
        self._lora = add_lora(self._model, recipe.tuning)
        progress("Holding edges out")
        self._split = plan.hold_out(graph.name, self._whole, relations, recipe)

    def into(self, folder: Path) -> Report:
        seconds = _FOR_PREPARATION * self._clock.left(self._reserve)
        with tempfile.TemporaryDirectory() as work:
            prepared = prepare(
                self._whole,
                self._split,
                self._recipe,
                Path(work) / "prepared",
                seconds,
                self._model.device,
                self._progress,
            )
        vectors, relations, epochs = prepared.vectors, prepared.relations, prepared.embedding_epochs
        evidence = list(prepared.evidence.values())
        self._hidden = prepared.hidden
        network = Network(
            self._model,
            self._tokenizer,
            self._whole.without(prepared.hidden),
            vectors,
            relations,
            self._recipe.tuning.name_tokens,
        )
        examples = list(self._split.examples.values())
        rows = [
            network.rows(place, found.heads, found.tails, evidence[place])
            for place, found in enumerate(examples)
        ]
        steps = self._tune(network, rows)
        deadline = time.monotonic() + self._clock.left(self._reserve)
        scores = dict(
            zip(self._split.examples, score(network, rows, examples, deadline, self._progress), strict=True)
        )
        calibrations = self._calibrate(scores)

        self._progress("Saving and checking the checkpoint")
        write_weights(folder, vectors, self._hidden, network, self._lora)
        write_manifest(folder, self._manifest(relations, calibrations))
        verify(
            Reviewer(folder, self._graph.schema, *self._tables, self._device),
            self._whole,
            scores,
            calibrations,
        )
        report = self._report(scores, calibrations, epochs, steps)
        write_report(folder, report)
        return report

    def _tune(self, network: Network, rows: Sequence[Sequence[Row]]) -> int:
        chosen, truths = [], []
        for part, examples in zip(rows, self._split.examples.values(), strict=True):
            tuning = np.flatnonzero(examples.shares == Share.TUNING)
            chosen += [part[index] for index in tuning.tolist()]
            truths += (examples.sorts[tuning] == Sort.TRUE).tolist()
        left = self._clock.left(self._reserve)
        seconds = left - seconds_for_scoring(network, chosen, list(self._split.examples.values()), left)
        recipe, seed = self._recipe.tuning, self._recipe.seed
        return tune(
            network, chosen, truths, recipe, seconds=seconds, seed=seed, progress=self._progress
        ).steps

    def _calibrate(self, scores: Mapping[str, Scores]) -> dict[str, Calibration]:
        found = {
            relation_id: calibrate(part, self._recipe.acceptance) for relation_id, part in scores.items()
        }
        if not any(found.values()):
            raise plan.too_few_examples(self._graph.name)
        return {relation_id: calibration for relation_id, calibration in found.items() if calibration}

    def _manifest(self, relations: Sequence[TunedRelation], calibrations: dict[str, Calibration]) -> Manifest:
        model = self._recipe.tuning.model
        return Manifest(
            graph=self._graph.name,
            fingerprint=self._graph.fingerprint,
            tables=self._whole.digest(),
            model=str(Path(model).resolve()) if Path(model).exists() else model,
            layers=self._recipe.tuning.layers,
            name_tokens=self._recipe.tuning.name_tokens,
            relations=tuple(relations),
            calibrations=calibrations,
        )

    def _report(
        self, scores: Mapping[str, Scores], calibrations: Mapping[str, Calibration], epochs: float, steps: int
    ) -> Report:
        return Report(
            graph=self._graph.name,
            fingerprint=self._graph.fingerprint,
            credit=self._graph.credit,
            nodes=self._whole.size,
            edges=len(self._whole.heads),
            hidden_edges=int(self._hidden.sum()),
            processor=processor(self._model.device),
            seconds=round(self._clock.spent(), 1),
            embedding_epochs=round(epochs, 1),
            tuning_examples=sum(
                int(np.sum(part.examples.shares == Share.TUNING)) for part in scores.values()
            ),
            tuning_steps=steps,
            recipe=self._recipe.model_dump(mode="json"),
            relations=tuple(
                self._on_relation(relation, scores.get(relation.id), calibrations.get(relation.id))
                for relation in self._graph.schema.relations
            ),
        )

    def _on_relation(
        self, relation: Relation, scores: Scores | None, calibration: Calibration | None
    ) -> RelationReport:
        if scores is None or calibration is None:
            cut_short = (
                scores is not None and np.isnan(scores.network[scores.examples.shares != Share.TUNING]).any()
            )
            why = (
                "the time ran out"
                if cut_short
                else plan.left_out(relation, self._recipe) or "too few examples"
            )
            return RelationReport(relation.id, relation.count, why)
        figures = measure(scores, calibration)
        if calibration.threshold is None:
            return RelationReport(
                relation.id, relation.count, "too little skill in calibration", None, figures
            )
        above = calibration.judgement(calibration.threshold).probability
        return RelationReport(relation.id, relation.count, None, above, figures)
