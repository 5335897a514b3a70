"""The edges of the merged graph: their new ends, their sources, and where the graphs disagree."""

import json
from collections.abc import Mapping, Sequence

import polars as pl

from kgarev.graph.merge.relations import Target
from kgarev.graph.merge.report import MergeReport
from kgarev.graph.schema import Relation

_TRIPLET = ["head", "relation", "tail"]


def with_source(edges: pl.DataFrame, graph: str) -> pl.DataFrame:
    """A row that names no source gets the name of its graph as one."""
    member = f'"source":{json.dumps([graph], ensure_ascii=False)}'
    properties = pl.col("properties")
    return edges.with_columns(
        properties=pl.when(properties.is_null() | (properties == "{}"))
        .then(pl.lit(f"{{{member}}}"))
        .when(properties.str.contains(r'[{,] ?"source": ?\['))
        .then(properties)
        .otherwise(pl.lit(f"{{{member},") + properties.str.slice(1))
    )


def moved(
    edges: pl.DataFrame, relations: Sequence[Relation], targets: Mapping[str, Target], places: pl.DataFrame
) -> pl.DataFrame:
    """The edges with the merged graph's IDs. An edge between twins that became one node is dropped."""
    changed = places.filter(pl.col("id") != pl.col("merged_id"))
    parts = [edges.clear()]
    by_relation = edges.partition_by("relation", as_dict=True)
    for relation in relations:
        ends = []
        for end, kind in (("head", relation.head), ("tail", relation.tail)):
            ids = changed.filter(pl.col("type") == kind)
            ends.append(pl.col(end).replace(ids["id"], ids["merged_id"]))
        target = targets[relation.id]
        head, tail = reversed(ends) if target.swapped else ends
        rows = by_relation[(relation.id,)]
        if relation.head == relation.tail:
            rows = rows.filter((head != tail) | (pl.col("head") == pl.col("tail")))
        parts.append(rows.with_columns(head=head, relation=pl.lit(target.id), tail=tail))
    return pl.concat(parts)


def report_contradictions(
    edges: pl.DataFrame, nodes: pl.DataFrame, relations: Mapping[str, Relation], report: MergeReport
) -> None:
    """`edges` has the further column `graph`, an enum in the order of the merge."""
    found = []
    for relation_id in edges.filter("negative")["relation"].unique().sort():
        rows = edges.filter(pl.col("relation") == relation_id).drop("properties")
        affirmed = rows.filter(~pl.col("negative"))
        if relations[relation_id].symmetric:
            affirmed = pl.concat([affirmed, _swapped(affirmed)])
        found.append((relation_id, "denies it", affirmed.join(rows.filter("negative"), on=_TRIPLET)))
    for relation in relations.values():
        if relation.hierarchy and relation.head == relation.tail:
            rows = edges.filter(pl.col("relation") == relation.id, ~pl.col("negative")).drop("properties")
            both = rows.join(_swapped(rows), on=_TRIPLET).filter(pl.col("graph") < pl.col("graph_right"))
            found.append((relation.id, "has it the other way round", both))
    for relation_id, objection, rows in found:
        relation = relations[relation_id]
        rows = rows.filter(pl.col("graph") != pl.col("graph_right"))
        for end, kind in (("head", relation.head), ("tail", relation.tail)):
            named = nodes.filter(pl.col("type") == kind)
            rows = rows.with_columns(pl.col(end).replace(named["id"], named["name"]))
        later = pl.when(pl.col("graph") > pl.col("graph_right")).then("graph").otherwise("graph_right")
        rows = rows.select("head", "tail", "graph", "graph_right", later=later).unique().sort(pl.all())
        for head, tail, affirming, objecting, graph in rows.iter_rows():
            sentence = relation.wording.format(head=head, tail=tail)
            detail = f"{affirming} records that {sentence}; {objecting} {objection}"
            report.conflict("contradiction", graph, detail)


def _swapped(edges: pl.DataFrame) -> pl.DataFrame:
    return edges.with_columns(head="tail", tail="head")
