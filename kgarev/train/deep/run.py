"""One run: a deep reviewer is trained, and published as part of a copy of the graph's quick one."""

import math
import shutil
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import yaml

from kgarev.errors import InputError, KgarevError
from kgarev.graph.graph import Graph
from kgarev.models.local import LocalModel
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import deep_slot, find_checkpoint, fingerprint_of
from kgarev.reviewer.deep.backbone import FrozenReading, SplitBackbone
from kgarev.reviewer.deep.checkpoint import FOLDER, DeepManifest, read_deep_manifest, write_deep_manifest
from kgarev.reviewer.deep.network import Located
from kgarev.reviewer.deep.reviewer import DeepReviewer
from kgarev.reviewer.deep.statements import Statements, definitions_in
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.board import Board
from kgarev.train.deep import report
from kgarev.train.deep.examples import DeepExamples, deep_examples, needs_a_quick_reviewer
from kgarev.train.deep.forecast import forecast, trial_examples
from kgarev.train.deep.readings import in_turn, read_until
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.deep.report import DeepReport
from kgarev.train.deep.tuning import (
    Material,
    TunedDeep,
    can_be_tuned,
    cascade,
    too_few_unsure,
    tune_deep,
    with_untuned,
)
from kgarev.train.hardware import explaining_memory, free_models, training_device
from kgarev.train.processes import local_processes
from kgarev.train.reviewer.calibration import calibrate
from kgarev.train.reviewer.forecast import Forecast
from kgarev.train.reviewer.machine import processor
from kgarev.train.reviewer.publish import RECIPE
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share
from kgarev.train.schedule import write_metrics
from kgarev.train.work_folder import WorkFolder

_FOR_READING = 0.8
"""Of the time. Where no layer is frozen, reading serves only the ablation, and gets the rest."""
_FOR_A_TUNING = 0.4
_TRIAL_STEPS = 3
_PROBES = 4
_TOLERANCE = 0.5
"""In logits. On a CPU the tuned layers are trained in float32, and answer in 8 bits."""


def train_deep_reviewer(
    graph: Graph,
    slot: Path,
    recipe: DeepRecipe,
    device: str = "auto",
    progress: Progress = silent,
    started: float | None = None,
    restart: bool = False,
    tensorboard: Path | None = None,
    dry_run: bool = False,
) -> DeepReport | Forecast:
    """Train, and publish to `slot`. A `dry_run` changes nothing, and gives the trial's forecast.

    The recipe's minutes count from `started`, a `time.monotonic()`, and over all parts of a resumed run.
    """
    if local_processes() > 1:
        raise InputError("A deep reviewer is trained by one process; run it without `accelerate launch`.")
    place = training_device(device, recipe.requires_gpu, progress)
    started = time.monotonic() if started is None else started
    board = Board(tensorboard) if tensorboard else None
    work = WorkFolder(deep_slot(slot), started, progress, board)
    what = f"the reviewer of the graph {graph.name}"
    with explaining_memory(), versions.publishing(slot, what, keep_previous=True, dry_run=dry_run) as folder:
        quick = find_checkpoint(slot, graph.fingerprint)
        if quick is None:
            raise needs_a_quick_reviewer(graph.name)
        skipped = shutil.ignore_patterns(FOLDER)
        shutil.copytree(quick, folder, ignore=skipped, copy_function=shutil.copyfile, dirs_exist_ok=True)
        run = _Run(graph, folder, recipe, place, work)
        identity = [fingerprint_of(quick), quick.name]
        if dry_run or restart or not work.resumes(identity, recipe, 1):
            expected = run.trial()
            if dry_run:
                return expected
            for line in expected.lines():
                work.report(line)
        with work.open(identity, recipe, 1, restart):
            found = run.train()
        work.discard()
        return found


class _Run:
    """`checkpoint` is the folder that will be published, with the quick reviewer in it already."""

    def __init__(
        self, graph: Graph, checkpoint: Path, recipe: DeepRecipe, device: torch.device, work: WorkFolder
    ) -> None:
        self._graph, self._recipe, self._device, self._work = graph, recipe, device, work
        self._checkpoint, self._folder = checkpoint, checkpoint / FOLDER
        tables = graph.schema, graph.node_table(), graph.edge_table()
        self._quick = Reviewer(checkpoint, *tables, str(device), work.report)
        work.report("Choosing the examples")
        self._examples = _tunable(deep_examples(graph, checkpoint, self._quick, recipe))
        self._statements = Statements(self._quick.scorer.graph, definitions_in(graph), recipe.text)
        self._model = LocalModel(recipe.tuning.model, None, str(device), work.report)

    def trial(self) -> Forecast:
        """Read a few examples of one relation, tune on them, save the result and judge with it."""
        self._work.report("Trying a few steps of each stage")
        recipe, tuning, key = self._recipe, self._recipe.tuning, next(iter(self._examples))
        material = self._material({key: trial_examples(self._examples[key], tuning.batch_size)}, {})
        texts = self._texts(material.examples)
        with self._model.borrowed() as pretrained:
            backbone, began = SplitBackbone(*pretrained, tuning.tuned_layers), time.monotonic()
            readings = backbone.read([backbone.encoded(text) for text in texts.values()])
        pace = (time.monotonic() - began) / len(texts)
        material = replace(material, readings=dict(zip(texts, readings, strict=True)))
        short = tuning.model_copy(update={"steps": _TRIAL_STEPS, "stop_after": None, "validations": 1})
        tuned = tune_deep(
            material,
            recipe.model_copy(update={"tuning": short}),
            self._device,
            math.inf,
            self._folder / "trial",
            silent,
        )
        self._write(tuned, material, {})
        self._verify(tuned, material)
        shutil.rmtree(self._folder)
        # The first step also pays for allocating memory and choosing kernels.
        first, last = tuned.schedule.log[0]["seconds"], tuned.schedule.log[-1]["seconds"]
        step = (last - first) / (_TRIAL_STEPS - 1)
        return forecast(self._examples, recipe, self._device, self._work.spent(), pace, step)

    def train(self) -> DeepReport:
        material, work = self._read(), self._work
        seconds = _FOR_A_TUNING * self._seconds_left()
        scorers = {key: _without_tuning(material, key) for key in material.examples}
        for name in (report.NO_PREFIX, report.WHOLE):
            free_models()
            tuned = tune_deep(
                material,
                self._recipe,
                self._device,
                seconds,
                work.stage(name),
                work.report,
                name == report.WHOLE,
            )
            work.report("Calibrating and testing")
            for key, own in material.examples.items():
                scorers[key][name] = cascade(own, tuned.network.logits(tuned.rows[key]))
        figures, calibrations = self._calibrated(material, scorers)
        self._write(tuned, material, calibrations)
        with work.checking(self._checkpoint):
            self._verify(tuned, material)
        name, seconds = self._recipe.tuning.model, round(work.spent(), 1)
        model = Path(name).name if Path(name).exists() else name
        found = DeepReport(
            self._graph.name, model, processor(self._device), seconds, len(material.readings), figures
        )
        report.write_report(self._folder, found)
        write_metrics(self._folder, tuned.schedule.log)
        stored = yaml.safe_dump(self._recipe.model_dump(mode="json"), sort_keys=False)
        (self._folder / RECIPE).write_text(stored, encoding="utf-8")
        return found

    def _seconds_left(self) -> float:
        return max(self._recipe.minutes * 60 - self._work.spent(), 1.0)

    def _read(self) -> Material:
        """As many examples as there is time for."""
        with self._model.borrowed() as pretrained:
            backbone = SplitBackbone(*pretrained, self._recipe.tuning.tuned_layers)
            share = _FOR_READING if backbone.frozen_layers else 1 - _FOR_READING
            deadline, queue = time.monotonic() + share * self._seconds_left(), in_turn(self._examples)
            readings, turn = read_until(backbone, queue, self._texts(self._examples), deadline, self._work)
        read = {key: own.chosen(np.flatnonzero(own.turn < turn)) for key, own in self._examples.items()}
        return self._material(_tunable(read), readings)

    def _material(
        self, examples: Mapping[str, DeepExamples], readings: Mapping[Located, FrozenReading]
    ) -> Material:
        wordings = {key: self._graph.schema.relation(key).wording for key in examples}
        return Material(self._quick.scorer, self._statements, wordings, examples, readings)

    def _texts(self, examples: Mapping[str, DeepExamples]) -> dict[Located, str]:
        schema = self._graph.schema
        return {
            triplet: self._statements.text(schema.relation(triplet[0]).wording, *triplet[1:])
            for _, triplet in in_turn(examples)
        }

    def _calibrated(
        self, material: Material, scorers: Mapping[str, Mapping[str, Floats]]
    ) -> tuple[dict[str, report.DeepFigures], dict[str, Calibration]]:
        """The figures of each relation, and the calibration of those in which the model adds something."""
        figures: dict[str, report.DeepFigures] = {}
        calibrations: dict[str, Calibration] = {}
        for key, own in material.examples.items():
            logits = scorers[key][report.WHOLE]
            calibration = calibrate(Scores(own.examples, own.graph_score, logits), self._recipe.acceptance)
            gain = report.gain_in(Share.CALIBRATION, own, logits)
            used = gain is not None and gain.value > self._recipe.least_gain
            if calibration and (measured := report.measure(own, scorers[key], calibration, used)):
                figures[key] = measured
                calibrations |= {key: calibration} if used else {}
        if not figures:
            raise too_few_unsure()
        return figures, calibrations

    def _write(self, tuned: TunedDeep, material: Material, calibrations: dict[str, Calibration]) -> None:
        recipe, model = self._recipe, self._recipe.tuning.model
        tuned.write(self._folder)
        manifest = DeepManifest(
            model=str(Path(model).resolve()) if Path(model).exists() else model,
            tuned_layers=recipe.tuning.tuned_layers,
            text=recipe.text,
            unsure=recipe.unsure,
            wordings=dict(material.wordings),
            calibrations=calibrations,
        )
        write_deep_manifest(self._folder, manifest)

    def _verify(self, tuned: TunedDeep, material: Material) -> None:
        """What was saved, loaded as answering loads it, must repeat the tuned network's logits."""
        manifest, relation_id = read_deep_manifest(self._checkpoint), next(iter(material.examples))
        assert manifest
        loaded = DeepReviewer(self._quick, self._folder, manifest, self._model, definitions_in(self._graph))
        again = loaded.logits(material.unsure(relation_id)[:_PROBES])
        if not np.allclose(again, tuned.network.logits(tuned.rows[relation_id][:_PROBES]), atol=_TOLERANCE):
            raise KgarevError(
                "The saved deep reviewer does not repeat the tuned one's judgements; lower the recipe's "
                "learning_rate, or set its precision to fp32."
            )


def _tunable(examples: Mapping[str, DeepExamples]) -> dict[str, DeepExamples]:
    found = {key: own for key, own in examples.items() if can_be_tuned(own)}
    if not found:
        raise too_few_unsure()
    return found


def _without_tuning(material: Material, relation_id: str) -> dict[str, Floats]:
    own, untuned = material.examples[relation_id], material.untuned(relation_id)
    alone = np.full(len(own.unsure), np.nan, np.float32)
    alone[own.unsure] = untuned
    return {
        report.GRAPH: own.graph_score,
        report.UNTUNED: alone,
        report.WITH_UNTUNED: with_untuned(own, untuned),
    }
