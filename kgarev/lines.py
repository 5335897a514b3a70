"""Reading a user's text file however it was saved: gzipped or not, UTF-8 or UTF-16, with any line ends."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from kgarev.errors import InputError

STANDARD_INPUT = Path("-")
# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The number and text of each line that is not blank. The path - is standard input."""
    for number, line in read_lines_leniently(path):
        if problem := encoding_problem(line):
            raise InputError(f"{path}, line {number}: {problem}")
        yield number, line


def read_text(path: Path, most: int) -> str:
    """`most` is in characters. A file that is far longer is refused unread."""
    size = 4 * most + 4
    data = _read(path, size + 1)
    if len(data) > size:
        raise InputError(f"The text in {path} has over {most:,} characters; split it.")
    return decoded(path, data)


def decoded(path: Path, data: bytes) -> str:
    """Prose, with line feeds for its line ends. What is not Unicode is taken for Windows-1252."""
    text = _decode(path, data)
    if _UNDECODED.search(text):
        text = data.decode("cp1252", "replace")
    if 100 * len(re.findall("[\x00-\x08\x0e-\x1a\ufffd]", text[:10_000])) > min(len(text), 10_000):
        raise InputError(f"{path} is not a text file; unpack it, or export it as UTF-8 text.")
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def read_lines_leniently(path: Path) -> Iterator[tuple[int, str]]:
    """Like `read_lines`, but the caller asks `encoding_problem` of each line, and can go on past it."""
    # StringIO splits at CR, LF and CRLF only; str.splitlines would also split inside a JSON string.
    for number, line in enumerate(io.StringIO(_decode(path, _read(path)), newline=None), start=1):
        if (text := line.lstrip("\ufeff").rstrip("\n")).strip():
            yield number, text


def encoding_problem(line: str) -> str | None:
    return "The text is not UTF-8; save the file as UTF-8." if _UNDECODED.search(line) else None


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


def _decode(path: Path, data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError:
        raise InputError(f"{path} is truncated or damaged {encoding.upper()}; save it as UTF-8.") from None
    if data.startswith(b"PK\x03\x04") or text[:1024].count("\0") > 2:
        raise InputError(f"{path} is not a text file; unpack it, or export it as UTF-8 text.")
    return text


def encoding_of(data: bytes) -> str:
    """Which Unicode encoding the first bytes point to."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero halves of its first characters.
    zeros = [byte == 0 for byte in data[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else "utf-8"
