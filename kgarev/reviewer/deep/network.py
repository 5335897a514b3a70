"""The deep reviewer's network: from the graph's prefix and a text's states to a corrected logit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kgarev.reviewer.alignment import PREFIX_LENGTH
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.deep.backbone import FrozenReading, SplitBackbone
from kgarev.reviewer.deep.statements import Statements
from kgarev.reviewer.network import PrefixedModel, collate, in_batches
from kgarev.reviewer.scorer import Scorer

Located = tuple[str, int, int]
"""A relation's ID, and the numbers of its head and its tail."""
DeepRow = dict[str, Any]
"""As the quick network's, with the `states` of the frozen layers if there are any."""
_BATCH = 16


class DeepNetwork(PrefixedModel):
    """Without `with_prefix` the model reads the text alone, which shows what the prefix adds."""

    backbone: SplitBackbone

    def __init__(
        self, backbone: SplitBackbone, scorer: Scorer, relation_ids: Sequence[str], with_prefix: bool = True
    ) -> None:
        relations = list(map(scorer.relation, relation_ids))
        super().__init__(backbone, scorer.graph, scorer.vectors, relations)
        self._with_prefix = with_prefix
        self.alignment.requires_grad_(with_prefix)
        self.mix = nn.Parameter(torch.tensor([[1.0, 0.0, 0.0]] * len(relations), device=backbone.device))
        """For each relation, the weights of the graph score and of the model's logit, and a bias."""

    def own_weights(self) -> dict[str, nn.Parameter]:
        return {"mix": self.mix, **super().own_weights()}

    def logits(self, rows: Sequence[DeepRow]) -> Floats:
        return in_batches(self, rows, collate_deep, _BATCH)

    def preferences(self, rows: Sequence[DeepRow]) -> Floats:
        """The model's own logits, without the graph score."""
        return in_batches(self, rows, collate_deep, _BATCH, self._preference)

    def forward(self, place: Tensor, evidence: Tensor, **inputs: Tensor) -> Tensor:
        of_graph, of_model, bias = self.mix[place].T
        said = self._preference(place=place, evidence=evidence, **inputs)
        logits: Tensor = of_graph * evidence[:, 0] + of_model * said + bias
        return logits

    def _preference(
        self,
        head: Tensor,
        place: Tensor,
        tail: Tensor,
        evidence: Tensor,
        tokens: Tensor,
        length: Tensor,
        states: Tensor | None = None,
    ) -> Tensor:
        """It starts from the `states` of frozen layers, or else from the tokens."""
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


def deep_rows(
    network: DeepNetwork,
    scorer: Scorer,
    statements: Statements,
    wordings: Mapping[str, str],
    triplets: Sequence[Located],
) -> list[DeepRow]:
    """The network's input for each triplet. `wordings` are those of its relations, in its order."""
    rows: dict[Located, DeepRow] = {}
    for place, (relation_id, wording) in enumerate(wordings.items()):
        if own := [triplet for triplet in triplets if triplet[0] == relation_id]:
            heads, tails = np.array([triplet[1:] for triplet in own], np.int64).T
            texts = (network.backbone.encoded(statements.text(wording, *triplet[1:])) for triplet in own)
            found = network.rows_of(place, heads, tails, scorer.evidence(relation_id, heads, tails), texts)
            rows.update(zip(own, map(dict, found), strict=True))
    return [rows[triplet] for triplet in triplets]


def with_states(rows: Sequence[DeepRow], readings: Sequence[FrozenReading]) -> list[DeepRow]:
    return [row | {"states": reading.states} for row, reading in zip(rows, readings, strict=True)]


def collate_deep(rows: Sequence[DeepRow]) -> dict[str, Tensor]:
    states = {"states": torch.stack([row["states"] for row in rows])} if "states" in rows[0] else {}
    return collate(rows) | states
