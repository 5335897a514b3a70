"""A causal model in two parts: frozen layers that read a text once, and tuned layers that judge it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import torch
from torch import Tensor, nn

from kgarev.models.prompt import encode
from kgarev.models.tree_attention import LogitRequest, ReplyTree, takes_any_mask
from kgarev.progress import may_stop
from kgarev.reviewer.backbone import Backbone, blocks_of

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

_BATCH = 24
"""Texts in one sequence, where their common beginnings are read once."""
_KEPT_TOKENS = 4
"""The last of a text. Their states sum it up, and tuning on all would take far longer."""


class FrozenReading(NamedTuple):
    """What the untuned model makes of a text."""

    states: Tensor
    """The first tuned layer's input at the first token, on which attention rests, and at the last few."""
    untuned: float
    """The logit of True against False, from all layers."""


class _Skipped(nn.Module):
    def forward(self, states: Tensor, *_: Any, **__: Any) -> Tensor:
        return states


def drop_frozen_layers(model: "PreTrainedModel", tuned_layers: int | None) -> None:
    """For good, from a copy that is only to be tuned."""
    for place in range(_frozen_count(model, tuned_layers)):
        blocks_of(model)[place] = _Skipped()


def _frozen_count(model: "PreTrainedModel", tuned_layers: int | None) -> int:
    depth = len(blocks_of(model))
    return max(depth - (tuned_layers or depth), 0)


class SplitBackbone(Backbone):
    """Its `forward` runs the top `tuned_layers` alone. With None, all layers are tuned."""

    def __init__(
        self, model: "PreTrainedModel", tokenizer: "PreTrainedTokenizerBase", tuned_layers: int | None
    ) -> None:
        super().__init__(model, tokenizer)
        # In a list, so that it is no submodule: moving this one must not move the whole of a shared model.
        self._model = [model]
        self.frozen_layers = _frozen_count(model, tuned_layers)

    def encoded(self, text: str) -> list[int]:
        """With the token that opens a text, if the model has one."""
        opening = self._tokenizer.bos_token_id
        return [*(() if opening is None else (opening,)), *encode(self._tokenizer, text)]

    def read(self, texts: Sequence[Sequence[int]]) -> list[FrozenReading]:
        """No adapter may be in the model. Texts that begin alike go together."""
        order = sorted(range(len(texts)), key=lambda place: tuple(texts[place]))
        size = _BATCH if takes_any_mask(self._model[0]) else 1
        found: dict[int, FrozenReading] = {}
        for start in range(0, len(order), size):
            may_stop()
            found |= self._read_together({place: texts[place] for place in order[start : start + size]})
        return [found[place] for place in range(len(texts))]

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        with self._without_frozen_layers():
            return super().forward(vectors, lengths)

    @torch.no_grad()
    def _read_together(self, texts: dict[int, Sequence[int]]) -> dict[int, FrozenReading]:
        (model,), inputs = self._model, list[Tensor]()
        tree, (true, false) = ReplyTree(model, None, 0), self.answer_tokens
        first_tuned = blocks_of(model)[self.frozen_layers]
        with first_tuned.register_forward_pre_hook(lambda _, given: inputs.append(given[0][0])):
            logits = tree.read({place: LogitRequest(tokens, 1) for place, tokens in texts.items()})
        states = inputs[0].to("cpu", torch.bfloat16)
        return {
            place: FrozenReading(
                states[[tree.path(place)[0], *tree.path(place)[-_KEPT_TOKENS:]]],
                float(own[true] - own[false]),
            )
            for place, (own,) in logits.items()
        }

    @contextmanager
    def _without_frozen_layers(self) -> Iterator[None]:
        """The others keep their places, by which a model finds each one's mask and rotation."""
        blocks = blocks_of(self._model[0])
        frozen = list(blocks)[: self.frozen_layers]
        drop_frozen_layers(self._model[0], len(blocks) - self.frozen_layers)
        try:
            yield
        finally:
            for place, block in enumerate(frozen):
                blocks[place] = block
