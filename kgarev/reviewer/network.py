"""The language model behind its prefix: from a triplet to the logit of True against False."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from kgarev.reviewer.alignment import PREFIX_LENGTH, Alignment
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.backbone import Backbone
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.vectors import Vectors

_DESCRIPTION_TOKENS = 48
_BATCH = 32
FIRST_GAIN = 0.05

R = TypeVar("R", bound=Mapping[str, Any])


class Row(TypedDict):
    """One triplet as the network reads it."""

    head: int
    place: int
    """Of the relation, among the tuned ones."""
    tail: int
    evidence: list[float]
    tokens: list[int]


class PrefixedModel(nn.Module):
    """A language model, with the network that turns what the graph knows of a triplet into its prefix."""

    entities: Tensor
    relations: Tensor
    descriptions: Tensor
    description_mask: Tensor

    def __init__(
        self, backbone: Backbone, graph: GraphArrays, vectors: Vectors, relations: Sequence[TunedRelation]
    ) -> None:
        super().__init__()
        self.backbone = backbone
        self._evidence_width = 1 + max(len(relation.graph_score.weights) for relation in relations)
        self.alignment = Alignment(
            vectors.entities.shape[1], self._evidence_width, len(relations), backbone.width
        ).to(backbone.device)
        self._freeze(vectors, [graph.relation_ids.index(relation.id) for relation in relations], relations)

    def _freeze(self, vectors: Vectors, places: list[int], relations: Sequence[TunedRelation]) -> None:
        described = self.backbone.tokens(
            [f"{item.name}: {item.description}" for item in relations], _DESCRIPTION_TOKENS
        )
        frozen = {
            "entities": torch.tensor(vectors.entities),
            "relations": torch.tensor(vectors.relations[places]).flatten(1).float(),
            "descriptions": _padded(described, torch.long),
            "description_mask": _padded([[1] * len(tokens) for tokens in described], torch.bool),
        }
        for name, tensor in frozen.items():
            self.register_buffer(name, tensor.to(self.backbone.device), persistent=False)

    def own_weights(self) -> dict[str, nn.Parameter]:
        """What is tuned outside the language model."""
        return dict(self.alignment.named_parameters("alignment"))

    def restore(self, stored: Mapping[str, np.ndarray]) -> bool:
        """Take stored `own_weights`, if they fit, and tell whether they did."""
        weights = self.own_weights()
        if {name: array.shape for name, array in stored.items()} != {n: w.shape for n, w in weights.items()}:
            return False
        with torch.no_grad():
            for name, weight in weights.items():
                weight.copy_(torch.tensor(stored[name]))
        return True

    def rows_of(
        self, place: int, heads: Ints, tails: Ints, evidence: Floats, texts: Iterable[list[int]]
    ) -> list[Row]:
        """The network's input for triplets of the tuned relation at that place."""
        padded = np.pad(evidence, ((0, 0), (0, self._evidence_width - evidence.shape[1])))
        return [
            Row(head=head, place=place, tail=tail, evidence=values, tokens=tokens)
            for head, tail, values, tokens in zip(
                heads.tolist(), tails.tolist(), padded.tolist(), texts, strict=True
            )
        ]

    def prefix(self, head: Tensor, place: Tensor, tail: Tensor, evidence: Tensor) -> Tensor:
        """Its values are of about unit size, which is far larger than a token's."""
        projected = self.alignment.project(
            self.entities[head].float(), self.relations[place], self.entities[tail].float(), place, evidence
        )
        description = self.backbone.embed(self.descriptions[place]).float() / self.backbone.spread
        prefix: Tensor = self.alignment(projected, description, self.description_mask[place])
        return prefix


class Network(PrefixedModel):
    """The logit is the graph score plus the model's preference for True, which is tuned as a correction."""

    def __init__(
        self,
        backbone: Backbone,
        graph: GraphArrays,
        vectors: Vectors,
        relations: Sequence[TunedRelation],
        name_tokens: int,
    ) -> None:
        super().__init__(backbone, graph, vectors, relations)
        self._names, self._name_tokens = graph.names, name_tokens
        self._verbs = backbone.tokens([f" {relation.name}" for relation in relations], name_tokens)
        (self._question,) = backbone.tokens(["?"], 1)
        self.gain = nn.Parameter(torch.tensor(FIRST_GAIN, device=backbone.device))

    def own_weights(self) -> dict[str, nn.Parameter]:
        return {"gain": self.gain, **super().own_weights()}

    def mute(self) -> None:
        """Leave the graph score as it is."""
        self.gain.data.zero_()

    def rows(self, place: int, heads: Ints, tails: Ints, evidence: Floats) -> list[Row]:
        """With the text `HEAD RELATION TAIL?`."""
        nodes = np.unique([heads, tails]).tolist()
        tokens = self.backbone.tokens([f" {self._names[node]}" for node in nodes], self._name_tokens)
        named = dict(zip(nodes, tokens, strict=True))
        texts = (
            named[head] + self._verbs[place] + named[tail] + self._question
            for head, tail in zip(heads.tolist(), tails.tolist(), strict=True)
        )
        return self.rows_of(place, heads, tails, evidence, texts)

    def forward(
        self, head: Tensor, place: Tensor, tail: Tensor, evidence: Tensor, tokens: Tensor, length: Tensor
    ) -> Tensor:
        prefix = self.prefix(head, place, tail, evidence) * self.backbone.spread
        text = self.backbone.embed(tokens)
        inputs = torch.cat([prefix.to(text.dtype), text], dim=1)
        logits: Tensor = evidence[:, 0] + self.gain * self.backbone(inputs, PREFIX_LENGTH + length)
        return logits

    def logits(self, rows: Sequence[Row]) -> Floats:
        """The logit of each row. A muted network gives the graph score without running the model."""
        if not self.gain:
            return np.array([row["evidence"][0] for row in rows], np.float32)
        return in_batches(self, rows, collate, _BATCH)


def collate(rows: Sequence[Mapping[str, Any]]) -> dict[str, Tensor]:
    return {
        "head": torch.tensor([row["head"] for row in rows]),
        "place": torch.tensor([row["place"] for row in rows]),
        "tail": torch.tensor([row["tail"] for row in rows]),
        "evidence": torch.tensor([row["evidence"] for row in rows]),
        **collate_text(rows),
    }


def collate_text(rows: Sequence[Mapping[str, Any]]) -> dict[str, Tensor]:
    return {
        "tokens": _padded([row["tokens"] for row in rows], torch.long),
        "length": torch.tensor([len(row["tokens"]) for row in rows]),
    }


def in_batches(
    module: nn.Module,
    rows: Sequence[R],
    batch_of: Callable[[list[R]], dict[str, Tensor]],
    size: int,
    method: Callable[..., Tensor] | None = None,
) -> Floats:
    """The module's logit for each row, or that of its `method`. Texts of like length go together."""
    logits, device = np.zeros(len(rows), np.float32), next(module.parameters()).device
    order = sorted(range(len(rows)), key=lambda index: len(rows[index]["tokens"]))
    with torch.inference_mode():
        for start in range(0, len(order), size):
            chosen = order[start : start + size]
            batch = batch_of([rows[index] for index in chosen])
            logits[chosen] = (method or module)(
                **{key: value.to(device) for key, value in batch.items()}
            ).cpu()
    return logits


def _padded(lists: Sequence[list[Any]], dtype: torch.dtype) -> Tensor:
    longest = max(map(len, lists))
    return torch.tensor([items + [0] * (longest - len(items)) for items in lists], dtype=dtype)
