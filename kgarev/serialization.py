"""Results as the JSON that the commands print."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from kgarev.claims import Match, is_ambiguous

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def to_json(result: "DataclassInstance") -> dict[str, Any]:
    """Plain dicts and lists, ready for `json.dumps`. Nothing is cut."""
    data: dict[str, Any] = _plain(result)
    return data


def linked_json(text: str, matches: Sequence[Match]) -> dict[str, Any]:
    return {"text": text, "matches": list(map(to_json, matches)), "ambiguous": is_ambiguous(matches)}


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return value
    data = {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Match):
        return data.pop("entity") | data | {"why": value.why, "approximate": value.approximate}
    return {"id": data["id"]} | data if "id" in data else data
