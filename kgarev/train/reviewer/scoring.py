"""Running the tuned network over the calibration and report shares, for as long as time allows."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.look_alikes import LookAlikes
from kgarev.reviewer.network import Network, Row
from kgarev.train.reviewer.split import Examples, Share

_FIRST_ROUND = 200
_CHUNK = 256
_SAMPLE = 64
_USUAL_SHARE = 0.5
_GREATEST_SHARE = 0.9
_FEWEST_TO_DIVIDE = 150


@dataclass(frozen=True, eq=False)
class Scores:
    """Logits of one relation's examples. The network's is NaN where it did not run."""

    examples: Examples
    graph_score: Floats
    network: Floats
    look_alikes: Mapping[str, Floats] = field(default_factory=dict)
    """The network's logits for each kind of look-alike, in random order."""

    def look_alikes_in(self, share: Share) -> dict[str, Floats]:
        """The report gets a third of each kind, unless calibration needs them all."""
        found = {}
        for kind, logits in self.look_alikes.items():
            reported = len(logits) // 3 if len(logits) >= _FEWEST_TO_DIVIDE else 0
            found[kind] = logits[:reported] if share == Share.REPORT else logits[reported:]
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
    queue = _queue(examples)
    for start in range(0, len(queue), _CHUNK):
        if start and time.monotonic() > deadline:
            break
        chosen = queue[start : start + _CHUNK]
        found = network.logits([rows[key][index] for key, index in chosen])
        for (key, index), logit in zip(chosen, found, strict=True):
            logits[key][index] = logit
        spent = max((start + _CHUNK) / len(queue), (time.monotonic() - started) / max(deadline - started, 1))
        progress("Calibrating and testing", min(spent, 1.0))
    return {
        key: Scores(examples[key], np.array([row["evidence"][0] for row in part], np.float32), logits[key])
        for key, part in rows.items()
    }


def with_look_alikes(
    scores: Mapping[str, Scores], look_alikes: LookAlikes, deadline: float, progress: Progress
) -> dict[str, Scores]:
    """Each relation gets an equal part of the time that is left."""
    found = {}
    for done, (key, scored) in enumerate(scores.items()):
        progress("Judging look-alikes", done / len(scores))
        own = time.monotonic() + (deadline - time.monotonic()) / (len(scores) - done)
        reached = len(scored.scored(Share.CALIBRATION))
        found[key] = replace(scored, look_alikes=look_alikes.logits(key, own)) if reached else scored
    progress("Judging look-alikes", 1.0)
    return found


def _queue(examples: Mapping[str, Examples]) -> list[tuple[str, int]]:
    """First enough of each relation to calibrate it, so that a short run serves some; then all in turn."""
    ranked = [
        (0 if rank < _FIRST_ROUND else rank, key, index)
        for key, found in examples.items()
        for rank, index in enumerate(np.flatnonzero(found.tested).tolist())
    ]
    return [(key, index) for _, key, index in sorted(ranked)]
