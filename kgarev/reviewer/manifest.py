"""What a checkpoint says of itself, beside its weights."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kgarev.graph.schema import Schema
from kgarev.models.pretrained import WeightFormat
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import CURE, FORMAT_VERSION, KIND, damaged
from kgarev.storage import versions

VECTORS = "vectors.safetensors"
NETWORK = "network.safetensors"
IDS = "ids.safetensors"
ADAPTER = "adapter"

Step = tuple[str, bool]
"""A relation's ID, and whether its edges are followed from head to tail."""
Metapath = tuple[Step, ...]
View = tuple[bool, Step | None]
"""Whether heads are compared, or tails; and by where a step takes them, or with None by their names."""


class _Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, validate_by_name=True, serialize_by_alias=True
    )


class GraphScore(_Record):
    """A logistic regression on the features of one relation."""

    metapaths: tuple[Metapath, ...]
    views: tuple[View, ...]
    typical: tuple[float, ...]
    """For each count of paths or likeness, the median of those that are not zero."""
    mean: tuple[float, ...]
    spread: tuple[float, ...]
    weights: tuple[float, ...]
    bias: float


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
    model: str
    layers: int | None
    weights: WeightFormat | None = None
    """How the model's weights were held in training. Release 1745e3d did not say."""
    name_tokens: int
    relations: tuple[TunedRelation, ...]
    calibrations: dict[str, Calibration]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Write it last: it records a checksum of every weight file."""
    fields = manifest.model_dump(mode="json") | {"files": _checksums(folder)}
    versions.write_manifest(folder, KIND, FORMAT_VERSION, fields)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a checkpoint whose weights are intact."""
    fields = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE)
    try:
        if fields.get("files") != _checksums(folder):
            raise damaged(folder)
        return Manifest.model_validate(fields)
    except (OSError, ValidationError) as error:
        raise damaged(folder) from error


def _checksums(folder: Path) -> dict[str, str]:
    optional = [*folder.glob(IDS), *sorted((folder / ADAPTER).glob("*.safetensors"))]
    files = [folder / VECTORS, folder / NETWORK, *optional]
    return {
        file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files
    }
