"""The language model that the reviewer is built on, loaded alike for training and for answering."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

from kgarev.errors import ModelError
from kgarev.models.adapter import load_adapter
from kgarev.models.pretrained import Pretrained, choose_device, choose_dtype, load_pretrained
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

_ANSWERS = (" True", " False")


class Backbone(nn.Module):
    """All that the reviewer asks of a causal model: tokens, their vectors, and True against False.

    For example:

        backbone = Backbone.load(DEFAULT_MODEL, layers=4, device="cpu", adapter=folder)
        tokens = torch.tensor(backbone.tokens([" aspirin treats pain?"], limit=16))
        logits = backbone(backbone.embed(tokens), lengths=torch.tensor([tokens.shape[1]]))
    """

    _answer: Tensor

    def __init__(self, model: "PreTrainedModel", tokenizer: "PreTrainedTokenizerBase") -> None:
        super().__init__()
        self._tokenizer, self._decoder = tokenizer, model.base_model
        true, false = (tokenizer.encode(word, add_special_tokens=False)[0] for word in _ANSWERS)
        if true == false:
            raise ModelError("The model has no tokens that tell True from False; use another model.")
        outputs: Tensor = model.get_output_embeddings().weight.detach()  # type: ignore[no-untyped-call]
        self.register_buffer("_answer", outputs[true].float() - outputs[false].float(), persistent=False)
        self.embed: nn.Module = model.get_input_embeddings()
        """From tokens to their vectors."""
        words = next(self.embed.parameters())
        self.device, self.width = words.device, words.shape[1]
        self.spread = float(words[:1024].float().std())
        """The standard deviation of a token's vector."""

    @classmethod
    def load(cls, name: str, layers: int | None, device: str, adapter: Path) -> "Backbone":
        """The model's first `layers`, with a trained adapter."""
        model, tokenizer = load_language_model(name, layers, device, silent)
        return cls(load_adapter(model, adapter), tokenizer)

    def tokens(self, texts: Sequence[str], limit: int) -> list[list[int]]:
        """The first `limit` tokens of each text."""
        encoded = self._tokenizer(list(texts), add_special_tokens=False, truncation=True, max_length=limit)
        return list(encoded["input_ids"])

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """For each row of vectors, the logit that True rather than False comes after its first `lengths`."""
        # Padding is on the right, where causal attention never looks, so it needs no mask.
        states = self._decoder(inputs_embeds=vectors, use_cache=False).last_hidden_state
        last: Tensor = states[torch.arange(len(states), device=states.device), lengths - 1]
        return (last.float() * self._answer).sum(dim=1)


def load_language_model(name: str, layers: int | None, device: str, progress: Progress) -> Pretrained:
    """The model cut to its first layers, and frozen."""
    dtype = frozen_dtype(choose_device(device))
    model, tokenizer = load_pretrained(name, device, progress, dtype=dtype, layers=layers)
    return model.requires_grad_(False), tokenizer


def frozen_dtype(device: torch.device) -> torch.dtype:
    """float32 on a CPU, so that batch mates cannot move a judgement. On a GPU a large model would not fit."""
    return choose_dtype(device) if device.type == "cuda" else torch.float32
