"""A corpus as it is stored: its passages, their vectors, and a bm25s index of their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import Stemmer
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from kgarev import storage
from kgarev.errors import StoredDataError
from kgarev.graph.snapshot import read_arrow, write_arrow
from kgarev.names.english import FUNCTION_WORDS

COLUMNS = pa.schema(
    [*((name, pa.string()) for name in ("source", "title", "file", "digest", "text")), ("page", pa.int32())]
)
_KIND, _VERSION = "corpus", 1
_CURE = "remove the corpus, and add its documents again"
_PASSAGES, _VECTORS, _WORDS = "passages.arrow", "vectors.safetensors", "bm25"
_STOP_WORDS = FUNCTION_WORDS - {"a", "i"}


@dataclass(frozen=True)
class CorpusInfo:
    name: str
    encoder: str
    documents: int
    passages: int


def read_info(folder: Path, name: str) -> CorpusInfo:
    manifest = storage.read_manifest(folder, _KIND, _VERSION, _CURE)
    try:
        return CorpusInfo(
            name, str(manifest["encoder"]), int(manifest["documents"]), int(manifest["passages"])
        )
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(folder) from error


def read_passages(folder: Path) -> pa.Table:
    return read_arrow(folder / _PASSAGES, _CURE)


def read_vectors(folder: Path) -> NDArray[np.float32]:
    try:
        return load_file(folder / _VECTORS)["vectors"].astype(np.float32)
    except (OSError, SafetensorError, KeyError) as error:
        raise _damaged(folder) from error


def read_words(folder: Path) -> Any:
    import bm25s

    try:
        return bm25s.BM25.load(folder / _WORDS, mmap=True)
    except (OSError, ValueError, EOFError, KeyError) as error:
        raise _damaged(folder) from error


def write(
    folder: Path, name: str, encoder: str, passages: pa.Table, vectors: NDArray[np.float32]
) -> CorpusInfo:
    import bm25s

    write_arrow(folder / _PASSAGES, passages)
    save_file({"vectors": vectors.astype(np.float16)}, folder / _VECTORS)
    words = bm25s.BM25()
    words.index([stems(text) or ["_"] for text in titled(passages)], show_progress=False)
    words.save(folder / _WORDS, show_progress=False)
    info = CorpusInfo(name, encoder, len(passages["source"].unique()), passages.num_rows)
    fields = {"encoder": encoder, "documents": info.documents, "passages": info.passages}
    storage.write_manifest(folder, _KIND, _VERSION, fields)
    return info


def titled(passages: pa.Table) -> list[str]:
    rows = zip(passages["title"].to_pylist(), passages["text"].to_pylist(), strict=True)
    return [f"{title[:300]}\n{text}".strip() for title, text in rows]


_STEMMER = Stemmer.Stemmer("english")


def stems(text: str) -> Sequence[str]:
    """Digits and single letters stay, which tell hepatitis B from C. So does a symbol such as WAS."""
    words = (
        word for word in re.findall(r"[^\W_]+", text) if word.isupper() or word.lower() not in _STOP_WORDS
    )
    found: list[str] = _STEMMER.stemWords([word.lower() for word in words])
    return found


def _damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The corpus in {folder} is damaged; {_CURE}.")
