"""The processes of one run. Under `accelerate launch` there are several, and the main one decides."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import psutil
import torch
from accelerate import Accelerator, PartialState
from accelerate.state import AcceleratorState
from accelerate.utils import (
    DistributedDataParallelKwargs,
    GradientAccumulationPlugin,
    GradScalerKwargs,
    patch_environment,
)
from threadpoolctl import threadpool_limits
from torch import distributed

from kgarev.errors import InputError, KgarevError
from kgarev.models.gpus import why_unusable
from kgarev.models.pretrained import choose_dtype

T = TypeVar("T")
# The others wait while the main process prepares the graph. If it dies, the launcher ends them.
_LONGEST_WAIT = timedelta(days=20)
_GRACE_SECONDS = 10
# From torch's own start, float16 overflows for a dozen steps, and a short run would skip them all.
_LOSS_SCALE = GradScalerKwargs(init_scale=1024, growth_interval=100)


@dataclass(frozen=True)
class Processes:
    """This process's place among those of the run, and how they agree. `joined` gives one."""

    rank: int = 0
    size: int = 1
    _control: "distributed.ProcessGroup | None" = None
    """Always on the CPU, so that waiting neither keeps a GPU busy nor meets its watchdog."""

    @property
    def main(self) -> bool:
        return self.rank == 0

    def share(self, value: T) -> T:
        """The main process's value. The others wait for it, however long it takes."""
        box = [value]
        if self.size > 1:
            with _connected():
                distributed.broadcast_object_list(box, src=0, group=self._control)
        return box[0]

    def total(self, values: Sequence[float]) -> list[float]:
        """Each value summed over the processes."""
        sums = torch.tensor(values, dtype=torch.float64)
        if self.size > 1:
            with _connected():
                distributed.all_reduce(sums, group=self._control)
        return sums.tolist()

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Each process checks its own device in the block. The main one says the first refusal, once."""
        refusal = None
        try:
            yield
        except KgarevError as error:
            if self.size == 1:
                raise
            refusal = error
        refusals = [refusal] * self.size
        if self.size > 1:
            with _connected():
                distributed.all_gather_object(refusals, refusal, group=self._control)
        for rank, found in enumerate(refusals):
            if found and self.main:
                raise type(found)(f"In process {rank}: {found}") if rank else found
        # After a refusal the others wait here, until the main one has ended.
        self.share(None)

    def accelerator(self, device: torch.device, precision: str, accumulation: int) -> Accelerator:
        """One for a training on this device, in which these processes take part."""
        # accelerate keeps one device, precision and set of processes for a whole program, and has no public
        # way to change them. Yet the main process tunes a baseline alone after the shared work.
        AcceleratorState._reset_state(reset_partial_state=True)
        alone = {"local_rank": -1, "world_size": 1, "accelerate_torch_device": device}
        with patch_environment(**(alone if self.size == 1 else {})):
            return Accelerator(
                cpu=device.type == "cpu",
                device_placement=False,
                mixed_precision="no" if precision == "fp32" else precision,
                gradient_accumulation_plugin=GradientAccumulationPlugin(num_steps=accumulation),
                kwargs_handlers=[DistributedDataParallelKwargs(broadcast_buffers=False), _LOSS_SCALE],
            )

    def disconnect(self) -> None:
        """After the last shared work, which leaves the main process to finish alone."""
        if self.size > 1 and distributed.is_initialized():
            self.total([0])
            distributed.destroy_process_group()


ALONE = Processes()


@contextmanager
def joined(device: torch.device) -> Iterator[tuple[Processes, torch.device]]:
    """The run's processes, and its own device of that kind."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        # The libraries take the current GPU wherever none is named.
        with torch.cuda.device(device) if device.type == "cuda" else nullcontext():
            yield ALONE, device
        return
    _check_launch(device)
    with _explaining_the_backend():
        state = PartialState(cpu=device.type == "cpu")
        control = distributed.new_group(backend="gloo", timeout=_LONGEST_WAIT)
    processes = Processes(state.process_index, state.num_processes, control)
    _take_threads(processes, device)
    try:
        with _explaining_the_backend():
            yield processes, state.device
    except Exception:
        # The launcher ends all when one fails. The main one must have time to tidy up and to say why.
        time.sleep(0 if processes.main else _GRACE_SECONDS)
        raise


def local_processes() -> int:
    """How many processes of this run are on this machine."""
    return int(os.environ.get("LOCAL_WORLD_SIZE", 1))


def _check_launch(device: torch.device) -> None:
    if local_processes() != int(os.environ["WORLD_SIZE"]):
        raise InputError("Training runs on one machine only; launch it with `--num_machines 1`.")
    if device.type == "cuda":
        _check_gpus([torch.device("cuda", index) for index in range(local_processes())])
    elif device.type != "cpu":
        raise InputError(f"Processes cannot share the device {device}; run without `accelerate launch`.")


def _check_gpus(gpus: Sequence[torch.device]) -> None:
    if len(gpus) > (count := torch.cuda.device_count()):
        raise InputError(f"There are more processes than GPUs; launch with `--num_processes {count}`.")
    for gpu in gpus:
        if why := why_unusable(gpu):
            raise InputError(f"The GPU {why}, or choose the others with `--gpu_ids`.")
    # Gradients that one process has scaled and another has not cannot be averaged.
    if len({choose_dtype(gpu) for gpu in gpus}) > 1:
        raise InputError("Only some of the GPUs have bfloat16; choose GPUs of one kind with `--gpu_ids`.")


def _take_threads(processes: Processes, device: torch.device) -> None:
    """The launcher leaves each process one thread unless told otherwise, however many cores there are."""
    if os.environ.get("OMP_NUM_THREADS") != "1":
        return
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    # Beside GPUs, the main process does nearly all the work that needs a CPU.
    threads = cores if processes.main and device.type != "cpu" else max(cores // processes.size, 1)
    torch.set_num_threads(threads)
    threadpool_limits(threads)


@contextmanager
def _explaining_the_backend() -> Iterator[None]:
    try:
        yield
    except distributed.DistError as error:
        # NCCL's cause is in its last lines.
        cause = " ".join(str(error).partition("Exception raised from")[0].split())
        raise KgarevError(
            f"The processes cannot work together ({cause}); set NCCL_DEBUG=INFO to see more, try "
            "NCCL_P2P_DISABLE=1, or run without `accelerate launch`."
        ) from error


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        raise ConnectionAbortedError(f"Another process of this run has ended ({cause})") from error
