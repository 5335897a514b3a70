"""How a proposer is trained."""

from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.train.proposer.families import FAMILIES, group_of
from kgarev.train.recipes import Count, Positive, TrainerRecipe


class ProposerRecipe(TrainerRecipe):
    minutes: float = Field(15, gt=0, le=100_000)
    max_steps: Count = 20_000
    seed: int = Field(0, ge=0, lt=2**32)
    model: str = Field(DEFAULT_MODEL, min_length=1)
    start: Literal["shipped", "scratch"] | Path = "shipped"
    """The adapter to go on from. The keys about LoRA count only from scratch."""
    lora_rank: Count = 16
    lora_share: float = Field(0.67, gt=0, le=1)
    """The share of the layers, from the top, that get an adapter. The rest need no backward pass."""
    learning_rate: Positive = 0.0002
    examples_per_step: Count = 20
    invented_schemas: float = Field(0.2, ge=0, le=1)
    added_pairs: float = Field(0.25, gt=0, le=1)
    """The share of a step's examples that is drawn from the user's own pairs, if there are any."""
    shares: dict[str, Positive] = Field(default_factory=dict)
    """By graph, its weight among the real ones. The default grows with the number of relations."""
    families: dict[str, dict[str, Positive]] = Field(default_factory=dict)
    """By graph and family of question, as the model card names it, the factor on its usual share."""
    test_steps: Count = 20

    @field_validator("families")
    @classmethod
    def _are_families(cls, factors: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
        known = dict.fromkeys(map(group_of, FAMILIES))
        if unknown := {family for families in factors.values() for family in families} - known.keys():
            raise ValueError(f"{min(unknown)!r} is none of {', '.join(known)}")
        return factors
