"""The deep reviewer's files. They lie inside the checkpoint of the quick one, whose score they correct."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from kgarev.errors import StoredDataError
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.deep.statements import TextRecipe
from kgarev.reviewer.manifest import ADAPTER, NETWORK, SCORES, VECTORS, checksums
from kgarev.storage import versions

FOLDER = "deep"
KIND = "deep reviewer"
FORMAT_VERSION = 1
CURE = "train one with `kgarev train-reviewer --deep`"
_WEIGHTS = (NETWORK, f"{ADAPTER}/*.safetensors", f"../{VECTORS}", f"../{SCORES}")


class DeepManifest(BaseModel):
    """The contents of its `manifest.json`."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    model: str
    tuned_layers: int | None
    text: TextRecipe
    unsure: tuple[float, float]
    """The quick reviewer's probabilities between which the model is asked."""
    wordings: dict[str, str]
    """Of each relation that was tuned, in order. They are kept, whatever the schema says later."""
    calibrations: dict[str, Calibration]
    """Of those in which the model adds something."""


def write_deep_manifest(folder: Path, manifest: DeepManifest) -> None:
    """Write it last: it records a checksum of its weights, and of the quick reviewer's."""
    fields = manifest.model_dump(mode="json") | {"files": checksums(folder, _WEIGHTS)}
    versions.write_manifest(folder, KIND, FORMAT_VERSION, fields)


def read_deep_manifest(checkpoint: Path) -> DeepManifest | None:
    """That of a quick checkpoint's deep reviewer, if it has one. A damaged one raises `StoredDataError`."""
    folder = checkpoint / FOLDER
    if not folder.exists():
        return None
    fields = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE)
    try:
        if fields.get("files") != checksums(folder, _WEIGHTS):
            raise damaged(folder)
        return DeepManifest.model_validate(fields)
    except (OSError, ValidationError) as error:
        raise damaged(folder) from error


def damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The {KIND} in {folder} is damaged, or was made for another quick one; {CURE}.")
