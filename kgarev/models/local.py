"""A Hugging Face causal model on this machine, held to the form that each request asks for."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.models.base import Reply, Request
from kgarev.models.pretrained import load_pretrained
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from kgarev.models.decoder import Decoder


class LocalModel:
    """Costs nothing until the first request, which imports torch and loads the weights."""

    def __init__(
        self, name: str, adapter: Path | None = None, device: str = "auto", progress: Progress = silent
    ) -> None:
        self._name, self._adapter, self._device, self._progress = name, adapter, device, progress
        self._decoder: Decoder | None = None
        self._lock = threading.Lock()

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        if not requests:
            return []
        with self._lock:
            self._decoder = self._decoder or self._load()
            return self._decoder.complete(requests)

    def _load(self) -> "Decoder":
        model, tokenizer = load_pretrained(self._name, self._device, self._progress)
        # Imported only now, so that the progress message above comes before the wait for torch.
        from kgarev.models.adapter import load_adapter
        from kgarev.models.decoder import Decoder
        from kgarev.models.half_precision import halve

        if self._adapter is not None:
            model = load_adapter(model, self._adapter)
        halve(model)
        return Decoder(model, tokenizer, tuned=self._adapter is not None)
