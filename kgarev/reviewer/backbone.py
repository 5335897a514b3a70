"""The language model that the reviewer is built on, loaded alike for training and for answering."""

from typing import TYPE_CHECKING, Any

from torch import nn

from kgarev.errors import ModelError
from kgarev.models.pretrained import load_pretrained
from kgarev.progress import Progress

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase


def load_language_model(
    name: str, layers: int | None, device: str, progress: Progress
) -> tuple["PreTrainedModel", "PreTrainedTokenizerBase"]:
    """The model cut to its first layers. In float32: rounding must not let batch mates move a judgement."""
    model, tokenizer = load_pretrained(name, device, progress)
    if layers is not None:
        decoder: Any = model.base_model
        if not isinstance(getattr(decoder, "layers", None), nn.ModuleList):
            raise ModelError(f"The model {name} cannot be cut to its first layers; set `layers: null`.")
        decoder.layers = decoder.layers[:layers]
    nn.Module.float(model)
    return model.requires_grad_(False), tokenizer
