"""The project's own questions, which a model wrote apart from the proposer's frames, with their readings."""

import csv
import re
from pathlib import Path


def own_questions(graph: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "questions" / "readings.tsv").open(encoding="utf-8") as file:
        return [
            row
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["graph"] == graph
        ]


def essence(reading: str | None) -> tuple:
    """What two readings must share to be the same. Case, and the order of conditions, do not count."""
    ask, _, body = (reading or "").casefold().partition(": ")
    clauses = (
        re.findall(r"(not )?\((.*?)\)(?= and |$)", clause) for clause in re.split(r"(?<=\)) or ", body)
    )
    parts = frozenset(frozenset((negated, _triplet(text)) for negated, text in clause) for clause in clauses)
    return ask, parts if "(" in body else frozenset(body.split(", "))


def _triplet(text: str) -> tuple:
    parts = text.split(", ")
    symmetric = {"resembles", "interacts", "covaries"} & set(parts)
    return tuple(frozenset(part.split(" or ")) for part in (sorted(parts) if symmetric else parts))
