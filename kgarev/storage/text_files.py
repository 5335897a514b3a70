"""Reading a user's text file however it was saved: gzipped or not, in any usual encoding and line ends."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import chardet

from kgarev.errors import InputError

STANDARD_INPUT = Path("-")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The number and text of each line that is not blank. The path - is standard input."""
    # str.splitlines would also split inside a JSON string.
    for number, line in enumerate(decoded(path, _read(path)).split("\n"), start=1):
        if (text := line.lstrip("\ufeff")).strip():
            yield number, text


def read_text(path: Path, most: int) -> str:
    """`most` is in characters. A file that is far longer is refused unread."""
    size = 4 * most + 4
    data = _read(path, size + 1)
    if len(data) > size:
        raise InputError(f"The text in {path} has over {most:,} characters; split it.")
    return decoded(path, data)


def decoded(path: Path, data: bytes) -> str:
    """The text, with line feeds for its line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(path, data)).read()
    except UnicodeError:
        raise InputError(f"{path} is truncated or damaged text; save it as UTF-8.") from None


def encoding_of(file: object, data: bytes) -> str:
    """`data` is all of the file, or its start."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise InputError(f"{file} is not a text file; unpack it, or export it as UTF-8 text.")
    return encoding


def encodable(text: str) -> str:
    """Bytes that were not text arrive as lone surrogates, which no tokeniser or database accepts."""
    return text.encode(errors="replace").decode()


def unzipped(path: Path, data: bytes, size: int) -> bytes:
    """Up to `size` bytes of what is gzipped. Anything else is left as it is."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(size) if data.startswith(b"\x1f\x8b") else data
    except (EOFError, OSError, zlib.error):
        raise InputError(f"{path} is a truncated or damaged gzip file; copy or download it again.") from None


def _read(path: Path, size: int = -1) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}; check the path.") from None
    return unzipped(path, data, size)
