"""The shipped table of gene symbols and Mondo's cross-references, from scripts/derive_identifiers.py."""

from pathlib import Path

import polars as pl

TABLE = Path(__file__).with_name("identifiers.tsv.gz")
COLUMNS = ("id", "symbol", "aliases", "xrefs")


def read_identifiers() -> pl.DataFrame:
    """One row for each gene and each Mondo term. `aliases` and `xrefs` are lists."""
    rows = pl.read_csv(TABLE, separator="\t", comment_prefix="#", quote_char=None, infer_schema=False)
    return rows.with_columns(pl.col("aliases", "xrefs").fill_null("").str.extract_all(r"[^|]+"))
