"""A made-up core for med, and a made-up file in the format of each of its sources. No row is a real one."""

import gzip
import json
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
import rdata

from kgarev.graph.data import GraphData, edge_table, encode, node_table
from kgarev.graph.loaders.med.schema import ALIASES, NAME, RELATIONS
from kgarev.graph.loaders.med.sources import SOURCES

GENES = ("ALFA", "BRAVO", "CHARLIE", "DELTA", "ECHO")
"""The nth has the HGNC, NCBI and UniProt number n."""
FAMILY, FIRST, SECOND, FEVER, ULCER = (f"MONDO:900000{number}" for number in range(1, 6))
ITCH = "HP:9000001"


def core():
    nodes = [
        *(
            (f"NCBIGene:{n}", symbol, "Gene", [f"HGNC:{n}", f"UniProtKB:P{n}"])
            for n, symbol in enumerate(GENES, 1)
        ),
        (FAMILY, "Lorne syndrome", "Disease", []),
        (FIRST, "Lorne syndrome 1", "Disease", ["OMIM:900001"]),
        (SECOND, "Lorne syndrome 2", "Disease", ["OMIM:900002"]),
        (FEVER, "marsh fever", "Disease", ["MESH:D900004", "UMLS:C9000004"]),
        (ULCER, "reed ulcer", "Disease", ["MESH:D900005"]),
        ("MONDO:9000006", "nocturnal elbow itch", "Disease", ["MESH:D900006"]),
        (ITCH, "Elbow itch", "Phenotype", []),
        ("HP:0000118", "Phenotypic abnormality", "Phenotype", []),
        ("HP:0000006", "Dominant", "Inheritance", []),
        ("HP:0000007", "Recessive", "Inheritance", []),
    ]
    mondo, omim = encode({"source": ["Mondo"]}), encode({"source": ["OMIM"], "reference": ["OMIM:900002"]})
    edges = [
        (FIRST, "disease_is_a", FAMILY, mondo),
        (SECOND, "disease_is_a", FAMILY, mondo),
        ("NCBIGene:2", "gene_disease", SECOND, omim),
        ("NCBIGene:2", "gene_phenotype", ITCH, omim),
    ]
    return GraphData(
        node_table(pl.DataFrame(nodes, ["id", "name", "type", "xrefs"], orient="row")),
        edge_table(pl.DataFrame(edges, ["head", "relation", "tail", "properties"], orient="row")),
        RELATIONS,
        ALIASES,
        NAME,
    )


def path(drug, drugbank, mesh, disease, disease_id, *links):
    """One of DrugMechDB's."""
    names = {mesh: drug, disease_id: disease, "UniProt:P1": "Alfa kinase"}
    about = {"drug": drug, "drugbank": drugbank, "drug_mesh": mesh}
    return {
        "graph": about | {"disease": disease, "disease_mesh": disease_id},
        "nodes": [{"id": identifier, "name": name} for identifier, name in names.items()],
        "links": [{"source": head, "key": verb, "target": tail} for head, verb, tail in links],
        "references": ["https://pubmed.ncbi.nlm.nih.gov/77/"],
    }


PATHS = [
    path(
        *("zorbine", "DB:DB90001", "MESH:C900001", "Marsh fevers", "MESH:D900004"),
        ("MESH:C900001", "decreases activity of", "UniProt:P1"),
        ("UniProt:P1", "causes", "MESH:D900004"),
    ),
    path("zorbidine", "DB:DB90002", "MESH:C900002", "Reed ulcer", "MESH:D900004"),
    path("velcaine", "DB:DB90003", "MESH:C900003", "Elbow itch", "MESH:D900006"),
    path(
        *("velcaine", "DB:DB90003", "MESH:C900003", "Reed ulcer", "MESH:D900005"),
        ("MESH:C900003", "contraindicated for", "MESH:D900005"),
    ),
]
_MONARCH = ("subject", "negated", "predicate", "object", "publications")
_LABEL = tuple(f"final normalized {end} {part}" for end in ("drug", "disease") for part in ("id", "label"))
TABLES = {
    "allG2P_2026-03-28.csv.gz": [
        (
            *("g2p id", "hgnc id", "disease name", "disease mim", "disease MONDO"),
            *("allelic requirement", "confidence", "publications"),
        ),
        ("G2P1", "1", "Lorne syndrome 1", "900001", FAMILY, "biallelic_autosomal", "definitive", "11; 12"),
        ("G2P2", "2", "Lorne syndrome", "", FAMILY, "monoallelic_autosomal", "disputed", ""),
        ("G2P3", "3", "marsh fever", "", FEVER, "monoallelic_autosomal", "refuted", "13"),
        ("G2P4", "4", "marsh fever", "", FEVER, "monoallelic_autosomal", "limited", ""),
        ("G2P5", "5", "reed ulcer, susceptibility to", "", ULCER, "monoallelic_autosomal", "strong", ""),
        ("G2P6", "1", "Lorne syndrome", "", FAMILY, "monoallelic_autosomal", "disputed", ""),
    ],
    "causal_gene_to_disease_association.all.tsv.gz": [
        _MONARCH,
        ("HGNC:1", "", "biolink:causes", FIRST, "PMID:21"),
        ("HGNC:2", "", "biolink:causes", SECOND, ""),
        ("HGNC:3", "", "biolink:causes", FEVER, ""),
        ("HGNC:4", "True", "biolink:causes", ULCER, ""),
    ],
    "correlated_gene_to_disease_association.all.tsv.gz": [
        _MONARCH,
        ("HGNC:2", "", "biolink:gene_associated_with_condition", FAMILY, ""),
        ("HGNC:3", "", "biolink:gene_associated_with_condition", FIRST, ""),
        ("HGNC:4", "", "biolink:contributes_to", FIRST, ""),
        ("HGNC:1", "", "biolink:contributes_to", ULCER, ""),
    ],
    "drug_list_stringent.csv": [
        (
            "curie",
            "curie_label",
            "source_ingredients",
            "is_combination_therapy",
            "alternate_ids",
            "atc_codes",
        ),
        (
            *("CHEBI:9000001", "Zorbine", "ZORBINE SULFATE| ZORBIDINE", "FALSE"),
            *("['DRUGBANK:DB90001', 'MESH:C900001', 'DRUGBANK:DB90002', 'MESH:C900002']", "['Z01AB02']"),
        ),
        ("CHEBI:9000003", "Velcaine(1-)", "VELCAINE", "FALSE", "['DRUGBANK:DB90003']", ""),
    ],
    "targets.tsv": [
        ("GeneID", "drugbank_id", "drugbank_name", "pubmed_ids", "actions", "urls"),
        ("2", "DB90003", "Velcaine", "31|32", "blocker|inhibitor", ""),
        ("999", "DB90003", "Velcaine", "", "agonist", ""),
    ],
    "classes.tsv": [
        ("class_id", "class_name", "class_type"),
        ("D900001", "Soothing Agents", "Pharmacological Action"),
        ("CHEBI:9000009", "soothing agent", "Application"),
        ("N9000001", "Decreased Itch", "Physiologic Effect"),
    ],
    "drug-to-class.tsv": [
        ("drugbank_id", "drugbank_name", "class_id"),
        ("DB90003", "Velcaine", "D900001"),
        ("DB90001", "Zorbine", "CHEBI:9000009"),
        ("DB90003", "Velcaine", "N9000001"),
    ],
    "shiny.RData": [
        ("drug_id", "drug_name", "ind_id", "ind_name", "status"),
        ("DB90001", "Zorbine", "C9000004", "Fever of the marshes, acute", "Approved"),
        ("DB90003", "Velcaine", "C9000004", "Marsh fever", "Terminated"),
        ("DB90003", "Velcaine", "C9000009", "Peat cough", "Approved"),
    ],
    "maxo-annotations.tsv": [
        (
            *("disease_id", "source_id", "maxo_id", "maxo_name", "hpo_id", "relation"),
            *("extension_id", "extension_name"),
        ),
        (FIRST, "PMID:41", "MAXO:9000001", "ointment", ITCH, "treats", "CHEBI:9000003", "velcaine"),
        ("OMIM:900002", "PMID:42", "MAXO:9000002", "bathing", "HP:0000118", "prevents", "", ""),
        (
            SECOND,
            "PMID:43",
            "MAXO:9000001",
            "ointment",
            SECOND,
            "contraindicated",
            "CHEBI:9000001",
            "zorbine",
        ),
    ],
    "maxo_diagnostic_annotations.tsv": [
        ("hpo_id", "predicate_id", "maxo_id", "maxo_label"),
        (ITCH, "is_prenatally_observable_through", "MAXO:9000003", "elbow scan"),
        (ITCH, "is_observable_through", "MAXO:0000001", "medical action"),
    ],
    "matrix_indication_list.xlsx": [
        _LABEL,
        ("CHEBI:9000003", "Velcaine", FEVER, "marsh fever"),
        ("CHEBI:9000001", "Zorbine", ULCER, "reed ulcer"),
    ],
    "matrix_contraindication_list.xlsx": [
        (*_LABEL, "disease contraindicated"),
        ("CHEBI:9000001", "Zorbine", ULCER, "reed ulcer", "bleeding reed ulcer"),
    ],
    "ReactomePathways.gmt": [
        ("Reed growth", "R-HSA-9000001", "ALFA", "echo"),
        ("Viral", "R-HSA-9000002", "gag"),
    ],
}


def write_table(file: Path, rows):
    if file.suffix == ".RData":
        rdata.write_rda(file, {"drug.fr": pd.DataFrame(rows[1:], columns=rows[0], dtype=object)})
    elif file.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(file)
    else:
        if ".csv" in file.suffixes:
            text = pl.DataFrame(rows[1:], rows[0], orient="row").write_csv()
        else:
            text = "".join("\t".join(row) + "\n" for row in rows)
        file.write_bytes(gzip.compress(text.encode()) if file.suffix == ".gz" else text.encode())


def write_files(folder: Path):
    """Gives the paths of each source's files, by its name."""
    for name, rows in TABLES.items():
        write_table(folder / name, rows)
    (folder / "indication_paths.json").write_text(json.dumps(PATHS))
    return {
        source.name: [next(folder / n for n in file.names if (folder / n).exists()) for file in source.files]
        for source in SOURCES
    }
