"""The language model that the reviewer is built on, loaded alike for training and for answering."""

import torch

from kgarev.models.pretrained import Pretrained, choose_device, choose_dtype, load_pretrained
from kgarev.progress import Progress


def load_language_model(name: str, layers: int | None, device: str, progress: Progress) -> Pretrained:
    """The model cut to its first layers, and frozen."""
    dtype = frozen_dtype(choose_device(device))
    model, tokenizer = load_pretrained(name, device, progress, dtype=dtype, layers=layers)
    return model.requires_grad_(False), tokenizer


def frozen_dtype(device: torch.device) -> torch.dtype:
    """float32 on a CPU, so that batch mates cannot move a judgement. On a GPU a large model would not fit."""
    return choose_dtype(device) if device.type == "cuda" else torch.float32
