"""BioKG v1.0.0: a table of links, and tables of metadata and properties, all as triples without a header."""

import re
from collections.abc import Sequence

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData, edge_table, encode, node_table
from kgarev.graph.loaders.biokg_names import naming
from kgarev.graph.loaders.file_roles import Roles
from kgarev.graph.loaders.files import Source
from kgarev.graph.loaders.release_tables import header, refuse, stream_table
from kgarev.graph.schema import Relation
from kgarev.progress import Progress

# fmt: off
_LINKS = (
    ("DDI", "Drug", "interacts with", "Drug", "interacts with",
     "Taking the two drugs together can change the effect of either; how, and how much, is not stated."),
    ("PPI", "Protein", "interacts with", "Protein", "interacts with",
     "The two proteins interact physically."),
    ("DPI", "Drug", "acts on", "Protein", "acts on",
     "The protein is a target, enzyme, carrier or transporter of the drug; which one is not stated."),
    ("DRUG_TARGET", "Drug", "targets", "Protein", "targets",
     "The drug binds the protein and changes its activity, in a direction that is not stated."),
    ("DRUG_ENZYME", "Drug", "has enzyme", "Protein", "has the enzyme",
     "The enzyme metabolises the drug, or the drug inhibits or induces the enzyme."),
    ("DRUG_CARRIER", "Drug", "has carrier", "Protein", "has the carrier",
     "The protein binds the drug and carries it through the body."),
    ("DRUG_TRANSPORTER", "Drug", "has transporter", "Protein", "has the transporter",
     "The protein moves the drug across membranes, or the drug inhibits or induces it."),
    ("DRUG_DISEASE_ASSOCIATION", "Drug", "associated with", "Disease", "is associated with",
     "The drug is linked to the disease as a therapy or as a harm; the link does not say which."),
    ("DRUG_PATHWAY_ASSOCIATION", "Drug", "associated with", "Pathway", "is associated with",
     "The drug acts on the pathway or is processed by it."),
    ("PROTEIN_DISEASE_ASSOCIATION", "Protein", "associated with", "Disease", "is associated with",
     "The protein is a marker, a mechanism or a target in the disease; it need not be a cause."),
    ("PROTEIN_PATHWAY_ASSOCIATION", "Protein", "associated with", "Pathway", "is associated with",
     "The protein takes part in the pathway."),
    ("MEMBER_OF_COMPLEX", "Protein", "member of", "Complex", "is a member of",
     "The protein is one of the parts of the complex."),
    ("RELATED_GENETIC_DISORDER", "Protein", "associated with", "Genetic Disorder", "is associated with",
     "Variants of the protein's gene are linked to the OMIM disorder."),
    ("DISEASE_PATHWAY_ASSOCIATION", "Disease", "associated with", "Pathway", "is associated with",
     "The pathway is involved in the disease."),
    ("DISEASE_GENETIC_DISORDER", "Disease", "associated with", "Genetic Disorder", "is associated with",
     "The OMIM disorder is the disease or one of its forms."),
    ("COMPLEX_IN_PATHWAY", "Complex", "part of", "Pathway", "is part of",
     "The complex takes part in the pathway."),
    ("COMPLEX_TOP_LEVEL_PATHWAY", "Complex", "falls under", "Pathway", "falls under",
     "The complex takes part in some pathway under this top-level one."),
)
# fmt: on
_KINDS_OF_DPI = ("DRUG_TARGET", "DRUG_ENZYME", "DRUG_CARRIER", "DRUG_TRANSPORTER")
_OVERLAPS: dict[str, tuple[str, ...]] = {
    "DPI": _KINDS_OF_DPI,
    **dict.fromkeys(_KINDS_OF_DPI, ("DPI",)),
    "COMPLEX_IN_PATHWAY": ("COMPLEX_TOP_LEVEL_PATHWAY",),
    "COMPLEX_TOP_LEVEL_PATHWAY": ("COMPLEX_IN_PATHWAY",),
}
RELATIONS = tuple(
    Relation(
        key,
        verb,
        head,
        tail,
        f"{{head}} {phrase} {{tail}}",
        description,
        symmetric=head == tail,
        overlaps=_OVERLAPS.get(key, ()),
    )
    for key, head, verb, tail, phrase, description in _LINKS
)
_ALIASES = {
    "Complex": ("protein complex",),
    "Disease": ("condition", "illness"),
    "Drug": ("medication", "medicine", "compound"),
    "Genetic Disorder": ("genetic disease", "inherited disorder"),
    "Protein": ("gene",),
}
_DESCRIBED = re.compile(r"biokg\.(?:metadata|properties)\.(\w+)\.tsv")
_CREDIT = "BioKG v1.0.0, by Walsh, Mohamed and Nováček (https://github.com/dsi-bdi/biokg); CC BY-NC 4.0"


def role(source: Source) -> str | None:
    """A file holds the links, or describes one type of node."""
    if described := _DESCRIBED.fullmatch(source.name):
        return described[1].replace("_", " ").title()
    cells = header(source)
    # Only a file that was named may go by its content: a folder can hold splits of the links too.
    looks_so = source.named and len(cells) == 3 and cells[1].upper() in {each.id for each in RELATIONS}
    return "links" if source.name == "biokg.links.tsv" or looks_so else None


def read(files: Roles, progress: Progress) -> GraphData:
    links = _links(files.one("links", "biokg.links.tsv"), progress)
    # An ID does not tell its type: pathways and complexes share a shape. The relation does.
    ends = pl.concat(links.select(id=end, type=_type_at(end)).unique() for end in ("head", "tail")).unique()
    nodes = [
        _nodes(str(type), linked["id"], files.all(str(type)), progress)
        for (type,), linked in ends.sort("type", "id").group_by("type", maintain_order=True)
    ]
    return GraphData(node_table(*nodes), edge_table(links), RELATIONS, _ALIASES, "biokg", _CREDIT)


def _type_at(end: str) -> pl.Expr:
    return pl.col("relation").replace_strict({each.id: getattr(each, end) for each in RELATIONS})


def _links(source: Source, progress: Progress) -> pl.DataFrame:
    frames = []
    for rows in stream_table(source, ("head", "relation", "tail"), progress, has_header=False):
        unknown = ~pl.col("relation").is_in([relation.id for relation in RELATIONS])
        refuse(source, rows, unknown, "{relation} is not a BioKG relation; check the file and --format")
        for end in ("head", "tail"):
            misplaced = pl.col(end).str.contains(r"^DB\d+$") != (_type_at(end) == "Drug")
            problem = f"{{{end}}} cannot be the {end} of {{relation}}; check the ID and the columns' order"
            refuse(source, rows, misplaced, problem)
        frames.append(rows)
    if not frames:
        raise InputError(f"{source} is empty; get the file again.")
    return pl.concat(frames)


def _nodes(type: str, ids: pl.Series, sources: Sequence[Source], progress: Progress) -> pl.DataFrame:
    metadata: dict[str, dict[str, list[str]]] = {identifier: {} for identifier in ids}
    for source in sources:
        for rows in stream_table(source, ("id", "predicate"), progress, ("value",), has_header=False):
            # Most of the metadata is about entities without a link, which are no nodes.
            kept = rows.filter(pl.col("id").is_in(ids.implode()) & (pl.col("value") != ""))
            kept = kept.with_columns(pl.col("predicate").str.to_uppercase())
            refuse(source, rows, _swapped(ids), "the columns are out of order; write ID, predicate, value")
            for identifier, predicate, values in kept.group_by("id", "predicate").agg("value").iter_rows():
                metadata[identifier].setdefault(predicate, []).extend(values)
    return pl.DataFrame(
        [(key, *naming(key, type, known), _properties(known)) for key, known in metadata.items()],
        schema={
            "id": pl.String,
            "name": pl.String,
            "synonyms": pl.List(pl.String),
            "rank": pl.Int32,
            "properties": pl.String,
        },
        orient="row",
    ).with_columns(type=pl.lit(type))


def _swapped(ids: pl.Series) -> pl.Expr:
    """A known ID stands where the predicate or the name should."""
    linked = ids.implode()
    named_by_id = (pl.col("predicate") == "NAME") & pl.col("value").is_in(linked)
    # A protein's mnemonic can be an accession, so one such row among sound ones proves nothing.
    named_by_id &= ~pl.col("id").is_in(linked).any()
    return ~pl.col("id").is_in(linked) & (pl.col("predicate").is_in(linked) | named_by_id)


def _properties(metadata: dict[str, list[str]]) -> str | None:
    return encode({key: list(dict.fromkeys(values)) for key, values in sorted(metadata.items())})
