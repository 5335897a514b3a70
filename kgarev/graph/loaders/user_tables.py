"""A user's own tables: edges, and perhaps nodes and synonyms."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData, edge_table, node_table
from kgarev.graph.loaders.files import Source
from kgarev.graph.loaders.labels import UNTYPED, categories_of, noun_of, short_nouns, types_of, verb_of
from kgarev.graph.loaders.schema_file import SchemaFile, read_schema_file
from kgarev.graph.loaders.schema_inference import check_count, types_by_role, with_relations
from kgarev.graph.loaders.tables.columns import ENDS, edge_roles
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.table import Table, open_tables
from kgarev.graph.loaders.user_nodes import NodeResolver
from kgarev.graph.report import LoadReport
from kgarev.progress import Progress


def read(files: Sequence[Source], options: TableOptions, report: LoadReport, progress: Progress) -> GraphData:
    described = read_schema_file(options.schema)
    tables = open_tables(files, options, report, progress)
    of_edges = [table for table in tables if table.layout.holds == "edges"]
    if not of_edges:
        names = ", ".join(str(table.source) for table in tables)
        raise InputError(f"{names} holds no edges; give a table of head, relation and tail too.")
    listed = [(table, table.nodes()) for table in tables if table not in of_edges]
    edges = pl.concat(
        (table.edges().with_columns(file=pl.lit(n, pl.UInt16)) for n, table in enumerate(of_edges)),
        how="diagonal",
    )
    progress("Matching the ends of edges to nodes")
    labels = _relation_labels(edges["relation"].unique(maintain_order=True), report)
    check_count(len(set(labels.values())))
    edges = _typed(edges.with_columns(pl.col("relation").replace(labels)), described)
    undirected = edges.group_by("relation").agg(pl.col("undirected").all()).filter("undirected")
    described = described.with_symmetric(undirected["relation"])
    given = [*(nodes["type"] for _, nodes in listed), *(edges[f"{end}_type"] for end in ENDS)]
    types = _type_labels([label for column in given for label in column.unique(maintain_order=True)], report)
    edges = edges.with_columns(pl.col("head_type", "tail_type").replace(types))
    resolver = NodeResolver(report)
    for table, nodes in sorted(listed, key=lambda pair: pair[0].layout.holds):
        if table.layout.holds == "nodes":
            resolver.enter(table.source, nodes.with_columns(pl.col("type").replace(types)))
    edges = resolver.resolve(edges, [table.source for table in of_edges])
    for table, nodes in listed:
        if table.layout.holds == "synonyms":
            resolver.add_synonyms(table.source, nodes)
    nodes = resolver.nodes()
    if not types and _is_prefixed(nodes):
        nodes = nodes.with_columns(type=_prefix("id"))
        edges = edges.with_columns(head_type=_prefix("head"), tail_type=_prefix("tail"))
    elif not types:
        nodes, edges = _with_inferred_types(nodes, edges, of_edges[0], report)
    edges, relations = with_relations(edges, described)
    triplets = edges.select(pl.struct("head", "relation", "tail", "negative").hash()).n_unique()
    report.merge("rows that repeat an edge", edges.height - triplets)
    data = GraphData(node_table(nodes), edge_table(edges), relations, format="table", credit=described.credit)
    kinds = set(nodes["type"].unique())
    return replace(data, aliases=short_nouns(kinds) | described.aliases(kinds))


def _relation_labels(labels: Iterable[str], report: LoadReport) -> dict[str, str]:
    """Labels that differ only in case, spacing or stray marks are one, and take the first spelling."""
    keys = {label: _key(verb_of(label)) for label in labels}
    first: dict[str, str] = {}
    spelt = {label: first.setdefault(key, label.rstrip(".,;") or label) for label, key in keys.items()}
    report.merge("spellings of a relation", len(spelt) - len(first))
    return spelt


def _type_labels(labels: Iterable[str], report: LoadReport) -> dict[str, str]:
    """As `_relation_labels`, and a plural is its singular."""
    chosen = types_of(labels)
    first: dict[str, str] = {}
    for kind in chosen.values():
        first.setdefault(_key(kind), kind)
    spelt = {
        label: first.get(_key(kind).removesuffix("s")) or first[_key(kind)] for label, kind in chosen.items()
    }
    report.merge("spellings of a type", len(spelt) - len(set(spelt.values())))
    _note_second_types(spelt, report)
    return spelt


def _key(words: str) -> str:
    return re.sub(r"(?<=[^\W\d])[ -](?=\w)", "", words.casefold())


def _note_second_types(types: Mapping[str, str], report: LoadReport) -> None:
    kinds = set(types.values())
    pairs = {
        (kind, other)
        for label, kind in types.items()
        for other in categories_of(label)
        if other in kinds and other != kind
    }
    for kind, other in sorted(pairs):
        report.notes.append(f"A node has one type, so those that are both {kind} and {other} are {kind}.")


def _prefix(column: str) -> pl.Expr:
    """The type in an ID such as Compound::DB00437."""
    return pl.col(column).str.extract(r"^([A-Z][A-Za-z ]+)::")


def _is_prefixed(nodes: pl.DataFrame) -> bool:
    return not nodes.select(_prefix("id")).to_series().has_nulls()


def _typed(edges: pl.DataFrame, described: SchemaFile) -> pl.DataFrame:
    """With both type columns. Where a row gives no type, the schema file's stands in, or an empty text."""
    labels = edges["relation"].unique()
    for end in ENDS:
        usual = {label: getattr(described.entry(label), end) or "" for label in labels}
        own = pl.col(f"{end}_type").replace("", None) if f"{end}_type" in edges.columns else None
        edges = edges.with_columns(pl.coalesce(own, pl.col("relation").replace(usual)).alias(f"{end}_type"))
    return edges


def _with_inferred_types(
    nodes: pl.DataFrame, edges: pl.DataFrame, table: Table, report: LoadReport
) -> tuple[pl.DataFrame, pl.DataFrame]:
    layout = table.layout
    # A heading that had to be named, such as "drug", says what its column holds.
    usual = edge_roles(layout.header or (), {})
    nouns = {
        end: noun_of(layout.heading(layout.roles[role]))
        for end in ENDS
        for role in (f"{end}_id", f"{end}_name", end)
        if layout.header and role in layout.roles.keys() - usual.keys()
    }
    slots = types_by_role(
        edges, {end: noun for end, noun in nouns.items() if noun.replace(" ", "").isalpha() and len(noun) > 2}
    )
    found = sorted(set(slots.values()) - {UNTYPED})
    if not found:
        report.notes.append(
            "The table gives no types. Questions are read better with them: add type columns or --schema."
        )
        return nodes, edges
    report.notes.append(
        f"The table gives no types, so these were taken from its words: {', '.join(found)}. "
        "--schema can set others."
    )
    edges = edges.with_columns(
        pl.col("relation")
        .replace({label: kind for (label, at), kind in slots.items() if at == end})
        .alias(f"{end}_type")
        for end in ENDS
    )
    typed = pl.concat(edges.select(id=end, type=f"{end}_type").unique() for end in ENDS).unique()
    nodes = nodes.drop("type").join(typed, on="id", how="left")
    return nodes.with_columns(pl.col("type").fill_null(UNTYPED)), edges
