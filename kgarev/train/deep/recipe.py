"""How a deep reviewer is trained. The defaults are those of training/deep-cpu.yaml."""

from typing import Annotated

from pydantic import Field

from kgarev.privacy.hub import KNOWLEDGE_MODEL
from kgarev.reviewer.deep.statements import TextRecipe
from kgarev.train.recipes import Count, Positive, Section
from kgarev.train.reviewer.recipe import AcceptanceRecipe, LoraRecipe

_Low = Annotated[float, Field(ge=0, le=0.5)]
_High = Annotated[float, Field(ge=0.5, le=1)]


class DeepTuningRecipe(LoraRecipe):
    model: str = Field(default=KNOWLEDGE_MODEL, min_length=1)
    tuned_layers: Count | None = 2
    batch_size: Count = 16
    learning_rate: Positive = 0.0003
    max_epochs: Count = 2
    validations: Count = 4


class DeepRecipe(Section):
    """The keys of a recipe file. docs/deep-reviewer.md describes each."""

    minutes: float = Field(default=90, gt=0, le=100_000)
    seed: int = Field(default=0, ge=0, lt=2**32)
    requires_gpu: bool = False
    relations: tuple[str, ...] | None = Field(default=None, min_length=1)
    edges: int = Field(default=320, ge=80)
    unsure: tuple[_Low, _High] = (0.3, 0.95)
    least_gain: float = Field(default=0, ge=-1, le=1)
    text: TextRecipe = TextRecipe()
    tuning: DeepTuningRecipe = DeepTuningRecipe()
    acceptance: AcceptanceRecipe = AcceptanceRecipe()
