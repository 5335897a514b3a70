"""A corpus as it is stored: its passages, their vectors, and a bm25s index of their words."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import Stemmer
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from kgarev.errors import StoredDataError
from kgarev.graph.snapshot import read_arrow, write_arrow
from kgarev.linking.english import FUNCTION_WORDS
from kgarev.literature.passages import PMID, plain_letters
from kgarev.storage import versions

COLUMNS = pa.schema(
    [
        *((name, pa.string()) for name in ("source", "title", "file", "digest", "text")),
        ("page", pa.int32()),
        ("pmid", pa.string()),
    ]
)
_KIND, _VERSION = "corpus", 2
"""Format 1 kept ligatures, and had neither the column pmid nor the withdrawn articles."""
_CURE = "remove the corpus, and add its documents again"
_PASSAGES, _VECTORS, _WORDS = "passages.arrow", "vectors.safetensors", "bm25"
_STOP_WORDS = FUNCTION_WORDS - {"a", "i"}


@dataclass(frozen=True)
class CorpusInfo:
    """A corpus's name, its size, and the encoder that made its vectors."""

    name: str
    encoder: str
    documents: int
    passages: int


def read_info(folder: Path, name: str) -> CorpusInfo:
    manifest = versions.read_manifest(folder, _KIND, _VERSION, _CURE)
    try:
        return CorpusInfo(
            name, str(manifest["encoder"]), int(manifest["documents"]), int(manifest["passages"])
        )
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(folder) from error


def read_passages(folder: Path) -> pa.Table:
    passages = read_arrow(folder / _PASSAGES, _CURE)
    if "pmid" in passages.column_names:
        return passages
    rows = passages.to_pylist()
    for row in rows:
        pmid = re.match(rf"{PMID}(\d+)", row["source"])
        row.update(text=plain_letters(row["text"]), pmid=pmid[1] if pmid else None)
    return pa.Table.from_pylist(rows, COLUMNS)


def read_withdrawn(folder: Path) -> set[str]:
    """The PMIDs of the articles that are known to be retracted or deleted."""
    return set(str(versions.read_manifest(folder, _KIND, _VERSION, _CURE).get("withdrawn", "")).split())


def read_vectors(folder: Path) -> NDArray[np.float32]:
    try:
        return load_file(folder / _VECTORS)["vectors"].astype(np.float32)
    except (OSError, SafetensorError, KeyError) as error:
        raise _damaged(folder) from error


def read_words(folder: Path, passages: pa.Table) -> Any:
    import bm25s

    try:
        words = bm25s.BM25.load(folder / _WORDS, mmap=True)
    except (OSError, ValueError, EOFError, KeyError) as error:
        raise _damaged(folder) from error
    vocabulary = " ".join(words.vocab_dict)
    return words if plain_letters(vocabulary) == vocabulary else _indexed(passages)


def write(
    folder: Path,
    name: str,
    encoder: str,
    passages: pa.Table,
    vectors: NDArray[np.float32],
    withdrawn: Set[str],
) -> CorpusInfo:
    write_arrow(folder / _PASSAGES, passages)
    save_file({"vectors": vectors.astype(np.float16)}, folder / _VECTORS)
    _indexed(passages).save(folder / _WORDS, show_progress=False)
    info = CorpusInfo(name, encoder, len(passages["source"].unique()), passages.num_rows)
    fields = {"encoder": encoder, "documents": info.documents, "passages": info.passages}
    versions.write_manifest(folder, _KIND, _VERSION, fields | {"withdrawn": " ".join(sorted(withdrawn))})
    return info


def _indexed(passages: pa.Table) -> Any:
    """bm25s takes neither an empty passage nor an empty corpus."""
    import bm25s

    words = bm25s.BM25()
    words.index([stems(text) or ["_"] for text in titled(passages) or [""]], show_progress=False)
    return words


def titled(passages: pa.Table) -> list[str]:
    rows = zip(passages["title"].to_pylist(), passages["text"].to_pylist(), strict=True)
    return [f"{plain_letters(title[:300])}\n{text}".strip() for title, text in rows]


_STEMMER = Stemmer.Stemmer("english")


def stems(text: str) -> Sequence[str]:
    """Digits and single letters stay, which tell hepatitis B from C. So does a symbol such as WAS."""
    words = (
        word
        for word in re.findall(r"[^\W_]+", plain_letters(text))
        if word.isupper() or word.lower() not in _STOP_WORDS
    )
    found: list[str] = _STEMMER.stemWords([word.lower() for word in words])
    return found


def _damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The corpus in {folder} is damaged; {_CURE}.")
