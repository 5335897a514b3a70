"""The stored index of a graph's names: SQLite for look-ups by key, and bm25s for retrieval by words."""

import math
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from weakref import finalize

from kgarev.claims import Entity
from kgarev.errors import StoredDataError
from kgarev.linking.abbreviations import initials_of
from kgarev.linking.forms import HEAD_WORDS, OPTIONAL, form_of, key_of
from kgarev.storage.versions import read_manifest

KIND, VERSION = "name index", 1
FOLDER = "names"
"""Where the index lies in its graph's folder."""
DATABASE, BM25 = "names.sqlite", "bm25"
_MANY_LOOK_UPS = 10_000
_MOST_ABBREVIATED = 3000
_COINED = 0.6
"""Where this share of names are single words, likeness is only of letters."""
_CURE = "load the graph again"


@dataclass(frozen=True)
class Entry:
    """An entity with all that it can be looked up by."""

    entity: Entity
    synonyms: tuple[str, ...] = ()
    rank: int = 0
    """Of two entries that fit a text equally well, the lower rank wins."""
    xrefs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Name:
    """One of the texts that stand for an entity: its ID, its name or a synonym."""

    entity: Entity
    rank: int
    text: str


class _Held(NamedTuple):
    names: dict[str, list[Name]]
    ids: set[str]
    words: set[str]
    longer: set[frozenset[str]]
    """For each name that has a head word, its other words."""


class Index:
    """Reads what `build_index` wrote. It finds candidates, and leaves judging them to the linker."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        manifest = read_manifest(folder, KIND, VERSION, _CURE)
        if manifest.get("fingerprint") != fingerprint or manifest["format_version"] != VERSION:
            raise StoredDataError(f"The name index in {folder} is out of date for this graph; {_CURE}.")
        self._folder = folder
        self._has_phrases = bool(manifest.get("phrases"))
        with self._reading():
            address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        finalize(self, self._database.close)
        self._looked_up: dict[str, list[Name]] = {}
        self._initials: dict[str, dict[str, list[Name]]] = {}
        self._held: _Held | None = None
        self.knows("")  # a damaged file fails here, and not in the middle of a question

    def with_id(self, text: str) -> list[Name]:
        """The entities that have this ID or cross-reference, in any case."""
        if self._held and text.casefold() not in self._held.ids:
            return []
        query = "SELECT e.id, name, type, rank, e.id FROM ids JOIN entities e USING (entity) WHERE ids.id = ?"
        return self._names(query, text.casefold())

    def with_key(self, key: str) -> list[Name]:
        """The names and synonyms that are stored under a key."""
        if self._held:
            return self._held.names.get(key, [])
        if key not in self._looked_up:
            query = "SELECT id, name, type, rank, text FROM names JOIN entities USING (entity) WHERE key = ?"
            self._looked_up[key] = self._names(query, key)
            if len(self._looked_up) > _MANY_LOOK_UPS:
                self._hold_all()
        return self._looked_up[key]

    def may_complete(self, words: Iterable[str]) -> bool:
        """False if no name is these words and a head word."""
        if self._held:
            return frozenset(words) - OPTIONAL in self._held.longer
        return all(word in OPTIONAL or self.knows(word) for word in words)

    def twins(self, entity: Entity) -> tuple[Entity, ...]:
        """All entries of this one's name and type, itself included."""
        return tuple(self._twins(entity).values())

    def texts(self, entity: Entity) -> list[str]:
        """Its name and its synonyms."""
        rows = list(self._twins(entity))
        query = f"SELECT DISTINCT text FROM names WHERE entity IN ({', '.join('?' * len(rows))})"
        return [text for (text,) in self._rows(query, *rows)]

    def with_initials(self, letters: str, type: str) -> list[Name]:
        """Empty for a type with so many names that nearly any letters are the initials of one."""
        if type not in self._initials:
            is_few = 0 < self._wordy_sizes.get(type, 0) <= _MOST_ABBREVIATED
            table: dict[str, list[Name]] = {}
            for name in self.of_type(type) if is_few else ():
                table.setdefault(initials_of(name.text), []).append(name)
            self._initials[type] = table
        return self._initials[type].get(letters, [])

    def beginning(self, text: str, limit: int) -> list[Name]:
        """Names that begin so, then names and synonyms whose key does. The shortest first."""
        folded = text.casefold()
        query = "SELECT id, name, type, rank, name FROM entities WHERE folded >= ? AND folded < ?"
        rows = self._rows(
            f"{query} ORDER BY length(name), rank LIMIT ?", folded, folded + "\U0010ffff", limit
        )
        query = (
            "SELECT id, name, type, rank, text FROM names JOIN entities USING (entity) WHERE "
            "key >= ? AND key < ?"
        )
        rows += self._rows(
            f"{query} ORDER BY length(text), rank LIMIT ?", folded, folded + "\U0010ffff", limit
        )
        return [Name(Entity(*row[:3]), *row[3:]) for row in rows]

    def entries(self) -> list[Entry]:
        """Everything but the cross-references, sorted by type and ID."""
        texts: dict[int, dict[str, None]] = {}
        for row, text in self._rows("SELECT entity, text FROM names ORDER BY entity, text"):
            texts.setdefault(row, {})[text] = None
        return [
            Entry(Entity(*fields), tuple(text for text in texts.get(row, ()) if text != fields[1]), rank)
            for row, rank, *fields in self._rows(
                "SELECT entity, rank, id, name, type FROM entities ORDER BY type, id"
            )
        ]

    def ids(self) -> list[tuple[str, str, str]]:
        """The type and ID of an entity, and one ID that finds it, in the index's own spelling."""
        return self._rows("SELECT type, e.id, ids.id FROM ids JOIN entities e USING (entity)")

    def knows(self, word: str) -> bool:
        """Whether a stem occurs in any name or synonym."""
        if self._held:
            return word in self._held.words
        return bool(self._rows("SELECT 1 FROM words WHERE word = ?", word))

    def rarity(self, word: str) -> float:
        """From 0 for a stem that every name of several words has, to 1 for one that none has."""
        tokens = self._rows("SELECT token FROM words WHERE word = ? AND token IS NOT NULL", word)
        if not tokens or not self._has_phrases:
            return 1.0
        with self._reading():
            starts, names = self._bm25.scores["indptr"], self._bm25.scores["num_docs"]
        return 1 - math.log1p(starts[tokens[0][0] + 1] - starts[tokens[0][0]]) / math.log1p(names)

    def phrases(self) -> list[str]:
        """The keys of the names of several words."""
        return [key for (key,) in self._rows("SELECT key FROM phrases")]

    def of_type(self, type: str) -> list[Name]:
        """Every name and synonym of the entities of one type."""
        query = "SELECT DISTINCT id, name, type, rank, text FROM names JOIN entities USING (entity)"
        return self._names(f"{query} WHERE type = ? ORDER BY id, text", type)

    def wordy_types(self) -> dict[str, int]:
        """The types that are mostly named by phrases, unlike drugs and genes, with their sizes."""
        query = "SELECT type FROM entities GROUP BY type HAVING avg(instr(name, ' ') = 0) < ?"
        sizes = dict(
            self._rows("SELECT type, count(*) FROM names JOIN entities USING (entity) GROUP BY type")
        )
        return {kind: sizes[kind] for (kind,) in self._rows(query, _COINED) if kind in sizes}

    def words(self, initial: str) -> list[str]:
        """The stems that begin with the given letters."""
        query = "SELECT word FROM words WHERE word >= ? AND word < ?"
        return [word for (word,) in self._rows(query, initial, initial + "\U0010ffff")]

    def keys(self, types: Collection[str] | None) -> list[str]:
        """The keys of all names of those types. None means every type."""
        wanted = self._keys.keys() if types is None else dict.fromkeys(types)
        return list(dict.fromkeys(key for type in wanted for key in self._keys.get(type, ())))

    def retrieve(self, words: Sequence[str], limit: int) -> list[str]:
        """The keys of the names of several words that BM25 ranks highest for these words.

        Those that were added since it was built come first, if they have half of their words or of these.
        """
        wanted = set(words)
        recent = (key for (key,) in self._rows("SELECT key FROM phrases WHERE document < 0"))
        near = [
            key
            for key in recent
            if 2 * len(wanted & {*key.split()}) >= min(len(wanted), key.count(" ") + 1) > 0
        ]
        return list(dict.fromkeys((*near[:limit], *self._ranked(words, limit))))

    def _twins(self, entity: Entity) -> dict[int, Entity]:
        """By row. Names that differ only in case or punctuation share their key."""
        query = (
            "SELECT entity, id, name, type FROM entities WHERE entity IN (SELECT entity FROM names WHERE "
            "key = ? UNION SELECT entity FROM entities WHERE folded = ?) ORDER BY rank, id"
        )
        rows = self._rows(query, key_of(form_of(entity.name).stems), entity.name.casefold())
        alike = {row: Entity(*fields) for row, *fields in rows}
        return {row: other for row, other in alike.items() if other.identity == entity.identity}

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        """By type."""
        query = (
            "SELECT type, group_concat(key, char(10)) FROM names JOIN entities USING (entity) GROUP BY type"
        )
        return {type: keys.split("\n") for type, keys in self._rows(query)}

    @cached_property
    def _wordy_sizes(self) -> dict[str, int]:
        return self.wordy_types()

    def _ranked(self, words: Sequence[str], limit: int) -> list[str]:
        query = "SELECT token FROM words WHERE word = ? AND token IS NOT NULL"
        tokens = [token for word in dict.fromkeys(words) for (token,) in self._rows(query, word)]
        if not tokens or not self._has_phrases:
            return []
        with self._reading():
            scores = self._bm25.get_scores_from_ids(tokens)
        (found,) = scores.nonzero()
        best = found[(-scores[found]).argsort(kind="stable")[:limit]].tolist()
        query = "SELECT key FROM phrases WHERE document = ?"
        return [key for document in best for (key,) in self._rows(query, document)]

    def _hold_all(self) -> None:
        """In a long run it pays to hold the names in memory."""
        rows = self._rows("SELECT entity, rank, id, name, type FROM entities")
        entities = {row: (Entity(*fields), rank) for row, rank, *fields in rows}
        names: dict[str, list[Name]] = {}
        for key, row, text in self._rows("SELECT key, entity, text FROM names"):
            names.setdefault(key, []).append(Name(*entities[row], text))
        phrases = (frozenset(key.split()) - OPTIONAL for key in names if " " in key)
        longer = {words - {head} for words in phrases for head in words.intersection(HEAD_WORDS)}
        ids, words = (
            {text for (text,) in self._rows(f"SELECT {of}")} for of in ("id FROM ids", "word FROM words")
        )
        self._held = _Held(names, ids, words, longer)

    @cached_property
    def nouns(self) -> set[str]:
        """The types, in lower case."""
        return {kind.casefold() for (kind,) in self._rows("SELECT DISTINCT type FROM entities") if kind}

    @cached_property
    def _bm25(self) -> Any:
        import bm25s

        return bm25s.BM25.load(self._folder / BM25, mmap=True, load_vocab=False)

    def _names(self, query: str, value: str) -> list[Name]:
        return [Name(Entity(*row[:3]), *row[3:]) for row in self._rows(query, value)]

    def _rows(self, query: str, *values: str | float | None) -> list[Any]:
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
