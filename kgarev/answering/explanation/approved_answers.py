"""Approved answers as a supervised set, and the writer that is tuned on one."""

import json
from dataclasses import dataclass
from pathlib import Path

from kgarev.answering.explanation import drafting
from kgarev.answering.explanation.evidence_map import EvidenceMap
from kgarev.claims import Answer
from kgarev.errors import InputError, StoredDataError
from kgarev.storage import versions
from kgarev.storage.text_files import read_lines

FORMAT_VERSION = 1
_KIND, _VERSION = "writer", 1
_CURE = "run `kgarev train-writer` again"
_LONGEST = 8000


@dataclass(frozen=True)
class ApprovedAnswer:
    text: str
    reply: str


def check_set(file: Path, *others: Path | None) -> None:
    """Refuse a file that examples must not be added to, before any work is done."""
    if not file.parent.is_dir():
        raise InputError(f"The folder {file.parent} does not exist; make it, or choose another file.")
    if any(other and other.resolve() == file.resolve() for other in others) or file.suffix == ".gz":
        raise InputError(f"{file} is the input, the output or gzipped; choose another file for the set.")
    if file.exists() and file.stat().st_size:
        read_examples(file)


def append_example(file: Path, answer: Answer, whole: EvidenceMap) -> None:
    """Only if its prose was approved."""
    if not (answer.explanation and answer.explanation.approved):
        return
    kept = [sentence for sentence in answer.explanation.sentences if not sentence.fault]
    evidence = drafting.chosen(whole, tuple(id for sentence in kept for id in sentence.cites))
    row = {
        "format_version": FORMAT_VERSION,
        "graph": answer.graph,
        "question": whole.question,
        "prompt": drafting.prompt(whole.question, evidence),
        "completion": drafting.written(kept),
    }
    with file.open("a+b") as opened:
        opened.seek(max(opened.tell() - 1, 0))
        opened.write(b"\n" * (opened.read(1) not in (b"", b"\n")) + json.dumps(row).encode() + b"\n")


def read_examples(file: Path) -> list[ApprovedAnswer]:
    examples = []
    for number, line in read_lines(file):
        try:
            row = json.loads(line)
            newer, example = (
                row.get("format_version", 1) > FORMAT_VERSION,
                ApprovedAnswer(row["prompt"], row["completion"]),
            )
            size = len(example.text.encode() + example.reply.encode())
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(
                f'{file}, line {number}: this is no object with a "prompt" and a "completion".'
            ) from None
        if newer:
            raise InputError(f"{file}, line {number}: a later release wrote this; upgrade kgarev.")
        if size > _LONGEST or not (example.text and example.reply):
            raise InputError(
                f"{file}, line {number}: the example is empty or over {_LONGEST:,} bytes; remove it."
            )
        examples.append(example)
    if not examples:
        raise InputError(
            f"{file} holds no examples; collect some with `kgarev answer --explain --save-approved`."
        )
    return list(dict.fromkeys(examples))


def write_writer(folder: Path, model: str, examples: int) -> None:
    versions.write_manifest(folder, _KIND, _VERSION, {"model": model, "examples": examples})


def read_writer(path: Path) -> tuple[str, Path]:
    """The base model, and the folder of the adapter."""
    folder = versions.current(path) or path
    model = versions.read_manifest(folder, _KIND, _VERSION, _CURE).get("model")
    if not isinstance(model, str):
        raise StoredDataError(f"The writer in {folder} is damaged; {_CURE}.")
    return model, folder
