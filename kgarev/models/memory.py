"""Whether this machine has the room for a model. It is asked before the model is downloaded or loaded."""

import shutil
from contextlib import suppress
from pathlib import Path

import psutil
import torch
from huggingface_hub.constants import HF_HUB_CACHE

from kgarev.errors import ModelError
from kgarev.privacy.hub import is_downloaded

_CGROUP = Path("/sys/fs/cgroup")
_STORED_BYTES = 2
"""For each parameter, in a published model."""


def free_memory(device: torch.device) -> int:
    """In bytes."""
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    free: int = psutil.virtual_memory().available
    if device.type == "mps":
        # Apple's GPU shares the main memory, and may take only a part of it.
        return min(free, torch.mps.recommended_max_memory() - torch.mps.driver_allocated_memory())
    # A container is killed at its own limit, whatever the machine has left. "max" means that it has none.
    with suppress(OSError, ValueError, KeyError):
        used = dict(line.split() for line in (_CGROUP / "memory.stat").read_text().splitlines())["anon"]
        free = min(free, int((_CGROUP / "memory.max").read_text()) - int(used))
    return free


def free_disk(folder: Path) -> int:
    """In bytes, for a folder that need not exist yet."""
    existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    return shutil.disk_usage(existing).free


def require_room(name: str, parameters: int, memory: float, device: torch.device) -> None:
    """Raise `ModelError` unless the device has `memory` bytes free, and the disk holds any download."""
    if memory > (free := free_memory(device)):
        raise ModelError(
            f"The model {name} needs about {memory / 1e9:.1f} GB of memory on {device}, and "
            f"{free / 1e9:.1f} GB is free; close other programs, or choose a smaller model or an endpoint."
        )
    download = parameters * _STORED_BYTES
    if not is_downloaded(name) and download > (free := free_disk(Path(HF_HUB_CACHE))):
        raise ModelError(
            f"The model {name} is a download of about {download / 1e9:.1f} GB, and {free / 1e9:.1f} GB is "
            f"free under {HF_HUB_CACHE}; free some space, or set HF_HOME to a folder on another disk."
        )
