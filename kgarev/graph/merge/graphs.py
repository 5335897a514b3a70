"""Joins whole graphs."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from kgarev.graph.data import GraphData, edge_table
from kgarev.graph.manifest import SourceInfo
from kgarev.graph.merge.edges import moved, report_contradictions, with_source
from kgarev.graph.merge.nodes import MergedNodes
from kgarev.graph.merge.relations import add_relations
from kgarev.graph.merge.report import MergeReport
from kgarev.graph.merge.untyped import with_types

FORMAT = "merged"


@dataclass(frozen=True)
class Merged:
    data: GraphData
    report: MergeReport
    places: Mapping[str, pl.DataFrame]
    """For each graph but the first, a row for each node: its type and id there, merged_id, and joined."""


def merge(graphs: Mapping[str, GraphData], *, allow_twins: bool = False) -> Merged:
    """Join the graphs by IDs and cross-references, never by name alone.

    Args:
        graphs: By name. Where they name a node, a type or a relation differently, the earlier one decides.
            The name is the `source` of each edge row that has none.
        allow_twins: Whether a later graph may hold one thing under several IDs, as a table does that has
            a disease under both its OMIM and its Orphanet ID. Otherwise two nodes of one graph stay two.
    """
    report = MergeReport()
    (first_name, first), *others = graphs.items()
    nodes = MergedNodes(first, allow_twins, report)
    relations = {relation.id: relation for relation in first.relations}
    edges = {first_name: with_source(pl.DataFrame(first.edges), first_name)}
    places = {}
    for name, given in others:
        data = with_types(given, nodes.keys)
        types, places[name] = nodes.add(name, data)
        used = data.used_relations
        targets = add_relations(name, relations, used, types, report)
        edges[name] = moved(with_source(pl.DataFrame(data.edges), name), used, targets, places[name])
    order = pl.Enum(list(graphs))
    rows = pl.concat(part.with_columns(graph=pl.lit(name, order)) for name, part in edges.items())
    table = nodes.table()
    report_contradictions(rows, pl.DataFrame(table.select(["id", "name", "type"])), relations, report)
    credit = "; ".join(dict.fromkeys(data.credit for data in graphs.values() if data.credit))
    merged = GraphData(
        table, edge_table(rows), tuple(relations.values()), nodes.aliases, FORMAT, credit, _sources(graphs)
    )
    return Merged(merged, report, places)


def _sources(graphs: Mapping[str, GraphData]) -> tuple[SourceInfo, ...]:
    """Each once. A source is missing only if no graph has it."""
    found: dict[str, SourceInfo] = {}
    for source in (source for data in graphs.values() for source in data.sources):
        if source.name not in found or (found[source.name].missing and not source.missing):
            found[source.name] = source
    return tuple(found.values())
