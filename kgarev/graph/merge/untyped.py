"""Types for a table that gives none, from the nodes that its IDs find in the earlier graphs."""

from dataclasses import replace

import polars as pl

from kgarev.graph.data import GraphData, node_table
from kgarev.graph.loaders.labels import UNTYPED
from kgarev.graph.merge.keys import keys_of


def with_types(data: GraphData, earlier: pl.DataFrame) -> GraphData:
    """An untyped end of a relation takes a type if every node there that `earlier`, a table of keys, knows
    is of that one type."""
    if UNTYPED not in data.nodes["type"].unique().to_pylist():
        return data
    nodes, edges = pl.DataFrame(data.nodes).with_row_index("node"), pl.DataFrame(data.edges)
    untyped = nodes.filter(pl.col("type") == UNTYPED)
    known = keys_of(untyped).filter("public").select("node", "key").join(earlier.select("key", "type"), "key")
    relations, at_ends = [], []
    for relation in data.used_relations:
        rows, types = edges.filter(pl.col("relation") == relation.id), [relation.head, relation.tail]
        for place, end in enumerate(("head", "tail")):
            if types[place] == UNTYPED:
                ends = rows[end]
                if relation.symmetric or relation.hierarchy:
                    ends = pl.concat([rows["head"], rows["tail"]])
                members = untyped.filter(pl.col("id").is_in(ends.implode()))
                types[place] = _common_type(known.join(members, on="node", how="semi"))
                at_ends.append(members.with_columns(type=pl.lit(types[place])))
        relations.append(replace(relation, head=types[0], tail=types[1]))
    placed = pl.concat([untyped.clear(), *at_ends]).unique(["type", "id"], keep="first", maintain_order=True)
    others = nodes.join(placed, on="node", how="anti", maintain_order="left")
    placed = placed.join(others, on=["type", "id"], how="anti", maintain_order="left")
    return replace(data, nodes=node_table(others, placed), relations=tuple(relations))


def _common_type(found: pl.DataFrame) -> str:
    of_all = found.group_by("type").agg(pl.col("node").n_unique()).filter(node=found["node"].n_unique())
    return str(of_all["type"][0]) if of_all.height == 1 else UNTYPED
