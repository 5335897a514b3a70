"""The deep reviewer's network: the graph's prefix and a text's states go in, and a corrected logit comes out."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from kgarev.reviewer.alignment import PREFIX_LENGTH
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.deep.backbone import SplitBackbone
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.network import PrefixedModel, collate
from kgarev.reviewer.vectors import Vectors

BATCH = 16


class DeepNetwork(PrefixedModel):
    """Without `with_prefix` the model reads the text alone, which shows what the prefix adds."""

    def __init__(
        self,
        backbone: SplitBackbone,
        graph: GraphArrays,
        vectors: Vectors,
        relations: Sequence[TunedRelation],
        with_prefix: bool = True,
    ) -> None:
        super().__init__(backbone, graph, vectors, relations)
        self._with_prefix = with_prefix
        self.alignment.requires_grad_(with_prefix)
        self.mix = nn.Parameter(torch.tensor([[1.0, 0.0, 0.0]] * len(relations), device=backbone.device))
        """For each relation, the weights of the graph score and of the model's logit, and a bias."""

    def own_weights(self) -> dict[str, nn.Parameter]:
        return {"mix": self.mix, **super().own_weights()}

    def forward(self, place: Tensor, evidence: Tensor, **inputs: Tensor) -> Tensor:
        of_graph, of_model, bias = self.mix[place].T
        said = self.preference(place=place, evidence=evidence, **inputs)
        return of_graph * evidence[:, 0] + of_model * said + bias

    def preference(
        self,
        head: Tensor,
        place: Tensor,
        tail: Tensor,
        evidence: Tensor,
        tokens: Tensor,
        length: Tensor,
        states: Tensor | None = None,
    ) -> Tensor:
        """The model's own logit. It starts from the `states` of frozen layers, or else from the tokens."""
        text = self.backbone.embed(tokens) if states is None else states.to(self.backbone.dtype)
        if states is not None:
            length = torch.full_like(length, states.shape[1])
        if self._with_prefix:
            # As large as the last state, and after the first, which a model expects to stand first.
            size = self.backbone.spread if states is None else text[:, -1:].float().std(-1, keepdim=True)
            prefix = self.prefix(head, place, tail, evidence) * size
            text = torch.cat([text[:, :1], prefix.to(text.dtype), text[:, 1:]], dim=1)
            length = length + PREFIX_LENGTH
        logits: Tensor = self.backbone(text, length)
        return logits


def collate_deep(rows: Sequence[Mapping[str, Any]]) -> dict[str, Tensor]:
    """Rows as the quick network's, each with its `states` where some layers are frozen."""
    states = {"states": torch.stack([row["states"] for row in rows])} if "states" in rows[0] else {}
    return collate(rows) | states
