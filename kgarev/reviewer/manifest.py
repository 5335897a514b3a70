"""What a checkpoint says of itself, beside its weights."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, InstanceOf, ValidationError
from safetensors.numpy import load_file, save

from kgarev.graph.schema import Schema
from kgarev.models.pretrained import WeightFormat
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import CURE, FORMAT_VERSION, KIND, damaged
from kgarev.reviewer.perceptron import Perceptron
from kgarev.storage import versions

VECTORS = "vectors.safetensors"
SCORES = "scores.safetensors"
NETWORK = "network.safetensors"
IDS = "ids.safetensors"
ADAPTER = "adapter"
_WEIGHTS = (VECTORS, SCORES, NETWORK, IDS, f"{ADAPTER}/*.safetensors")

Step = tuple[str, bool]
"""A relation's ID, and whether its edges are followed from head to tail."""
Metapath = tuple[Step, ...]
View = tuple[bool, Step | None]
"""Whether heads are compared, or tails; and by where a step takes them, or with None by their names."""
Grouping = tuple[bool, Step | Literal["words", "stem", "ancestors"]]
"""Whether heads are grouped, or tails; and by where a step takes them, by their names or their ancestors."""


class _Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, validate_by_name=True, serialize_by_alias=True
    )


class GraphScore(_Record):
    """What is fitted on the features of one relation: a logistic regression, and two small networks."""

    metapaths: tuple[Metapath, ...]
    views: tuple[View, ...]
    typical: tuple[float, ...]
    """For each count of paths or likeness, the median of those that are not zero."""
    mean: tuple[float, ...]
    spread: tuple[float, ...]
    weights: tuple[float, ...]
    """Of the regression, which reads the columns before the votes."""
    bias: float
    groupings: tuple[Grouping, ...] = ()
    """Those that vote. Formats 1 and 2 have none, and no networks."""
    networks: tuple[InstanceOf[Perceptron], ...] = Field(default=(), exclude=True)
    """One that was fitted against degree-matched negatives, and one against mistakes."""


class TunedRelation(_Record):
    """The wording is kept here because the network was tuned on it, whatever the schema says later."""

    id: str
    name: str
    description: str
    graph_score: GraphScore = Field(validation_alias="cheap", serialization_alias="cheap")


class Manifest(_Record):
    """The contents of `manifest.json`: the graph, the base model, and each relation's fitted parts."""

    graph: str
    fingerprint: str
    sources: tuple[str, ...] = ()
    """The publishers' tables that the graph is built from. It serves any graph that has one of them."""
    trained_schema: Schema | None = None
    """With `sources`, the graph's relations and their sizes."""
    tables: str
    """A digest of the node and edge order, to which the vectors and the hidden edges are tied."""
    model: str | None
    """The language model that was tuned on top of the graph score, if one was."""
    layers: int | None
    weights: WeightFormat | None = None
    """How the model's weights were held in training. Release 1745e3d did not say."""
    name_tokens: int
    relations: tuple[TunedRelation, ...]
    calibrations: dict[str, Calibration]


def network_arrays(relations: Iterable[TunedRelation]) -> dict[str, NDArray[Any]]:
    """The weights of their graph scores' networks, which JSON leaves out."""
    return {
        name: array
        for place, relation in enumerate(relations)
        for number, network in enumerate(relation.graph_score.networks)
        for name, array in network.to_arrays(f"{place}.{number}").items()
    }


def with_networks(
    relations: Iterable[TunedRelation], arrays: Mapping[str, NDArray[Any]]
) -> tuple[TunedRelation, ...]:
    """The inverse of `network_arrays`."""
    found = []
    for place, relation in enumerate(relations):
        networks = tuple(Perceptron.from_arrays(arrays, f"{place}.{number}") for number in range(2))
        graph_score = relation.graph_score.model_copy(update={"networks": networks})
        found.append(relation.model_copy(update={"graph_score": graph_score}))
    return tuple(found)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Write it last: it records a checksum of every weight file."""
    if arrays := network_arrays(manifest.relations):
        (folder / SCORES).write_bytes(save(arrays))
    fields = manifest.model_dump(mode="json") | {"files": checksums(folder)}
    versions.write_manifest(folder, KIND, FORMAT_VERSION, fields)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a checkpoint whose weights are intact."""
    fields = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE)
    try:
        if fields.get("files") != checksums(folder):
            raise damaged(folder)
        manifest = Manifest.model_validate(fields)
        if not any(relation.graph_score.groupings for relation in manifest.relations):
            return manifest
        relations = with_networks(manifest.relations, load_file(folder / SCORES))
        return manifest.model_copy(update={"relations": relations})
    except (OSError, KeyError, ValidationError) as error:
        raise damaged(folder) from error


def checksums(folder: Path, patterns: Iterable[str] = _WEIGHTS) -> dict[str, str]:
    """Of the files that match, by their paths from the folder."""
    files = sorted(file for pattern in patterns for file in folder.glob(pattern))
    return {
        file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files
    }
