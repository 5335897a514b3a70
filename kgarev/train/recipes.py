"""Reading a training recipe from YAML, with a clear error for whatever is wrong in it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kgarev.errors import InputError

Count = Annotated[int, Field(gt=0, strict=True)]
Positive = Annotated[float, Field(gt=0)]
Precision = Literal["auto", "fp32", "bf16", "fp16"]


class Section(BaseModel):
    """A recipe or a part of one. It is frozen, and refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TrainerRecipe(Section):
    """The keys that the trainer reads, whatever it trains."""

    accumulation: Count = 1
    precision: Precision = "auto"
    gradient_checkpointing: bool = False
    save_seconds: Positive = 45
    steps: Count | None = None
    """Pins the length of the schedule, so that the clock has no say."""
    stop_after: Count | None = None
    """The step at which a pinned run ends, short of its schedule."""


R = TypeVar("R", bound=Section)


def read_recipe(
    kind: type[R],
    file: Path | None = None,
    minutes: float | None = None,
    flags: Mapping[str, object] | None = None,
) -> R:
    """The defaults, overridden by the file, overridden by `minutes` and `flags`.

    `flags` are by dotted key, and None where they are unset. For example:
    `read_recipe(ReviewerRecipe, Path("recipe.yaml"), minutes=5, flags={"tuning.layers": 4})`.
    """
    fields = {} if file is None else _read(file)
    _validated(kind, fields, f"The recipe {file}")
    for key, value in {"minutes": minutes, **(flags or {})}.items():
        section, _, name = key.rpartition(".")
        if value is not None:
            (fields.setdefault(section, {}) if section else fields)[name] = value
    return _validated(kind, fields, "The command")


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


def _validated(kind: type[R], fields: dict[Any, Any], source: str) -> R:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        # pydantic adds the member of a union to the place, as in "literal['auto']".
        key = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
        if first["type"] != "extra_forbidden":
            raise InputError(f"{source} has a wrong value for {key} ({first['msg']}); correct it.") from None
        known = kind().model_dump()
        for section in first["loc"][:-1]:
            known = known[str(section)]
        raise InputError(f"{source} has the unknown key {key}; use one of {', '.join(known)}.") from None
