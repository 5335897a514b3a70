"""The `embeddings` section of a reviewer's recipe."""

from typing import Any, NamedTuple

from pydantic import Field, field_validator

from kgarev.reviewer.vectors import Interaction
from kgarev.train.recipes import Count, Positive, Section


class Rates(NamedTuple):
    """Adagrad's learning rate, and the weight of the N3 penalty."""

    learning_rate: float
    n3: float


_RATES: dict[Interaction, Rates] = {
    "transe": Rates(learning_rate=0.1, n3=0.01),
    "rotate": Rates(learning_rate=0.4, n3=0.0003),
    "complex": Rates(learning_rate=0.15, n3=0.02),
}


class EmbeddingRecipe(Section):
    """Which embeddings to train, and how."""

    model: Interaction = "complex"
    folder: str | None = Field(default=None, min_length=1)
    """What PyKEEN's `save_to_directory` wrote. With it nothing is trained, and the other keys are unused."""
    dimensions: Count = 64
    """Complex ones. TransE gets twice as many real ones, so that the three models are the same size."""
    batch_size: Count = 512
    negatives: Count = 128
    learning_rate: Positive | None = None
    n3: float | None = Field(default=None, ge=0)
    max_epochs: Count = 100
    patience: Count = 2
    steps: Count | None = None
    """So many steps whatever the clock says, which lets a seed reproduce a run."""

    @field_validator("model", mode="before")
    @classmethod
    def _in_any_case(cls, name: Any) -> Any:
        return name.lower() if isinstance(name, str) else name

    def rates(self) -> Rates:
        """Those that the recipe sets, else the model's own."""
        usual = _RATES[self.model]
        return Rates(self.learning_rate or usual.learning_rate, usual.n3 if self.n3 is None else self.n3)
