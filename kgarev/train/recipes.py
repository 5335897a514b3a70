"""Reading a training recipe from YAML, with a clear error for whatever is wrong in it."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kgarev.errors import InputError

Count = Annotated[int, Field(gt=0, strict=True)]
Positive = Annotated[float, Field(gt=0)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


R = TypeVar("R", bound=Section)


def read_recipe(kind: type[R], file: Path | None = None, minutes: float | None = None) -> R:
    """The defaults, overridden by the file, overridden by `minutes`."""
    fields = {} if file is None else _read(file)
    recipe = _validated(kind, fields, f"The recipe {file}")
    return recipe if minutes is None else _validated(kind, fields | {"minutes": minutes}, "The command")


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
        key = ".".join(map(str, first["loc"]))
        if first["type"] != "extra_forbidden":
            raise InputError(f"{source} has a wrong value for {key} ({first['msg']}); correct it.") from None
        known = kind().model_dump()
        for section in first["loc"][:-1]:
            known = known[str(section)]
        raise InputError(f"{source} has the unknown key {key}; use one of {', '.join(known)}.") from None
