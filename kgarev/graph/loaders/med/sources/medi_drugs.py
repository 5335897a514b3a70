"""MeDI's approved drugs, with their ATC groups and the IDs that join the other sources' drugs."""

import re
from collections.abc import Sequence
from pathlib import Path

from kgarev.graph.loaders.med.schema import DRUG, DRUG_CLASS
from kgarev.graph.loaders.med.sources import chebi
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.files import ANY, TEXT, csv, read_table
from kgarev.graph.loaders.med.sources.source import Source, SourceFile, on_github

DRUG_ID = r"(CHEBI|DRUGBANK|MESH|UNII|CHEMBL\.COMPOUND|DrugCentral|PUBCHEM\.COMPOUND|RXCUI|UMLS|GTOPDB):\w+"
_COLUMNS = {
    "curie": DRUG_ID,
    "curie_label": TEXT,
    "source_ingredients": ANY,
    "alternate_ids": r"(\[.*\])?",
    "atc_codes": r"(\[.*\])?",
}
_ID = re.compile(r"'([\w.]+:\w+)'")
_ATC_GROUP = re.compile(r"'([A-Z]\d\d[A-Z]{2})")
_OF_PRODUCTS = ("RXCUI:", "UMLS:")
"""MeDI lists these for every strength and pack too. They find the drug, and are not its cross-references."""
_SUBSTANCE = re.compile(r"[A-Z][A-Z -]+|[A-Za-z]+")
"""A regulator's name for one substance. The other entries are products, mixtures and remarks."""


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    table = read_table(paths[0], csv, _COLUMNS)
    drugs = [graph.node(DRUG, *row) for row in table.select("curie", "curie_label").iter_rows()]
    terms = chebi.read_terms(table["curie"].to_list())
    for drug, row in zip(drugs, table.iter_rows(named=True), strict=True):
        identifiers = [one for one in _ID.findall(row["alternate_ids"]) if re.fullmatch(DRUG_ID, one)]
        ingredient = [one for one in identifiers if one.startswith("RXCUI:")][:1]
        graph.add_ids(drug, [*(one for one in identifiers if not one.startswith(_OF_PRODUCTS)), *ingredient])
        graph.add_ids(drug, identifiers, shown=False)
        name, definition = terms.get(drug.id, ("", ""))
        if name:
            graph.add_names(drug, [name])
        if definition:
            graph.define(drug, definition)
        listed = [name.strip() for name in row["source_ingredients"].split("|")]
        graph.add_names(drug, [name.lower() for name in listed if _SUBSTANCE.fullmatch(name)])
        for code in _ATC_GROUP.findall(row["atc_codes"]):
            group = graph.node(DRUG_CLASS, f"ATC:{code}", f"ATC group {code}", rank=1)
            graph.add_names(group, [code])
            graph.edge(drug, "in_class", group)


SOURCE = Source(
    name="MeDI drug list",
    credit=f"MeDI, Every Cure (CC0), with names and definitions from ChEBI {chebi.RELEASE} (CC BY 4.0)",
    release="commit 5a38972",
    holds="approved drugs with their IDs and ATC groups",
    files=(
        SourceFile(
            on_github(
                "everycure-org/medi",
                "5a38972c98bac2296168ce6fb7b9b7bdbc9b18d3",
                "medi/data/drugs/03_primary/drug_list_stringent.csv",
            ),
            "629b0eeafc628e83f2c64c2997f451691d9b10ec009cf8b0b9caec38ae07c202",
        ),
    ),
    reader=_read,
)
