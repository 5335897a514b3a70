"""Holds a result to a size that suits a model's context, and keeps the whole of it to be read in parts."""

import json
from collections import OrderedDict
from itertools import count
from typing import Any

from kgarev.errors import InputError

Json = dict[str, Any]
LIMIT = 20_000
"""Characters of JSON."""
MOST_KEPT = 16
_FOR_THE_NOTE = 2_500
_MOST_CUTS_LISTED = 15
_LONGEST_CITATION = 300
_CLAIM_LISTS = ("claims", "related", "suggestions")
_SHARES = {"proposals": 6, "unchecked": 4, "caveats": 4, "claims": 3, "value": 3, "unread": 3, "text": 2}
"""Where fields compete for room, how much each gets. Any other has one share."""
_BULKY = ("sources", "paths", "nearby", "passages")
_WORST_FIRST = {"contradicted": 0, "supported": 2}


def compact_json(data: object) -> str:
    """JSON without spaces. The limit is on the length of this."""
    return json.dumps(data, separators=(",", ":"))


class LongResults:
    """Shortens the results that are past the limit, and remembers the last few."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Json] = OrderedDict()
        self._numbers = count(1)

    def shortened(self, result: Json) -> Json:
        """The result itself if it fits. Else it has the same shape, and `left_out` says what it lacks."""
        text = compact_json(result)
        whole: Json = json.loads(text)
        if len(text) <= LIMIT:
            return whole
        if "claims" in whole:  # What failed in a text goes first, so that no cut hides it.
            whole["claims"].sort(key=lambda claim: _WORST_FIRST.get(claim.get("standing"), 1))
        name = f"r{next(self._numbers)}"
        self._kept[name] = whole
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)
        brief = {key: list(map(_brief, whole[key])) for key in _CLAIM_LISTS if whole.get(key)}
        note = f'This is shortened. For the rest of a field, call more(result="{name}", field, offset=shown).'
        if brief:
            note += (
                f" Claims here have one citation, and none of {', '.join(_BULKY)} or the claims of instead;"
                " more gives them whole, from offset 0."
            )
        cuts: list[Json] = []
        shown: Json = _cut(whole | brief, LIMIT - _FOR_THE_NOTE, (), cuts)
        return shown | {"left_out": _left_out(name, note, cuts)}

    def more(self, result: str, field: str, offset: int) -> Json:
        """As much of a field, from `offset` on, as fits. A field is a path, such as "claims.3.sources"."""
        if result not in self._kept:
            raise InputError(
                f"No result {result!r} is kept; only the last {MOST_KEPT} long ones are, so ask again."
            )
        value = _field(self._kept[result], field)
        if offset > len(value):
            raise InputError(f"The offset is past the end of {field}; give 0 to {len(value)}.")
        cuts: list[Json] = []
        part = _cut(value[offset:], LIMIT - _FOR_THE_NOTE, (field,), cuts, offset)
        end = offset + len(part)
        found = {"field": field, "total": len(value), "next": end if end < len(value) else None, "part": part}
        if inner := [cut for cut in cuts if cut["field"] != field]:
            found["left_out"] = _left_out(
                result, "Its one entry is itself too long, and is shortened.", inner
            )
        return found


def _left_out(result: str, note: str, cuts: list[Json]) -> Json:
    outer_first = sorted(cuts, key=lambda cut: cut["field"].count("."))
    if len(cuts) > _MOST_CUTS_LISTED:
        note += f" {len(cuts) - _MOST_CUTS_LISTED} more inner fields are cut."
    return {"result": result, "note": note, "fields": outer_first[:_MOST_CUTS_LISTED]}


def _field(whole: Json, field: str) -> str | list[Any]:
    value: Any = whole
    try:
        for key in field.split("."):
            value = value[int(key) if isinstance(value, list) else key]
    except (LookupError, TypeError, ValueError):
        value = None
    if not isinstance(value, str | list):
        raise InputError(f"The result has no list or text {field!r}; its left_out names those that were cut.")
    return value


def _brief(claim: Json) -> Json:
    """Without its rows, which its citations say in words, and without the fields that are empty."""
    if "verdict" not in claim:
        return claim
    brief = {key: value for key, value in claim.items() if key not in _BULKY and value not in (None, [])}
    if citations := claim["citations"]:
        first = citations[0]
        brief["citations"] = [first if len(first) <= _LONGEST_CITATION else f"{first[:_LONGEST_CITATION]}..."]
    if claim["instead"]:
        brief["instead"] = claim["instead"] | {"claims": []}
    return brief


def _cut(value: Any, room: int, path: tuple[str, ...], cuts: list[Json], offset: int = 0) -> Any:
    """The start of each list and text in the value, within `room`. Each cut is added to `cuts`."""
    if len(compact_json(value)) <= room or not isinstance(value, str | list | dict):
        return value
    if isinstance(value, dict):
        return _cut_fields(value, room, path, cuts)
    kept, used = 0, len("[]")
    for one in value:
        used += len(compact_json(one)) + (len(",") if isinstance(value, list) else -len('""'))
        if used > room:
            break
        kept += 1
    start = value[:kept]
    if not kept and isinstance(value, list) and len(path) == 1:
        start = [_cut(value[0], room - len("[]"), (*path, str(offset)), cuts)]
    if len(start) < len(value):
        cuts.append({"field": ".".join(path), "shown": len(start), "total": len(value)})
    return start


def _cut_fields(fields: Json, room: int, path: tuple[str, ...], cuts: list[Json]) -> Json:
    """The small fields go first and stay whole, and what they leave is shared among the large ones."""
    shares = {key: _SHARES.get(key, 1) for key in fields}
    room -= len(compact_json(dict.fromkeys(fields, 0)))
    shown = {}
    for key in sorted(fields, key=lambda key: len(compact_json(fields[key])) / shares[key]):
        shown[key] = _cut(fields[key], room * shares[key] // sum(shares.values()), (*path, key), cuts)
        room -= len(compact_json(shown[key]))
        del shares[key]
    return {key: shown[key] for key in fields}
