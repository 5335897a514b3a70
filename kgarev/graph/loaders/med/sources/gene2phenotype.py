"""Gene2Phenotype: links from genes to diseases, each graded by its evidence, with the mode of inheritance."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgarev.graph.loaders.med.schema import DISEASE, GENE, INHERITANCE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.conditions import recorded_as
from kgarev.graph.loaders.med.sources.files import ANY, TEXT, csv, read_table
from kgarev.graph.loaders.med.sources.known import KnownNode
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile

_ESTABLISHED = ("definitive", "strong", "moderate")
_RISK = re.compile("susceptib|predispos")
"""A record for "breast cancer, susceptibility to" is filed under breast cancer."""
_COLUMNS = {
    "g2p id": r"G2P\d+",
    "hgnc id": r"(HGNC:)?\d+",
    "disease name": TEXT,
    "disease mim": r"\d*",
    "disease MONDO": r"(MONDO:\d+)?",
    "allelic requirement": r"(bi|mono)allelic\w*|mitochondrial",
    "confidence": "|".join([*_ESTABLISHED, "limited", "disputed", "refuted"]),
    "publications": ANY,
}
_INHERITANCE = {
    "monoallelic_autosomal": "HP:0000006",
    "biallelic_autosomal": "HP:0000007",
    "monoallelic_X": "HP:0001417",
    "monoallelic_X_hemizygous": "HP:0001419",
    "monoallelic_X_heterozygous": "HP:0001423",
    "monoallelic_Y_hemizygous": "HP:0001450",
    "mitochondrial": "HP:0001427",
}


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    established, disputed, refuted = defaultdict(set), set(), []
    for row in read_table(paths[0], _parse, _COLUMNS).iter_rows(named=True):
        gene = graph.find(GENE, "HGNC:" + row["hgnc id"].removeprefix("HGNC:"))
        entry = graph.find(DISEASE, "OMIM:" + row["disease mim"])
        disease = _disease(graph, row, entry)
        if not gene or not disease:
            continue
        grade = row["confidence"]
        papers = [f"PMID:{number}" for number in re.findall(r"\d+", row["publications"])]
        properties = {
            "reference": [f"G2P:{row['g2p id']}", *papers],
            "grade": grade,
            "recorded_as": recorded_as(disease, row["disease name"]),
        }
        if grade in _ESTABLISHED and _RISK.search(row["disease name"]) and not _RISK.search(disease.name):
            graph.edge(gene, "predisposes", disease, negative=False, **properties)
        elif grade in _ESTABLISHED:
            established[gene.id].add(disease.id)
            graph.edge(gene, "causes", disease, negative=False, **properties)
            # A record with no term of its own is filed under a family, whose other members may differ.
            if disease == entry or disease.id not in graph.known.families:
                mode = graph.find(INHERITANCE, _INHERITANCE.get(row["allelic requirement"], ""))
                graph.edge(disease, "has_inheritance", mode, negative=False, **properties)
        elif grade == "limited":
            graph.edge(gene, "gene_disease", disease, negative=False, **properties)
        else:
            # A record may be filed under another disease's term, so its name counts too.
            named = graph.known.by_name(DISEASE, row["disease name"].rpartition("-related ")[2])
            disputed |= {(gene.id, one.id) for one in (disease, entry, *named) if one}
            if grade == "refuted":
                refuted.append((gene, disease, properties))
    # Other sources file the same link under a numbered subtype, or under the family.
    for gene_id, disease_id in disputed:
        for other in {disease_id, *graph.known.subtypes(disease_id), *graph.known.parents[disease_id]}:
            if not any(other == one or graph.known.is_subtype(other, one) for one in established[gene_id]):
                graph.disputed.add((gene_id, other))
    for gene, disease, properties in refuted:
        if (gene.id, disease.id) in graph.disputed:
            graph.edge(gene, "causes", disease, negative=True, **properties)


def _parse(content: bytes) -> pl.DataFrame:
    if content.startswith(b"{"):
        return pl.read_ndjson(io.BytesIO(content), infer_schema_length=None)
    return csv(content)


def _disease(graph: SourceGraph, row: dict[str, str], entry: KnownNode | None) -> KnownNode | None:
    """The record's Mondo term, or its OMIM entry where that is a subtype of it or there is no such term."""
    term = graph.find(DISEASE, row["disease MONDO"])
    if entry and (not term or graph.known.is_subtype(entry.id, term.id)):
        return entry
    named = graph.known.by_name(DISEASE, row["disease name"])
    return term or (named[0] if len(named) == 1 else None)


SOURCE = MedSource(
    name="Gene2Phenotype",
    credit="Gene2Phenotype, EMBL-EBI (EMBL-EBI terms of use)",
    release="2026-03-28",
    holds="graded causal genes and inheritance",
    files=(
        SourceFile(
            "https://ftp.ebi.ac.uk/pub/databases/gene2phenotype/G2P_data_downloads/"
            "2026_03_28/allG2P_2026-03-28.csv.gz",
            other_names=("gene2phenotype.csv.gz", "gene2phenotype.jsonl.gz"),
        ),
    ),
    reader=_read,
)
