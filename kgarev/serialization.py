"""Results as the JSON that the commands print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from kgarev.claims import Match, is_ambiguous

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def to_json(result: "DataclassInstance") -> dict[str, Any]:
    """Return a result as plain dicts and lists, with every field, in the order of its class.

    Example:
        print(json.dumps(to_json(kgarev.answer("Which gene causes Marfan syndrome?"))))
    """
    data: dict[str, Any] = to_jsonable_python(result)
    if isinstance(result, Match):
        return {**data.pop("entity"), **data, "why": result.why, "approximate": result.approximate}
    return data


def linked_json(text: str, matches: Sequence[Match]) -> dict[str, Any]:
    """Return the JSON of a name with its matches, as `kgarev link` prints it."""
    return {"text": text, "matches": list(map(to_json, matches)), "ambiguous": is_ambiguous(matches)}
