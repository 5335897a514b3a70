"""A tree of readings. The model's first line is the trunk, and it branches wherever the model hesitated.

A reading weighs its probability times its fit. A model that gives no probabilities is asked again instead,
told what was wrong, and each line that it writes weighs its fit alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kgarev.models.base import LanguageModel, Reply, Request
from kgarev.proposers.reader.interpreter import Interpreter
from kgarev.proposers.reader.proposal import MAJORITY, Interpretation

_SETTLED = 0.9
_SOUND = 0.5
_MOST_OF_IT = 0.5
_UNEXPLORED = 0.25
"""The fit that is assumed of lines not yet written. Most of them would turn out faulty."""
_LEAST_SHARE, _MOST_READINGS = 0.03, 4
_SAMPLES = 4


@dataclass(frozen=True)
class SearchWidth:
    beam: int = 4
    """How many branches are followed in a round."""
    depth: int = 2
    """How many rounds there may be."""
    samples: int | None = None
    """Lines to draw by chance. None is a few, or none where probabilities say the same exactly."""


@dataclass(frozen=True)
class BeamSearch:
    model: LanguageModel
    breadth: SearchWidth

    def __call__(self, interpreter: Interpreter) -> list[Interpretation]:
        """The readings that are worth a vote, best first, each with its share."""
        (first,) = self.model.complete([interpreter.request])
        tree, breadth = _Tree(interpreter, first), self.breadth
        if tree.is_easy():
            return tree.readings()
        usual = _SAMPLES if first.confidence is None else 0
        samples = usual if breadth.samples is None else breadth.samples
        tree.add(self.model.complete([replace(interpreter.request, sample=n) for n in range(samples)]))
        for _ in range(breadth.depth):
            if not tree.is_settled():
                tree.add(self.model.complete(tree.next_requests(breadth.beam)))
        readings = tree.readings()
        # On a schema unlike those it was tuned on, a model is unsure even of the plainest question.
        literal = next(filter(interpreter.is_literal, readings), None)
        if literal and (tree.is_unsure() or (literal.share or 0) < MAJORITY):
            return [replace(literal, share=None)]
        return readings


class _Tree:
    def __init__(self, interpreter: Interpreter, first: Reply) -> None:
        self._interpreter, self._scored = interpreter, first.confidence is not None
        self._lines: dict[str, tuple[Interpretation, float]] = {}
        self._mass: dict[str, float] = {}
        self._forks: dict[str, float] = {}
        self._followed: set[str] = set()
        self.add([first])

    def add(self, replies: Iterable[Reply]) -> None:
        for reply in replies:
            if reply.text not in self._lines:
                self._lines[reply.text] = self._interpreter(reply.text)
            known = self._mass.get(reply.text, 0)
            self._mass[reply.text] = known + 1 if reply.confidence is None else max(known, reply.confidence)
            self._forks |= {fork.opening: fork.probability for fork in reply.forks if not fork.ends}
            self.add(Reply(fork.opening, 0, fork.probability) for fork in reply.forks if fork.ends)

    def is_easy(self) -> bool:
        """Whether the first line will do: the model is sure of it, or failing that it is plain."""
        read, fit = next(iter(self._lines.values()))
        plain = fit == 1 and (self._scored or len([*read.reading.triplets]) < 2)
        return plain and self.is_settled()

    def is_settled(self) -> bool:
        """Whether nothing that is still unexplored could rival the best reading."""
        best = self.readings(unexplored=1)[0]
        fit = max(fit for read, fit in self._lines.values() if read.reading == best.reading)
        return fit > _SOUND and (best.share is None or best.share >= _SETTLED)

    def is_unsure(self) -> bool:
        """Whether most of the model's probability lies on lines that were never completed."""
        return self._scored and sum(self._mass.values()) < _MOST_OF_IT

    def next_requests(self, beam: int) -> Sequence[Request]:
        interpreter = self._interpreter
        if self._scored:
            worth = {
                opening: weight * interpreter.promise(opening) for opening, weight in self._forks.items()
            }
        else:
            worth = {line: self._mass[line] * fit for line, (_, fit) in self._lines.items() if fit < 1}
        chosen = sorted(worth.keys() - self._followed, key=lambda line: (-worth[line], line))[:beam]
        self._followed.update(chosen)
        if self._scored:
            return [replace(interpreter.request, opening=opening) for opening in chosen]
        return [interpreter.second_try(line, self._lines[line][0]) for line in chosen]

    def readings(self, unexplored: float = _UNEXPLORED) -> list[Interpretation]:
        if not self._scored and sum(self._mass.values()) == 1:
            return [read for read, _ in self._lines.values()]
        weights: dict[object, float] = {}
        reads: dict[object, Interpretation] = {}
        for line in sorted(self._lines, key=lambda line: -self._mass[line]):
            read, fit = self._lines[line]
            # The order of conditions is no difference, unless it says whose count is bounded.
            key: object = replace(read.reading, clauses=()), frozenset(map(frozenset, read.reading.clauses))
            key = read.reading if read.reading.bound else key
            weights[key] = weights.get(key, 0) + self._mass[line] * fit
            reads.setdefault(key, read)
        total = sum(weights.values()) + max(1 - sum(self._mass.values()), 0) * unexplored
        ranked = sorted(weights, key=lambda key: -weights[key])[:_MOST_READINGS]
        best, *others = (replace(reads[key], share=weights[key] / total) for key in ranked)
        return [best, *(read for read in others if (read.share or 0) >= _LEAST_SHARE)]
