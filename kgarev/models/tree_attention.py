"""Many replies in one sequence: each token attends to the shared prefix and to its own reply alone.

There is no padding, and replies that begin alike are read once. On a CPU a pass costs little more for sixteen
tokens than for one, since its time goes on fetching the weights.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from transformers import Cache, PreTrainedModel


class LogitRequest(NamedTuple):
    """Tokens to read, and after how many of the last of them the logits are wanted."""

    tokens: Sequence[int]
    keep: int


def takes_any_mask(model: PreTrainedModel) -> bool:
    """Sliding windows and recurrent layers know nothing of a mask."""
    config = model.config.get_text_config()
    return (
        set(getattr(config, "layer_types", None) or ()) == {"full_attention"} or config.model_type == "llama"
    )


class ReplyTree:
    def __init__(self, model: PreTrainedModel, cache: Cache | None, prefix: int) -> None:
        self._model, self.cache, self._prefix, self._size = model, cache, prefix, prefix
        self._paths: dict[int, list[int]] = {}
        # Not the model's `dtype`, which is that of its embeddings. They may be stored in a narrower one.
        self._dtype = [*model.parameters()][-1].dtype

    def read(self, wishes: Mapping[int, LogitRequest]) -> dict[int, torch.Tensor]:
        """One pass of the model. The keys tell the replies apart, from pass to pass."""
        nodes: dict[tuple[int, int], int] = {}
        ancestries: list[list[int]] = []
        for reply, wish in wishes.items():
            path = self._paths.setdefault(reply, [])
            for token in wish.tokens:
                path.append(nodes.setdefault((path[-1] if path else -1, token), self._size + len(nodes)))
                if len(nodes) > len(ancestries):
                    ancestries.append(path.copy())
        wanted = {reply: self._paths[reply][-wish.keep :] for reply, wish in wishes.items()}
        kept = sorted({node for some in wanted.values() for node in some})
        logits = self._forward(
            [token for _, token in nodes], ancestries, [node - self._size for node in kept]
        )
        self._size += len(nodes)
        return {reply: logits[[kept.index(node) for node in some]] for reply, some in wanted.items()}

    def path(self, reply: int) -> Sequence[int]:
        """The places of a reply's tokens in the sequence."""
        return self._paths[reply]

    def _forward(self, tokens: list[int], ancestries: list[list[int]], kept: list[int]) -> torch.Tensor:
        device = self._model.device
        inputs: dict[str, object] = {"logits_to_keep": len(kept)}
        if len(self._paths) > 1:
            dtype = self._dtype
            mask = torch.full((len(tokens), self._size + len(tokens)), torch.finfo(dtype).min, dtype=dtype)
            mask[:, : self._prefix] = 0
            for row, ancestry in zip(mask, ancestries, strict=True):
                row[ancestry] = 0
            positions = [self._prefix + len(ancestry) - 1 for ancestry in ancestries]
            inputs = {
                "attention_mask": mask[None, None].to(device),
                "position_ids": torch.tensor([positions], device=device),
                "logits_to_keep": torch.tensor(kept, device=device),
            }
        ids = torch.tensor([tokens], device=device)
        output = self._model(input_ids=ids, cache=self.cache, use_cache=True, **inputs)
        self.cache = output.cache
        logits: torch.Tensor = output.logits[0, -len(kept) :].to("cpu", torch.float32)
        return logits
