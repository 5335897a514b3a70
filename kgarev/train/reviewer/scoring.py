"""Running the tuned network over the calibration and report shares, for as long as time allows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.network import Network, Row
from kgarev.train.reviewer.split import Examples, Share

_FIRST_ROUND = 200
_CHUNK = 128
_USUAL_SHARE = 0.45
_GREATEST_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Scores:
    """Logits of one relation's examples. The network's is NaN where it did not run."""

    examples: Examples
    cheap: Floats
    network: Floats

    def scored(self, share: Share) -> Ints:
        return np.flatnonzero((self.examples.shares == share) & ~np.isnan(self.network))


def seconds_for_scoring(
    network: Network, sample: Sequence[Row], examples: Sequence[Examples], left: float
) -> float:
    """How much of the time to keep from tuning. Calibration comes first: without it a relation is lost."""
    started = time.monotonic()
    count = len(network.logits(sample[:_CHUNK]))
    pace = (time.monotonic() - started) / count
    sizes = np.array([np.sum(found.shares != Share.TUNING) for found in examples])
    least, whole = pace * float(np.minimum(sizes, _FIRST_ROUND).sum()), pace * float(sizes.sum())
    return max(min(whole, _USUAL_SHARE * left), min(least, _GREATEST_SHARE * left))


def score(
    network: Network,
    rows: Sequence[Sequence[Row]],
    examples: Sequence[Examples],
    deadline: float,
    progress: Progress,
) -> list[Scores]:
    """Examples are in random order, so those that the deadline leaves are still a fair sample."""
    started = time.monotonic()
    logits = [np.full(len(part), np.nan, np.float32) for part in rows]
    queue = _queue(examples)
    for start in range(0, len(queue), _CHUNK):
        if start >= _FIRST_ROUND and time.monotonic() > deadline:
            break
        chosen = queue[start : start + _CHUNK]
        found = network.logits([rows[place][index] for place, index in chosen])
        for (place, index), logit in zip(chosen, found, strict=True):
            logits[place][index] = logit
        spent = max((start + _CHUNK) / len(queue), (time.monotonic() - started) / max(deadline - started, 1))
        progress("Calibrating and testing", min(spent, 1.0))
    cheap = [np.array([row["evidence"][0] for row in part], np.float32) for part in rows]
    return [Scores(*parts) for parts in zip(examples, cheap, logits, strict=True)]


def _queue(examples: Sequence[Examples]) -> list[tuple[int, int]]:
    """First enough of each relation to calibrate it, so that a short run serves some; then all in turn."""
    ranked = [
        (0 if rank < _FIRST_ROUND else rank, place, index)
        for place, found in enumerate(examples)
        for rank, index in enumerate(np.flatnonzero(found.shares != Share.TUNING).tolist())
    ]
    return [(place, index) for _, place, index in sorted(ranked)]
