"""Works out which node each end of an edge means, from a user's tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from kgarev.graph.data import text_lists
from kgarev.graph.loaders.files import Source
from kgarev.graph.loaders.labels import UNTYPED, glosses
from kgarev.graph.loaders.tables.columns import ENDS
from kgarev.graph.report import LoadReport

_MENTION = ["id", "name", "type"]


@dataclass(slots=True, eq=False)
class _Node:
    id: str
    name: str
    type: str
    """Empty while it is unknown."""
    synonyms: list[str] = field(default_factory=list)
    xrefs: Sequence[str] = ()
    properties: str | None = None
    listed: bool = False

    def also_call(self, name: str) -> bool:
        if not self.name:
            self.name = name
        elif name and name != self.name and name not in self.synonyms:
            self.synonyms.append(name)
            return True
        return False


class NodeResolver:
    """Collects the nodes of a load, and finds the one that an end means. An ID is unique within its type."""

    def __init__(self, report: LoadReport) -> None:
        self._report = report
        self._by_id: dict[str, list[_Node]] = defaultdict(list)
        self._by_name: dict[str, list[_Node]] = defaultdict(list)

    def enter(self, source: Source, nodes: pl.DataFrame) -> None:
        """The rows of a nodes file."""
        for row in nodes.iter_rows(named=True):
            line = row.pop("line")
            known = next((node for node in self._by_id[row["id"]] if node.type == row["type"]), None)
            if known is None:
                self._by_id[row["id"]].append(node := _Node(**row, listed=True))
                self._by_name[node.name.casefold()].append(node)
            elif (known.properties, known.xrefs) != (row["properties"], row["xrefs"]):
                self._report.skip(
                    source, "an earlier row has this ID and type, with other properties", [line]
                )
            else:
                self._report.merge("repeated nodes", 1)
                for name in (row["name"], *row["synonyms"]):
                    known.also_call(name)

    def resolve(self, edges: pl.DataFrame, sources: Sequence[Source]) -> pl.DataFrame:
        """The edges with each end's own ID and type. `file` says which of the sources a row is from."""
        sides = {
            end: [
                pl.col(end),
                pl.col(f"{end}_name").fill_null("") if f"{end}_name" in edges.columns else pl.lit(""),
                pl.col(f"{end}_type"),
            ]
            for end in ENDS
        }
        mentions = pl.concat(
            edges.select(c.alias(n) for c, n in zip(side, _MENTION, strict=True)).unique(maintain_order=True)
            for side in sides.values()
        ).unique(maintain_order=True)
        # Typed mentions go first, so that the others can borrow a type.
        mentions = mentions.sort(pl.col("type") == "", maintain_order=True)
        typings = pl.col("type").filter(pl.col("type") != "").n_unique().over("id")
        meant = [self._meant(*row) for row in mentions.with_columns(alone=typings <= 1).iter_rows()]
        found = (
            mentions.with_columns(
                own_id=pl.Series([node and node.id for node in meant], dtype=pl.String),
                own_type=pl.Series([node and (node.type or UNTYPED) for node in meant], dtype=pl.String),
            )
            .select("id", "type", "own_id", "own_type")
            .unique(["id", "type"], keep="last")
        )
        for end in ENDS:
            edges = edges.join(found, how="left", left_on=[end, f"{end}_type"], right_on=["id", "type"])
            edges = edges.drop(end, f"{end}_type", f"{end}_name", strict=False).rename(
                {"own_id": end, "own_type": f"{end}_type"}
            )
        unclear = pl.col("head").is_null() | pl.col("tail").is_null()
        for (file,), rows in edges.filter(unclear).group_by("file"):
            self._report.skip(
                sources[int(str(file))],
                "an end may mean several nodes; give its ID and type",
                rows["line"].sort(),
            )
        self._note_unlisted()
        return edges.filter(~unclear).drop("line", "file")

    def add_synonyms(self, source: Source, rows: pl.DataFrame) -> None:
        for line, text, kind, synonyms in rows.select("line", "id", "type", "synonyms").iter_rows():
            nodes = self._by_id.get(text) or self._by_name.get(text.casefold(), [])
            if not nodes:
                self._report.skip(source, "the graph has no such node", [line])
            for node in (
                node for node in nodes if len(nodes) == 1 or kind.casefold() in ("", node.type.casefold())
            ):
                node.synonyms += synonyms

    def nodes(self) -> pl.DataFrame:
        nodes = [node for twins in self._by_id.values() for node in twins]
        # Where no name has a space, underscores stand for them.
        spaced = any(" " in (node.name or node.id) for node in nodes)
        names = [node.name or (node.id if spaced else _with_spaces(node.id)) for node in nodes]
        if glossed := glosses(names):
            self._report.notes.append(
                f"The parts of {len(glossed):,} names such as {names[min(glossed)]!r} became synonyms."
            )
        for place, parts in glossed.items():
            nodes[place].synonyms += parts
        return pl.DataFrame(
            {
                "id": [node.id for node in nodes],
                "name": names,
                "type": [node.type or UNTYPED for node in nodes],
                "synonyms": text_lists([node.synonyms for node in nodes]),
                "xrefs": text_lists([node.xrefs for node in nodes]),
                "properties": pl.Series([node.properties for node in nodes], dtype=pl.String),
            }
        )

    def _meant(self, text: str, name: str, kind: str, alone: bool) -> _Node | None:
        """`alone` says that the edges give this ID one type at most."""
        known = self._by_id.get(text) or self._by_name.get(text.casefold(), [])
        fitting = [node for node in known if node.type == kind] or [
            node for node in known if not (kind and node.type)
        ]
        if not fitting and alone and len(known) == 1 and known[0].listed and known[0].id == text:
            fitting = known  # The nodes file has the last word on a type.
        if len(fitting) > 1:
            return None
        if not fitting:
            self._by_id[text].append(node := _Node(text, name, kind))
            return node
        (node,) = fitting
        node.type = node.type or kind
        if node.also_call(name):
            self._report.merge("further names of a node, kept as synonyms", 1)
        return node

    def _note_unlisted(self) -> None:
        if self._by_name and (
            new := [node.id for twins in self._by_id.values() for node in twins if not node.listed]
        ):
            self._report.notes.append(
                f"Ends that the nodes file lacks became nodes too: {len(new):,}, such as {new[0]!r}."
            )


def _with_spaces(text: str) -> str:
    """But not in what looks like an ID: NM_000546."""
    return (
        text
        if any(map(str.isdigit, text.rpartition("_")[2])) and text.upper() == text
        else " ".join(text.replace("_", " ").split()) or text
    )
