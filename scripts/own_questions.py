"""The project's own questions, which a model wrote apart from the proposer's frames, with their readings."""

import csv
import re
from pathlib import Path

_SYMMETRIC = {"resembles", "interacts", "interacts with", "covaries", "synergizes with"}


def own_questions(graph: str | None = None, name: str = "readings") -> list[dict[str, str]]:
    with (Path(__file__).parent / "questions" / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if graph in (None, row["graph"])]


def essence(reading: str | None) -> tuple:
    """What two readings must share to be the same. Case, and the order of conditions, do not count."""
    ask, _, body = (reading or "").casefold().partition(": ")
    body, *notes = re.split(r", (?=among |except |with count of )", body)
    noted = frozenset((note.split()[0], frozenset(note.partition(" ")[2].split(", "))) for note in notes)
    if denied := body.startswith("not ["):
        body = body[5:-1]
    clauses = (
        re.findall(r"(not )?\((.*?)\)(?= and (?:not )?\(|$)", clause)
        for clause in re.split(r"(?<=\)) or (?=(?:not )?\()", body)
    )
    parts = frozenset(frozenset((negated, _triplet(text)) for negated, text in clause) for clause in clauses)
    return ask, denied, parts if body.endswith(")") else frozenset(body.split(", ")), noted


def _triplet(text: str) -> tuple:
    parts = text.split(", ")
    symmetric = _SYMMETRIC & set(parts)
    return tuple(frozenset(part.split(" or ")) for part in (sorted(parts) if symmetric else parts))
