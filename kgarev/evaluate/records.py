"""The records of a question set, whatever holds them: JSON lines, JSON, CSV or a Hugging Face dataset."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgarev.errors import InputError
from kgarev.storage.text_files import read_lines

HUB = "hf:"
Record = dict[str, Any]
Located = tuple[str, object]
"""Where in its source a record stands, and the record."""

_QUESTION_KEYS = {"question", "query", "text"}


def read_records(source: str) -> list[Located]:
    if source.startswith(HUB):
        return _from_hub(source)
    lines = list(read_lines(Path(source)))
    if not lines:
        raise InputError(f"{source} holds no questions; give a question set.")
    if not lines[0][1].lstrip().startswith(("{", "[")):
        return list(table_records(source, lines))
    whole = _parsed("\n".join(text for _, text in lines))
    if isinstance(whole, list):
        return [(f"record {number}", record) for number, record in enumerate(whole, 1)]
    if isinstance(whole, dict) and all(isinstance(part, dict) for part in whole.values()):
        return [(f"record {record.get('id')}", record) for record in _keyed(whole)]
    if lines[0][1].lstrip().startswith("[") or lines[0][1].strip() == "{":
        raise InputError(f"{source} is broken or truncated JSON, or holds no list of questions; correct it.")
    return [(f"line {number}", _parsed(text)) for number, text in lines]


def _parsed(text: str) -> object:
    try:
        return json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None


def _keyed(whole: dict[str, Record]) -> Iterator[Record]:
    """PubMedQA keys its records by ID; KGARevion's benchmark.json by set, then by ID."""
    for key, part in whole.items():
        if all(isinstance(record, dict) for record in part.values()):
            yield from ({"id": f"{key}-{id}", "set": key, **record} for id, record in part.items())
        else:
            yield {"id": key, **part}


def table_records(source: str, lines: list[tuple[int, str]]) -> list[tuple[str, Record]]:
    for start, (_, line) in enumerate(lines[:10]):
        for delimiter in ",\t;":
            header = [cell.strip(' "').lower() for cell in line.split(delimiter)]
            if len(header) > 1 and _QUESTION_KEYS & set(header):
                return _rows(source, header, delimiter, lines[start + 1 :])
    raise InputError(f"{source} is neither JSON nor a table with a column named question; save it as one.")


def _rows(
    source: str, header: list[str], delimiter: str, lines: list[tuple[int, str]]
) -> list[tuple[str, Record]]:
    reader = csv.reader((f"{text}\n" for _, text in lines), delimiter=delimiter, skipinitialspace=True)
    rows: list[tuple[str, Record]] = []
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(header) :])):
                raise csv.Error("more cells than the header has")
            if any(map(str.strip, cells)):
                rows.append((f"line {lines[reader.line_num - 1][0]}", dict(zip(header, cells, strict=False))))
    except csv.Error as error:
        number = lines[reader.line_num - 1][0]
        raise InputError(f"{source}, line {number}: {error}; check its quotes.") from None
    return rows


def _from_hub(source: str) -> list[Located]:
    from datasets import disable_progress_bars, load_dataset

    rest, _, split = source.removeprefix(HUB).partition("@")
    name, _, configuration = rest.partition("#")
    disable_progress_bars()
    # A missing dataset, split or network surfaces as many types.
    try:
        dataset = load_dataset(name, configuration or None, split=split or "test")
    except Exception as error:
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200].rstrip(".")
        raise InputError(
            f"The dataset {source} cannot be loaded ({cause}); write it as hf:NAME#CONFIGURATION@SPLIT."
        ) from error
    return [(f"row {number}", row) for number, row in enumerate(dataset, 1)]
