"""Asking every question by every method, less what the log has, and summing the outcomes up."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Usage, Value
from kgarev.errors import InputError, ModelError
from kgarev.evaluate.items import EvalItem, Method, Prediction, Reach
from kgarev.evaluate.methods import BARE_MODELS, MODEL_ALONE, MethodFactory
from kgarev.evaluate.prediction_log import PredictionLog
from kgarev.evaluate.scoring import SetFigures, cause, figures, outcome
from kgarev.progress import Progress
from kgarev.settings import Settings

_ERRORS_IN_A_ROW = 3
_BARE_PROMPTS = 2
"""Raised when the baselines are asked in another way, so that a log's older predictions are made again."""


@dataclass(frozen=True)
class FailedQuestion:
    """A question that a method did not get right, with what is most likely to blame."""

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
    methods: Sequence[str],
    settings: Settings,
    setup: Callable[[Settings], object],
    log: PredictionLog,
    progress: Progress,
) -> dict[str, list[Prediction]]:
    """By method. `setup` gives all else that a prediction depends on, so a stale one is never taken up."""
    by_graph = defaultdict(list)
    for item in items:
        by_graph[item.graph or settings.graph].append(item)
    chosen = {graph: settings.replace(graph=graph) for graph in by_graph}
    # An unknown graph is refused before the others have taken their time.
    setups = {graph: setup(chosen[graph]) for graph in by_graph}

    def key(method: str, item: EvalItem) -> str:
        return _key(method, setups[item.graph or settings.graph], item)

    factory = MethodFactory(progress)
    for graph, some in by_graph.items():
        # All methods take a question in turn, while the model still has it cached.
        asked = {key(method, item): (method, item) for item in some for method in methods}
        if todo := {own: asked[own] for own in asked if own not in log.known}:
            names = list(dict.fromkeys(method for method, _ in todo.values()))
            questions = len({id(item) for _, item in todo.values()})
            with factory.opened(names, chosen[graph]) as opened:
                _fill(log, todo, opened, f"Asking {questions:,} questions of {graph}", progress)
    return {method: [log.known[key(method, item)] for item in items] for method in methods}


def _key(method: str, setup: object, item: EvalItem) -> str:
    asked = {"text": item.question.text, "options": item.question.options, "id": item.question.id}
    parts = [method, setup, asked, item.gold.form]
    content = json.dumps([*parts, _BARE_PROMPTS] if method in BARE_MODELS else parts)
    return hashlib.sha256(content.encode()).hexdigest()[:24]


def _fill(
    log: PredictionLog,
    todo: Mapping[str, tuple[str, EvalItem]],
    methods: Mapping[str, Method],
    label: str,
    progress: Progress,
) -> None:
    errors = Counter[str]()
    for done, (key, (method, item)) in enumerate(todo.items()):
        progress(label, done / len(todo))
        try:
            prediction, errors[method] = methods[method](item.question, item.gold.form), 0
        except (InputError, ModelError) as error:
            # A model can fail on one question. On several in a row, it is gone.
            if isinstance(error, ModelError):
                errors[method] += 1
            if errors[method] == _ERRORS_IN_A_ROW:
                raise
            prediction = Prediction(None, "error", "error", Usage(), str(error))
        log.add(key, {"method": method, "set": item.set, "id": item.id}, prediction)
    progress(label, 1.0)


def results(items: Sequence[EvalItem], found: Mapping[str, Sequence[Prediction]]) -> list[Result]:
    """One for each method. The graph's reach holds for all of them, whichever found it."""
    reaches: list[Mapping[str, Reach]] = [
        next((one.reach for one in row if one.reach), {}) for row in zip(*found.values(), strict=True)
    ]
    return [
        _result(
            method,
            [(item, replace(one, reach=reach)) for item, one, reach in zip(items, own, reaches, strict=True)],
            () if method == MODEL_ALONE else found.get(MODEL_ALONE, ()),
        )
        for method, own in found.items()
    ]


def _result(method: str, pairs: Sequence[tuple[EvalItem, Prediction]], alone: Sequence[Prediction]) -> Result:
    by_set = defaultdict(list)
    for place, (item, _) in enumerate(pairs):
        by_set[item.set].append(place)
    failures = [
        FailedQuestion(
            cause(item.gold, found),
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
    sets = {
        name: figures([pairs[place] for place in places], [alone[place] for place in places if alone])
        for name, places in sorted(by_set.items())
    }
    return Result(method, sets, figures(pairs, alone), sorted(failures, key=lambda failure: failure.step))
