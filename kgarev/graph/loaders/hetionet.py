"""Hetionet v1.0: a table of nodes and a table of edges, and perhaps some more tables."""

import polars as pl

from kgarev.graph.data import GraphData, edge_table, encoded, listed, node_table
from kgarev.graph.loaders.file_roles import Roles
from kgarev.graph.loaders.files import Source
from kgarev.graph.loaders.release_tables import header, read_table, refuse
from kgarev.graph.schema import Relation
from kgarev.progress import Progress

# fmt: off
_METAEDGES = (
    ("CtD", "Compound", "treats", "Disease", "treats",
     "The drug changes the course of the disease; one that only eases its symptoms palliates it."),
    ("CpD", "Compound", "palliates", "Disease", "palliates",
     "The drug eases the symptoms of the disease without changing its course."),
    ("CbG", "Compound", "binds", "Gene", "binds",
     "The drug binds the gene's protein as a target, enzyme, carrier or transporter, to unstated effect."),
    ("CcSE", "Compound", "causes", "Side Effect", "causes",
     "The drug's label lists the side effect, however rare it is."),
    ("CuG", "Compound", "upregulates", "Gene", "upregulates",
     "The gene's expression rose in cultured cells that were given the drug."),
    ("CdG", "Compound", "downregulates", "Gene", "downregulates",
     "The gene's expression fell in cultured cells that were given the drug."),
    ("CrC", "Compound", "resembles", "Compound", "resembles",
     "The two drugs have similar chemical structures, which need not mean similar effects."),
    ("PCiC", "Pharmacologic Class", "includes", "Compound", "includes",
     "The drug belongs to the class by its mechanism, its effect or its chemistry."),
    ("DaG", "Disease", "associates", "Gene", "associates with",
     "Genetic studies or the literature link the gene to the disease; it need not be a cause."),
    ("DuG", "Disease", "upregulates", "Gene", "upregulates",
     "The gene's expression is higher in samples with the disease than in controls."),
    ("DdG", "Disease", "downregulates", "Gene", "downregulates",
     "The gene's expression is lower in samples with the disease than in controls."),
    ("DpS", "Disease", "presents", "Symptom", "presents with",
     "The disease and the symptom occur together in MEDLINE more often than by chance."),
    ("DlA", "Disease", "localizes", "Anatomy", "localizes to",
     "The disease and the body part occur together in MEDLINE more often than by chance."),
    ("DrD", "Disease", "resembles", "Disease", "resembles",
     "The two diseases occur together in MEDLINE more often than by chance."),
    ("AeG", "Anatomy", "expresses", "Gene", "expresses",
     "The gene is expressed in the tissue, at any level."),
    ("AuG", "Anatomy", "upregulates", "Gene", "upregulates",
     "The gene's expression is higher in the tissue than in others."),
    ("AdG", "Anatomy", "downregulates", "Gene", "downregulates",
     "The gene's expression is lower in the tissue than in others."),
    ("GiG", "Gene", "interacts", "Gene", "interacts with",
     "The proteins of the two genes interact physically."),
    ("GcG", "Gene", "covaries", "Gene", "covaries with",
     "The two genes evolved at correlated rates, which hints at a shared function."),
    ("Gr>G", "Gene", "regulates", "Gene", "regulates",
     "Silencing or overexpressing the first gene changed the expression of the second."),
    ("GpPW", "Gene", "participates", "Pathway", "participates in",
     "The gene's product takes part in the pathway."),
    ("GpBP", "Gene", "participates", "Biological Process", "participates in",
     "The Gene Ontology annotates the gene with the biological process."),
    ("GpMF", "Gene", "participates", "Molecular Function", "participates in",
     "The Gene Ontology annotates the gene with the molecular function."),
    ("GpCC", "Gene", "participates", "Cellular Component", "participates in",
     "The Gene Ontology places the gene's product in the cellular component."),
)
# fmt: on
_SYMMETRIC = {"CrC", "DrD", "GiG", "GcG"}
# Expression in a disease or a tissue was only observed. That after a drug or a silenced gene was provoked.
_CAUSAL = {"CcSE", "CuG", "CdG", "DpS", "Gr>G"}
RELATIONS = tuple(
    Relation(
        key,
        verb,
        head,
        tail,
        f"{{head}} {phrase} {{tail}}",
        description,
        symmetric=key in _SYMMETRIC,
        causal=key in _CAUSAL,
    )
    for key, head, verb, tail, phrase, description in _METAEDGES
)
ALIASES = {
    "Anatomy": ("tissue", "organ", "body part", "anatomical structure"),
    "Biological Process": ("process",),
    "Cellular Component": ("cell component", "organelle"),
    "Compound": ("drug", "medication", "medicine", "chemical"),
    "Disease": ("disorder", "condition", "illness"),
    "Gene": ("protein",),
    "Molecular Function": ("function",),
    "Pharmacologic Class": ("drug class", "pharmacological class", "class"),
    "Side Effect": ("adverse effect", "adverse reaction", "adverse event"),
    "Symptom": ("sign",),
}
_COLUMNS = {
    "nodes": ("id", "name", "kind"),
    "edges": ("source", "metaedge", "target"),
    "synonyms": ("id", "synonym"),
    "definitions": ("id", "definition"),
    "indications": ("drugbank_id", "doid_id", "category"),
    "xrefs": ("doid_code", "resource", "resource_id"),
}
_NAMED = {"nodes": "hetionet-v1.0-nodes.", "edges": "hetionet-v1.0-edges.", "indications": "indications.tsv"}
# The curators chose one category for each pair, so NOT denies both of the others.
_INDICATED = {"DM": "CtD", "SYM": "CpD"}
CREDIT = "Hetionet v1.0, by Himmelstein and others (https://het.io); parts are for non-commercial use only"


def role(source: Source) -> str | None:
    columns = set(header(source))
    by_header = (name for name, wanted in _COLUMNS.items() if set(wanted) <= columns)
    # The name still tells when the start of a file is damaged, so that the error can say what is wrong.
    by_name = (name for name, start in _NAMED.items() if source.name.startswith(start))
    return next(by_header, None) or next(by_name, None)


def read(files: Roles, progress: Progress) -> GraphData:
    node_file = files.one("nodes", "hetionet-v1.0-nodes.tsv")
    edge_file = files.one("edges", "hetionet-v1.0-edges.sif.gz")
    nodes = read_table(node_file, _COLUMNS["nodes"], progress).unique(_COLUMNS["nodes"], keep="first")
    nodes = nodes.sort("line").rename({"kind": "type"})
    refuse(
        node_file, nodes, ~pl.col("id").is_first_distinct(), "the ID {id} is repeated; keep one row for it"
    )
    edges = [_edges(edge_file, nodes, progress)]
    if source := files.optional("indications"):
        edges += _non_indications(source, nodes, progress)
    if source := files.optional("synonyms"):
        synonyms = _grouped(source, "synonym", progress).rename({"synonym": "synonyms"})
        nodes = nodes.join(synonyms, on="id", how="left").with_columns(pl.col("synonyms").fill_null([]))
    if source := files.optional("definitions"):
        nodes = nodes.join(_grouped(source, "definition", progress), on="id", how="left")
    if source := files.optional("xrefs"):
        nodes = nodes.join(_xrefs(source, progress), on="id", how="left").with_columns(
            pl.col("xrefs").fill_null([])
        )
    if extras := [column for column in ("definition", "xrefs") if column in nodes.columns]:
        nodes = nodes.with_columns(properties=encoded(**{column: pl.col(column) for column in extras}))
    return GraphData(node_table(nodes), edge_table(*edges), RELATIONS, ALIASES, "hetionet", CREDIT)


def _edges(source: Source, nodes: pl.DataFrame, progress: Progress) -> pl.DataFrame:
    rows = read_table(source, _COLUMNS["edges"], progress)
    unknown = ~pl.col("metaedge").is_in([relation.id for relation in RELATIONS])
    refuse(source, rows, unknown, "{metaedge} is not a Hetionet metaedge; use an abbreviation such as CtD")
    for end, kinds in (
        ("source", {relation.id: relation.head for relation in RELATIONS}),
        ("target", {relation.id: relation.tail for relation in RELATIONS}),
    ):
        kind = pl.col(end).replace_strict(nodes["id"], nodes["type"], default=None)
        problem = f"the nodes file lacks {{{end}}}; check that both files are whole and belong together"
        refuse(source, rows, kind.is_null(), problem)
        problem = f"{{{end}}} cannot be the {end} of {{metaedge}}; check the order of the columns"
        refuse(source, rows, kind != pl.col("metaedge").replace_strict(kinds), problem)
    return rows.select(head="source", relation="metaedge", tail="target")


def _non_indications(source: Source, nodes: pl.DataFrame, progress: Progress) -> list[pl.DataFrame]:
    """The NOT rows as negative edges. The other rows only repeat the edges file."""
    rows = read_table(source, _COLUMNS["indications"], progress)
    category = pl.col("category").str.to_uppercase()
    problem = "the category is {category}; write DM, SYM or NOT"
    refuse(source, rows, ~category.is_in([*_INDICATED, "NOT"]), problem)
    rows = rows.filter(category == "NOT")
    ends = {}
    for end, column, kind in (("head", "drugbank_id", "Compound"), ("tail", "doid_id", "Disease")):
        ends[end] = f"{kind}::" + pl.col(column).str.strip_prefix(f"{kind}::").str.to_uppercase()
        known = nodes.filter(pl.col("type") == kind)["id"].implode()
        problem = f"the nodes file has no {kind} {{{column}}}; correct the row, or load without this file"
        refuse(source, rows, ~ends[end].is_in(known), problem)
    properties = encoded(
        reason=listed(pl.lit("judged not an indication by curators")),
        origin=listed(pl.lit("indications.tsv")),
    )
    return [
        rows.select(**ends, relation=pl.lit(relation_id), negative=pl.lit(True), properties=properties)
        for relation_id in _INDICATED.values()
    ]


def _xrefs(source: Source, progress: Progress) -> pl.DataFrame:
    rows = read_table(source, _COLUMNS["xrefs"], progress)
    xref = pl.format("{}:{}", pl.col("resource").replace("MSH", "MESH"), "resource_id")
    return rows.group_by(id="Disease::" + pl.col("doid_code")).agg(xrefs=xref.unique().sort())


def _grouped(source: Source, column: str, progress: Progress) -> pl.DataFrame:
    rows = read_table(source, ("id",), progress, optional=(column,)).filter(pl.col(column) != "")
    return rows.group_by("id").agg(pl.col(column).unique(maintain_order=True))
