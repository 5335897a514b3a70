"""Writing a checkpoint, and proving that what was written is the reviewer that was trained."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import yaml
from peft import PeftModel
from safetensors.numpy import save

from kgarev.errors import KgarevError
from kgarev.models.adapter import save_adapter
from kgarev.reviewer.arrays import GraphArrays, Mask
from kgarev.reviewer.base import Judge
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.manifest import ADAPTER, NETWORK, VECTORS
from kgarev.reviewer.network import Network
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.trainer import Trained
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share
from kgarev.train.schedule import Schedule, write_metrics

RECIPE = "recipe.yaml"
_PROBES = 64
# The adapter is stored in float16.
_TOLERANCE = 0.005
# There the model computes in 16 bits, so batch mates move a logit.
_GPU_TOLERANCE = 0.03


def write_vectors(folder: Path, vectors: Vectors, withheld: Mask) -> None:
    (folder / VECTORS).write_bytes(save(vectors.to_arrays() | {"withheld": np.packbits(withheld)}))


def write_network(folder: Path, network: Network, lora: PeftModel) -> None:
    # Nothing else of a muted network is ever read.
    weights = network.own_weights() if network.gain else {"gain": network.gain}
    own = {name: weight.detach().cpu().numpy() for name, weight in weights.items()}
    (folder / NETWORK).write_bytes(save(own))
    save_adapter(lora, folder / ADAPTER)


def write_history(folder: Path, recipe: ReviewerRecipe, trained: Trained, outcome: Schedule | None) -> None:
    """The log of both trainings, and a recipe that repeats them on a machine of any speed."""
    logs = {"embeddings": trained.log, "tuning": outcome.log if outcome else []}
    entries = ({"stage": stage, **entry} for stage, log in logs.items() for entry in log)
    write_metrics(folder, entries)
    pinned = recipe.model_dump(mode="json")
    pinned["embeddings"]["steps"] = trained.steps or None
    if outcome:
        pinned["tuning"] |= outcome.pinned()
    (folder / RECIPE).write_text(yaml.safe_dump(pinned, sort_keys=False), encoding="utf-8")


def verify(
    loaded: Judge,
    graph: GraphArrays,
    scores: Mapping[str, Scores],
    calibrations: Mapping[str, Calibration],
    on_gpu: bool,
) -> None:
    """The loaded checkpoint must repeat the run's probabilities, and they must vary within a relation."""
    varied = False
    for relation_id, calibration in calibrations.items():
        found = scores[relation_id]
        rows = found.scored(Share.CALIBRATION)
        # The reviewer judges no pair that another relation joins, as an opposite one does.
        chosen = rows[found.examples.swapped[rows]][: max(_PROBES // len(calibrations), 4)]
        heads, tails = found.examples.heads[chosen], found.examples.tails[chosen]
        triplets = [
            (graph.entity(h), relation_id, graph.entity(t)) for h, t in zip(heads, tails, strict=True)
        ]
        again = [judgement.probability if judgement else np.nan for judgement in loaded.judge(triplets)]
        before = [calibration.judgement(logit).probability for logit in found.network[chosen].tolist()]
        if not np.allclose(again, before, rtol=0, atol=_GPU_TOLERANCE if on_gpu else _TOLERANCE):
            raise KgarevError(
                "The saved reviewer does not repeat the trained one's probabilities; check the disk."
            )
        varied |= max(again) - min(again) > _TOLERANCE
    if not varied:
        raise KgarevError(
            "The reviewer gives one answer to everything; train for longer, or on a graph with more edges."
        )
