"""MeDI's approved drugs, with their ATC groups and the IDs that join the other sources' drugs."""

import re
from collections.abc import Sequence
from pathlib import Path

from kgarev.graph.loaders.med.schema import DRUG, DRUG_CLASS
from kgarev.graph.loaders.med.sources import chebi
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.drugs import doubtful, is_form_of
from kgarev.graph.loaders.med.sources.files import ANY, TEXT, csv, read_table
from kgarev.graph.loaders.med.sources.known import KnownNode
from kgarev.graph.loaders.med.sources.names import share_a_stem
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

DRUG_ID = r"(?:CHEBI|DRUGBANK|MESH|UNII|CHEMBL\.COMPOUND|DrugCentral|PUBCHEM\.COMPOUND|RXCUI|UMLS|GTOPDB):\w+"
_COLUMNS = {
    "curie": DRUG_ID,
    "curie_label": TEXT,
    "source_ingredients": ANY,
    "is_combination_therapy": r"(?i:true|false|)",
    "alternate_ids": r"(\[.*\])?",
    "atc_codes": r"(\[.*\])?",
}
_ID = re.compile(f"'({DRUG_ID})'")
_ATC_GROUP = re.compile(r"'([A-Z]\d\d[A-Z]{2})")
_OF_PRODUCTS = ("RXCUI:", "UMLS:")
"""MeDI lists these for every strength and pack too. They find the drug, and are not its cross-references."""
_SUBSTANCE = re.compile(r"[A-Z][A-Z -]+|[a-z][a-z -]+|[A-Z][a-z]+")
"""A regulator's name for one substance. The other entries are products, mixtures and remarks."""
_CAPITALS = re.compile(r"\b[A-Z]{5,}\b")
_CHARGE = re.compile(r"\(\d?[+-]\)$")
"""MeDI files some drugs under their ion, such as atorvastatin(1-)."""


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    rows = read_table(paths[0], csv, _COLUMNS).to_dicts()
    drugs = [graph.node(DRUG, row["curie"], _name(row)) for row in rows]
    terms = chebi.read_terms([drug.id for drug in drugs])
    for drug, row in zip(drugs, rows, strict=True):
        identifiers = _ID.findall(row["alternate_ids"])
        # Such a row has the IDs and names of relatives too: quinine has quinidine's.
        has_relatives = sum(one.startswith("DRUGBANK:") for one in identifiers) > 1
        substances = [one for one in _substances(row) if not has_relatives or is_form_of(one, drug.name)]
        names = [row["curie_label"], *substances]
        term, definition = terms.get(drug.id, ("", ""))
        # MeDI files a few proteins under the ChEBI term of an unrelated small molecule.
        if share_a_stem(term, " ".join(names)):
            names.append(term)
            graph.define(drug, definition)
        graph.add_names(drug, names)
        if has_relatives:
            graph.add_ids(drug, map(doubtful, identifiers), shown=False)
        else:
            _add_ids(graph, drug, identifiers)
        for code in _ATC_GROUP.findall(row["atc_codes"]):
            group = graph.node(DRUG_CLASS, f"ATC:{code}", f"ATC group {code}", rank=1)
            graph.add_names(group, [code])
            graph.edge(drug, "in_class", group)


def _substances(row: dict[str, str]) -> list[str]:
    listed = [name.strip() for name in row["source_ingredients"].split("|")]
    is_mixture = row["is_combination_therapy"].upper() == "TRUE"
    return [] if is_mixture else [name.lower() for name in listed if _SUBSTANCE.fullmatch(name)]


def _name(row: dict[str, str]) -> str:
    """The label, or the substance where the label is a brand, a trial code or a formula."""
    label, substances = row["curie_label"], _substances(row)
    is_generic = row["curie"].startswith("CHEBI:") and not re.search(r"\d", label)
    if is_generic or not substances or share_a_stem(label, " ".join(substances)):
        return _CAPITALS.sub(lambda word: word[0].lower(), _CHARGE.sub("", label))
    return min(substances, key=len)


def _add_ids(graph: SourceGraph, drug: KnownNode, identifiers: list[str]) -> None:
    ingredient = [one for one in identifiers if one.startswith("RXCUI:")][:1]
    graph.add_ids(drug, [*(one for one in identifiers if not one.startswith(_OF_PRODUCTS)), *ingredient])
    graph.add_ids(drug, identifiers, shown=False)


SOURCE = MedSource(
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
