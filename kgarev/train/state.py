"""What a stage of training saves in order to go on later: whole or absent, and checked for damage."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from safetensors.torch import load, save
from torch import Tensor

from kgarev.errors import StoredDataError
from kgarev.storage import versions

FORMAT_VERSION = 2
_KIND = "training state"
_CURE = "train again with --restart"
_TENSORS = "state.safetensors"


class State(NamedTuple):
    """What `save_state` was given, and the folder that holds it."""

    tensors: dict[str, Tensor]
    fields: dict[str, Any]
    folder: Path


def save_state(
    slot: Path,
    tensors: Mapping[str, Tensor],
    fields: Mapping[str, Any],
    more: Callable[[Path], object] | None = None,
) -> None:
    """Replace the slot's state by the tensors, the JSON fields, and what `more` writes into its folder."""
    content = save({name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()})
    with versions.publishing(slot, f"the {_KIND}") as folder:
        (folder / _TENSORS).write_bytes(content)
        if more:
            more(folder)
        manifest = {"checksum": _checksum(folder, fields), "fields": fields}
        versions.write_manifest(folder, _KIND, FORMAT_VERSION, manifest)


def load_state(slot: Path) -> State | None:
    """The slot's state, or None if it has none. Raises `StoredDataError` if any file of it has changed."""
    folder = versions.current(slot)
    if folder is None:
        return None
    manifest = versions.read_manifest(folder, _KIND, FORMAT_VERSION, _CURE)
    if manifest.get("checksum") != _checksum(folder, manifest.get("fields")):
        raise StoredDataError(f"The {_KIND} in {folder} is damaged; {_CURE}.")
    return State(load((folder / _TENSORS).read_bytes()), manifest["fields"], folder)


def _checksum(folder: Path, fields: object) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.iterdir()):
        # A file browser may leave a hidden file of its own.
        if file.name != versions.MANIFEST and not file.name.startswith("."):
            digest.update(file.read_bytes())
    digest.update(json.dumps(fields).encode())
    return digest.hexdigest()
