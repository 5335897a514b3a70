"""The supervised set as JSON lines: written for people to read, and read with the pairs that they add."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from kgarev.errors import InputError
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.answerability import obstacle
from kgarev.proposers.reader.interpreter import Interpreter
from kgarev.proposers.reader.notation import Notation
from kgarev.questions.limits import MAX_QUESTION, checked_text
from kgarev.storage.text_files import read_lines
from kgarev.train.proposer.examples import Example, Lesson

FORMAT_VERSION = 1
MAX_PAIRS = 100_000
_FORM = "write one such as " + json.dumps(
    {"question": "What does imatinib bind?", "reading": 'list gene: "imatinib" binds gene'}
)


def rows(lessons: Iterable[Lesson]) -> Iterator[str]:
    for lesson in lessons:
        for example in lesson.examples:
            row = {
                "format_version": FORMAT_VERSION,
                "graph": lesson.graph,
                "family": example.family,
                "question": example.question,
                "reading": example.reading if lesson.graph else None,
                "prompt": example.text if lesson.graph else lesson.context + example.text,
                "reply": example.reply,
            }
            yield json.dumps(row, ensure_ascii=False) + "\n"


def read_pairs(files: Sequence[Path], grounds: Mapping[str, Ground]) -> dict[str, list[Example]]:
    """By graph. A row that names none is for the first. One wrong row refuses all, before any training."""
    pairs: dict[str, list[Example]] = {name: [] for name in grounds}
    for file in files:
        lines, before = list(read_lines(file)), sum(map(len, pairs.values()))
        if before + len(lines) > MAX_PAIRS:
            raise InputError(f"{file} brings the pairs past {MAX_PAIRS:,}; use fewer.")
        for number, line in lines:
            try:
                if found := _pair(line, grounds):
                    pairs[found[0]].append(found[1])
            except InputError as error:
                raise InputError(f"{file}, line {number}: {error}") from None
        if sum(map(len, pairs.values())) == before:
            raise InputError(f"{file} holds no pair; {_FORM}.")
    return pairs


def _pair(line: str, grounds: Mapping[str, Ground]) -> tuple[str, Example] | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict) or not {"question", "reading"} <= row.keys():
        raise InputError(f"It is not a JSON object with a question and a reading; {_FORM}.")
    if row.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError("It is in a format that this release does not know; upgrade kgarev.")
    if row["reading"] is None and "reply" in row:
        return None  # A repair, an invented schema or a verb between the wrong types, as `rows` writes them.
    graph = row.get("graph") or next(iter(grounds))
    if not isinstance(graph, str) or graph not in grounds:
        raise InputError(f"It is for the graph {str(graph)[:80]!r}; add that with --graph, or drop the row.")
    question, reading = (checked_text(row[key], key, MAX_QUESTION) for key in ("question", "reading"))
    return graph, _example(question, reading, grounds[graph])


def _example(question: str, reading: str, ground: Ground) -> Example:
    """In just the words that the loop would show the model."""
    interpreter = Interpreter(question, (), ground, None, shorten_lists=False)
    letters = {name.casefold(): letter for letter, name in interpreter.masked.names.items()}
    reply = re.sub(r'"([^"]+)"', lambda name: letters.get(name[1].casefold(), name[0]), reading)
    notation = Notation(ground.schema, interpreter.masked)
    if not re.fullmatch(notation.pattern(), reply):
        found = ", ".join(f'"{name}"' for name in interpreter.masked.names.values()) or "none"
        raise InputError(
            "The reading is not in the notation; use the schema's verbs and types in lower case, and quote "
            f"names as the question spells them (those found in it: {found})."
        )
    parsed = notation.parse(reply)
    misfit = any(notation.knows(triplet) and ground(triplet).fault == "types" for triplet in parsed.triplets)
    if misfit or (parsed.clauses and obstacle(parsed)):
        raise InputError("The reading does not fit the schema; check each triplet's direction and types.")
    return Example("added pairs", interpreter.request.text, reply, question, reading)
