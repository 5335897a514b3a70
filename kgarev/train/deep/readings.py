"""The long stage: the frozen model reads each example once. What it has read is kept, so a run can go on."""

import time
from collections.abc import Mapping, Sequence

import numpy as np
import torch

from kgarev.reviewer.deep.backbone import FrozenReading, SplitBackbone
from kgarev.reviewer.deep.network import Located
from kgarev.train.deep.examples import DeepExamples
from kgarev.train.state import load_state, save_state
from kgarev.train.work_folder import WorkFolder

_CHUNK = 96
LEAST_TURN = 0.3
"""So much is read however late it is. Less would be too little to tune or calibrate on."""


def in_turn(examples: Mapping[str, DeepExamples]) -> list[tuple[float, Located]]:
    """The triplets that the model is to read, each with its turn."""
    return sorted(
        (float(own.turn[row]), (relation_id, int(own.examples.heads[row]), int(own.examples.tails[row])))
        for relation_id, own in examples.items()
        for row in np.flatnonzero(own.unsure)
    )


def read_until(
    backbone: SplitBackbone,
    queue: Sequence[tuple[float, Located]],
    texts: Mapping[Located, str],
    deadline: float,
    work: WorkFolder,
) -> tuple[dict[Located, FrozenReading], float]:
    """The readings, and the turn before which all are read. `deadline` is a `time.monotonic()`."""
    found: dict[Located, FrozenReading] = {}
    for start in range(0, len(queue), _CHUNK):
        turns, triplets = zip(*queue[start : start + _CHUNK], strict=True)
        slot = work.stage(f"readings-{start}")
        if state := load_state(slot):
            readings = list(map(FrozenReading, state.tensors["states"], state.fields["untuned"]))
        elif load_state(work.stage("cut")) or (time.monotonic() > deadline and turns[0] >= LEAST_TURN):
            # Marked, so that a resumed run tunes on the same examples.
            save_state(work.stage("cut"), {}, {})
            return found, turns[0]
        else:
            readings = backbone.read([backbone.encoded(texts[triplet]) for triplet in triplets])
            states = torch.stack([reading.states for reading in readings])
            save_state(slot, {"states": states}, {"untuned": [reading.untuned for reading in readings]})
        found.update(zip(triplets, readings, strict=True))
        work.report("Reading the examples", min((start + _CHUNK) / len(queue), 1.0))
    return found, 1.0
