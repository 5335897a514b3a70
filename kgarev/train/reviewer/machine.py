"""What a run ran on, for its report."""

import platform
import sys
from contextlib import suppress
from pathlib import Path

import torch


def processor(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    name = platform.processor() or platform.machine()
    if device.type == "mps":
        return f"Apple GPU ({name})"
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        name = next(line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    threads = torch.get_num_threads()
    return f"{name}, {threads} threads" if threads > 1 else f"{name}, 1 thread"


def peak_memory() -> int | None:
    """The most main memory that this process has held, in bytes. None where the system does not tell."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def peak_gpu_memory(device: torch.device) -> int | None:
    """The most that this process has held on a CUDA GPU, or what it now holds on Apple's, in bytes."""
    if device.type == "cuda":
        return torch.cuda.max_memory_reserved(device)
    return torch.mps.driver_allocated_memory() if device.type == "mps" else None
