"""Running the tuned network over the calibration and report shares, for as long as time allows."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.network import Network, Row
from kgarev.train.reviewer.split import Examples, Share

_FIRST_ROUND = 200
_CHUNK = 256
_SAMPLE = 64
_USUAL_SHARE = 0.5
_GREATEST_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Scores:
    """Logits of one relation's examples. The network's is NaN where it did not run."""

    examples: Examples
    cheap: Floats
    network: Floats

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


def _queue(examples: Mapping[str, Examples]) -> list[tuple[str, int]]:
    """First enough of each relation to calibrate it, so that a short run serves some; then all in turn."""
    ranked = [
        (0 if rank < _FIRST_ROUND else rank, key, index)
        for key, found in examples.items()
        for rank, index in enumerate(np.flatnonzero(found.tested).tolist())
    ]
    return [(key, index) for _, key, index in sorted(ranked)]
