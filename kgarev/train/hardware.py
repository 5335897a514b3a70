"""What the machine can do, found out before the long work starts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from kgarev.errors import InputError, KgarevError
from kgarev.models.gpus import why_unusable
from kgarev.models.memory import free_disk, free_memory
from kgarev.models.pretrained import choose_device, choose_dtype, out_of_memory
from kgarev.progress import Progress, silent
from kgarev.train.recipes import Precision

_LESS_MEMORY = "in the recipe choose a smaller model or batch, or gradient_checkpointing"


def training_device(device: str, requires_gpu: bool, progress: Progress = silent) -> torch.device:
    """The device to train on. Raises `InputError` if the recipe requires a GPU and this is none."""
    place = choose_device(device, progress)
    if place.type != "cpu" or not requires_gpu:
        return place
    if choose_device().type != "cpu":
        raise InputError(f"The recipe needs a GPU, but the device is set to {device}; set it to auto.")
    if torch.cuda.is_available() and (why := why_unusable(torch.device("cuda", 0))):
        raise InputError(f"The recipe needs a GPU, and {why}, or use the CPU recipe.")
    cure = "check the driver" if torch.version.cuda else "install a CUDA build of torch"
    raise InputError(f"The recipe needs a GPU, and torch finds none; {cure}, or use the CPU recipe.")


def choose_precision(wanted: Precision, device: torch.device, frozen: torch.dtype | None = None) -> Precision:
    """The precision of matrix products. One that the hardware only emulates is slow, and is refused.

    `frozen` is the dtype of the model's weights. Through float16, only a scaled loss has a usable gradient.
    """
    native: list[Precision] = ["fp32"] if device.type == "cpu" else ["fp16", "fp32"]
    if frozen == torch.float16 and "fp16" in native:
        if wanted not in ("auto", "fp16"):
            raise InputError(
                f"The model is held in fp16 on {device}, so it cannot be tuned in {wanted}; "
                "set the recipe's precision to auto."
            )
        return "fp16"
    if choose_dtype(device) == torch.bfloat16:
        native.insert(0, "bf16")
    if wanted != "auto" and wanted not in native:
        raise InputError(
            f"The device {device} has no native {wanted}; set the recipe's precision to auto or {native[0]}."
        )
    return native[0] if wanted == "auto" else wanted


def require_memory(needed: float, device: torch.device, cure: str) -> None:
    """Raise `KgarevError` unless so many bytes are free on the device. `cure` says how to need fewer."""
    if needed > (free := free_memory(device)):
        memory = "memory" if device.type == "cpu" else "GPU memory"
        raise KgarevError(
            f"Training needs at least {size_in_words(needed)} of {memory}, and "
            f"{size_in_words(free)} is free; close other programs, or {cure}."
        )


def require_disk(needed: float, folder: Path, variable: str) -> None:
    """Raise `KgarevError` unless so many bytes are free. The environment `variable` moves the folder."""
    if needed > (free := free_disk(folder)):
        raise KgarevError(
            f"Training needs about {size_in_words(needed)} of disk under {folder}, and {size_in_words(free)} "
            f"is free; free some space, or set {variable} to a folder on another disk."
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


def free_models() -> None:
    """One model at a time is all that a GPU may hold, and modules refer to themselves."""
    gc.collect()
    torch.cuda.empty_cache()
    if torch.backends.mps.is_available():
        torch.mps.empty_cache()


def size_in_words(count: float) -> str:
    """So many bytes, as in "1.5 GB"."""
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{max(count, 0) / 1e6:.0f} MB"
