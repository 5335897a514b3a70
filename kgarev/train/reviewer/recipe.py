"""How a reviewer is trained. The defaults are those of training/reviewer-cpu.yaml."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kgarev.errors import InputError
from kgarev.models.pretrained import DEFAULT_MODEL

Count = Annotated[int, Field(gt=0, strict=True)]
Positive = Annotated[float, Field(gt=0)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class SplitRecipe(_Section):
    held_out: float = Field(default=0.15, gt=0, le=0.5)
    max_edges: int = Field(default=5000, ge=100)
    min_edges: int = Field(default=300, ge=100)
    calibration: float = Field(default=0.25, gt=0, le=0.4)
    report: float = Field(default=0.2, gt=0, le=0.4)


class EmbeddingRecipe(_Section):
    dimensions: Count = 64
    batch_size: Count = 256
    negatives: Count = 256
    learning_rate: Positive = 0.15
    n3: float = Field(default=0.02, ge=0)
    max_epochs: Count = 40


class TuningRecipe(_Section):
    model: str = Field(default=DEFAULT_MODEL, min_length=1)
    layers: Count | None = 4
    name_tokens: Count = 6
    lora_rank: Count = 8
    lora_modules: tuple[str, ...] = Field(default=("q_proj", "v_proj"), min_length=1)
    batch_size: Count = 32
    learning_rate: Positive = 0.001
    max_epochs: Count = 2


class AcceptanceRecipe(_Section):
    false_accepts: float = Field(default=0.05, gt=0, le=0.5)
    min_auroc: float = Field(default=0.65, ge=0.5, lt=1)


class Recipe(_Section):
    minutes: float = Field(default=15, gt=0, le=100_000)
    seed: int = Field(default=0, ge=0, lt=2**32)
    relations: tuple[str, ...] | None = Field(default=None, min_length=1)
    split: SplitRecipe = SplitRecipe()
    embeddings: EmbeddingRecipe = EmbeddingRecipe()
    tuning: TuningRecipe = TuningRecipe()
    acceptance: AcceptanceRecipe = AcceptanceRecipe()


def load_recipe(file: Path | None = None, minutes: float | None = None) -> Recipe:
    """The defaults, overridden by the file, overridden by `minutes`."""
    fields = {} if file is None else _read(file)
    recipe = _validated(fields, f"The recipe {file}")
    return recipe if minutes is None else _validated(fields | {"minutes": minutes}, "The command")


def _read(file: Path) -> dict[Any, Any]:
    try:
        fields = yaml.safe_load(file.read_text(encoding="utf-8"))
    except OSError as error:
        raise InputError(f"The recipe {file} cannot be read ({error.strerror}); check the path.") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"The recipe {file} is not valid YAML{where}; correct it.") from error
    if not isinstance(fields, dict | None):
        raise InputError(f"The recipe {file} is not a mapping; write lines such as `minutes: 10`.")
    return fields or {}


def _validated(fields: dict[Any, Any], source: str) -> Recipe:
    try:
        return Recipe.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] != "extra_forbidden":
            raise InputError(f"{source} has a wrong value for {key} ({first['msg']}); correct it.") from None
        known = Recipe().model_dump()
        for section in first["loc"][:-1]:
            known = known[str(section)]
        raise InputError(f"{source} has the unknown key {key}; use one of {', '.join(known)}.") from None
