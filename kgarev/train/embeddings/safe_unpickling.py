"""The numbers in a pickled PyKEEN model, read without running any code that the pickle names."""

import pickle
import zipfile
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from kgarev.errors import InputError
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.vectors import INTERACTIONS, Interaction, Vectors

_HARMLESS = {
    ("collections", "OrderedDict"),
    ("torch._utils", "_rebuild_tensor_v2"),
    ("torch._utils", "_rebuild_parameter"),
}


class _Inert(dict[Any, Any]):
    """Stands for every other class and function in the pickle, and only keeps what it is given."""

    def __init__(self, *_: object) -> None:
        pass


class _Unpickler(pickle.Unpickler):
    """torch's own restricted one cannot read the protocol that PyKEEN writes."""

    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(module, name) if (module, name) in _HARMLESS else type(name, (_Inert,), {})


@dataclass(frozen=True, eq=False)
class PickledModel:
    file: Path
    interaction: Interaction
    norm: int
    powered: bool
    entities: Floats
    relations: Floats

    def vectors(self, entities: int, relations: int) -> Vectors:
        """Given how many of each have labels."""
        scoring = self.interaction, self.norm, self.powered
        if len(self.entities) != entities or len(self.relations) not in (relations, 2 * relations):
            raise InputError(f"The model {self.file} does not fit the labels beside it; save both again.")
        if len(self.relations) == relations:
            return Vectors.without_reciprocals(self.entities, self.relations, *scoring)
        # Trained with inverse triples, each relation is followed by its inverse.
        both = self.relations.reshape(relations, 2, -1)
        return Vectors(self.entities.astype(np.float16), both.astype(np.float16), *scoring)


def read_model(file: Path) -> PickledModel:
    # A damaged pickle surfaces as almost any type of exception.
    try:
        model = _unpickled(file)
        parts, kind = model._modules, type(model).__name__
        if kind.lower() not in INTERACTIONS:
            raise InputError(f"The model {file} is a {kind}; bring a TransE, a RotatE or a ComplEx.")
        entities, relations = (_table(parts[f"{name}_representations"]) for name in ("entity", "relation"))
        scoring = vars(parts["interaction"])
        norm, powered = int(scoring.get("p", 2)), bool(scoring.get("power_norm"))
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"The file {file} is missing or no PyKEEN model; give the folder that save_to_directory wrote."
        ) from error
    if not all((np.abs(table) < np.finfo(np.float16).max).all() for table in (entities, relations)):
        raise InputError(f"The model {file} has vectors that have overflowed; train it again.")
    interaction = INTERACTIONS[INTERACTIONS.index(kind.lower())]
    return PickledModel(file, interaction, norm, powered, entities, relations)


def _unpickled(file: Path) -> Any:
    with zipfile.ZipFile(file) as archive:
        # torch would hand such a file to TorchScript, past the unpickler.
        if any(name.endswith("constants.pkl") for name in archive.namelist()):
            raise pickle.UnpicklingError("It is a TorchScript archive")
    only_ours = SimpleNamespace(__name__=__name__, Unpickler=_Unpickler)
    return torch.load(file, map_location="cpu", pickle_module=only_ours, weights_only=False)


def _table(representations: Any) -> Floats:
    """PyKEEN keeps a complex vector as real numbers, with the two parts interleaved."""
    (only,) = representations._modules.values()
    return np.asarray(only._modules["_embeddings"]._parameters["weight"].detach().float())
