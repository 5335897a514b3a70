"""repoDB's approved uses of drugs. A stopped trial shows neither a use nor its absence, and is left out."""

import io
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.conditions import condition, recorded_as
from kgarev.graph.loaders.med.sources.drugs import drug
from kgarev.graph.loaders.med.sources.files import TEXT, read_table
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

_COLUMNS = {
    "drug_id": r"DB\d{5}",
    "drug_name": TEXT,
    "ind_id": r"C\d{7}",
    "ind_name": TEXT,
    "status": "Approved|Terminated|Withdrawn|Suspended",
}


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    approved = read_table(paths[0], _parse, _COLUMNS).filter(pl.col("status") == "Approved").drop("status")
    for drug_id, drug_name, concept, name in approved.iter_rows():
        disease = condition(graph, f"UMLS:{concept}", name)
        graph.edge(
            drug(graph, [f"DRUGBANK:{drug_id}"], drug_name),
            "treats",
            disease,
            recorded_as=recorded_as(disease, name),
        )


def _parse(content: bytes) -> pl.DataFrame:
    import rdata

    objects = rdata.read_rda(io.BytesIO(content), default_encoding="latin1", force_default_encoding=True)
    return pl.DataFrame(objects["drug.fr"].rename(columns=str))


SOURCE = MedSource(
    name="repoDB",
    credit="repoDB, by Adam Brown and Chirag Patel (CC BY 4.0)",
    release="2017",
    holds="approved uses of drugs",
    files=(
        SourceFile(
            on_github(
                "adam-sam-brown/repoDB",
                "cd4edec67e57df1d2a5f552e30a6960a38d79432",
                "Shiny_Application/data/shiny.RData",
            ),
            "21e8c95c6e18dc678599bf760f81c435fc21e75e6c68a5f475f68be9adc1cb52",
        ),
    ),
    reader=_read,
)
