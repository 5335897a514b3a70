"""A judge model compares two methods' answers. Each pair goes in both orders, since judges favour a place."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from kgarev.claims import Usage
from kgarev.evaluate import prompts
from kgarev.evaluate.items import EvalItem, Prediction
from kgarev.evaluate.prediction_log import PredictionLog
from kgarev.models.base import LanguageModel, Request
from kgarev.progress import Progress


@dataclass(frozen=True)
class Comparison:
    """How one method fared against another before the judge."""

    first: str
    second: str
    wins: int
    """For the first method, in both orders."""
    losses: int
    ties: int
    """The answers are the same, or the judge's choice changed with the order."""


@dataclass(frozen=True)
class PairwiseJudge:
    """Called with the questions and each method's answers, it compares every pair of methods."""

    name: str
    model: LanguageModel
    log: PredictionLog
    progress: Progress

    def __call__(
        self, items: Sequence[EvalItem], answers: Mapping[str, Sequence[str]]
    ) -> Iterator[Comparison]:
        for first, second in combinations(answers, 2):
            outcomes = Counter[tuple[str, str]]()
            for done, (item, one, other) in enumerate(
                zip(items, answers[first], answers[second], strict=True)
            ):
                self.progress(f"Judging {first} against {second}", done / len(items))
                if one != other:
                    outcomes[self._better(item, one, other), self._better(item, other, one)] += 1
            wins, losses = outcomes["1", "2"], outcomes["2", "1"]
            yield Comparison(first, second, wins, losses, len(items) - wins - losses)

    def _better(self, item: EvalItem, one: str, other: str) -> str:
        text = prompts.comparing(item.question.text, item.gold.reference, one, other)
        key = hashlib.sha256(ascii((self.name, text)).encode()).hexdigest()[:24]
        if key not in self.log.known:
            (reply,) = self.model.complete([Request("", text, "[12]", prompts.INSTRUCTIONS, max_tokens=4)])
            choice = Prediction(reply.text, "unverified", "model", Usage(1, reply.tokens))
            self.log.add(key, {"method": "judge", "set": item.set, "id": item.id}, choice)
        return str(self.log.known[key].value)
