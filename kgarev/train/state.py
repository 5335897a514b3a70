"""What a stage of training saves in order to go on later: tensors and JSON, whole or absent."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from safetensors.torch import load, save
from torch import Tensor

from kgarev.errors import StoredDataError
from kgarev.storage import versions

KIND = "training state"
FORMAT_VERSION = 1
CURE = "train again with --restart"
_TENSORS = "state.safetensors"


class State(NamedTuple):
    tensors: dict[str, Tensor]
    fields: dict[str, Any]


def save_state(slot: Path, tensors: Mapping[str, Tensor], fields: Mapping[str, Any]) -> None:
    content = save({name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()})
    with versions.publishing(slot, f"the {KIND}") as folder:
        (folder / _TENSORS).write_bytes(content)
        manifest = {"checksum": _checksum(content, fields), "fields": fields}
        versions.write_manifest(folder, KIND, FORMAT_VERSION, manifest)


def load_state(slot: Path) -> State | None:
    folder = versions.current(slot)
    if folder is None:
        return None
    manifest = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE)
    content = (folder / _TENSORS).read_bytes() if (folder / _TENSORS).is_file() else b""
    if manifest.get("checksum") != _checksum(content, manifest.get("fields")):
        raise StoredDataError(f"The {KIND} in {folder} is damaged; {CURE}.")
    return State(load(content), manifest["fields"])


def _checksum(content: bytes, fields: object) -> str:
    digest = hashlib.sha256(content)
    digest.update(json.dumps(fields).encode())
    return digest.hexdigest()
