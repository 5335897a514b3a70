"""The alignment network, which turns what the graph knows of a triplet into a language model's prefix."""

import math

import torch
from torch import Tensor, nn

PREFIX_LENGTH = 4
_KEY_WIDTH = 64
_EVIDENCE_WIDTH = 32
_HIDDEN_WIDTH = 256
_DROPOUT = 0.2


class Alignment(nn.Module):
    """The prefix has one position each for the head, the relation, the tail and the evidence."""

    def __init__(self, vector_width: int, evidence_width: int, relations: int, width: int) -> None:
        super().__init__()
        # A few thousand examples would otherwise be learnt by heart from their entities' vectors.
        self.dropout = nn.Dropout(_DROPOUT)
        self.entity = nn.Linear(vector_width, width)
        self.relation = nn.Linear(2 * vector_width, width)
        # Each relation has features of its own, and so its own way to read them.
        readers = torch.randn(relations, evidence_width, _EVIDENCE_WIDTH) / math.sqrt(evidence_width)
        self.readers = nn.Parameter(readers)
        self.evidence = nn.Linear(_EVIDENCE_WIDTH, width)
        self.query = nn.Linear(width, _KEY_WIDTH)
        self.key = nn.Linear(width, _KEY_WIDTH)
        self.norm = nn.LayerNorm(width)
        self.feed_forward = nn.Sequential(
            nn.Linear(width, _HIDDEN_WIDTH), nn.GELU(), nn.Linear(_HIDDEN_WIDTH, width)
        )

    def project(
        self, heads: Tensor, relations: Tensor, tails: Tensor, places: Tensor, evidence: Tensor
    ) -> Tensor:
        """Bring the frozen vectors and the evidence to the model's width."""
        read = torch.einsum("bf,bfe->be", evidence, self.readers[places])
        parts = [
            self.entity(self.dropout(heads)),
            self.relation(relations),
            self.entity(self.dropout(tails)),
            self.evidence(nn.functional.gelu(read)),
        ]
        return torch.stack(parts, dim=1)

    def forward(self, projected: Tensor, description: Tensor, mask: Tensor) -> Tensor:
        """Align projected vectors with the embedded tokens of the relation's description."""
        attended = nn.functional.scaled_dot_product_attention(
            self.query(projected), self.key(description), description, attn_mask=mask[:, None, :]
        )
        aligned = self.norm(projected + attended)
        prefix: Tensor = aligned + self.feed_forward(aligned)
        return prefix
