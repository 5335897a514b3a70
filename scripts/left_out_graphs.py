"""Store the graphs primekg and emckg, which the questions in questions/left_out.tsv are about.

    python scripts/left_out_graphs.py DATA

DATA is the shared data folder. Both graphs go into the library at the settings' home.
"""

import sys
from pathlib import Path

import polars as pl

from kgarev.graph.data import GraphData, edge_table, node_table
from kgarev.graph.schema import Relation
from kgarev.library import Library
from kgarev.settings import load_settings

TYPES = {"gene/protein": "Protein", "effect/phenotype": "Phenotype"}
# The source's label, the head's type, the verb, the tail's type, and what an edge means.
PRIMEKG = (
    ("target", "Drug", "targets", "Protein", "The drug acts on the protein"),
    ("enzyme", "Drug", "has enzyme", "Protein", "The enzyme metabolizes the drug or is affected by it"),
    ("transporter", "Drug", "has transporter", "Protein", "The protein moves the drug across membranes"),
    ("carrier", "Drug", "has carrier", "Protein", "The protein carries the drug around the body"),
    ("indication", "Drug", "has indication", "Disease", "The drug is indicated for the disease"),
    ("side effect", "Drug", "has side effect", "Phenotype", "The drug can cause the phenotype"),
    ("synergistic interaction", "Drug", "synergizes with", "Drug", "The two drugs interact"),
    ("ppi", "Protein", "interacts with", "Protein", "The two proteins interact physically"),
    ("associated with", "Protein", "is associated with", "Disease", "Studies link it to the disease"),
    ("associated with", "Protein", "is associated with", "Phenotype", "Studies link it to the phenotype"),
    ("interacts with", "Protein", "interacts with", "Biological Process", "It takes part in the process"),
    ("interacts with", "Protein", "interacts with", "Molecular Function", "It has the function"),
    ("interacts with", "Protein", "interacts with", "Cellular Component", "It is found in the component"),
    ("expression present", "Protein", "is expressed in", "Anatomy", "It is present in the tissue"),
    ("parent-child", "Disease", "is parent or child of", "Disease", "One disease is a form of the other"),
)
EMCKG = (
    ("has_symptom", "Disease", "has symptom", "Symptom", "Patients with the disease report the symptom"),
    ("need_medical_test", "Disease", "needs medical test", "Medical Test", "The disease calls for the test"),
    ("need_medication", "Disease", "needs medication", "Medication", "It is given for the disease"),
)


def graph(rows: pl.DataFrame, specs: tuple, credit: str) -> GraphData:
    """Each row has a label and two ends, x and y. A row is turned round where its types call for it."""
    relations, nodes, edges = [], [], []
    for label, head, verb, tail, meaning in specs:
        key = f"{head} {verb} {tail}".lower().replace(" ", "_")
        wording = f"{{head}} {verb} {{tail}}"
        relations.append(Relation(key, verb, head, tail, wording, f"{meaning}.", symmetric=head == tail))
        for one, other in ("xy",) if head == tail else ("xy", "yx"):
            found = rows.filter(label=label, **{f"{one}_type": head, f"{other}_type": tail})
            edges.append(found.select(head=f"{one}_index", relation=pl.lit(key), tail=f"{other}_index"))
            nodes += [found.select(id=f"{end}_index", name=f"{end}_name", type=f"{end}_type") for end in "xy"]
    tables = node_table(pl.concat(nodes).unique()), edge_table(pl.concat(edges).unique())
    return GraphData(*tables, tuple(relations), credit=credit)


def primekg(data: Path) -> GraphData:
    rows = pl.read_csv(data / "primekg" / "kg.sample.csv.gz", infer_schema=False)
    types = pl.col("x_type", "y_type").replace(TYPES).str.replace_all("_", " ").str.to_titlecase()
    rows = rows.with_columns(types, label="display_relation")
    return graph(rows, PRIMEKG, "A sample of PrimeKG; its DrugBank content is for non-commercial use only")


def emckg(data: Path) -> GraphData:
    file, columns = data / "qa" / "emckg" / "triples.tsv", ["x_index", "label", "y_index"]
    rows = pl.read_csv(file, separator="\t", has_header=False, new_columns=columns, quote_char=None)
    rows = rows.with_columns(
        **{f"{end}_name": pl.col(f"{end}_index").str.replace_all("_", " ") for end in "xy"},
        x_type=pl.lit("Disease"),
        y_type=pl.col("label").replace_strict({spec[0]: spec[3] for spec in EMCKG}, default=None),
    )
    return graph(rows, EMCKG, "EMCKG, from MindMap by Wen, Wang and Sun; no licence is granted")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    library = Library(load_settings().home)
    for name, read in (("primekg", primekg), ("emckg", emckg)):
        for relation in library.store(name, read(Path(sys.argv[1]))).schema.relations:
            print(f"{name}: ({relation.head}, {relation.name}, {relation.tail}), {relation.count} edges")


if __name__ == "__main__":
    main()
