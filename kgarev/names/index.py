"""The stored index of a graph's names: SQLite for look-ups by key, and bm25s for retrieval by words."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import finalize

from kgarev.claims import Entity
from kgarev.errors import KgarevError, StoredDataError
from kgarev.names.forms import keys_of
from kgarev.storage import read_manifest, write_manifest

_KIND = "name index"
_VERSION = 1
_CURE = "load the graph again"
_DATABASE = "names.sqlite"
_BM25 = "bm25"
_TABLES = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entities (entity INTEGER PRIMARY KEY, id TEXT, name TEXT, type TEXT, rank INTEGER, folded TEXT);
CREATE TABLE ids (id TEXT, entity INTEGER, PRIMARY KEY (id, entity)) WITHOUT ROWID;
CREATE TABLE names (key TEXT, entity INTEGER, text TEXT, PRIMARY KEY (key, entity, text)) WITHOUT ROWID;
CREATE TABLE words (word TEXT PRIMARY KEY, token INTEGER) WITHOUT ROWID;
CREATE TABLE phrases (document INTEGER PRIMARY KEY, key TEXT);
CREATE INDEX twins ON entities (folded, type);
"""


@dataclass(frozen=True)
class Entry:
    entity: Entity
    synonyms: tuple[str, ...] = ()
    rank: int = 0
    """Of two entries that fit a text equally well, the lower rank wins."""


@dataclass(frozen=True)
class Name:
    """One of the texts that stand for an entity: its ID, its name or a synonym."""

    entity: Entity
    rank: int
    text: str


def build_index(folder: Path, entries: Iterable[Entry], fingerprint: str) -> None:
    """Write an index into a new folder. The manifest comes last, so that half an index never opens."""
    listed = list(entries)
    names = sorted(set(_name_rows(listed)))
    # A name of one word is found by its key alone, and leaving those out halves the work of bm25s.
    phrases = list(dict.fromkeys(key for key, _, text in names if " " in text))
    words = sorted({word for key, _, _ in names for word in key.split()})
    tokens = {word: token for token, word in enumerate(words)}
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / _DATABASE)) as database, database:
            database.executescript(_TABLES)
            database.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?)", _entity_rows(listed))
            database.executemany("INSERT INTO ids VALUES (?, ?)", sorted(_id_rows(listed)))
            database.executemany("INSERT INTO names VALUES (?, ?, ?)", names)
            database.executemany("INSERT INTO words VALUES (?, ?)", tokens.items())
            database.executemany("INSERT INTO phrases VALUES (?, ?)", enumerate(phrases))
    except sqlite3.OperationalError as error:
        raise KgarevError(
            f"Cannot write the name index in {folder} ({error}); check the free space."
        ) from error
    if phrases:
        _write_bm25(folder / _BM25, phrases, tokens)
    write_manifest(folder, _KIND, _VERSION, {"fingerprint": fingerprint, "phrases": len(phrases)})


class Index:
    """Reads what `build_index` wrote. It finds candidates, and leaves judging them to the linker."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        manifest = read_manifest(folder, _KIND, _VERSION, _CURE)
        if manifest.get("fingerprint") != fingerprint or manifest["format_version"] != _VERSION:
            raise StoredDataError(f"The name index in {folder} is out of date for this graph; {_CURE}.")
        self._folder = folder
        self._has_phrases = bool(manifest.get("phrases"))
        with self._reading():
            address = f"{(folder / _DATABASE).resolve().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        finalize(self, self._database.close)
        self.knows("")  # a damaged file fails here, and not in the middle of a question

    def with_id(self, text: str) -> list[Name]:
        query = "SELECT e.id, name, type, rank, e.id FROM ids JOIN entities e USING (entity) WHERE ids.id = ?"
        return self._names(query, text.casefold())

    def with_key(self, key: str) -> list[Name]:
        query = "SELECT id, name, type, rank, text FROM names JOIN entities USING (entity) WHERE key = ?"
        return self._names(query, key)

    def twins(self, entity: Entity) -> tuple[Entity, ...]:
        """All entries of this one's name and type, itself included."""
        query = "SELECT id, name, type FROM entities WHERE type = ? AND folded = ? ORDER BY rank, id"
        return tuple(Entity(*row) for row in self._rows(query, *entity.identity))

    def knows(self, word: str) -> bool:
        return bool(self._rows("SELECT 1 FROM words WHERE word = ?", word))

    def words(self, initial: str) -> list[str]:
        query = "SELECT word FROM words WHERE word >= ? AND word < ?"
        return [word for (word,) in self._rows(query, initial, initial + "\U0010ffff")]

    def keys(self, types: Collection[str] | None) -> list[str]:
        if types is None:
            return [key for (key,) in self._rows("SELECT DISTINCT key FROM names")]
        slots = ", ".join("?" * len(types))
        query = f"SELECT DISTINCT key FROM names JOIN entities USING (entity) WHERE type IN ({slots})"
        return [key for (key,) in self._rows(query, *types)]

    def retrieve(self, words: Sequence[str], limit: int) -> list[str]:
        """The keys of the names of several words that BM25 ranks highest for these words."""
        query = "SELECT token FROM words WHERE word = ?"
        tokens = [token for word in dict.fromkeys(words) for (token,) in self._rows(query, word)]
        if not tokens or not self._has_phrases:
            return []
        with self._reading():
            scores = self._bm25.get_scores_from_ids(tokens)
        (found,) = scores.nonzero()
        best = found[(-scores[found]).argsort(kind="stable")[:limit]].tolist()
        query = "SELECT key FROM phrases WHERE document = ?"
        return [key for document in best for (key,) in self._rows(query, document)]

    @cached_property
    def _bm25(self) -> Any:
        import bm25s

        return bm25s.BM25.load(self._folder / _BM25, mmap=True, load_vocab=False)

    def _names(self, query: str, value: str) -> list[Name]:
        return [Name(Entity(*row[:3]), *row[3:]) for row in self._rows(query, value)]

    def _rows(self, query: str, *values: str | int | None) -> list[Any]:
        with self._reading():
            try:
                return self._database.execute(query, values).fetchall()
            except UnicodeEncodeError:  # undecodable bytes on a command line are in no name
                return []

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, EOFError) as error:
            raise StoredDataError(f"The name index in {self._folder} is damaged; {_CURE}.") from error


def _entity_rows(entries: Sequence[Entry]) -> Iterator[tuple[int, str | None, str, str | None, int, str]]:
    for row, entry in enumerate(entries):
        entity = entry.entity
        yield row, entity.id, entity.name, entity.type, entry.rank, entity.name.casefold()


def _id_rows(entries: Sequence[Entry]) -> Iterator[tuple[str, int]]:
    """Each ID in full, and bare: "Compound::DB00331" is also DB00331."""
    for row, entry in enumerate(entries):
        full = (entry.entity.id or "").casefold()
        yield from ((text, row) for text in {full, full.rpartition("::")[2]} if text)


def _name_rows(entries: Sequence[Entry]) -> Iterator[tuple[str, int, str]]:
    for row, entry in enumerate(entries):
        for text in (entry.entity.name, *entry.synonyms):
            yield from ((key, row, text) for key in keys_of(text))


def _write_bm25(folder: Path, phrases: Sequence[str], tokens: dict[str, int]) -> None:
    import bm25s

    documents = [[tokens[word] for word in phrase.split()] for phrase in phrases]
    retriever = bm25s.BM25()
    retriever.index((documents, tokens), create_empty_token=False, show_progress=False)
    retriever.save(folder, show_progress=False)
