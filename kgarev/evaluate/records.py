"""The records of a question set, whatever holds them: JSON lines, JSON, CSV or a Hugging Face dataset."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgarev.errors import InputError
from kgarev.storage.delimited import MOST_LINES, OPEN_QUOTE, Lines, guess_delimiter, split_rows, trimmed
from kgarev.storage.text_files import parse_json, read_lines

HUB = "hf:"
Record = dict[str, Any]
Located = tuple[str, object]
"""Where in its source a record stands, and the record."""

_QUESTION_KEYS = {"question", "query", "text"}


def read_records(source: str) -> list[Located]:
    """Read a file in any of these layouts, or the dataset that a `source` such as hf:NAME names."""
    if source.startswith(HUB):
        return _from_hub(source)
    lines = list(read_lines(Path(source)))
    if not lines:
        raise InputError(f"{source} holds no questions; give a question set.")
    if not lines[0][1].lstrip().startswith(("{", "[")):
        return list(table_records(source, lines))
    whole = parse_json("\n".join(text for _, text in lines))
    if isinstance(whole, list):
        return [(f"record {number}", record) for number, record in enumerate(whole, 1)]
    if isinstance(whole, dict) and all(isinstance(part, dict) for part in whole.values()):
        return [(f"record {record.get('id')}", record) for record in _keyed(whole)]
    if lines[0][1].lstrip().startswith("[") or lines[0][1].strip() == "{":
        raise InputError(f"{source} is broken or truncated JSON, or holds no list of questions; correct it.")
    return [(f"line {number}", parse_json(text)) for number, text in lines]


def _keyed(whole: dict[str, Record]) -> Iterator[Record]:
    """PubMedQA keys its records by ID; KGARevion's benchmark.json by set, then by ID."""
    for key, part in whole.items():
        if all(isinstance(record, dict) for record in part.values()):
            yield from ({"id": f"{key}-{id}", "set": key, **record} for id, record in part.items())
        else:
            yield {"id": key, **part}


def table_records(source: str, lines: Lines) -> list[tuple[str, Record]]:
    """Return each row below the header, with its place, as a map from the headings in lower case."""
    delimiter = guess_delimiter(source, lines[:MOST_LINES], _is_header)
    rows = split_rows(lines, delimiter, width=None)
    header = next((_headings(cells) for _, cells in rows if cells and _is_header(cells)), None)
    if header is None:
        raise InputError(
            f"{source} is neither JSON nor a table with a column named question; save it as one."
        )
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise InputError(f"Two columns of {source} are headed {twice[:80]!r}; rename one.")
    records: list[tuple[str, Record]] = []
    for number, cells in rows:
        if cells is None or len(trimmed(cells)) > len(header):
            problem = "more cells than the header has; check its quotes" if cells else OPEN_QUOTE
            raise InputError(f"{source}, line {number}: {problem}.")
        records.append((f"line {number}", dict(zip(header, cells, strict=False))))
    return records


def _headings(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and not _QUESTION_KEYS.isdisjoint(_headings(cells))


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
