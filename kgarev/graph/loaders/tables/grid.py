"""A table's cells as text, whatever kind of file holds them."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import polars as pl

from kgarev.graph.loaders.files import Source

Row = tuple[int, list[str]]
"""A row's line number, and its cells."""
CELLS = pl.Schema({"line": pl.Int64(), "cells": pl.List(pl.String()), "problem": pl.String()})
SAMPLE = 200


class Grid(Protocol):
    """What the reader of a kind of file gives. `table.open_grid` chooses the reader."""

    source: Source
    sample: Sequence[Row]
    """The first rows that are not blank."""
    has_header: bool | None
    """None where the kind of file does not say."""

    def batches(self, width: int) -> Iterator[pl.DataFrame]:
        """Every row as `CELLS`. `width` is how many cells a row should have."""
