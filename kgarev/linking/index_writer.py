"""Writes a name index: anew, or as a changed copy of another. The manifest comes last."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kgarev.claims import Entity
from kgarev.errors import KgarevError
from kgarev.linking.forms import keys_of
from kgarev.linking.index import BM25, DATABASE, KIND, VERSION, Entry
from kgarev.linking.xrefs import xref_key
from kgarev.storage.versions import write_manifest

_TABLES = """
CREATE TABLE entities (entity INTEGER PRIMARY KEY, id TEXT, name TEXT, type TEXT, rank INTEGER, folded TEXT);
CREATE TABLE ids (id TEXT, entity INTEGER, PRIMARY KEY (id, entity)) WITHOUT ROWID;
CREATE TABLE names (key TEXT, entity INTEGER, text TEXT, PRIMARY KEY (key, entity, text)) WITHOUT ROWID;
CREATE TABLE words (word TEXT PRIMARY KEY, token INTEGER) WITHOUT ROWID;
CREATE TABLE phrases (document INTEGER PRIMARY KEY, key TEXT);
"""


_MOST_UNINDEXED = 500


@dataclass(frozen=True)
class NameChange:
    """The entries and synonyms that an update of a graph adds and drops."""

    added: Sequence[Entry] = ()
    dropped: Sequence[Entity] = ()
    added_synonyms: Sequence[tuple[Entity, str]] = ()
    dropped_synonyms: Sequence[tuple[Entity, str]] = ()


def build_index(folder: Path, entries: Iterable[Entry], fingerprint: str) -> None:
    """Write the index of the entries into a folder, marked with the fingerprint of their graph."""
    folder.mkdir(parents=True, exist_ok=True)
    with _writing(folder, fingerprint) as database:
        database.executescript(_TABLES)
        _index_words(database, folder, _insert(database, list(entries), 0))
        database.execute("CREATE INDEX twins ON entities (folded, type)")  # Last, so that it is one sort.


def change_index(old: Path, folder: Path, change: NameChange, fingerprint: str) -> None:
    """Write a copy of the index in `old` into a new folder, with the change applied."""
    folder.mkdir()
    shutil.copyfile(old / DATABASE, folder / DATABASE)
    with _writing(folder, fingerprint) as database:
        (first,) = database.execute("SELECT max(entity) + 1 FROM entities").fetchone()
        names = _insert(database, change.added, first)
        synonyms = list(_synonym_rows(database, change.added_synonyms))
        database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", synonyms)
        gone = list(_synonym_rows(database, change.dropped_synonyms))
        database.executemany("DELETE FROM names WHERE (key, entity, text) = (?, ?, ?)", gone)
        if change.dropped:
            database.executemany(
                "DELETE FROM entities WHERE entity = ?", [(_row(database, e),) for e in change.dropped]
            )
            for table in ("ids", "names"):
                database.execute(f"DELETE FROM {table} WHERE entity NOT IN (SELECT entity FROM entities)")
        _append_words(database, [*names, *synonyms])
        (waiting,) = database.execute("SELECT count(*) FROM phrases WHERE document < 0").fetchone()
        if gone or change.dropped or waiting > (_MOST_UNINDEXED if (old / BM25).is_dir() else 0):
            database.executescript("DELETE FROM words; DELETE FROM phrases;")
            _index_words(database, folder, database.execute("SELECT key, entity, text FROM names").fetchall())
        elif (old / BM25).is_dir():
            shutil.copytree(old / BM25, folder / BM25)


@contextmanager
def _writing(folder: Path, fingerprint: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder / DATABASE)) as database, database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            yield database
            (phrases,) = database.execute("SELECT count(*) FROM phrases").fetchone()
    except sqlite3.OperationalError as error:
        raise KgarevError(
            f"Cannot write the name index in {folder} ({error}); check the free space."
        ) from error
    write_manifest(folder, KIND, VERSION, {"fingerprint": fingerprint, "phrases": phrases})


def _insert(database: sqlite3.Connection, entries: Sequence[Entry], first: int) -> list[tuple[str, int, str]]:
    rows = list(enumerate(entries, first))
    entities = (
        (n, e.entity.id, e.entity.name, e.entity.type, e.rank, e.entity.name.casefold()) for n, e in rows
    )
    database.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?)", entities)
    database.executemany(
        "INSERT INTO ids VALUES (?, ?)", sorted((text, n) for n, e in rows for text in _ids(e))
    )
    texts = ((n, text) for n, entry in rows for text in (entry.entity.name, *entry.synonyms))
    names = sorted({(key, n, text) for n, text in texts for key in keys_of(text)})
    database.executemany("INSERT INTO names VALUES (?, ?, ?)", names)
    return names


def _ids(entry: Entry) -> set[str]:
    """The ID in full and bare ("Compound::DB00331" is also DB00331), and the cross-references."""
    full = (entry.entity.id or "").casefold()
    return {full, full.rpartition("::")[2], *map(xref_key, entry.xrefs)} - {""}


def _row(database: sqlite3.Connection, entity: Entity) -> int:
    query = "SELECT entity FROM entities WHERE (type, folded, id) = (?, ?, ?)"
    return int(database.execute(query, (entity.type, entity.name.casefold(), entity.id)).fetchone()[0])


def _synonym_rows(
    database: sqlite3.Connection, synonyms: Iterable[tuple[Entity, str]]
) -> Iterator[tuple[str, int, str]]:
    return ((key, _row(database, entity), text) for entity, text in synonyms for key in keys_of(text))


def _append_words(database: sqlite3.Connection, names: Sequence[tuple[str, int, str]]) -> None:
    """BM25 cannot grow. Until it is rebuilt, new words have no token, and new phrases count down."""
    words = {(word,) for key, _, _ in names for word in key.split()}
    database.executemany("INSERT OR IGNORE INTO words VALUES (?, NULL)", words)
    phrases = {(key,) for key, _, text in names if " " in text}
    lowest = "(SELECT min(coalesce(min(document), 0), 0) - 1 FROM phrases)"
    database.executemany(f"INSERT INTO phrases VALUES ({lowest}, ?)", sorted(phrases))


def _index_words(database: sqlite3.Connection, folder: Path, names: Sequence[tuple[str, int, str]]) -> None:
    # A name of one word is found by its key alone, and leaving those out halves the work of bm25s.
    phrases = list(dict.fromkeys(key for key, _, text in names if " " in text))
    words = sorted({word for key, _, _ in names for word in key.split()})
    tokens = {word: token for token, word in enumerate(words)}
    database.executemany("INSERT INTO words VALUES (?, ?)", tokens.items())
    database.executemany("INSERT INTO phrases VALUES (?, ?)", enumerate(phrases))
    if phrases:
        import bm25s

        documents = [[tokens[word] for word in phrase.split()] for phrase in phrases]
        retriever = bm25s.BM25()
        retriever.index((documents, tokens), create_empty_token=False, show_progress=False)
        retriever.save(folder / BM25, show_progress=False)
