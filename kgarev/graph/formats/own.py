"""A user's own tables: edges, and perhaps nodes and synonyms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.data import GraphData, edge_table, node_table
from kgarev.graph.formats.files import Source
from kgarev.graph.formats.own_nodes import Census
from kgarev.graph.inference import check_count, types_by_role, with_relations
from kgarev.graph.report import Report
from kgarev.graph.schema_file import SchemaFile, read_schema_file
from kgarev.graph.tabular.columns import ENDS, edge_roles
from kgarev.graph.tabular.options import TableOptions
from kgarev.graph.tabular.table import Table, open_tables
from kgarev.graph.wording import UNTYPED, short_nouns, type_of, verb_of
from kgarev.progress import Progress


@dataclass(frozen=True)
class _Spelling:
    """Labels that differ only in case, spaces or underscores are one, and take the first spelling."""

    key: Callable[[str], str]
    shown: Callable[[str], str]

    def of(self, labels: Iterable[str], what: str, report: Report) -> dict[str, str]:
        first: dict[str, str] = {}
        spelt = {label: first.setdefault(self.key(label), self.shown(label)) for label in labels if label}
        report.merge(f"spellings of a {what}", len(spelt) - len(first))
        return spelt


_RELATIONS = _Spelling(verb_of, str)
_TYPES = _Spelling(lambda label: type_of(label).casefold(), type_of)


def read(files: Sequence[Source], options: TableOptions, report: Report, progress: Progress) -> GraphData:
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
    labels = _RELATIONS.of(edges["relation"].unique(maintain_order=True), "relation", report)
    check_count(len(set(labels.values())))
    edges = _typed(edges.with_columns(pl.col("relation").replace(labels)), described)
    given = [*(nodes["type"] for _, nodes in listed), *(edges[f"{end}_type"] for end in ENDS)]
    types = _TYPES.of(
        (label for column in given for label in column.unique(maintain_order=True)), "type", report
    )
    edges = edges.with_columns(pl.col("head_type", "tail_type").replace(types))
    census = Census(report)
    for table, nodes in sorted(listed, key=lambda pair: pair[0].layout.holds):
        if table.layout.holds == "nodes":
            census.enter(table.source, nodes.with_columns(pl.col("type").replace(types)))
    edges = census.resolve(edges, [table.source for table in of_edges])
    for table, nodes in listed:
        if table.layout.holds == "synonyms":
            census.add_synonyms(table.source, nodes)
    nodes = census.nodes()
    if not types:
        nodes, edges = _with_inferred_types(nodes, edges, of_edges[0], report)
    edges, relations = with_relations(edges, described)
    triplets = edges.select(pl.struct("head", "relation", "tail", "negative").hash()).n_unique()
    report.merge("rows that repeat an edge", edges.height - triplets)
    _note_hierarchies((relation.name for relation in relations if not relation.hierarchy), report)
    data = GraphData(node_table(nodes), edge_table(edges), relations, format="table", credit=described.credit)
    kinds = set(nodes["type"].unique())
    return replace(data, aliases=short_nouns(kinds) | described.aliases(kinds))


def _typed(edges: pl.DataFrame, described: SchemaFile) -> pl.DataFrame:
    """With both type columns. Where a row gives no type, the schema file's stands in, or an empty text."""
    labels = edges["relation"].unique()
    for end in ENDS:
        usual = {label: getattr(described.entry(label), end) or "" for label in labels}
        own = pl.col(f"{end}_type").replace("", None) if f"{end}_type" in edges.columns else None
        edges = edges.with_columns(pl.coalesce(own, pl.col("relation").replace(usual)).alias(f"{end}_type"))
    return edges


def _with_inferred_types(
    nodes: pl.DataFrame, edges: pl.DataFrame, table: Table, report: Report
) -> tuple[pl.DataFrame, pl.DataFrame]:
    layout = table.layout
    # A heading that had to be named, such as "drug", says what its column holds.
    usual = edge_roles(layout.header or (), {})
    headings = {
        e: layout.heading(layout.roles[e])
        for e in ENDS
        if layout.header and e in layout.roles.keys() - usual.keys()
    }
    nouns = {
        end: type_of(text).lower().removesuffix(" name").removesuffix(" id") for end, text in headings.items()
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


def _note_hierarchies(verbs: Iterable[str], report: Report) -> None:
    for verb in sorted({*verbs} & {"is a", "isa", "subclass of", "sub class of", "subtype of"}):
        report.notes.append(f'"{verb}" is an ordinary relation; a schema file can make it a hierarchy.')
