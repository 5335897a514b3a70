"""The nodes of the merged graph, as one graph after another is added."""

import json
from collections.abc import Sequence

import polars as pl
import pyarrow as pa

from kgarev.graph.data import GraphData, encode, node_table
from kgarev.graph.merge.matching import Nodes, match_nodes
from kgarev.graph.merge.report import MergeReport, TypeJoin
from kgarev.graph.merge.types import match_types, shared_ids

_LABEL = pl.format("{} ({})", "name", "id")


class MergedNodes:
    """A joined node keeps the ID and the name of the first graph that has it. It gains the others' IDs as
    cross-references and their names as synonyms, except those that already belong to another node."""

    def __init__(self, first: GraphData, allow_twins: bool, report: MergeReport) -> None:
        self._allow_twins, self._report = allow_twins, report
        self._all = Nodes.of(pl.DataFrame(first.nodes).with_row_index("node"))
        self._next = self._all.rows.height
        self._joined = self._all.rows.clear()
        self._gained_ids, self._gained_names = self._all.keys.clear(), self._all.names.clear()
        self.aliases = _aliases(first)

    @property
    def keys(self) -> pl.DataFrame:
        """The IDs and cross-references so far, as `keys_of` gives them."""
        return self._all.keys

    def add(self, graph: str, data: GraphData) -> tuple[dict[str, str], pl.DataFrame]:
        """Gives the merged type of each type, and for each node: type, id, merged_id and joined."""
        given = Nodes.of(pl.DataFrame(data.nodes).with_row_index("node", self._next))
        self._next += given.rows.height
        aliases = _aliases(data)
        shared = shared_ids(self._all.keys, given.keys)
        types = match_types(graph, self.aliases, aliases, shared, self._report)
        for kind, merged in types.items():
            former = () if kind.casefold() == merged.casefold() else (kind.lower(),)
            nouns = dict.fromkeys((*self.aliases.get(merged, ()), *former, *aliases[kind]))
            self.aliases[merged] = tuple(noun for noun in nouns if noun.casefold() != merged.casefold())
        later = given.retyped(types)
        pairs, ambiguous = match_nodes(self._all, later, self._allow_twins)
        self._report_nodes(graph, later, pairs, ambiguous)
        new = self._with_free_ids(graph, later.rows.join(pairs, on="node", how="anti", maintain_order="left"))
        self._absorb(later, pairs, new)
        places = (
            given.rows.join(pairs, on="node", how="left", maintain_order="left")
            .select("type", "id", node=pl.coalesce("into", "node"), joined=pl.col("into").is_not_null())
            .join(self._all.rows.select("node", merged_id="id"), on="node", maintain_order="left")
            .select("type", "id", "merged_id", "joined")
        )
        counts = places.group_by("type").agg(pl.len(), pl.col("joined").sum()).sort("type")
        self._report.types += [TypeJoin(graph, kind, types[kind], *rest) for kind, *rest in counts.rows()]
        return types, places

    def table(self) -> pa.Table:
        rows = self._all.rows
        for column, gained in (("xrefs", self._gained_ids), ("synonyms", self._gained_names)):
            more = gained.group_by("node").agg(more="text")
            rows = rows.join(more, on="node", how="left", maintain_order="left")
            rows = rows.with_columns(pl.col(column).list.concat(pl.col("more").fill_null([]))).drop("more")
        described = self._joined.drop_nulls("properties")
        described = pl.concat([rows.join(described, on="node", how="semi"), described])
        properties = {
            node: _united(texts)
            for node, texts in described.group_by("node").agg(pl.col("properties").drop_nulls()).iter_rows()
        }
        named = self._joined.filter(pl.col("name") != pl.col("id")).unique("node", keep="first")
        name = pl.col("node").replace_strict(named["node"], named["name"], default=pl.col("name"))
        return node_table(
            rows.with_columns(
                name=pl.when(pl.col("name") == pl.col("id")).then(name).otherwise("name"),
                properties=pl.col("node").replace_strict(
                    properties, default=pl.col("properties"), return_dtype=pl.String
                ),
            )
        )

    def _absorb(self, later: Nodes, pairs: pl.DataFrame, new: pl.DataFrame) -> None:
        def moved(table: pl.DataFrame) -> pl.DataFrame:
            return table.join(pairs, on="node", maintain_order="left").with_columns(node="into").drop("into")

        def gained(table: pl.DataFrame, known: pl.DataFrame, column: str) -> pl.DataFrame:
            free = moved(table).join(known, on=["type", column], how="anti", maintain_order="left")
            return free.unique(["node", column], keep="first", maintain_order=True)

        def kept(table: pl.DataFrame) -> pl.DataFrame:
            return table.join(pairs, on="node", how="anti", maintain_order="left")

        named = later.names.join(
            later.rows.select("node", text="id"), on=["node", "text"], how="anti", maintain_order="left"
        )
        ids, names = gained(later.keys, self._all.keys, "key"), gained(named, self._all.names, "folded")
        # The index of names knows fewer spellings of an ID than `keys_of` does.
        respelt = (
            moved(later.keys.filter("own"))
            .join(self._all.keys, on=["node", "key"], how="semi", maintain_order="left")
            .join(self._all.keys, on=["node", "text"], how="anti", maintain_order="left")
        )
        self._gained_ids = pl.concat([self._gained_ids, ids, respelt])
        self._gained_names = pl.concat([self._gained_names, names])
        self._joined = pl.concat([self._joined, moved(later.rows)])
        self._all = Nodes(
            pl.concat([self._all.rows, new]),
            pl.concat([self._all.keys, ids, kept(later.keys)]),
            pl.concat([self._all.names, names, kept(later.names)]),
        )

    def _with_free_ids(self, graph: str, new: pl.DataFrame) -> pl.DataFrame:
        """A node whose ID is taken by another of its type gets the name of its graph as a prefix."""
        taken = self._all.rows.select("type", "id", holder="name")
        clashes = new.join(taken, on=["type", "id"], maintain_order="left")
        if clashes.is_empty():
            return new
        used = {*taken["id"], *new["id"]}
        renamed = {}
        for node, identifier, name, holder in clashes.select("node", "id", "name", "holder").iter_rows():
            free = f"{graph}:{identifier}"
            while free in used:
                free = f"{graph}:{free}"
            renamed[node] = free
            self._report.conflict("id_collision", graph, f"{identifier} is {holder}; {name} became {free}")
        return new.with_columns(id=pl.col("node").replace_strict(renamed, default=pl.col("id")))

    def _report_nodes(self, graph: str, later: Nodes, pairs: pl.DataFrame, ambiguous: pl.DataFrame) -> None:
        def sentences(found: pl.DataFrame, form: str) -> list[str]:
            labelled = (
                found.join(later.rows.select("node", label=_LABEL), on="node")
                .join(self._all.rows.select(into="node", other=_LABEL), on="into")
                .group_by("node", "label")
                .agg(pl.col("other").unique().sort().str.join(" and "))
            )
            return labelled.sort("node").select(pl.format(form, "label", "other")).to_series().to_list()

        namesakes = later.names.filter("main").join(
            self._all.names.select("type", "folded", "main", into="node"), on=["type", "folded"]
        )
        same_name = namesakes.filter("main_right").select("node", "into")
        agreeing = namesakes.join(pairs, on=["node", "into"], how="semi")
        misnamed = pairs.join(same_name, on="node", how="semi").join(agreeing, on="node", how="anti")
        apart = same_name.join(pl.concat([pairs, ambiguous]), on="node", how="anti")
        self._report.conflict("ambiguous", graph, *sentences(ambiguous, "{} was not joined to {}"))
        self._report.conflict("different_names", graph, *sentences(misnamed, "{} was joined to {}"))
        self._report.conflict("same_name", graph, *sentences(apart, "{} and {}"))


def _aliases(data: GraphData) -> dict[str, tuple[str, ...]]:
    kinds = sorted(data.nodes["type"].unique().to_pylist())
    return {kind: tuple(data.aliases.get(kind, ())) for kind in kinds}


def _united(texts: Sequence[str]) -> str | None:
    if len(texts) == 1:
        return texts[0]
    united: dict[str, list[str]] = {}
    for text in texts:
        for key, values in json.loads(text).items():
            united[key] = list(dict.fromkeys([*united.get(key, ()), *values]))
    return encode(united)
