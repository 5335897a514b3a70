"""How a reviewer is trained. The defaults are those of training/reviewer-cpu.yaml."""

from typing import Literal

from pydantic import Field

from kgarev.models.pretrained import WeightFormat
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.recipes import Count, Positive, Section, TrainerRecipe

_FOR_VALIDATION = 0.2


class SplitRecipe(Section):
    held_out: float = Field(default=0.2, gt=0, le=0.5)
    max_edges: int = Field(default=10_000, ge=100)
    negatives: int = Field(default=1500, ge=100)
    min_edges: int = Field(default=300, ge=100)
    calibration: float = Field(default=0.25, gt=0, le=0.4)
    report: float = Field(default=0.2, gt=0, le=0.4)

    @property
    def shares(self) -> list[float]:
        """Of tuning, validation, calibration and the report."""
        fitting = 1 - self.calibration - self.report
        return [(1 - _FOR_VALIDATION) * fitting, _FOR_VALIDATION * fitting, self.calibration, self.report]


class MistakesRecipe(Section):
    each_kind: int = Field(default=1500, ge=300)
    answers: tuple[str, ...] = ()


class LoraRecipe(TrainerRecipe):
    """The keys for tuning any reviewer's language model."""

    lora_rank: Count = 8
    lora_modules: Literal["auto", "all"] | tuple[str, ...] = Field(default="auto", min_length=1)
    batch_size: Count = 32
    learning_rate: Positive = 0.001
    max_epochs: Count = 2
    validations: Count = 8
    patience: Count = 3


class TuningRecipe(LoraRecipe):
    model: str | None = Field(default=None, min_length=1)
    layers: Count | None = 4
    weights: WeightFormat = "auto"
    name_tokens: Count = 6


class AcceptanceRecipe(Section):
    false_accepts: float = Field(default=0.05, gt=0, le=0.5)
    min_auroc: float = Field(default=0.65, ge=0.5, lt=1)


class ReviewerRecipe(Section):
    """The keys of a recipe file. docs/reviewer.md describes each."""

    minutes: float = Field(default=15, gt=0, le=100_000)
    seed: int = Field(default=0, ge=0, lt=2**32)
    requires_gpu: bool = False
    relations: tuple[str, ...] | None = Field(default=None, min_length=1)
    split: SplitRecipe = SplitRecipe()
    mistakes: MistakesRecipe = MistakesRecipe()
    embeddings: EmbeddingRecipe = EmbeddingRecipe()
    tuning: TuningRecipe = TuningRecipe()
    acceptance: AcceptanceRecipe = AcceptanceRecipe()
    untuned_examples: Count = 1500
