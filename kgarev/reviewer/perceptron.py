"""A small network on a triplet's features, as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgarev.reviewer.arrays import Floats

Weights = NDArray[np.float16]


@dataclass(frozen=True, eq=False)
class Perceptron:
    """One hidden layer of rectified units, beside a direct weight for each feature."""

    hidden: Weights
    """A row for each feature, and a column for each unit."""
    offsets: Weights
    output: Weights
    direct: Weights
    bias: Weights

    def logits(self, values: Floats) -> Floats:
        units = np.maximum(values @ self.hidden.astype(np.float32) + self.offsets, 0)
        return np.asarray(units @ self.output + values @ self.direct + self.bias, np.float32)

    def to_arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        return {f"{prefix}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> "Perceptron":
        return cls(*(arrays[f"{prefix}.{field.name}"] for field in fields(cls)))
