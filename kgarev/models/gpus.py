"""Which of this machine's GPUs the installed torch can use."""

import re
import warnings

import torch

from kgarev.progress import Progress, silent

_SAID: set[str] = set()
"""Every model asks for its device, and the user needs to hear of a skipped GPU once."""


def first_gpu(progress: Progress = silent) -> torch.device | None:
    """The first CUDA GPU that torch can use, else Apple's, else None. It says which ones it skips."""
    for index in range(torch.cuda.device_count() if torch.cuda.is_available() else 0):
        why = why_unusable(torch.device("cuda", index))
        if why is None:
            return torch.device("cuda", index)
        if progress is not silent and why not in _SAID:
            _SAID.add(why)
            progress(f"Skipping a GPU: {why}")
    # A virtual Mac reports a GPU that cannot allocate.
    if torch.backends.mps.is_available() and computes("mps"):
        return torch.device("mps")
    return None


def why_unusable(gpu: torch.device) -> str | None:
    """The cause and the cure, if torch has no kernels for this CUDA GPU.

    It runs nothing there, which would take hundreds of megabytes on a GPU that is another process's.
    """
    # torch's own warning is a dozen lines, and is followed by a crash at the first kernel.
    with warnings.catch_warnings(action="ignore"):
        major, minor = torch.cuda.get_device_capability(gpu)
    # AMD's GPUs have builds of other names, and are trusted.
    builds = re.findall(r"(sm|compute)_(\d+)", " ".join(torch.cuda.get_arch_list()))
    own = 10 * major + minor
    # Machine code serves the later GPUs of its generation. PTX is compiled for any later GPU.
    if not builds or any(
        int(n) <= own and (kind == "compute" or int(n) // 10 == major) for kind, n in builds
    ):
        return None
    age = "too old" if own < max(int(n) for _, n in builds) else "too new"
    return (
        f"{torch.cuda.get_device_name(gpu)} (compute capability {major}.{minor}) is {age} for torch "
        f"{torch.__version__}; install a build of torch for it from pytorch.org"
    )


def computes(device: str) -> bool:
    """Whether a sum can be worked out on the named device. Merely allocating needs no kernel."""
    try:
        return bool(torch.ones(1, device=device).add(1).item() == 2)
    except (RuntimeError, AssertionError, ImportError):
        return False


def has_bfloat16(gpu: torch.device) -> bool:
    """torch's own test looks at the current GPU, which need not be this one."""
    if gpu.type == "mps":
        return bool(torch.backends.mps.is_macos_or_newer(14, 0))
    return gpu.type == "cuda" and torch.cuda.get_device_capability(gpu)[0] >= 8
