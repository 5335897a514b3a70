"""The language model that the reviewer is built on, loaded alike for training and for answering."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

from kgarev.errors import ModelError
from kgarev.models.adapter import load_adapter
from kgarev.models.pretrained import Pretrained, WeightFormat, choose_device, choose_dtype, load_pretrained
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

_CUE = "Answer:"
_ANSWERS = (" True", " False")
_SAMPLED_TOKENS = 1024


class Backbone(nn.Module):
    """All that the reviewer asks of a causal model: tokens, their vectors, and True against False.

    For example:

        backbone = Backbone.load(DEFAULT_MODEL, layers=4, device="cpu", adapter=folder)
        tokens = torch.tensor(backbone.tokens([" aspirin treats pain?"], limit=16))
        logits = backbone(backbone.embed(tokens), lengths=torch.tensor([tokens.shape[1]]))
    """

    def __init__(self, model: "PreTrainedModel", tokenizer: "PreTrainedTokenizerBase") -> None:
        super().__init__()
        self._tokenizer, self._decoder = tokenizer, model.get_decoder()  # type: ignore[no-untyped-call]
        self.answer_tokens = _answer_tokens(tokenizer)
        """Of True and of False."""
        self._adds_a_space = _adds_a_space(tokenizer)
        self._preference = _preference_of(model.get_output_embeddings(), *self.answer_tokens)  # type: ignore[no-untyped-call]
        self.embed: nn.Module = model.get_input_embeddings()
        """From tokens to their vectors."""
        words = next(self.embed.parameters())
        self.device, self.width = words.device, words.shape[1]
        # Gemma scales the vectors as it looks them up, so its table would give too small a figure.
        sample = self.embed(torch.arange(min(len(words), _SAMPLED_TOKENS), device=self.device))
        self.dtype = sample.dtype
        self.spread = float(sample.detach().float().std())
        """The standard deviation of a token's vector."""

    @classmethod
    def load(
        cls, name: str, layers: int | None, device: str, adapter: Path, weights: WeightFormat | None = "auto"
    ) -> "Backbone":
        """The model's first `layers`, with a trained adapter, and its `weights` held as in training.

        They are None for a checkpoint of release 1745e3d, whose prefix was tuned to the unscaled vectors.
        """
        model, tokenizer = load_language_model(name, layers, device, silent, weights or "auto")
        backbone = cls(load_adapter(model, adapter), tokenizer)
        if weights is None:
            backbone.spread = float(next(backbone.embed.parameters())[:_SAMPLED_TOKENS].float().std())
        return backbone

    def tokens(self, texts: Sequence[str], limit: int) -> list[list[int]]:
        """The first `limit` tokens of each text."""
        if self._adds_a_space:
            texts = [text.removeprefix(" ") for text in texts]
        encoded = self._tokenizer(list(texts), add_special_tokens=False, truncation=True, max_length=limit)
        return list(encoded["input_ids"])

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """For each row of vectors, the logit that True rather than False comes after its first `lengths`."""
        # Padding is on the right, where causal attention never looks, so it needs no mask.
        states = self._decoder(inputs_embeds=vectors, use_cache=False).last_hidden_state
        last: Tensor = states[torch.arange(len(states), device=states.device), lengths - 1]
        return self._preference(last)


def load_language_model(
    name: str, layers: int | None, device: str, progress: Progress, weights: WeightFormat = "auto"
) -> Pretrained:
    """The model cut to its first layers, and frozen."""
    dtype = frozen_dtype(choose_device(device, progress), weights)
    model, tokenizer = load_pretrained(
        name, device, progress, dtype=dtype, layers=layers, four_bit=weights == "4bit"
    )
    return model.requires_grad_(False), tokenizer


def frozen_dtype(device: torch.device, weights: WeightFormat = "auto") -> torch.dtype:
    """Of what is not quantised. float32 on a CPU, so that batch mates cannot move a judgement."""
    if device.type == "cpu" or weights == "fp32":
        return torch.float32
    native = choose_dtype(device)
    if weights == "fp16" or (weights == "4bit" and native == torch.float32):
        return torch.float16
    return native


def blocks_of(model: "PreTrainedModel") -> nn.ModuleList:
    """The layers of the model's decoder. It is empty if none can be found."""
    depth = getattr(model.config.get_text_config(), "num_hidden_layers", None)
    parts = model.get_decoder().modules()  # type: ignore[no-untyped-call]
    stacks = (part for part in parts if isinstance(part, nn.ModuleList))
    return next((stack for stack in stacks if depth in (None, len(stack))), nn.ModuleList())


def _preference_of(head: nn.Module, true: int, false: int) -> Callable[[Tensor], Tensor]:
    """From last states to the logit of True against False. A packed head cannot give two rows alone."""
    if type(head) is not nn.Linear:
        return lambda states: head(states)[:, [false, true]].float().diff()[:, 0]
    direction = head.weight.detach()[true].float() - head.weight.detach()[false].float()
    return lambda states: (states.float() * direction).sum(dim=1)


def _answer_tokens(tokenizer: "PreTrainedTokenizerBase") -> tuple[int, int]:
    """The first tokens in which True and False differ, inside a text. Alone, both may start with a space."""
    with_true, with_false = (tokenizer.encode(_CUE + word, add_special_tokens=False) for word in _ANSWERS)
    for true, false in zip(with_true, with_false, strict=False):
        if true != false:
            return true, false
    raise ModelError("The model has no tokens that tell True from False; use another model.")


def _adds_a_space(tokenizer: "PreTrainedTokenizerBase") -> bool:
    """SentencePiece, as in Llama 2, Mistral and Phi-3, puts one before a text even if it has its own."""
    cue, word, both = (
        tokenizer.encode(text, add_special_tokens=False) for text in (_CUE, _ANSWERS[0], _CUE + _ANSWERS[0])
    )
    return len(cue) + len(word) > len(both)
