"""One sheet of an Excel workbook.

It is read with openpyxl, which gives each cell's number format. polars' `read_excel` does not, and only the
format shows that 7 is the ID 007, or that a gene's name has become a number.
"""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.loaders.files import Source, check_expansion, seekable
from kgarev.graph.loaders.tables.grid import CELLS, SAMPLE, Row
from kgarev.progress import Progress
from kgarev.storage.delimited import trimmed

CHANGED = "\0"
"""Marks a date, an error or a power of ten: what a spreadsheet makes of MARCH1, -OH or 2310009E13."""
RETYPE = "the spreadsheet made a date, a number or an error of a cell; retype it as text"
_BATCH = 20_000


class Workbook:
    """The `Grid` of one sheet. Without a `sheet`, just one may be filled."""

    has_header: bool | None = None

    def __init__(self, source: Source, sheet: str | None, progress: Progress) -> None:
        self.source, self._progress = source, progress
        with self._book() as book:
            self._sheet = self._choose(book, sheet)
            self.sample: Sequence[Row] = list(islice(_rows(book[self._sheet]), SAMPLE))

    def batches(self, width: int) -> Iterator[pl.DataFrame]:
        with self._book() as book:
            rows = _rows(book[self._sheet])
            while batch := list(islice(rows, _BATCH)):
                self._progress(f"Reading {self.source.name}")
                padded = [(line, cells + [""] * (width - len(cells)), None) for line, cells in batch]
                yield pl.DataFrame(padded, schema=CELLS, orient="row")

    def _choose(self, book: Any, wanted: str | None) -> str:
        filled = [str(sheet.title) for sheet in book.worksheets if next(_rows(sheet), None)]
        fitting = [title for title in filled if wanted is None or title.casefold() == wanted.casefold()]
        if not filled:
            raise InputError(f"{self.source} is empty; give a file with at least one row.")
        if len(fitting) != 1:
            raise InputError(f"{self.source} has the sheets {', '.join(filled)}; choose one with --sheet.")
        return fitting[0]

    @contextmanager
    def _book(self) -> Iterator[Any]:
        import openpyxl

        with seekable(self.source) as file, warnings.catch_warnings(action="ignore"):
            with zipfile.ZipFile(file) as archive:
                check_expansion(self.source, sum(member.file_size for member in archive.infolist()))
            try:
                with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                    yield book
            except (KeyError, ValueError, TypeError, IndexError, OSError, ParseError) as error:
                raise InputError(
                    f"{self.source} is damaged, or no xlsx workbook; save it as xlsx or as CSV."
                ) from error


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the sheet short.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if texts := trimmed([_text(cell) for cell in cells]):
            yield number, texts


def _text(cell: Any) -> str:
    """What the cell shows, without digits that it only seems to have."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case datetime.date() | datetime.time() | datetime.timedelta():
            return CHANGED + str(value).removesuffix(" 00:00:00")
        case int() | float() if "E+" in cell.number_format:
            return CHANGED + str(value)
        case int() | float() if value == int(value):
            digits = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
            return str(int(value)).zfill(digits)
    return CHANGED + str(value) if cell.data_type == "e" else str(value)
