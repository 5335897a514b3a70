"""PrimeKG's kg.csv. It holds each edge in both directions, so an edge's types tell its direction."""

from dataclasses import replace

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData, edge_table, encode, encoded, listed, node_table
from kgarev.graph.loaders.file_roles import Roles
from kgarev.graph.loaders.files import Source, head
from kgarev.graph.loaders.labels import relation_for, type_of
from kgarev.graph.loaders.schema_inference import turned
from kgarev.graph.loaders.tables.columns import key_of
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.table import Table, open_grid
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Relation
from kgarev.progress import Progress

_PARTS = ("index", "id", "type", "name", "source")
_COLUMNS = ("relation", "display_relation", *(f"{end}_{part}" for end in "xy" for part in _PARTS))
_TYPES = {"gene/protein": "Gene", "effect/phenotype": "Phenotype"}
_PROCESS, _FUNCTION, _COMPONENT = "Biological Process", "Molecular Function", "Cellular Component"
_KIN = "One is a form or a part of the other; the file does not say which."
_EXPOSED = "Studies of the exposure report a link, to unstated effect."
# The source's relation and display relation, then head, verb, tail and meaning.
# fmt: off
_RELATIONS = (
    ("indication", "", "Drug", "indicated for", "Disease",
     "The drug is approved for the disease."),
    ("off-label use", "", "Drug", "used off-label for", "Disease",
     "The drug is used for the disease without approval."),
    ("contraindication", "", "Drug", "contraindicated in", "Disease",
     "The drug should not be given in the disease."),
    ("drug_protein", "target", "Drug", "targets", "Gene",
     "The drug acts on the gene's protein, to unstated effect."),
    ("drug_protein", "enzyme", "Drug", "has enzyme", "Gene",
     "The enzyme metabolises the drug, or is affected by it."),
    ("drug_protein", "transporter", "Drug", "has transporter", "Gene",
     "The protein moves the drug across membranes, or is affected by it."),
    ("drug_protein", "carrier", "Drug", "has carrier", "Gene",
     "The protein carries the drug around the body."),
    ("drug_effect", "", "Drug", "has side effect", "Phenotype",
     "The drug's label lists the effect, however rare it is."),
    ("drug_drug", "", "Drug", "interacts with", "Drug",
     "The drugs interact. The source says synergistic, which need not mean useful."),
    ("disease_protein", "", "Disease", "associated with", "Gene",
     "Studies link the gene to the disease; it need not be a cause."),
    ("disease_phenotype_positive", "", "Disease", "has phenotype", "Phenotype",
     "Some patients with the disease have the phenotype."),
    ("phenotype_protein", "", "Gene", "associated with", "Phenotype",
     "Studies link the gene to the phenotype."),
    ("protein_protein", "", "Gene", "interacts with", "Gene",
     "The proteins of the two genes interact physically."),
    ("anatomy_protein_present", "", "Anatomy", "expresses", "Gene",
     "The gene is expressed in the tissue."),
    ("pathway_protein", "", "Gene", "participates in", "Pathway",
     "The gene's product takes part in the pathway."),
    ("bioprocess_protein", "", "Gene", "participates in", _PROCESS,
     "The Gene Ontology annotates the gene with the process."),
    ("molfunc_protein", "", "Gene", "has function", _FUNCTION,
     "The Gene Ontology annotates the gene with the function."),
    ("cellcomp_protein", "", "Gene", "located in", _COMPONENT,
     "The Gene Ontology places the gene's product there."),
    ("exposure_disease", "", "Exposure", "linked to", "Disease", _EXPOSED),
    ("exposure_protein", "", "Exposure", "interacts with", "Gene", _EXPOSED),
    ("exposure_bioprocess", "", "Exposure", "interacts with", _PROCESS, _EXPOSED),
    ("exposure_molfunc", "", "Exposure", "interacts with", _FUNCTION, _EXPOSED),
    ("exposure_cellcomp", "", "Exposure", "interacts with", _COMPONENT, _EXPOSED),
    *((f"{word}_{word}", "", kind, "is parent or child of", kind, _KIN) for word, kind in (
        ("disease", "Disease"), ("phenotype", "Phenotype"), ("anatomy", "Anatomy"), ("pathway", "Pathway"),
        ("exposure", "Exposure"), ("bioprocess", _PROCESS), ("molfunc", _FUNCTION), ("cellcomp", _COMPONENT),
    )),
)
# fmt: on
_CAUSAL = {"drug_effect", "disease_phenotype_positive"}
_DENIALS = {
    "disease_phenotype_negative": "disease_phenotype_positive",
    "anatomy_protein_absent": "anatomy_protein_present",
}
_ALIASES = {
    "Anatomy": ("tissue", "organ", "body part"),
    _PROCESS: ("process",),
    _COMPONENT: ("organelle",),
    "Disease": ("disorder", "condition", "illness"),
    "Drug": ("compound", "medication", "medicine"),
    "Gene": ("protein",),
    _FUNCTION: ("function",),
    "Phenotype": ("symptom", "finding"),
}
# For each source of IDs, the prefix and the width that the file has dropped.
_PREFIXES = {
    "GO": ("GO", 7),
    "HPO": ("HP", 7),
    "UBERON": ("UBERON", 7),
    "MONDO": ("MONDO", 7),
    "MONDO_grouped": ("MONDO", 7),
    "NCBI": ("NCBIGene", 0),
}
_CREDIT = (
    "PrimeKG, by Chandak, Huang and Zitnik; each source's terms apply, and DrugBank's are non-commercial"
)


def role(source: Source) -> str | None:
    start = key_of(" ".join(head(source)[:20]))
    return "edges" if all(key_of(column) in start for column in _COLUMNS) else None


def read(files: Roles, progress: Progress) -> GraphData:
    source, broken = files.one("edges", "kg.csv"), LoadReport()
    options = TableOptions({"head": "x_index", "tail": "y_index"})
    table = Table(open_grid(source, options, progress), options, broken, "edges")
    places = {key_of(name): str(place) for place, name in enumerate(table.layout.header or ())}
    nodes, pairs = [], []
    for batch in table.rows():
        rows = batch.select("line", **{column: places[key_of(column)] for column in _COLUMNS})
        bad = pl.any_horizontal(
            pl.col(_COLUMNS) == "", ~pl.col("x_index", "y_index").str.contains(r"^\d{1,9}$")
        )
        broken.skip(source, "a cell is empty, or an index is no number", rows.filter(bad)["line"])
        if broken.skipped:
            raise InputError(f"{broken.skipped[0]}. Get the file again.")
        nodes.append(
            pl.concat(rows.select(**{part: f"{end}_{part}" for part in _PARTS}) for end in "xy")
            .unique()
            .with_columns(pl.col("index").cast(pl.Int32), _copied(pl.exclude("index")))
        )
        pairs.append(
            rows.select(
                pl.col("relation", "display_relation").cast(pl.Categorical),
                head=pl.col("x_index").cast(pl.Int32),
                tail=pl.col("y_index").cast(pl.Int32),
            )
        )
    entries = _entries(source, pl.concat(nodes).unique())
    found = _nodes(entries)
    ends = pl.col("head", "tail").replace_strict(entries["index"], entries["first"])
    edges, relations = _edges(pl.concat(frame.with_columns(ends) for frame in pairs), found)
    return GraphData(node_table(found), edge_table(*edges), relations, _ALIASES, "primekg", _CREDIT)


def _copied(texts: pl.Expr) -> pl.Expr:
    """A slice of text keeps its whole batch in memory."""
    return texts + ""


def _entries(source: Source, nodes: pl.DataFrame) -> pl.DataFrame:
    """The file gives each name of an ID an index of its own. `first` is the lowest, and stands for all."""
    if nodes.is_empty():
        raise InputError(f"{source} has a header and no rows; get the file again.")
    if (repeated := nodes.filter(pl.col("index").is_duplicated())).height:
        raise InputError(
            f"{source} gives the index {repeated['index'][0]} to two nodes; load one release at a time."
        )
    # A group of diseases is listed under MONDO_grouped, but its IDs are MONDO's.
    identity = "type", "id", pl.col("source").str.strip_suffix("_grouped")
    return nodes.sort("index").with_columns(first=pl.col("index").min().over(*identity))


def _nodes(entries: pl.DataFrame) -> pl.DataFrame:
    nodes = (
        entries.drop("index")
        .group_by(index="first")
        .agg(
            pl.col("id", "type", "name", "source").first(),
            synonyms=pl.col("name").unique(maintain_order=True).slice(1),
        )
    )
    types = {label: _TYPES.get(label) or type_of(label) for label in nodes["type"].unique()}
    prefix, width = (
        pl.col("source").replace_strict({s: p[n] for s, p in _PREFIXES.items()}, default=None) for n in (0, 1)
    )
    members = nodes.select("index", "source", pl.col("id").str.split("_")).explode("id")
    xrefs = members.group_by("index", maintain_order=True).agg(
        xrefs=(prefix + ":" + pl.col("id").str.zfill(width.fill_null(0))).drop_nulls()
    )
    nodes = nodes.with_columns(pl.col("type").replace(types)).join(xrefs, on="index").sort("index")
    # Two sources may use one ID for different things.
    first = pl.struct("type", "id").is_first_distinct()
    return nodes.with_columns(
        id=pl.when(first).then("id").otherwise(pl.format("{}#{}", "id", "index")),
        properties=encoded(
            source=listed(pl.col("source")),
            index=listed(pl.col("index").cast(pl.String)),
            xrefs=pl.col("xrefs"),
        ),
    )


def _edges(rows: pl.DataFrame, nodes: pl.DataFrame) -> tuple[list[pl.DataFrame], tuple[Relation, ...]]:
    def of_node(end: str, column: str) -> pl.Expr:
        return pl.col(end).replace_strict(nodes["index"], nodes[column].cast(pl.Categorical))

    rows = rows.with_columns(head_type=of_node("head", "type"), tail_type=of_node("tail", "type"))
    groups = rows.partition_by(
        "relation", "display_relation", "head_type", "tail_type", as_dict=True, include_key=False
    )
    pairs: dict[tuple[Relation, str, str], list[pl.DataFrame]] = {}
    for key, group in groups.items():
        label, display, head_type, tail_type = map(str, key)
        relation = _relation(_DENIALS.get(label, label), display, head_type, tail_type)
        backward = (
            pl.col("head") > pl.col("tail") if relation.symmetric else pl.lit(relation.head != head_type)
        )
        pairs.setdefault((relation, label, display), []).append(turned(group, backward))
    edges = [
        pl.concat(frames)
        .unique()
        .select(
            of_node("head", "id"),
            of_node("tail", "id"),
            relation=pl.lit(relation.id),
            negative=pl.lit(label in _DENIALS),
            properties=pl.lit(
                encode({"relation": [label] if label in _DENIALS else [], "display_relation": [display]})
            ),
        )
        for (relation, label, display), frames in pairs.items()
    ]
    order = [row[0] for row in _RELATIONS]
    relations = sorted(
        {relation for relation, *_ in pairs},
        key=lambda r: ([*order, r.predicate.id].index(r.predicate.id), r.id),
    )
    return edges, tuple(relations)


def _relation(label: str, display: str, *types: str) -> Relation:
    for known, shown, first, verb, second, meaning in _RELATIONS:
        if known == label and shown in ("", display) and {first, second} == {*types}:
            relation = relation_for(verb, first, second, shared=False)
            key = f"{label}:{shown}" if shown else label
            return replace(
                relation,
                id=key,
                source_id=label if shown else "",
                description=meaning,
                symmetric=first == second,
                causal=label in _CAUSAL,
            )
    # A later release may have more. Such a relation keeps the source's words.
    first, second = sorted(types)
    relation = relation_for(display, first, second, shared=False)
    return replace(
        relation, id=f"{label}:{display} ({first}, {second})", source_id=label, symmetric=first == second
    )
