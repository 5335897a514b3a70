"""What can be known to be wrong with the model or the machine before any long work."""

from pathlib import Path

import torch
from huggingface_hub.constants import HF_HUB_CACHE

from kgarev.graph.schema import Schema
from kgarev.models.pretrained import outline
from kgarev.privacy.hub import is_downloaded
from kgarev.reviewer.backbone import frozen_dtype
from kgarev.train.hardware import choose_precision, require_disk, require_memory
from kgarev.train.lora import lora_targets
from kgarev.train.processes import local_processes
from kgarev.train.reviewer.recipe import ReviewerRecipe

# Lower bounds, in bytes. A run that passes and still runs out can be resumed.
_FOR_AN_EDGE = 150
_FOR_A_DIMENSION = 32
"""Of a node's complex vector: two floats, their average, the optimiser's sums and a copy to save."""
_FOR_A_STORED_WEIGHT = 2
_FOR_OTHER_WORK = 100e6


def check_machine(schema: Schema, recipe: ReviewerRecipe, device: torch.device, slot: Path) -> None:
    tuning = recipe.tuning
    choose_precision(tuning.precision, device)
    weights = 0
    if tuning.model:
        model = outline(tuning.model)
        lora_targets(model, tuning.lora_modules)
        weights = sum(weight.numel() for weight in model.parameters())
    nodes = sum(kind.count for kind in schema.types)
    embeddings = nodes * recipe.embeddings.dimensions * _FOR_A_DIMENSION
    graph = sum(relation.count for relation in schema.relations) * _FOR_AN_EDGE * local_processes()
    # The untuned baseline needs the whole model, however few layers are tuned.
    on_device = weights * frozen_dtype(device).itemsize + embeddings
    if device.type == "cuda":
        require_memory(on_device, device)
        require_memory(graph, torch.device("cpu"))
    else:
        require_memory(graph + on_device, torch.device("cpu"))
    # A state is written beside the one that it replaces.
    require_disk(2 * embeddings + _FOR_OTHER_WORK, slot, "KGAREV_HOME")
    if tuning.model and not is_downloaded(tuning.model):
        require_disk(weights * _FOR_A_STORED_WEIGHT, Path(HF_HUB_CACHE), "HF_HOME")
