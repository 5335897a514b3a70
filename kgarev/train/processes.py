"""The processes of one run. Under `accelerate launch` there are several, and the main one decides."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import torch
from accelerate import Accelerator, PartialState
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedDataParallelKwargs, GradientAccumulationPlugin, patch_environment
from torch import distributed

from kgarev.errors import InputError

T = TypeVar("T")
# The others wait while the main process prepares the graph. If it dies, the launcher ends them.
_LONGEST_WAIT = timedelta(days=20)
_GRACE_SECONDS = 10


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
                kwargs_handlers=[DistributedDataParallelKwargs(broadcast_buffers=False)],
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
        yield ALONE, device
        return
    _check_launch(device)
    state = PartialState(cpu=device.type == "cpu")
    control = distributed.new_group(backend="gloo", timeout=_LONGEST_WAIT)
    processes = Processes(state.process_index, state.num_processes, control)
    try:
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
    if device.type == "cuda" and local_processes() > torch.cuda.device_count():
        count = torch.cuda.device_count()
        raise InputError(f"There are more processes than GPUs; launch with `--num_processes {count}`.")


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise ConnectionAbortedError("Another process of this run has ended") from error
