"""Several examples as one sequence: each attends to itself, and to a context that is computed once."""

from collections.abc import Sequence
from typing import Any, Protocol

import torch

from kgarev.models.prompt import encode

Packed = dict[str, torch.Tensor]
_IGNORED = -100


class Taught(Protocol):
    """A text, and the reply that a model should learn to give to it."""

    @property
    def text(self) -> str: ...

    @property
    def reply(self) -> str: ...


def pack(context: str, examples: Sequence[Taught], tokenizer: Any) -> Packed:
    """The input of `PackedLoss`. `owners` numbers each token's example from 1, and the context 0."""
    ids = list(encode(tokenizer, context))
    shared = len(ids)
    positions, owners, labels = list(range(shared)), [0] * shared, [_IGNORED] * shared
    for number, example in enumerate(examples, 1):
        text, reply = encode(tokenizer, example.text), encode(tokenizer, example.reply)
        ids += text + reply
        positions += range(shared, shared + len(text) + len(reply))
        owners += [number] * (len(text) + len(reply))
        labels += [_IGNORED] * (len(text) - 1) + [*reply, tokenizer.eos_token_id]
    columns = {"ids": ids, "positions": positions, "owners": owners, "labels": labels}
    return {name: torch.tensor(values) for name, values in columns.items()}


class PackedLoss(torch.nn.Module):
    """A causal model's cross-entropy on the replies of packed examples, as a mean over the examples.

    For example: `PackedLoss(model)(**pack(context, examples, tokenizer)).backward()`.
    """

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, **batch: torch.Tensor) -> torch.Tensor:
        logits, labels, owners = self._predict(**batch)
        return torch.nn.functional.cross_entropy(logits, labels, reduction="sum") / owners.max()

    @torch.no_grad()
    def exact(self, packed: Packed) -> list[bool]:
        """For each example, whether greedy decoding would give its reply."""
        batch = {name: part.to(self.model.device) for name, part in packed.items()}
        logits, labels, owners = self._predict(**batch)
        wrong = set(owners[logits.argmax(-1) != labels].tolist())
        return [number not in wrong for number in range(1, int(owners.max()) + 1)]

    def _predict(
        self, ids: torch.Tensor, positions: torch.Tensor, owners: torch.Tensor, labels: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        visible = ((owners[:, None] == owners[None, :]) | (owners[None, :] == 0)).tril()
        scored = (labels != _IGNORED).nonzero()[:, 0]
        output = self.model(
            input_ids=ids[None],
            position_ids=positions[None],
            attention_mask=self._masks(visible, positions),
            logits_to_keep=scored,
            use_cache=False,
        )
        return output.logits[0].float(), labels[scored], owners[scored]

    def _masks(
        self, visible: torch.Tensor, positions: torch.Tensor
    ) -> torch.Tensor | dict[str, torch.Tensor]:
        """A model takes a ready mask as it is, so any sliding window must be drawn into it here."""
        config = self.model.config.get_text_config()
        window = getattr(config, "sliding_window", None)
        if not window:
            return self._additive(visible)
        near = self._additive(visible & (positions[:, None] - positions[None, :] < window))
        if getattr(config, "layer_types", None):
            return {"full_attention": self._additive(visible), "sliding_attention": near}
        return near

    def _additive(self, visible: torch.Tensor) -> torch.Tensor:
        blocked = torch.zeros(visible.shape, dtype=self.model.dtype, device=visible.device)
        return blocked.masked_fill_(~visible, torch.finfo(blocked.dtype).min)[None, None]
