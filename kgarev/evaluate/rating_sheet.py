"""A blinded sheet of answers for people to rate, and the key that says whose each answer is."""

import csv
import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from kgarev.errors import InputError
from kgarev.evaluate.items import EvalItem
from kgarev.evaluate.records import table_records
from kgarev.storage.text_files import read_lines

FORMAT_VERSION = 1
_RATING = "rating (1-5)"


@dataclass(frozen=True)
class Rated:
    """How many of a method's answers were rated or left blank, and their mean rating."""

    method: str
    rated: int
    blank: int
    mean: float | None


def key_of(sheet: Path) -> Path:
    return sheet.with_suffix(".key.json")


def check_sheet(sheet: Path) -> None:
    if not sheet.parent.is_dir():
        raise InputError(f"The folder {sheet.parent} does not exist; make it, or choose another --sheet.")
    if taken := next((file for file in (sheet, key_of(sheet)) if file.exists()), None):
        raise InputError(f"{taken} exists, and may hold ratings; choose another --sheet.")


def write_sheet(sheet: Path, items: Sequence[EvalItem], answers: Mapping[str, Sequence[str]]) -> None:
    """The answers to one question stand together, in an order that no seed gives away."""
    chance, key = random.SystemRandom(), {}
    with sheet.open("x", encoding="utf-8-sig", newline="") as file:
        rows = csv.writer(file, quoting=csv.QUOTE_ALL)
        rows.writerow(("code", "question", "reference", "answer", _RATING, "comment"))
        for place, item in enumerate(items):
            for method in chance.sample(list(answers), len(answers)):
                code = f"row-{chance.getrandbits(48):012x}"
                key[code] = method
                texts = item.question.text, item.gold.reference or "", answers[method][place]
                rows.writerow((code, *map(_as_text, texts), "", ""))
    key_of(sheet).write_text(json.dumps({"sheet_format": FORMAT_VERSION, "methods": key}), encoding="utf-8")


def read_ratings(sheets: Sequence[Path], key_file: Path) -> list[Rated]:
    """Each sheet is one rater's copy."""
    key = _read_key(key_file)
    ratings: dict[str, list[float | None]] = {method: [] for method in sorted(set(key.values()))}
    for sheet in sheets:
        lines = list(read_lines(sheet))
        if not any(_RATING in line.lower() for _, line in lines[:10]):
            raise InputError(f'{sheet} has no column "{_RATING}"; give a sheet that `kgarev eval` wrote.')
        seen = set()
        for place, row in table_records(str(sheet), lines):
            if not {"code", _RATING} <= row.keys():
                raise InputError(f'{sheet}, {place}: there is no "code" or no "{_RATING}"; put it back.')
            code, rating = row["code"].strip(), row[_RATING].strip().replace(",", ".")
            if code not in key or code in seen:
                raise InputError(f"{sheet}, {place}: the code is repeated, or not in {key_file}; correct it.")
            if rating and not re.fullmatch(r"[1-4](?:\.\d+)?|5(?:\.0+)?", rating):
                raise InputError(f"{sheet}, {place}: the rating {rating[:20]!r} is not 1 to 5; correct it.")
            seen.add(code)
            ratings[key[code]].append(float(rating) if rating else None)
        for code in key.keys() - seen:
            ratings[key[code]].append(None)
    given = {method: [one for one in some if one] for method, some in ratings.items()}
    return [
        Rated(m, len(own), len(ratings[m]) - len(own), fmean(own) if own else None)
        for m, own in given.items()
    ]


def _read_key(file: Path) -> dict[str, str]:
    try:
        data = json.loads(file.read_bytes())
        if data["sheet_format"] > FORMAT_VERSION:
            raise InputError(f"A later release wrote {file}; upgrade kgarev.")
        return {str(code): str(method) for code, method in data["methods"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"The sheet's key, {file}, is missing or damaged; name it with --key.") from None


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell for a formula, a number or a date unless it is plainly a sentence."""
    words = cell.split()
    plain = not words or (words[0][0].isalpha() and sum(map(str.isalpha, words)) > 1 and len(words) > 2)
    return " ".join(words) if plain else "'" + " ".join(words)
