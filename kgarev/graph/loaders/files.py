"""Finds and reads source files: plain, gzipped or inside a zip. Every error names the file and the line."""

import gzip
import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from kgarev.errors import InputError
from kgarev.progress import Progress, silent
from kgarev.storage.delimited import LONGEST_LINE
from kgarev.storage.text_files import BYTE_ORDER_MARK, encoding_of

ZIP = b"PK\x03\x04"
_MOST_EXPANSION, _ALWAYS_ALLOWED = 200, 32 << 20
_BATCH_CHARACTERS = 8 << 20
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)


@dataclass(frozen=True)
class Source:
    """A file to read: plain, gzipped, or a member of a zip.

    Example:
        for first_line, lines in batches(Source(Path("biokg.zip"), "biokg.links.tsv")): ...
    """

    path: Path
    member: str | None = None
    """The file's name inside the zip at `path`."""
    named: bool = False
    """Whether the user named this very file, and not only its folder or zip."""

    def __str__(self) -> str:
        return f"{self.member} in {self.path}" if self.member else str(self.path)

    @property
    def name(self) -> str:
        """In lower case, without folders and without .gz."""
        name = PurePosixPath(self.member).name if self.member else self.path.name
        return name.lower().removesuffix(".gz")

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self}, line {line}: {problem}.")


def sources(paths: Sequence[Path]) -> list[Source]:
    """The files that the paths stand for: each file itself, or what a folder or a zip holds."""
    found: list[Source] = []
    for path in dict.fromkeys(paths):
        with _readable(Source(path)):
            if path.exists() and not (path.is_dir() or path.is_file()):
                raise InputError(f"{path} is a pipe or a device, and is read twice; save it to a file.")
            if path.is_dir():
                found += [Source(file) for file in sorted(path.iterdir()) if file.is_file()]
            elif _is_archive(path):
                with zipfile.ZipFile(path) as archive:
                    found += [Source(path, each.filename) for each in archive.infolist() if not each.is_dir()]
            else:
                found.append(Source(path, named=True))
    # Archives made on a Mac hold a hidden "._" twin of every file.
    return [source for source in found if source.named or not source.name.startswith(".")]


def one_source(path: Path, flag: str) -> Source:
    found = sources([path])
    if len(found) != 1:
        raise InputError(f"{path} is not one table; give {flag} one file.")
    return found[0]


def batches(
    source: Source, progress: Progress = silent, whole: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Yield lists of lines without their ends, each with the number of its first. Memory stays flat.

    With `whole`, a plain file must end with a line break: an ID that was cut short can be another valid ID.
    """
    number, rest, read = 1, "", 0
    with _readable(source), _binary(source) as (data, raw, size, packed):
        text = _as_text(source, data, _BATCH_CHARACTERS)
        while chunk := text.read(_BATCH_CHARACTERS):
            check_expansion(source, read := read + len(chunk))
            if "\0" in chunk:
                line = number + chunk.count("\n", 0, chunk.index("\0"))
                raise source.error(line, "a zero byte shows that the file is damaged; get it again")
            *lines, rest = (rest + chunk.replace(BYTE_ORDER_MARK, "")).split("\n")
            if lines:
                yield number, lines
                number += len(lines)
            if len(rest) > LONGEST_LINE:
                raise source.error(number, f"the line is over {LONGEST_LINE:,} characters; give a table")
            progress(f"Reading {source.name}", min(raw.tell() / max(size, 1), 1.0))
    if rest and whole and not packed:  # What is packed has a checksum.
        raise source.error(
            number,
            "the file ends in the middle of a line, so it may be cut short; "
            "get it again, or add a line break if it is whole",
        )
    if rest:
        yield number, [rest]


def check_expansion(source: Source, size: int) -> None:
    """Refuses a file that unpacks to `size` bytes, if no real table would."""
    if size > _ALWAYS_ALLOWED and size > _MOST_EXPANSION * source.path.stat().st_size:
        raise InputError(
            f"{source} unpacks to over {_MOST_EXPANSION} times its size; if you trust it, unpack it yourself."
        )


def magic(source: Source) -> bytes:
    """The first bytes, once unpacked."""
    with _readable(source), _binary(source) as (data, *_):
        return data.read(512)


@contextmanager
def seekable(source: Source) -> Iterator[IO[bytes]]:
    """The unpacked bytes, for a format that is not read from start to end."""
    with _readable(source), _binary(source) as (data, _, _, packed):
        if not packed:
            yield data
            return
        with tempfile.TemporaryFile() as copy:
            while chunk := data.read(_BATCH_CHARACTERS):
                check_expansion(source, copy.tell() + len(chunk))
                copy.write(chunk)
            copy.seek(0)
            yield copy


def head(source: Source, characters: int = 8192) -> list[str]:
    """The first lines, to tell formats apart. A file that cannot be read has none."""
    try:
        with _readable(source), _binary(source) as (data, *_):
            return _as_text(source, data, characters, errors="replace").read(characters).splitlines()
    except InputError:
        return []


def _is_archive(path: Path) -> bool:
    """A workbook is a zip too, but it is one table."""
    with path.open("rb") as file:
        if file.read(len(ZIP)) != ZIP:
            return False
    with zipfile.ZipFile(path) as archive:
        return {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())


@contextmanager
def _binary(source: Source) -> Iterator[tuple[io.BufferedReader, IO[bytes], int, bool]]:
    """The unpacked bytes; those under them and their size, for progress; and whether they were packed."""
    with ExitStack() as stack:
        raw: IO[bytes]
        if source.member is None:
            raw, size = stack.enter_context(source.path.open("rb")), source.path.stat().st_size
        else:
            archive = stack.enter_context(zipfile.ZipFile(source.path))
            raw = stack.enter_context(archive.open(source.member))
            size = archive.getinfo(source.member).file_size
            check_expansion(source, size)
        data = cast(io.BufferedReader, raw)
        if gzipped := data.peek(2).startswith(b"\x1f\x8b"):
            data = cast(io.BufferedReader, stack.enter_context(gzip.GzipFile(fileobj=raw)))
        yield data, raw, size, gzipped or source.member is not None


def _as_text(source: Source, data: io.BufferedReader, sample: int, errors: str = "strict") -> IO[str]:
    """The first `sample` bytes tell the encoding, so that a large file need not be held whole."""
    encoding = encoding_of(source, data.read(sample))
    data.seek(0)
    return io.TextIOWrapper(data, encoding, errors)


@contextmanager
def _readable(source: Source) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{source} does not exist; check the path.") from None
    except UnicodeError as error:
        raise InputError(
            f"{source} is cut short, or not all in one encoding that is read; save it as UTF-8."
        ) from error
    except _DAMAGE as error:
        raise InputError(f"{source} is cut short or damaged; get the file again.") from error
    except RuntimeError as error:
        raise InputError(f"{source} is encrypted or packed in an unknown way; unpack it first.") from error
    except OSError as error:
        raise InputError(
            f"Cannot read {source} ({error.strerror}); check the path and its rights."
        ) from error
