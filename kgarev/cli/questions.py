"""Reading a file of questions or of texts: one JSON object a line."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgarev.errors import InputError
from kgarev.factcheck.results import MAX_TEXT
from kgarev.questions.limits import checked_text, make_question
from kgarev.storage.text_files import parse_json, read_lines

_EXAMPLE = '{{"id": 1, "{}": "..."}}'


@dataclass(frozen=True)
class InputRow:
    """One line of the input. Other fields, such as the right answer, are dropped before it is asked."""

    line: int
    id: Any = None
    question: str = ""
    """The question, or for `verify` the text to check."""
    options: list[str] | dict[str, str] | None = None
    problem: str | None = None
    """Why the row cannot be asked."""
    triplets: list[list[str]] | None = None

    @property
    def plain_id(self) -> str | int | None:
        return self.id if isinstance(self.id, str | int) else None

    @property
    def digest(self) -> str:
        parts = [self.id, self.question, self.options, self.problem is None]
        content = json.dumps([*parts, self.triplets] if self.triplets else parts)
        return hashlib.sha256(content.encode()).hexdigest()[:16]


class _Object(dict[str, Any]):
    """A JSON object that remembers a repeated key, which `json` would drop in silence."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.keys_as_written = [key for key, _ in pairs]


def read_questions(path: Path) -> list[InputRow]:
    """Read every row; a bad one has a `problem`. Raises `InputError` if the file is not JSON lines."""
    return _read(path, "question")


def read_texts(path: Path) -> list[InputRow]:
    """Read the texts for `verify`, as `read_questions` reads questions."""
    return _read(path, "text")


def _read(path: Path, key: str) -> list[InputRow]:
    lines = list(read_lines(path))
    _check_format(path, lines, key)
    return [_row(number, text, key) for number, text in lines]


def _check_format(path: Path, lines: list[tuple[int, str]], key: str) -> None:
    cure = f"write one JSON object a line, such as {_EXAMPLE.format(key)}."
    if key == "text":
        cure += " For one plain text, use --file."
    if not lines:
        raise InputError(f"{path} holds no {key}s; {cure}")
    number, first = lines[0]
    whole = parse_json("\n".join(text for _, text in lines))
    if isinstance(whole, list):
        found = "a JSON array"
    elif len(lines) > 1 and (isinstance(whole, dict) or first.strip() == "{"):
        found = "JSON that is spread over several lines"
    elif any(isinstance(parse_json(text), dict) for _, text in lines):
        return
    elif first.lstrip().startswith(("{", "[")):
        found = "broken or truncated JSON"
    else:
        found = "CSV or another table" if re.search(r"\t|[,;]\S", first) else "plain text or CSV"
    raise InputError(f"{path}, line {number}: this is {found}, not JSON lines; {cure}")


def _row(number: int, text: str, key: str) -> InputRow:
    data = parse_json(text, _Object)
    if not isinstance(data, _Object):
        return InputRow(
            number, problem=f"The line is not a JSON object; write it like {_EXAMPLE.format(key)}."
        )
    try:
        if key == "text":
            checked_text(_words(data, key), key, MAX_TEXT)
            return InputRow(number, data.get("id"), data[key])
        if data.keys_as_written.count("triplets") > 1:
            raise InputError('The row has "triplets" twice; keep one.')
        row = InputRow(
            number, data.get("id"), _words(data, key), _options(data), triplets=data.get("triplets")
        )
        make_question(row.question, row.options, triplets=row.triplets)
        return row
    except InputError as error:
        return InputRow(number, data.get("id"), problem=str(error))


def _words(data: _Object, key: str) -> str:
    if data.keys_as_written.count(key) > 1:
        raise InputError(f'The row has "{key}" twice; keep one.')
    words = data.get(key)
    if not isinstance(words, str):
        raise InputError(f'The row has no text under "{key}"; write it like {_EXAMPLE.format(key)}.')
    return words


def _options(data: _Object) -> list[str] | dict[str, str] | None:
    keys = [key for key in data.keys_as_written if key == "options"]
    keys = keys or [key for key in data if key.strip().lower() in ("options", "choices")]
    if len(keys) > 1:
        raise InputError('The row has "options" twice; keep one.')
    options = data[keys[0]] if keys else None
    if options is None:
        return None
    if isinstance(options, list):
        return [_option(option) for option in options] or None
    if not isinstance(options, _Object):
        raise InputError('"options" is neither a list nor a map from label to text; make it one of the two.')
    if len(options) < len(options.keys_as_written):
        raise InputError("Two options have the same label; give each its own.")
    return {label: _option(option) for label, option in options.items()} or None


def _option(option: object) -> str:
    if not isinstance(option, str | int | float):
        raise InputError("An option is not text; write each as a string.")
    return option if isinstance(option, str) else json.dumps(option)
