"""Which nodes of a later graph are nodes of the earlier ones."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import polars as pl

from kgarev.graph.merge.keys import keys_of, names_of

# One code of these classifications covers several diseases or drugs.
_CLASSIFICATIONS = r"^(icd|atc)"
# Tables of drugs are mapped to one another by machine, and some rows carry the ID of another drug.
_OF_CHEMICALS = r"^(chebi|chembl|drugbank|drugcentral|pubchem|rxcui|rxnorm|unii)"
_SHORTEST_STEM = 5


@dataclass(frozen=True)
class Nodes:
    """Nodes with their IDs and names. In each table, `node` is the number of a node."""

    rows: pl.DataFrame
    keys: pl.DataFrame
    names: pl.DataFrame

    @classmethod
    def of(cls, rows: pl.DataFrame) -> "Nodes":
        return cls(rows, keys_of(rows), names_of(rows))

    def retyped(self, types: dict[str, str]) -> "Nodes":
        kind = pl.col("type").replace(types)
        return Nodes(*(table.with_columns(kind) for table in (self.rows, self.keys, self.names)))


def match_nodes(earlier: Nodes, later: Nodes, allow_twins: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The pairs that are one thing, and those whose shared IDs leave that in doubt.

    Both have the columns `node`, of the later graph, and `into`. The same ID on both sides outweighs a
    cross-reference to an ID, which outweighs a cross-reference that both sides have. Between equals, the
    same name decides.
    """
    namesakes = _namesakes(earlier, later).with_columns(name_rank=0)
    pairs = _candidates(earlier, later).join(namesakes, on=["node", "into"], how="left")
    pairs = pairs.with_columns(rank=2 * pl.col("distance") + pl.col("name_rank").fill_null(1))
    pairs = pairs.filter(pl.col("rank") == pl.col("rank").min().over("node"))
    closest = pl.col("rank") == pl.col("rank").min().over("into")
    alone = closest & (closest.sum().over("into") == 1)
    if allow_twins:
        alone |= pl.col("distance") < 2
    # Some sources list a racemate's ID under one of its forms, or a base's under its salt.
    has_namesake = pl.col("node").is_in(namesakes["node"].implode())
    misnamed = (pl.col("distance") > 0) & has_namesake & pl.col("name_rank").is_null()
    pairs = pairs.with_columns(clear=alone & ~misnamed & (pl.len().over("node") == 1)).sort("node", "into")
    unlike = _named_unlike(pairs.filter("clear", "by_drug_mapping"), earlier, later)
    clear = pairs.filter("clear", ~pl.col("node").is_in(unlike)).select("node", "into")
    return clear, pairs.select("node", "into").join(clear, on="node", how="anti", maintain_order="left")


def _named_unlike(pairs: pl.DataFrame, earlier: Nodes, later: Nodes) -> list[int]:
    """The later nodes of the pairs that share no name or synonym, and whose main names share no stem."""
    named = pl.col("name") != pl.col("id")
    stem = pl.col("name").str.to_lowercase().str.replace_all(r"[\W_]", "")
    rows = (
        pairs.join(_sharing_a_name(pairs, earlier, later), on="node", how="anti")
        .join(later.rows.filter(named).select("node", stem), on="node")
        .join(earlier.rows.filter(named).select(into="node", other=stem), on="into")
    )
    return [
        node
        for node, name, other in rows.select("node", "name", "other").iter_rows()
        if SequenceMatcher(None, name, other).find_longest_match().size
        < min(_SHORTEST_STEM, len(name), len(other))
    ]


def _namesakes(earlier: Nodes, later: Nodes) -> pl.DataFrame:
    """Pairs of one type with the same main name."""
    known = earlier.names.filter("main").select("type", "folded", into="node")
    return later.names.filter("main").join(known, on=["type", "folded"]).select("node", "into")


def _candidates(earlier: Nodes, later: Nodes) -> pl.DataFrame:
    """Pairs of one type that share an ID, with `distance`: the number of cross-references between them.

    `by_drug_mapping` tells whether nothing links them but cross-references to databases of chemicals.
    """
    known = earlier.keys.select("type", "key", into="node", own_earlier="own")
    pairs = later.keys.join(known, on=["type", "key"]).with_columns(
        distance=pl.when(pl.col("own") & pl.col("own_earlier"))
        .then(0)
        .when(pl.col("own") | pl.col("own_earlier"))
        .then(1)
        .otherwise(2)
    )
    pairs = pairs.filter((pl.col("distance") < 2) | ~pl.col("database").str.contains(_CLASSIFICATIONS))
    doubtful = ~pl.col("public") & (pl.col("distance") != 1)
    pairs = pl.concat([pairs.filter(~doubtful), _named_alike(pairs.filter(doubtful), earlier, later)])
    mapped = (pl.col("distance") > 0) & pl.col("database").str.contains(_OF_CHEMICALS)
    pairs = pairs.group_by("node", "into").agg(pl.col("distance").min(), by_drug_mapping=mapped.all())
    return pairs.join(
        _told_apart(pairs.filter(pl.col("distance") == 2), earlier, later), on=["node", "into"], how="anti"
    )


def _named_alike(pairs: pl.DataFrame, earlier: Nodes, later: Nodes) -> pl.DataFrame:
    """An ID of no public database may be reused, so the names must agree too, where both nodes have one."""
    alike = _sharing_a_name(pairs, earlier, later)
    unnamed = pl.col("name") == pl.col("id")
    nameless = pairs.filter(
        (pl.col("database") != "")
        & (
            pl.col("node").is_in(later.rows.filter(unnamed)["node"].implode())
            | pl.col("into").is_in(earlier.rows.filter(unnamed)["node"].implode())
        )
    )
    return pairs.join(pl.concat([alike, nameless.select("node", "into")]), on=["node", "into"], how="semi")


def _sharing_a_name(pairs: pl.DataFrame, earlier: Nodes, later: Nodes) -> pl.DataFrame:
    return (
        pairs.select("node", "into")
        .join(later.names.select("node", "folded"), on="node")
        .join(earlier.names.select("folded", into="node"), on=["into", "folded"], how="semi")
        .select("node", "into")
    )


def _told_apart(pairs: pl.DataFrame, earlier: Nodes, later: Nodes) -> pl.DataFrame:
    """Of pairs that share only a cross-reference, those with two IDs in the database of either's own ID."""
    known = earlier.keys.select("database", into="node", own_earlier="own")
    return (
        pairs.join(later.keys.filter(pl.col("database") != ""), on="node")
        .join(known, on=["into", "database"])
        .filter(pl.col("own") | pl.col("own_earlier"))
        .select("node", "into")
    )
