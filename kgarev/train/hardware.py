"""What the machine can do, found out before the long work starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from kgarev.errors import InputError, KgarevError
from kgarev.models.memory import free_disk, free_memory
from kgarev.models.pretrained import choose_device, choose_dtype, out_of_memory
from kgarev.train.recipes import Precision

_LESS_MEMORY = "in the recipe choose a smaller model or batch, or gradient_checkpointing"


def training_device(device: str, requires_gpu: bool) -> torch.device:
    """The device to train on. Raises `InputError` if the recipe requires a GPU and this is none."""
    if requires_gpu and not torch.cuda.is_available():
        cure = "check the driver" if torch.version.cuda else "install a CUDA build of torch"
        raise InputError(f"The recipe needs a GPU, and torch finds none; {cure}, or use the CPU recipe.")
    place = choose_device(device)
    if requires_gpu and place.type != "cuda":
        raise InputError(f"The recipe needs a GPU, but the device is set to {device}; set it to auto.")
    return place


def choose_precision(wanted: Precision, device: torch.device) -> Precision:
    """The precision of matrix products. One that the hardware only emulates is slow, and is refused."""
    native: list[Precision] = ["fp16", "fp32"] if device.type == "cuda" else ["fp32"]
    if choose_dtype(device) == torch.bfloat16:
        native.insert(0, "bf16")
    if wanted != "auto" and wanted not in native:
        raise InputError(
            f"The device {device} has no native {wanted}; set the recipe's precision to auto or {native[0]}."
        )
    return native[0] if wanted == "auto" else wanted


def require_memory(needed: float, device: torch.device) -> None:
    """Raise `KgarevError` unless so many bytes are free on the device."""
    if needed > (free := free_memory(device)):
        memory = "GPU memory" if device.type == "cuda" else "memory"
        raise KgarevError(
            f"Training needs at least {_size(needed)} of {memory}, and "
            f"{_size(free)} is free; close other programs, or {_LESS_MEMORY}."
        )


def require_disk(needed: float, folder: Path, variable: str) -> None:
    """Raise `KgarevError` unless so many bytes are free. The environment `variable` moves the folder."""
    if needed > (free := free_disk(folder)):
        raise KgarevError(
            f"Training needs about {_size(needed)} of disk under {folder}, and {_size(free)} is free; "
            f"free some space, or set {variable} to a folder on another disk."
        )


@contextmanager
def explaining_memory() -> Iterator[None]:
    """Turn a lack of memory inside the block into a `KgarevError` that says what to do."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if not out_of_memory(error):
            raise
        raise KgarevError(
            f"Training ran out of memory; close other programs and run it again to resume, or {_LESS_MEMORY}."
        ) from error


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{max(count, 0) / 1e6:.0f} MB"
