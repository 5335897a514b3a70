"""Writing a checkpoint, and proving that what was written is the reviewer that was trained."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np
from peft import PeftModel
from safetensors.numpy import save

from kgarev.claims import Entity
from kgarev.errors import KgarevError
from kgarev.models.adapter import save_adapter
from kgarev.reviewer.arrays import GraphArrays, Mask
from kgarev.reviewer.base import Judge
from kgarev.reviewer.checkpoint import CARD
from kgarev.reviewer.features import Vectors
from kgarev.reviewer.manifest import ADAPTER, NETWORK, VECTORS, Calibration
from kgarev.reviewer.network import Network
from kgarev.train.reviewer.report import REPORT, Report, model_card
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share

_PROBES = 64
# The adapter is stored in float16.
_TOLERANCE = 0.005


def write_weights(folder: Path, vectors: Vectors, hidden: Mask, network: Network, lora: PeftModel) -> None:
    (folder / VECTORS).write_bytes(
        save({"entities": vectors.entities, "relations": vectors.relations, "hidden": np.packbits(hidden)})
    )
    own = {name: weight.detach().cpu().numpy() for name, weight in network.own_weights().items()}
    (folder / NETWORK).write_bytes(save(own))
    save_adapter(lora, folder / ADAPTER)


def write_report(folder: Path, report: Report) -> None:
    (folder / REPORT).write_text(json.dumps(asdict(report), indent=1) + "\n", encoding="utf-8")
    (folder / CARD).write_text(model_card(report), encoding="utf-8")


def verify(
    loaded: Judge, graph: GraphArrays, scores: Mapping[str, Scores], calibrations: Mapping[str, Calibration]
) -> None:
    """The loaded checkpoint must repeat the run's probabilities, and they must vary within a relation."""
    varied = False
    for relation_id, calibration in calibrations.items():
        found = scores[relation_id]
        chosen = found.scored(Share.CALIBRATION)[: max(_PROBES // len(calibrations), 4)]
        heads, tails = found.examples.heads[chosen], found.examples.tails[chosen]
        triplets = [
            (_entity(graph, h), relation_id, _entity(graph, t)) for h, t in zip(heads, tails, strict=True)
        ]
        again = [judgement.probability if judgement else np.nan for judgement in loaded.judge(triplets)]
        before = [calibration.judgement(logit).probability for logit in found.network[chosen].tolist()]
        if not np.allclose(again, before, rtol=0, atol=_TOLERANCE):
            raise KgarevError(
                "The saved reviewer does not repeat the trained one's probabilities, so it was not kept; "
                "check the disk, and train again."
            )
        varied |= max(again) - min(again) > _TOLERANCE
    if not varied:
        raise KgarevError(
            "The reviewer gives one answer to everything, so it was not kept; "
            "train for longer, or on a graph with more edges."
        )


def _entity(graph: GraphArrays, node: int) -> Entity:
    return Entity(graph.ids[node], graph.names[node], graph.types[node])
