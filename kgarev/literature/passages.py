"""Documents, and the passages into which they are cut for retrieval."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import wrap
from typing import Literal, Protocol
from unicodedata import normalize

from kgarev.literature.sentences import sentences
from kgarev.storage.versions import checked_name

FOLDER = "corpora"
PMID = "PMID:"
"""How the ID of an article from PubMed begins."""
# Not all of NFKC, which would turn a superscript into a plain digit.
_PLAIN_LETTERS = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)} | {0xAD: ""}
_LONGEST = 1000
"""Characters. The encoder reads about as many."""


@dataclass(frozen=True)
class Document:
    """A text that was given to a corpus: a file, a record of one, or an article."""

    id: str
    title: str
    pages: tuple[str, ...]
    """Only a PDF has several."""
    file: str = ""
    paged: bool = False
    pmid: str | None = None
    withdrawn: bool = False
    """It stands for an article that was retracted or deleted, which a corpus then drops and keeps out."""


@dataclass(frozen=True)
class Passage:
    """A few sentences that a search found, with the ID or address of their document as `source`."""

    text: str
    source: str
    title: str
    origin: Literal["corpus", "web"]
    page: int | None = None


class PassageSource(Protocol):
    """Something to search for passages: a corpus, or the web."""

    def search(self, query: str, synonyms: str, limit: int) -> list[Passage]:
        """The best first. `synonyms` are other names for the things in the query."""


def corpus_slot(home: Path, name: str) -> Path:
    return home / FOLDER / checked_name(name, "corpus")


def plain_letters(text: str) -> str:
    """Without the ligatures and soft hyphens of typesetting, which hide words from a search."""
    return text.translate(_PLAIN_LETTERS)


def cut(text: str) -> Iterator[str]:
    """Runs of whole sentences, of like lengths, with one sentence a line."""
    parts = [
        part for one in sentences(plain_letters(text)) for part in wrap(" ".join(one.text.split()), _LONGEST)
    ]
    left, run = sum(map(len, parts)), list[str]()
    for part in parts:
        size, aim = sum(map(len, run)), left / -(-left // _LONGEST)
        if run and (size + len(part) / 2 > aim or size + len(part) > 1.2 * _LONGEST):
            yield "\n".join(run)
            left, run = left - size, []
        run.append(part)
    if run:
        yield "\n".join(run)
