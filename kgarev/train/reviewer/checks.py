"""What can be known to be wrong with the model or the machine before any long work."""

from pathlib import Path
from typing import TYPE_CHECKING

import torch
from huggingface_hub.constants import HF_HUB_CACHE

from kgarev.graph.schema import Schema
from kgarev.models.four_bit import four_bit_bytes, require_bitsandbytes
from kgarev.models.pretrained import WeightFormat, outline
from kgarev.privacy.hub import is_downloaded
from kgarev.reviewer.backbone import frozen_dtype
from kgarev.train.hardware import choose_precision, require_disk, require_memory
from kgarev.train.lora import lora_targets
from kgarev.train.processes import local_processes
from kgarev.train.reviewer.recipe import ReviewerRecipe, TuningRecipe

if TYPE_CHECKING:
    from transformers import PreTrainedModel

# Lower bounds, in bytes. A run that passes and still runs out can be resumed.
_FOR_AN_EDGE = 150
_FOR_A_DIMENSION = 32
"""Of a node's complex vector: two floats, their average, the optimiser's sums and a copy to save."""
_FOR_A_STORED_WEIGHT = 2
_FOR_OTHER_WORK = 100e6
_CPU = torch.device("cpu")


def check_machine(schema: Schema, recipe: ReviewerRecipe, device: torch.device, slot: Path) -> None:
    """Raise a `KgarevError` that names the cure, unless this process's device could do the run."""
    model = _checked_model(recipe.tuning, device)
    embeddings = sum(kind.count for kind in schema.types) * recipe.embeddings.dimensions * _FOR_A_DIMENSION
    graph = sum(relation.count for relation in schema.relations) * _FOR_AN_EDGE
    cure = _how_to_need_less(recipe.tuning, model > embeddings)
    if device.type == "cuda":
        require_memory(model + embeddings, device, cure)
        require_memory(graph * local_processes(), _CPU, "use a smaller graph or fewer processes")
    else:
        require_memory((graph + model) * local_processes() + embeddings, device, cure)
    # A state is written beside the one that it replaces.
    require_disk(2 * embeddings + _FOR_OTHER_WORK, slot, "KGAREV_HOME")


def model_bytes(model: "PreTrainedModel", weights: WeightFormat, device: torch.device) -> float:
    """What the model of this outline takes, once it is loaded."""
    dtype = frozen_dtype(device, weights)
    return four_bit_bytes(model, dtype) if weights == "4bit" else model.num_parameters() * dtype.itemsize


def _checked_model(tuning: TuningRecipe, device: torch.device) -> float:
    """Its size in memory. The untuned baseline needs the whole model, however few layers are tuned."""
    choose_precision(tuning.precision, device, frozen_dtype(device, tuning.weights))
    if tuning.model is None:
        return 0
    if tuning.weights == "4bit":
        require_bitsandbytes()
    model = outline(tuning.model)
    lora_targets(model, tuning.lora_modules)
    if not is_downloaded(tuning.model):
        require_disk(model.num_parameters() * _FOR_A_STORED_WEIGHT, Path(HF_HUB_CACHE), "HF_HOME")
    return model_bytes(model, tuning.weights, device)


def _how_to_need_less(tuning: TuningRecipe, model_is_larger: bool) -> str:
    if not model_is_larger:
        return "lower embeddings.dimensions in the recipe"
    if tuning.weights == "4bit":
        return "choose a smaller model in the recipe"
    return "in the recipe set tuning.weights to 4bit, or choose a smaller model"
