"""Fits the weights by which candidates are scored, calibrates their confidence, and writes weights.yaml.

    python scripts/fit_weighing.py FOLDER SET... --graph med-hetionet [--generated N] [--each N] [--deep N]

The weights are fitted on questions that are generated from the graph. The question sets only calibrate, which
cannot change the order that the evidence gives, and only by one half of their rows. The other half of each is
written to FOLDER, for `kgarev eval`, and again those of it whose options are mostly diseases. FOLDER also
keeps the features, so that a run can go on.
"""

import argparse
import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import yaml
from graph_questions import QuestionMaker
from scipy.optimize import minimize

from kgarev.answering.candidates.features import EvidenceFeatures
from kgarev.answering.candidates.scoring import WEIGHTS_FILE, CandidateScorer, shipped_scorer
from kgarev.claims import Answer, Question
from kgarev.evaluate.sets import read_sets, sample, with_options
from kgarev.factory.loop import LoopFactory
from kgarev.factory.metered_models import MeteredModels
from kgarev.factory.models import Models
from kgarev.graph.catalog import Catalog
from kgarev.linking.linker import Linker
from kgarev.pipeline.answer import Strategy
from kgarev.pipeline.review import Review
from kgarev.progress import silent
from kgarev.proposers.knowledge.prompts import KnowledgePrompts
from kgarev.settings import load_settings

Row = dict
"""The features of a question's options, with the place of the right one."""
_SHRINKAGE = 0.003
_AGAINST = ("against", "breadth", "restated")
_CALIBRATED = {"sharpness": (0.01, 9), "damping": (0, 1), "lacking": (0, 0.3), "lacking_share": (0, 1)}
"""An option that the graph lacks is never less likely than one that it has, with no evidence."""


class FeatureLog:
    """Finds the features of questions, and keeps them in a file."""

    def __init__(self, graph: str, file: Path) -> None:
        self._settings = load_settings(graph=graph, knowledge="never", deep=True)
        catalog = Catalog.of(self._settings)
        self.graph, self.linker = catalog.open(graph)
        self._search = catalog.search(self.linker, self._settings)
        self._models = Models(self._settings, catalog.proposer_slot(graph), silent, None)
        self._review, self._file = Review(self.graph, lambda: None), file
        self._known = dict(map(json.loads, file.read_text().splitlines())) if file.exists() else {}

    def rows(self, questions: Iterable[tuple[Question, str]], with_odds: bool = False) -> list[Row]:
        """Of the questions that have options to weigh."""
        rows = []
        for question, gold in questions:
            row = self._kept(repr(question), lambda question=question, gold=gold: self._row(question, gold))
            if row and with_odds:
                odds = self._kept(f"odds {question!r}", lambda question=question: self._odds(question))
                row = row | {"odds": [odds[name] for name in row["names"]]}
            rows += [row] if row else []
        return rows

    def _kept(self, key: str, find: Callable[[], dict | None]) -> dict | None:
        if key not in self._known:
            self._known[key] = find()
            with self._file.open("a") as file:
                print(json.dumps([key, self._known[key]]), file=file)
        return self._known[key]

    def _row(self, question: Question, gold: str) -> Row | None:
        linker, models = self.linker.given(question.text), MeteredModels(self._models)
        factory, found = LoopFactory(self._settings, self._review, linker, models, search=self._search), []

        def keep(reviewed: Sequence, so_far: Answer) -> Answer:
            found.append((reviewed[0].proposal.topic, factory.weighing.evidence(reviewed[0])))
            return so_far

        factory.loop.run(
            question, [Strategy(factory.candidates().proposer, keep)], factory.unanswered(question)
        )
        for topic, evidence in found:
            if gold in (labels := [one.candidate.label for one in evidence]):
                return {
                    "features": [one.features if one.candidate.entities else None for one in evidence],
                    "names": [one.candidate.name for one in evidence],
                    "gold": labels.index(gold),
                    "length": len(topic.words),
                    "exception": topic.wants_exception,
                }
        return None

    def _odds(self, question: Question) -> dict[str, float]:
        prompts = KnowledgePrompts(question)
        (reply,) = self._models.general.complete([prompts.choice()])
        return {name: reply.odds[letter] for letter, name in prompts.options.items()}


def loss(scorer: CandidateScorer, rows: Sequence[Row]) -> float:
    """The mean negative log-likelihood of the right options."""
    shares = (
        scorer.probabilities(
            scorer.fits(row["features"]), row["length"], row["exception"], row.get("odds", ())
        )
        for row in rows
    )
    return -float(np.mean([np.log(own[row["gold"]]) for own, row in zip(shares, rows, strict=True)]))


def fitted_weights(rows: Sequence[Row]) -> EvidenceFeatures:
    """Evidence for a candidate may not count against it, nor the other way round."""
    bounds = [(None, 0) if name in _AGAINST else (0, None) for name in EvidenceFeatures._fields]

    def objective(weights: np.ndarray) -> float:
        return (
            loss(CandidateScorer(EvidenceFeatures(*weights), 1, 0, 0, 0, 0), rows)
            + _SHRINKAGE * weights @ weights
        )

    return EvidenceFeatures(*minimize(objective, np.zeros(len(bounds)), bounds=bounds).x.round(3).tolist())


def calibrated(
    scorer: CandidateScorer, rows: Sequence[Row], bounds: dict[str, tuple[float, float]]
) -> CandidateScorer:
    """With the fields in `bounds` fitted to the rows."""

    def changed(values: np.ndarray) -> CandidateScorer:
        return replace(scorer, **dict(zip(bounds, values.tolist(), strict=True)))

    start = [getattr(scorer, name) for name in bounds]
    return changed(
        minimize(lambda values: loss(changed(values), rows), start, bounds=bounds.values()).x.round(3)
    )


def halves(file: Path, folder: Path, linker: Linker) -> list:
    """The items of the half that calibrates. The other half is written to the folder, shuffled."""
    items, name = read_sets([str(file)]).items, file.name.split(".")[0]
    held_out = [item for item in items if zlib.crc32(item.question.text.encode()) % 2]
    Random(0).shuffle(held_out)
    with (
        (folder / f"{name}.held-out.jsonl").open("w") as every,
        (folder / f"{name}.diseases.jsonl").open("w") as of_diseases,
    ):
        for item in held_out:
            question = with_options(item.question)
            row = {"id": item.id, "question": question.text, "options": question.options, "kind": "choice"}
            line = json.dumps(row | {"answer": item.gold.value, "set": name})
            print(line, file=every)
            if 2 * sum("Disease" in linker.types(text) for text in question.options.values()) > len(
                question.options
            ):
                print(line, file=of_diseases)
    return [item for item in items if item not in held_out]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--graph", default="med-hetionet")
    parser.add_argument("--generated", type=int, default=400)
    parser.add_argument("--each", type=int, default=200, help="Rows of each set that calibrate.")
    parser.add_argument(
        "--deep", type=int, default=0, help="Of those, the ones that the large model is asked."
    )
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    log = FeatureLog(arguments.graph, arguments.folder / "features.jsonl")
    generated = log.rows(islice(QuestionMaker(log.graph, log.linker, seed=0), arguments.generated))
    samples = [
        sample(halves(file, arguments.folder, log.linker), arguments.each, 0) for file in arguments.sets
    ]
    asked = [[(with_options(item.question), item.gold.value) for item in items] for items in samples]
    scorer = replace(shipped_scorer(), weights=fitted_weights(generated))
    scorer = calibrated(scorer, [row for some in asked for row in log.rows(some)], _CALIBRATED)
    deep = (Random(0).sample(some, min(arguments.deep, len(some))) for some in asked)
    if with_odds := [row for some in deep for row in log.rows(some, with_odds=True)]:
        scorer = calibrated(scorer, with_odds, {"trust_in_model": (0, 2)})
    stored = yaml.safe_dump(asdict(scorer) | {"weights": scorer.weights._asdict()}, sort_keys=False)
    WEIGHTS_FILE.write_text(
        f"# Written by scripts/fit_weighing.py. scoring.py says what each number is.\n{stored}"
    )
    print(stored)


if __name__ == "__main__":
    main()
