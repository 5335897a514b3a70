"""MeDI's indications and contraindications, which a language model took from drug labels."""

import io
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgarev.graph.loaders.med.names import name_key
from kgarev.graph.loaders.med.schema import DRUG
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.conditions import condition, recorded_as
from kgarev.graph.loaders.med.sources.drugs import find_drug
from kgarev.graph.loaders.med.sources.files import TEXT, read_table
from kgarev.graph.loaders.med.sources.known import KnownNode
from kgarev.graph.loaders.med.sources.medi_drugs import DRUG_ID
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

_COMMIT = "faaa320ce1a16ef9bfa1cac4e53629580b2d9804"
_COLUMNS = {
    "final normalized drug id": DRUG_ID,
    "final normalized drug label": TEXT,
    "final normalized disease id": r"(MONDO|HP|UMLS|NCIT|DOID|EFO|OMIM):\w+",
    "final normalized disease label": TEXT,
}
_PAIR = ["final normalized drug id", "final normalized disease id"]
_ON_LABEL = "disease contraindicated"
"""The label's own words, which are often narrower than the term: severe renal failure, for kidney failure."""


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    indications = read_table(paths[0], _parse, _COLUMNS)
    indications = indications.with_columns(pl.nth(-1).alias(_ON_LABEL))
    contraindications = read_table(paths[1], _parse, _COLUMNS | {_ON_LABEL: TEXT})
    # The model often took a label's "not for" as a use, and then the pair is in both lists.
    indications = indications.join(contraindications, on=_PAIR, how="anti", maintain_order="left")
    for relation, table in (("treats", indications), ("contraindicated", contraindications)):
        for drug_id, drug_name, disease_id, disease_name, on_label in table.iter_rows():
            disease = condition(graph, disease_id, disease_name, add=False)
            drug = disease and _drug(graph, drug_id, drug_name)
            graph.edge(drug, relation, disease, extracted="yes", recorded_as=recorded_as(disease, on_label))


def _parse(content: bytes) -> pl.DataFrame:
    return pl.read_excel(io.BytesIO(content), infer_schema_length=0)


def _drug(graph: SourceGraph, identifier: str, name: str) -> KnownNode | None:
    """An unknown ID with a known drug's name gives no node: a name alone neither joins two nor parts them."""
    if drug := find_drug(graph, identifier, name):
        return drug
    return None if (DRUG, name_key(name)) in graph.added_by_name else graph.node(DRUG, identifier, name)


def _file(name: str, sha256: str) -> SourceFile:
    path = f"matrix-indication-list/data/03_primary/{name}"
    return SourceFile(on_github("everycure-org/matrix-indication-list", _COMMIT, path), sha256)


SOURCE = MedSource(
    name="MeDI",
    credit="MeDI's indication lists, Every Cure (no licence stated; their successor is CC0)",
    release=f"commit {_COMMIT[:7]}",
    holds="uses and contraindications extracted from drug labels",
    files=(
        _file(
            "matrix_indication_list.xlsx", "bdb9ed3297ddaa85cf04698123110f8ae414726b94f4fdee048f2fcf1b010729"
        ),
        _file(
            "matrix_contraindication_list.xlsx",
            "f4ecb6d79501bb6abb893fb5148cfd56dbfdb9155b0bd8ae9de575b72e3ec9eb",
        ),
    ),
    reader=_read,
)
