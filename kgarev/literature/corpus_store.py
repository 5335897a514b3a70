"""The corpora under KGAREV_HOME. Each change writes a new version, so a corpus is always whole."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa

from kgarev.errors import InputError
from kgarev.literature import index
from kgarev.literature.index import CorpusInfo
from kgarev.literature.passages import FOLDER, PMID, Document, corpus_slot, cut
from kgarev.literature.retrieval import Corpus
from kgarev.models.cross_encoder import CrossEncoder
from kgarev.models.encoder import SentenceEncoder
from kgarev.progress import Progress, silent
from kgarev.storage import versions

MOST_PASSAGES = 300_000
_ENCODED_TOGETHER = 512


@dataclass(frozen=True)
class Added:
    """A corpus after `add`, and what became of the documents."""

    info: CorpusInfo
    added: int
    replaced: int
    unchanged: int
    removed: tuple[str, ...]
    """The stored documents that turned out to be retracted or deleted."""
    left_out: tuple[str, ...]
    """The other given documents that are."""


class CorpusStore:
    """Adds to, lists, opens and deletes the corpora in a home.

    Example:
        store = CorpusStore(settings.home)
        store.add("notes", read_documents([Path("gout.pdf")], notes=[]), encoder)
        passages = store.open("notes").search("What treats gout?", synonyms="", limit=5)
    """

    def __init__(self, home: Path, device: str = "auto", progress: Progress = silent) -> None:
        self._home, self._device, self._progress = home, device, progress

    def names(self) -> list[str]:
        return sorted(slot.name for slot in (self._home / FOLDER).glob("[!.]*") if versions.current(slot))

    def info(self, name: str) -> CorpusInfo:
        with closing(self._lease(name)) as lease:
            return index.read_info(lease.folder, name)

    def documents(self, name: str) -> list[dict[str, str | int]]:
        with closing(self._lease(name)) as lease:
            rows = index.read_passages(lease.folder).select(["source", "title"]).to_pylist()
        sizes = Counter((row["source"], row["title"]) for row in rows)
        return [{"id": id, "title": title, "passages": size} for (id, title), size in sizes.items()]

    def open(self, name: str, reranker: str | None = None) -> Corpus:
        ranking = CrossEncoder(reranker, self._device, self._progress) if reranker else None
        return Corpus(self._lease(name), name, self._encoder, ranking)

    def add(self, name: str, documents: Sequence[Document], encoder: str) -> Added:
        """A corpus keeps the encoder that it was begun with, and never takes a withdrawn article back."""
        with self._publishing(name) as folder:
            old, vectors = index.COLUMNS.empty_table(), []
            withdrawn = {one.pmid for one in documents if one.withdrawn and one.pmid}
            if before := versions.current(self._slot(name)):
                old, vectors = index.read_passages(before), [index.read_vectors(before)]
                encoder = index.read_info(before, name).encoder
                withdrawn |= index.read_withdrawn(before)
            standing = [one for one in documents if one.pmid not in withdrawn]
            if not (standing or before):
                raise InputError("Every one of these articles was retracted or deleted; add others.")
            fresh = _fresh(standing, old)
            new = pa.Table.from_pylist([row for one in fresh for row in _rows(one)], index.COLUMNS)
            stored = dict(zip(old["source"].to_pylist(), old["pmid"].to_pylist(), strict=True))
            removed = {id for id, pmid in stored.items() if pmid in withdrawn}
            kept = _outside(old, removed | {one.id for one in fresh})
            if len(kept) + new.num_rows > MOST_PASSAGES:
                raise InputError(
                    f"A corpus holds at most {MOST_PASSAGES:,} passages; begin another with --name."
                )
            vectors = [*(some[kept] for some in vectors), *self._encoded(index.titled(new), encoder)]
            passages = pa.concat_tables([old.take(kept), new])
            info = index.write(folder, name, encoder, passages, np.concatenate(vectors), withdrawn)
        replaced = sum(one.id in stored for one in fresh)
        left_out = {one.id for one in documents if one.pmid in withdrawn} - removed
        counts = len(fresh) - replaced, replaced, len(standing) - len(fresh)
        return Added(info, *counts, tuple(sorted(removed)), tuple(sorted(left_out)))

    def remove(self, name: str, ids: Sequence[str]) -> CorpusInfo | None:
        """None if no document is left, and the corpus with them."""
        held = {str(document["id"]) for document in self.documents(name)}
        if missing := set(ids) - held:
            raise InputError(
                f"The corpus {name} has no document {min(missing)!r}; see `kgarev corpus list {name}`."
            )
        if held == set(ids):
            self.delete(name)
            return None
        with (
            self._publishing(name) as folder,
            closing(self._lease(name)) as old,
        ):
            passages, encoder = index.read_passages(old.folder), index.read_info(old.folder, name).encoder
            kept = _outside(passages, set(ids))
            vectors, withdrawn = index.read_vectors(old.folder), index.read_withdrawn(old.folder)
            return index.write(folder, name, encoder, passages.take(kept), vectors[kept], withdrawn)

    def delete(self, name: str) -> None:
        self._lease(name).close()
        versions.withdraw(self._slot(name), f"the corpus {name}")

    @contextmanager
    def _publishing(self, name: str) -> Iterator[Path]:
        what = f"the corpus {name}"
        with versions.writing(what, self._home), versions.publishing(self._slot(name), what) as folder:
            yield folder

    def _encoded(self, texts: Sequence[str], name: str) -> Iterator[np.ndarray]:
        encoder = self._encoder(name)
        for start in range(0, len(texts), _ENCODED_TOGETHER):
            yield encoder.encode(texts[start : start + _ENCODED_TOGETHER])
            self._progress(
                f"Encoding {len(texts):,} passages", min((start + _ENCODED_TOGETHER) / len(texts), 1)
            )

    def _encoder(self, name: str) -> SentenceEncoder:
        return SentenceEncoder(name, self._device, self._progress)

    def _slot(self, name: str) -> Path:
        return corpus_slot(self._home, name)

    def _lease(self, name: str) -> versions.Lease:
        if (lease := versions.lease(self._slot(name))) is None:
            choose = f"choose one of {', '.join(self.names())}, or " if self.names() else ""
            raise InputError(f"No corpus named {name} is stored; {choose}make it with `kgarev corpus add`.")
        return lease


def _fresh(documents: Sequence[Document], old: pa.Table) -> list[Document]:
    """Those that are new or changed. One whose ID came from another file gets a number, unless a PMID."""
    columns = (old[column].to_pylist() for column in ("source", "file", "digest"))
    held = {id: (file, digest) for id, file, digest in zip(*columns, strict=True)}
    fresh: dict[str, Document] = {}
    for document in documents:
        digest = _digest(document)
        for number in count(1):
            id = f"{document.id} ({number})" if number > 1 else document.id
            file, known = held.get(id, (document.file, None))
            if known == digest:
                break
            if id == f"{PMID}{document.pmid}" or (file == document.file and id not in fresh):
                held[id], fresh[id] = (file, digest), replace(document, id=id)
                break
    return list(fresh.values())


def _rows(document: Document) -> Iterator[dict[str, str | int | None]]:
    about = {
        "source": document.id,
        "title": document.title,
        "file": document.file,
        "digest": _digest(document),
        "pmid": document.pmid,
    }
    for number, page in enumerate(document.pages, 1):
        yield from ({**about, "text": text, "page": number if document.paged else None} for text in cut(page))


def _digest(document: Document) -> str:
    return hashlib.sha256(ascii((document.title, document.pages)).encode()).hexdigest()[:24]


def _outside(passages: pa.Table, ids: set[str]) -> np.ndarray:
    return np.flatnonzero([source not in ids for source in passages["source"].to_pylist()])
