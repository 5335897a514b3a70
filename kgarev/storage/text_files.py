"""Reads a user's text file however it was saved: gzipped or not, in any usual encoding and line ends."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import chardet

from kgarev.errors import InputError

STANDARD_INPUT = Path("-")
BYTE_ORDER_MARK = "\ufeff"
"""Files that were joined have one each, and a codec drops only the first."""
# Excel saves in these. With more to choose from, chardet misreads short Windows-1252 tables.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is not blank. The path - is standard input."""
    # str.splitlines would also split inside a JSON string.
    for number, line in enumerate(decoded(path, read_bytes(path)).split("\n"), start=1):
        if line.strip():
            yield number, line


def read_text(path: Path, most: int) -> str:
    """Read a whole text. One that is far longer than `most` characters is refused unread."""
    size = 4 * most + 4
    data = read_bytes(path, size + 1)
    if len(data) > size:
        raise InputError(f"The text in {path} has over {most:,} characters; split it.")
    return decoded(path, data)


def read_bytes(path: Path, size: int = -1) -> bytes:
    """Read up to `size` bytes, and unpack them if they are gzipped."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(size)
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(size) if data.startswith(b"\x1f\x8b") else data
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path} is a truncated or damaged gzip file; copy or download it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}; check the path.") from None


def decoded(path: Path, data: bytes) -> str:
    """Return the text of a file's bytes, with line feeds for its line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(path, data)).read().replace(BYTE_ORDER_MARK, "")
    except UnicodeError:
        raise InputError(
            f"{path} is truncated or damaged text, or in an encoding that is not read; save it as UTF-8."
        ) from None


def encoding_of(file: object, data: bytes) -> str:
    """Name the encoding of `data`, which is all of the file or its start."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise InputError(f"{file} is not a text file; unpack it, or export it as UTF-8 text.")
    return encoding


def encodable(text: str) -> str:
    """Replace lone surrogates, which stand for bytes that were not text, and which no tokeniser accepts."""
    return text.encode(errors="replace").decode()


def parse_json(text: str | bytes, make_object: Callable[[Any], object] | None = None) -> object:
    """Return the JSON value, or None if the text is not JSON. NaN, as pandas writes a gap, is None too."""
    try:
        return json.loads(text, object_pairs_hook=make_object, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None
