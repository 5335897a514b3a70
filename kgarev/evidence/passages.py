"""Documents, and the passages into which they are cut for retrieval."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import wrap
from typing import Literal, Protocol

from kgarev.evidence.sentences import sentences
from kgarev.storage import checked_name

FOLDER = "corpora"
_LONGEST = 1000
"""Characters. The encoder reads about as many."""


@dataclass(frozen=True)
class Document:
    id: str
    title: str
    pages: tuple[str, ...]
    """Only a PDF has several."""
    file: str = ""
    paged: bool = False


@dataclass(frozen=True)
class Passage:
    text: str
    source: str
    title: str
    origin: Literal["corpus", "web"]
    page: int | None = None


class Source(Protocol):
    def search(self, query: str, synonyms: str, limit: int) -> list[Passage]:
        """The best first. `synonyms` are other names for the things in the query."""


def corpus_slot(home: Path, name: str) -> Path:
    return home / FOLDER / checked_name(name, "corpus")


def cut(text: str) -> Iterator[str]:
    """Runs of whole sentences, of like lengths, with one sentence a line."""
    parts = [part for one in sentences(text) for part in wrap(" ".join(one.text.split()), _LONGEST)]
    left, run = sum(map(len, parts)), list[str]()
    for part in parts:
        size, aim = sum(map(len, run)), left / -(-left // _LONGEST)
        if run and (size + len(part) / 2 > aim or size + len(part) > 1.2 * _LONGEST):
            yield "\n".join(run)
            left, run = left - size, []
        run.append(part)
    if run:
        yield "\n".join(run)
