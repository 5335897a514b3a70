"""A Hugging Face causal model on this machine, held to the form that each request asks for."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.models.base import Reply, Request
from kgarev.models.pretrained import Pretrained, choose_device, choose_dtype, load_pretrained, outline
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from kgarev.models.decoder import Decoder

_LARGE = 1_000_000_000
"""Parameters. A smaller model loses too much in 8 bits, and is quick enough without."""
_INT8_BYTES = 1.45
"""Of memory for each parameter, with the embeddings, which stay in 16 bits."""
_GPU_BYTES = 2.5


def fits_a_gpu(name: str, device: str) -> bool:
    """Whether the device is a GPU with the free memory for a model in 16 bits, and its caches."""
    from kgarev.models.memory import free_memory

    place = choose_device(device)
    return place.type == "cuda" and free_memory(place) > _GPU_BYTES * outline(name).num_parameters()


class LocalModel:
    """Costs nothing until the first request, which imports torch and loads the weights."""

    def __init__(
        self, name: str, adapter: Path | None = None, device: str = "auto", progress: Progress = silent
    ) -> None:
        self._name, self._adapter, self._device, self._progress = name, adapter, device, progress
        self._pretrained: Pretrained | None = None
        self._decoder: Decoder | None = None
        self._lock = threading.Lock()

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        if not requests:
            return []
        with self.borrowed() as pretrained:
            from kgarev.models.decoder import Decoder

            self._decoder = self._decoder or Decoder(*pretrained, tuned=self._adapter is not None)
            return self._decoder.complete(requests)

    @contextmanager
    def borrowed(self) -> Iterator[Pretrained]:
        """The loaded model and its tokenizer, for the caller alone, who must leave them as they were."""
        with self._lock:
            if self._pretrained is None:
                self._pretrained = self._load_tuned(self._adapter) if self._adapter else self._load_untuned()
            yield self._pretrained

    def _load_tuned(self, adapter: Path) -> Pretrained:
        model, tokenizer = load_pretrained(self._name, self._device, self._progress)
        # Imported only now, so that the progress message above comes before the wait for torch.
        from kgarev.models.adapter import load_adapter
        from kgarev.models.half_precision import halve

        model = load_adapter(model, adapter)
        halve(model)
        return model, tokenizer

    def _load_untuned(self) -> Pretrained:
        """It may be large, so its configuration is read first. On a CPU a large one runs in 8 bits."""
        import torch

        from kgarev.models.half_precision import halve
        from kgarev.models.int8 import has_int8, to_int8
        from kgarev.models.memory import require_room

        parameters, device = outline(self._name).num_parameters(), choose_device(self._device)
        in_int8 = parameters > _LARGE and has_int8(device)
        dtype = torch.bfloat16 if in_int8 else choose_dtype(device)
        size = _INT8_BYTES if in_int8 else dtype.itemsize
        require_room(self._name, parameters, parameters * size, device)
        model, tokenizer = load_pretrained(self._name, self._device, self._progress, dtype=dtype)
        if in_int8:
            self._progress(f"Converting {self._name} to 8 bits")
            to_int8(model)
        else:
            halve(model)
        return model, tokenizer
