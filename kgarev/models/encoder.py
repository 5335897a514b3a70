"""The interface of a model that turns texts into vectors, and one such model on transformers."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from kgarev.models.pretrained import Pretrained, load_pretrained
from kgarev.progress import Progress, may_stop, silent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_TOKENS = 256
_BATCH_TOKENS = 2048


class Encoder(Protocol):
    """A model that turns texts into vectors."""

    name: str

    def encode(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One vector of length 1 for each text."""

    def knows(self, word: str) -> bool:
        """Whether its vocabulary has the word whole."""


class SentenceEncoder:
    """An `Encoder` that takes the mean of a transformer's token vectors. It loads when it is first used.

    For example: `SentenceEncoder("sentence-transformers/all-MiniLM-L6-v2").encode(["fever", "pyrexia"])`.
    """

    def __init__(self, name: str, device: str = "auto", progress: Progress = silent) -> None:
        self.name, self._device, self._progress = name, device, progress

    def encode(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        import torch

        model, tokenizer = self._loaded
        vectors = torch.zeros(len(texts), model.config.hidden_size)
        rows = tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS)["input_ids"] if texts else []
        with torch.inference_mode():
            for places in by_length(rows, _BATCH_TOKENS):
                may_stop()
                padded = tokenizer.pad({"input_ids": [rows[n] for n in places]}, return_tensors="pt")
                batch = padded.to(model.device)
                states = model(**batch).last_hidden_state.float()
                summed = (states * batch["attention_mask"][..., None]).sum(1)
                vectors[places] = torch.nn.functional.normalize(summed, dim=1).cpu()
        return vectors.numpy()

    def knows(self, word: str) -> bool:
        return len(self._loaded[1].tokenize(word)) == 1

    @cached_property
    def _loaded(self) -> Pretrained:
        return load_pretrained(self.name, self._device, self._progress, kind="encoder")


def by_length(rows: Sequence[Sequence[int]], tokens: int) -> list[list[int]]:
    """The rows' places in batches of about that many tokens. Like lengths go together, to save padding."""
    batches: list[list[int]] = []
    for place in sorted(range(len(rows)), key=lambda place: -len(rows[place])):
        if not batches or (len(batches[-1]) + 1) * len(rows[batches[-1][0]]) > tokens:
            batches.append([])
        batches[-1].append(place)
    return batches
