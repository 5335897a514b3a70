"""Reads a source's file, and refuses one whose format is not the expected one."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from kgarev.errors import KgarevError

ANY = r"(?s).*"
TEXT = r"(?s).+"
_SHARE_THAT_MUST_FIT = 0.9
"""Every source has a few odd rows, which are left out. More than that is another format."""


def changed_format(path: Path, cause: str) -> KgarevError:
    return KgarevError(f"{path.name} is not in the expected format ({cause}); download it again.")


@contextmanager
def parsing(path: Path) -> Iterator[bytes]:
    """The file's content, unpacked. Whatever goes wrong in parsing it is reported as a change of format."""
    try:
        content = _unpacked(path.read_bytes(), path.suffix)
        if not content.strip():
            raise changed_format(path, "it is empty")
        if content.lstrip().startswith(b"<"):
            raise changed_format(path, "it is a web page")
        yield content
    except (KgarevError, ImportError, MemoryError):
        raise
    except Exception as error:  # Each parser has its own errors, and some raise whatever they run into.
        first_line = str(error).partition("\n")[0][:100]
        raise changed_format(path, f"it cannot be read: {first_line or type(error).__name__}") from error


def _unpacked(content: bytes, suffix: str) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    elif suffix == ".zip" and content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = archive.read(archive.namelist()[0])
    return content.removeprefix(b"\xef\xbb\xbf")


def csv(content: bytes) -> pl.DataFrame:
    return pl.read_csv(content, infer_schema=False)


def tsv(content: bytes) -> pl.DataFrame:
    return pl.read_csv(content, separator="\t", comment_prefix="#", quote_char=None, infer_schema=False)


def read_table(
    path: Path, parse: Callable[[bytes], pl.DataFrame], columns: Mapping[str, str]
) -> pl.DataFrame:
    """The named columns as text, of the rows in which each matches its regular expression."""
    with parsing(path) as content:
        table = parse(content)
        if missing := [name for name in columns if name not in table.columns]:
            raise changed_format(path, f"it has no column {missing[0]!r}")
        table = table.select(pl.col(name).cast(pl.String).fill_null("").str.strip_chars() for name in columns)
    if table.is_empty():
        raise changed_format(path, "it has no rows")
    fits = {name: table[name].str.contains(f"^(?:{pattern})$") for name, pattern in columns.items()}
    for name, fitting in fits.items():
        if fitting.sum() < _SHARE_THAT_MUST_FIT * table.height:
            example = table[name].filter(~fitting)[0][:40]
            raise changed_format(path, f"its column {name!r} holds values such as {example!r}")
    return table.filter(*fits.values())
