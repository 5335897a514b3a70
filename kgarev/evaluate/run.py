"""Asking every question by every method, less what the log has, and summing the outcomes up."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from kgarev.claims import Usage, Value
from kgarev.errors import InputError, ModelError
from kgarev.evaluate.items import EvalItem, Method, Prediction
from kgarev.evaluate.methods import opened
from kgarev.evaluate.prediction_log import PredictionLog
from kgarev.evaluate.scoring import SetFigures, figures, outcome
from kgarev.progress import Progress
from kgarev.settings import Settings

_ERRORS_IN_A_ROW = 3


@dataclass(frozen=True)
class FailedQuestion:
    """A question that a method did not get right, with the step most likely to blame."""

    step: str
    set: str
    id: str
    question: str
    gold: Value
    value: Value
    status: str
    detail: str


@dataclass(frozen=True)
class Result:
    """One method's figures, for each set and over all."""

    method: str
    sets: dict[str, SetFigures]
    overall: SetFigures
    failures: list[FailedQuestion]
    """Sorted by step."""


def predict(
    items: Sequence[EvalItem],
    method: str,
    settings: Settings,
    setup: Callable[[Settings], object],
    log: PredictionLog,
    progress: Progress,
) -> list[Prediction]:
    """`setup` gives all else that a prediction depends on, so that a stale one is never taken up."""
    by_graph = defaultdict(list)
    for item in items:
        by_graph[item.graph or settings.graph].append(item)
    chosen = {graph: settings.replace(graph=graph) for graph in by_graph}
    # An unknown graph is refused before the others have taken their time.
    setups = {graph: setup(chosen[graph]) for graph in by_graph}
    for graph, some in by_graph.items():
        keys = [_key(method, setups[graph], item) for item in some]
        if todo := {key: item for key, item in zip(keys, some, strict=True) if key not in log.known}:
            with opened(method, chosen[graph], progress) as ask:
                label = f"Asking {len(todo):,} questions of {graph}: {method}"
                _fill(log, todo, ask, method, label, progress)
    return [log.known[_key(method, setups[item.graph or settings.graph], item)] for item in items]


def _key(method: str, setup: object, item: EvalItem) -> str:
    content = json.dumps([method, setup, asdict(item.question), item.gold.form])
    return hashlib.sha256(content.encode()).hexdigest()[:24]


def _fill(
    log: PredictionLog,
    todo: dict[str, EvalItem],
    ask: Method,
    method: str,
    label: str,
    progress: Progress,
) -> None:
    errors = 0
    for done, (key, item) in enumerate(todo.items()):
        progress(label, done / len(todo))
        try:
            prediction, errors = ask(item.question, item.gold.form), 0
        except (InputError, ModelError) as error:
            # A model can fail on one question. On several in a row, it is gone.
            if isinstance(error, ModelError):
                errors += 1
            if errors == _ERRORS_IN_A_ROW:
                raise
            prediction = Prediction(None, "error", "error", Usage(), str(error))
        log.add(key, {"method": method, "set": item.set, "id": item.id}, prediction)
    progress(label, 1.0)


def result(method: str, pairs: Sequence[tuple[EvalItem, Prediction]]) -> Result:
    by_set = defaultdict(list)
    for item, found in pairs:
        by_set[item.set].append((item, found))
    failures = [
        FailedQuestion(
            found.suspect,
            item.set,
            item.id,
            item.question.text,
            item.gold.value,
            found.value,
            found.status,
            found.detail,
        )
        for item, found in pairs
        if outcome(item.gold, found) != "right"
    ]
    sets = {name: figures(by_set[name]) for name in sorted(by_set)}
    return Result(method, sets, figures(pairs), sorted(failures, key=lambda failure: failure.step))
