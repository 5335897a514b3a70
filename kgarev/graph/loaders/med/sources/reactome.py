"""Reactome's human pathways with their genes."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgarev.graph.loaders.med.schema import GENE, PATHWAY
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.files import TEXT, read_table
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile

_COLUMNS = {"name": TEXT, "id": r"R-HSA-\d+", "genes": TEXT}
_HEADING = "R-HSA-1643685"
"""It is called "Disease", so most questions would seem to name it."""
_RANK = 2
"""Many pathways are named after a disease, which is what people mean."""


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    # The file has symbols alone, viral ones among them, so an alias would often find the wrong gene.
    genes = graph.known.names(GENE)
    for name, identifier, symbols in read_table(paths[0], _parse, _COLUMNS).iter_rows():
        members = [genes[symbol] for symbol in symbols.split("\t") if symbol in genes]
        if members and identifier != _HEADING:
            pathway = graph.node(PATHWAY, f"Reactome:{identifier}", name, _RANK)
            for gene in members:
                graph.edge(gene, "participates", pathway)


def _parse(content: bytes) -> pl.DataFrame:
    lines = pl.Series(content.decode(errors="replace").splitlines())
    return lines.str.splitn("\t", 3).struct.rename_fields(list(_COLUMNS)).struct.unnest()


SOURCE = MedSource(
    name="Reactome",
    credit="Reactome (CC0)",
    release="97",
    holds="pathways with their genes",
    files=(
        SourceFile(
            "https://download.reactome.org/97/ReactomePathways.gmt.zip",
            "8c1dbc8578431da5d2d5118262718c60b553a9be3398e93658daa069e4a9afd4",
            ("ReactomePathways.gmt", "reactome_pathways.gmt.gz"),
        ),
    ),
    reader=_read,
)
