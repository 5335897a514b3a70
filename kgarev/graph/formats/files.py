"""Finds and reads source files: plain, gzipped or inside a zip. Every error names the file and the line."""

import codecs
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from kgarev.errors import InputError
from kgarev.progress import Progress, silent

_BATCH_CHARACTERS = 8 << 20
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)


@dataclass(frozen=True)
class Source:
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
            if path.is_dir():
                found += [Source(file) for file in sorted(path.iterdir()) if file.is_file()]
            elif _is_zip(path):
                with zipfile.ZipFile(path) as archive:
                    found += [Source(path, each.filename) for each in archive.infolist() if not each.is_dir()]
            else:
                found.append(Source(path, named=True))
    # Archives made on a Mac hold a hidden "._" twin of every file.
    return [source for source in found if source.named or not source.name.startswith(".")]


def batches(
    source: Source, progress: Progress = silent, whole: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Lists of lines, each with the number of its first line. Memory stays flat however long the file is.

    With `whole`, a plain file must end with a line break: an ID that was cut short can be another valid ID.
    """
    number, last = 1, "\n"
    with _readable(source), _opened(source) as (text, raw, size, checked):
        try:
            while lines := text.readlines(_BATCH_CHARACTERS):
                _check_text(source, number, lines)
                last = lines[-1]
                if whole and not checked and not last.endswith("\n"):
                    raise source.error(
                        number + len(lines) - 1,
                        "the file ends in the middle of a line, so it may be cut short; "
                        "get it again, or add a line break if it is whole",
                    )
                yield number, lines
                number += len(lines)
                progress(f"Reading {source.name}", min(raw.tell() / max(size, 1), 1.0))
        except _DAMAGE as error:
            raise source.error(
                _last_good_line(source), "the compressed data is cut short or damaged; get the file again"
            ) from error


def head(source: Source, characters: int = 8192) -> list[str]:
    """The first lines, to tell formats apart. A file that cannot be read has none."""
    try:
        with _opened(source) as (text, *_):
            return text.read(characters).splitlines()
    except (OSError, UnicodeError, RuntimeError, *_DAMAGE):
        return []


def _is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


@contextmanager
def _opened(source: Source) -> Iterator[tuple[IO[str], IO[bytes], int, bool]]:
    """The text; the bytes under it and their size, for progress; and whether a checksum covers them."""
    with ExitStack() as stack:
        raw: IO[bytes]
        if source.member is None:
            raw, size = stack.enter_context(source.path.open("rb")), source.path.stat().st_size
        else:
            archive = stack.enter_context(zipfile.ZipFile(source.path))
            raw = stack.enter_context(archive.open(source.member))
            size = archive.getinfo(source.member).file_size
        data = cast(io.BufferedReader, raw)
        if gzipped := data.peek(2).startswith(b"\x1f\x8b"):
            data = cast(io.BufferedReader, stack.enter_context(gzip.GzipFile(fileobj=raw)))
        wide = data.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # Bad bytes become lone surrogates, so that `_check_text` can name their line.
        text = io.TextIOWrapper(data, "utf-16" if wide else "utf-8-sig", errors="surrogateescape")
        yield stack.enter_context(text), raw, size, gzipped or source.member is not None


@contextmanager
def _readable(source: Source) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{source} does not exist; check the path.") from None
    except (UnicodeError, *_DAMAGE) as error:
        raise InputError(f"{source} is cut short or damaged; get the file again.") from error
    except RuntimeError as error:
        raise InputError(f"{source} is encrypted or packed in an unknown way; unpack it first.") from error
    except OSError as error:
        raise InputError(
            f"Cannot read {source} ({error.strerror}); check the path and its rights."
        ) from error


def _check_text(source: Source, first: int, lines: list[str]) -> None:
    text = "".join(lines)
    bad = text.find("\0")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        bad = error.start
    if bad >= 0:
        raise source.error(first + text.count("\n", 0, bad), "this is not UTF-8 text; save the file as UTF-8")


def _last_good_line(source: Source) -> int:
    number = 1
    try:
        with _opened(source) as (text, *_):
            for _line in text:
                number += 1
    except _DAMAGE:
        pass
    return number
