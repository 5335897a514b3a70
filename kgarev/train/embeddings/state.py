"""The file from which training resumes: safetensors, with the rest as JSON in its header."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from kgarev.errors import KgarevError, StoredDataError

_VERSION = 1
_CURE = "delete it to train them afresh"


class State(BaseModel):
    """How far one call of `train` has come."""

    format_version: int = _VERSION
    identity: str
    """A digest of all that must be the same for the saved weights to be of use."""
    random: dict[str, Any] = {}
    steps: int = 0
    edges: int = 0
    averages: int = 0
    seconds: float = 0
    loss: float = 0
    finished: bool = False


def write_state(file: Path, state: State, tensors: Mapping[str, Tensor]) -> None:
    partial = file.with_name(f"{file.name}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        on_cpu = {name: tensor.cpu() for name, tensor in tensors.items()}
        save_file(on_cpu, partial, {"state": state.model_dump_json()})
        with partial.open("rb+") as handle:
            os.fsync(handle.fileno())
        partial.replace(file)
    except (OSError, SafetensorError) as error:
        if partial.is_file():
            partial.unlink()
        raise KgarevError(
            f"The embeddings cannot be saved in {file} ({error}); free some space or check the folder."
        ) from error


def read_state(file: Path, identity: str, like: Mapping[str, Tensor]) -> tuple[State, dict[str, Tensor]]:
    damaged = StoredDataError(f"The half-trained embeddings in {file} are damaged; {_CURE}.")
    try:
        with safe_open(file, "pt") as stored:
            state = State.model_validate_json(stored.metadata()["state"])
            if state.format_version > _VERSION:
                raise StoredDataError(f"{file} was written by a newer release; upgrade kgarev, or {_CURE}.")
            tensors = {name: stored.get_tensor(name) for name in like}
    except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
        raise damaged from error
    if state.identity != identity:
        raise StoredDataError(f"The embeddings in {file} are of another graph, recipe or seed; {_CURE}.")
    if any(
        tensor.shape != like[name].shape or not tensor.isfinite().all() for name, tensor in tensors.items()
    ):
        raise damaged
    return state, tensors
