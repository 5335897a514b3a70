"""One training run, from a graph to a published checkpoint."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

import torch

from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import Floats, GraphArrays
from kgarev.reviewer.backbone import frozen_dtype
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.manifest import Manifest, write_manifest
from kgarev.reviewer.other_build import write_ids
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.board import Board
from kgarev.train.embeddings.imported import read_imported
from kgarev.train.hardware import choose_precision, explaining_memory, free_models, training_device
from kgarev.train.processes import Processes, joined
from kgarev.train.reviewer import plan
from kgarev.train.reviewer.calibration import calibrate
from kgarev.train.reviewer.card import write_report
from kgarev.train.reviewer.checks import check_machine
from kgarev.train.reviewer.forecast import Forecast
from kgarev.train.reviewer.language_baselines import text_alone, untuned
from kgarev.train.reviewer.machine import peak_memory, processor
from kgarev.train.reviewer.mistakes import true_share
from kgarev.train.reviewer.proposals import read_proposals
from kgarev.train.reviewer.publish import verify, write_history
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.report import RelationOutcome, ReviewerReport, RunFacts, build_report
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share
from kgarev.train.reviewer.stages import Stages, Tuned
from kgarev.train.reviewer.trial import Trial
from kgarev.train.schedule import Schedule
from kgarev.train.work_folder import WorkFolder

_FOR_TEXT_ALONE = 0.6


def train_reviewer(
    graph: Graph,
    slot: Path,
    recipe: ReviewerRecipe,
    device: str = "auto",
    progress: Progress = silent,
    started: float | None = None,
    restart: bool = False,
    tensorboard: Path | None = None,
) -> ReviewerReport | None:
    """Train, and publish to `slot`. Under `accelerate launch` only the main process gets the report.

    The recipe's minutes count from `started`, a `time.monotonic()`, and over all parts of a resumed run.
    """
    with _started(graph, slot, recipe, device, progress, started, tensorboard, dry=False) as (run, folder):
        return run.into(folder, restart)


def dry_run(
    graph: Graph,
    slot: Path,
    recipe: ReviewerRecipe,
    device: str = "auto",
    progress: Progress = silent,
    started: float | None = None,
    tensorboard: Path | None = None,
) -> Forecast | None:
    """Do the checks and the trial of `train_reviewer`, and stop. The slot and any unfinished work stay."""
    with _started(graph, slot, recipe, device, progress, started, tensorboard, dry=True) as (run, folder):
        return run.trial(folder)


@contextmanager
def _started(
    graph: Graph,
    slot: Path,
    recipe: ReviewerRecipe,
    device: str,
    progress: Progress,
    started: float | None,
    tensorboard: Path | None,
    dry: bool,
) -> Iterator[tuple["_Run", Path | None]]:
    """A run that has passed its checks, and in the main process the folder that it will publish."""
    started = time.monotonic() if started is None else started
    plan.trainable(graph.name, graph.schema, recipe)
    chosen = training_device(device, recipe.requires_gpu, progress)
    with explaining_memory(), joined(chosen) as (processes, place):
        board = Board(tensorboard) if tensorboard and processes.main else None
        work = WorkFolder(slot, started, progress if processes.main else silent, board)
        # Held throughout, so that a second run is refused at its start rather than at its end.
        what = f"the reviewer of the graph {graph.name}"
        publishing = versions.publishing(slot, what, keep_previous=True, dry_run=dry)
        with publishing if processes.main else nullcontext() as folder:
            with processes.checking():
                check_machine(graph.schema, recipe, place, slot)
            yield _Run(graph, recipe, place, work, processes), folder
            if dry:
                processes.disconnect()


class _Run:
    def __init__(
        self,
        graph: Graph,
        recipe: ReviewerRecipe,
        device: torch.device,
        work: WorkFolder,
        processes: Processes,
    ) -> None:
        self._graph, self._recipe, self._device, self._work, self._processes = (
            graph,
            recipe,
            device,
            work,
            processes,
        )
        work.report("Holding edges out")
        self._whole = GraphArrays.from_tables(graph.schema, graph.node_table(), graph.edge_table())
        proposals = read_proposals(recipe.mistakes.answers, self._whole)
        source = recipe.embeddings.folder
        self._imported = read_imported(Path(source).expanduser(), self._whole) if source else None
        extracted = plan.extracted_edges(graph, self._whole)
        split = plan.hold_out(graph.name, self._whole, recipe, self._imported, extracted)
        work.report("Making look-alikes")
        self._split = plan.with_mistakes(self._whole, split, recipe, proposals, self._imported)

    def trial(self, folder: Path | None) -> Forecast | None:
        trial = Trial(
            self._whole, self._split, self._recipe, self._device, self._processes, self._work.report
        )
        return trial.run(self._imported.vectors if self._imported else None, folder, self._work.spent)

    def into(self, folder: Path | None, restart: bool) -> ReviewerReport | None:
        imported, work = self._imported, self._work
        identity = [self._graph.fingerprint, self._whole.digest(), imported and imported.seen.digest()]
        # The files of answers may have changed under their names.
        identity.append(self._split.digest())
        # Before other unfinished work is discarded. A run that resumes has passed its trial.
        resuming = not restart and work.resumes(identity, self._recipe, self._processes.size)
        if not self._processes.share(resuming) and (forecast := self.trial(folder)):
            for line in forecast.lines():
                work.report(line)
        with work.open(identity, self._recipe, self._processes.size, restart) if folder else nullcontext():
            reviewing = Stages(self._whole, self._split, self._recipe, self._device, work, self._processes)
            tuned = reviewing.run(imported.vectors if imported else None, folder)
            if not (folder and tuned):
                return None
            deadline = time.monotonic() + reviewing.seconds_left()
            del reviewing
            calibrations = self._calibrate(tuned)
            if self._graph.sources:
                write_ids(folder, self._whole, self._split.withheld)
            write_manifest(folder, self._manifest(tuned, calibrations))
            with work.checking(folder):
                self._verify(folder, tuned, calibrations)
            baselines = self._language_baselines(tuned, deadline)
            outcomes = [
                self._outcome(relation, tuned, calibrations, baselines)
                for relation in self._graph.schema.relations
            ]
            report = build_report(self._facts(tuned), outcomes)
            write_report(folder, report)
            write_history(folder, self._recipe, tuned.prepared.trained, tuned.outcome)
        # Within the lock, so that it cannot be another run's work.
        work.discard()
        return report

    def _calibrate(self, tuned: Tuned) -> dict[str, Calibration]:
        found = {key: calibrate(scores, self._recipe.acceptance) for key, scores in tuned.scores.items()}
        if not any(found.values()):
            raise plan.too_few_examples(self._graph.name)
        return {key: calibration for key, calibration in found.items() if calibration}

    def _manifest(self, tuned: Tuned, calibrations: dict[str, Calibration]) -> Manifest:
        model = self._recipe.tuning.model
        return Manifest(
            graph=self._graph.name,
            fingerprint=self._graph.fingerprint,
            sources=tuple(source.name for source in self._graph.sources if not source.missing),
            trained_schema=self._graph.schema if self._graph.sources else None,
            tables=self._whole.digest(),
            model=str(Path(model).resolve()) if model and Path(model).exists() else model,
            layers=self._recipe.tuning.layers,
            weights=self._recipe.tuning.weights,
            name_tokens=self._recipe.tuning.name_tokens,
            relations=tuned.prepared.tuned,
            calibrations=calibrations,
        )

    def _verify(self, folder: Path, tuned: Tuned, calibrations: Mapping[str, Calibration]) -> None:
        self._work.report("Checking the saved reviewer")
        free_models()
        graph = self._graph
        loaded = Reviewer(folder, graph.schema, graph.node_table(), graph.edge_table(), str(self._device))
        verify(loaded, self._whole, tuned.scores, calibrations, on_gpu=self._device.type != "cpu")

    def _language_baselines(self, tuned: Tuned, deadline: float) -> dict[str, dict[str, Floats]]:
        examples, device, work = self._split.examples, str(self._device), self._work
        if (model := self._recipe.tuning.model) is None:
            return {key: {} for key in examples}
        free_models()
        seconds = _FOR_TEXT_ALONE * (deadline - time.monotonic())
        text = text_alone(model, tuned.rows, examples, self._recipe, seconds, device, work)
        free_models()
        asked = untuned(model, self._whole, examples, self._recipe, deadline, device, work)
        return {key: {"text": text[key], "untuned": asked[key]} for key in examples}

    def _outcome(
        self,
        relation: Relation,
        tuned: Tuned,
        calibrations: Mapping[str, Calibration],
        baselines: Mapping[str, Mapping[str, Floats]],
    ) -> RelationOutcome:
        if (scores := tuned.scores.get(relation.id)) is None:
            lacking = self._imported and relation.id not in self._imported.relation_ids
            why = plan.left_out(relation, self._recipe) or ("the embeddings lack it" if lacking else None)
            return RelationOutcome(relation, why)
        prepared = tuned.prepared.relations[relation.id]
        return RelationOutcome(
            relation,
            "the time ran out" if scores.cut_short else None,
            scores,
            calibrations.get(relation.id),
            {**prepared.baselines, **baselines[relation.id]},
            prepared.ranking,
            self._mislabelled(relation.id, scores),
        )

    def _mislabelled(self, relation_id: str, scores: Scores) -> dict[str, float]:
        withheld = float(self._split.withheld[self._whole.of_relation(relation_id)].mean())
        return self._split.mislabelled[relation_id] | {
            kind: true_share(firsts.withheld, len(firsts.logits), withheld)
            for kind, firsts in scores.top_ranked.items()
            if withheld
        }

    def _facts(self, tuned: Tuned) -> RunFacts:
        outcome, tuning = tuned.outcome or Schedule(max_steps=0), self._recipe.tuning
        return RunFacts(
            graph=self._graph.name,
            fingerprint=self._graph.fingerprint,
            credit=self._graph.credit,
            nodes=self._whole.size,
            edges=len(self._whole.heads),
            hidden_edges=int(self._split.hidden.sum()),
            withheld_edges=int(self._split.withheld.sum()),
            processor=processor(self._device),
            processes=self._processes.size,
            precision=choose_precision(
                tuning.precision, self._device, frozen_dtype(self._device, tuning.weights)
            ),
            seconds=round(self._work.spent(), 1),
            peak_memory=peak_memory(),
            embedding_model=tuned.prepared.vectors.interaction,
            embedding_epochs=None if self._imported else round(tuned.prepared.trained.epochs, 1),
            tuning_examples=sum(int((e.shares == Share.TUNING).sum()) for e in self._split.examples.values()),
            tuning_steps=outcome.steps,
            best_step=outcome.best_step,
            stopped_early=outcome.stopped_early,
            recipe=self._recipe.model_dump(mode="json"),
        )
