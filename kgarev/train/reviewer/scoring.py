"""The reviewer's logits on the calibration and report shares, for as long as time allows."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.calibration import FEWEST_LOOK_ALIKES
from kgarev.reviewer.network import Network, Row
from kgarev.reviewer.top_ranked import Firsts, TopRanked
from kgarev.train.reviewer.split import Examples, Share

Place = tuple[str, int]
"""A relation's ID, and the number of one of its examples."""

_FIRST_ROUND = 200
_CHUNK = 256
_SAMPLE = 64
_USUAL_SHARE = 0.5
_GREATEST_SHARE = 0.9
_FEWEST_TO_DIVIDE = 150


@dataclass(frozen=True, eq=False)
class Scores:
    """Logits of one relation's examples. Without a language model, the network's are the graph score's."""

    examples: Examples
    graph_score: Floats
    network: Floats
    """NaN where it did not run."""
    top_ranked: Mapping[str, Firsts] = field(default_factory=dict)

    def look_alikes_in(self, share: Share) -> dict[str, Floats]:
        """By kind, the logits of the share's mistakes and denials."""
        rows = self.scored(share)
        kinds = self.examples.kinds[rows]
        return {kind: self.network[rows[kinds == kind]] for kind in np.unique(kinds).tolist() if kind}

    def top_ranked_in(self, share: Share) -> dict[str, Floats]:
        """The report gets every third of each kind, unless calibration needs them all."""
        found = {}
        for kind, firsts in self.top_ranked.items():
            count = len(firsts.logits)
            reported = (np.arange(count) % 3 == 2) & (count >= _FEWEST_TO_DIVIDE)
            found[kind] = firsts.logits[reported if share == Share.REPORT else ~reported]
        return {kind: logits for kind, logits in found.items() if len(logits)}

    def scored(self, share: Share) -> Ints:
        return np.flatnonzero((self.examples.shares == share) & ~np.isnan(self.network))

    @property
    def cut_short(self) -> bool:
        return bool(np.isnan(self.network[self.examples.tested]).any())


def seconds_for_scoring(
    network: Network, sample: Sequence[Row], examples: Mapping[str, Examples], left: float
) -> float:
    """How much of the time to keep from tuning. Calibration comes first: without it a relation is lost."""
    started = time.monotonic()
    count = len(network.logits(sample[:_SAMPLE]))
    pace = (time.monotonic() - started) / count
    sizes = np.array([found.tested.sum() for found in examples.values()])
    least, whole = pace * float(np.minimum(sizes, _FIRST_ROUND).sum()), pace * float(sizes.sum())
    return max(min(whole, _USUAL_SHARE * left), min(least, _GREATEST_SHARE * left))


def score(
    network: Network,
    rows: Mapping[str, Sequence[Row]],
    examples: Mapping[str, Examples],
    deadline: float,
    progress: Progress,
) -> dict[str, Scores]:
    """Examples are in random order, so those that the deadline leaves are still a fair sample."""
    started = time.monotonic()
    logits = {key: np.full(len(part), np.nan, np.float32) for key, part in rows.items()}

    def run(chosen: Sequence[Place]) -> None:
        found = network.logits([rows[key][index] for key, index in chosen])
        for (key, index), logit in zip(chosen, found, strict=True):
            logits[key][index] = logit

    queue = _queue(examples)
    for start in range(0, len(queue), _CHUNK):
        if start and time.monotonic() > deadline:
            break
        run(queue[start : start + _CHUNK])
        spent = max((start + _CHUNK) / len(queue), (time.monotonic() - started) / max(deadline - started, 1))
        progress("Calibrating and testing", min(spent, 1.0))
    for key, found in examples.items():
        # A relation that was reached at all needs these, however late it is.
        if not np.isnan(logits[key]).all():
            run([(key, index) for index in _fewest_mistakes(found) if np.isnan(logits[key][index])])
    return {
        key: Scores(examples[key], np.array([row["evidence"][0] for row in part], np.float32), logits[key])
        for key, part in rows.items()
    }


def with_top_ranked(
    scores: Mapping[str, Scores], top_ranked: TopRanked, deadline: float, progress: Progress
) -> dict[str, Scores]:
    """Each relation gets an equal part of the time that is left."""
    found = {}
    for done, (key, scored) in enumerate(scores.items()):
        progress("Judging its own first candidates", done / len(scores))
        own = time.monotonic() + (deadline - time.monotonic()) / (len(scores) - done)
        reached = len(scored.scored(Share.CALIBRATION))
        found[key] = replace(scored, top_ranked=top_ranked.firsts(key, own)) if reached else scored
    progress("Judging its own first candidates", 1.0)
    return found


def _queue(examples: Mapping[str, Examples]) -> list[Place]:
    """First enough of each relation to calibrate it, so that a short run serves some; then all in turn."""
    ranked = [
        (0 if rank < first else rank, key, index)
        for key, found in examples.items()
        for chosen, first in ((~found.mistaken, _FIRST_ROUND), (found.mistaken, 0))
        for rank, index in enumerate(np.flatnonzero(found.tested & chosen).tolist(), start=1)
    ]
    return [(key, index) for _, key, index in sorted(ranked)]


def _fewest_mistakes(examples: Examples) -> list[int]:
    """Of each kind, as many as a threshold needs."""
    rows = np.flatnonzero(examples.mistaken & (examples.shares == Share.CALIBRATION))
    kinds = examples.kinds[rows]
    return [row for kind in np.unique(kinds) for row in rows[kinds == kind][:FEWEST_LOOK_ALIKES].tolist()]
