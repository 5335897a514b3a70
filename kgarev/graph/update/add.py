"""Turns tables into the nodes, edges and synonyms that a graph gains."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from kgarev.claims import Entity
from kgarev.graph.data import node_table, text_lists
from kgarev.graph.loaders.labels import UNTYPED
from kgarev.graph.loaders.schema_inference import check_count, described_relation, turned
from kgarev.graph.loaders.tables.columns import ENDS
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import coded
from kgarev.graph.stores.embedded_change import Change, edge_frame
from kgarev.graph.update.load import entries_of
from kgarev.graph.update.row_matching import RowError
from kgarev.graph.update.rows import Edit, Row, Tally
from kgarev.linking.index_writer import NameChange


class Addition(Edit):
    """The edit of `graph add`. An end that the graph lacks becomes a new node."""

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._relations = list(self.before.schema.relations)
        self._details: dict[int, Row] = {}
        self._rows: dict[Relation, list[tuple[int, int, bool, str | None]]] = defaultdict(list)
        self._synonyms: dict[tuple[int, str], None] = {}

    def node(self, row: Row) -> None:
        kind = self.matcher.type(row["type"])
        nodes = self.matcher.nodes(
            row["id"], [kind] if kind else None, by_name=row["name"] in ("", row["id"])
        )
        self.matcher.one_thing(row["id"], nodes)
        if nodes:
            self.report.merge("nodes that the graph had, whose new names became synonyms", 1)
            self._call(nodes, [row["name"], *row["synonyms"]])
        else:
            node = self._create(row["id"], row["name"], [kind] if kind else None)
            self._details[node] = row

    def synonym(self, row: Row) -> None:
        if not (nodes := self.named(row)):
            raise RowError(f"the graph has no node {row['id']!r}")
        self._call(nodes, row["synonyms"])

    def edge(self, row: Row) -> None:
        label = row["relation"]
        relations = self.matcher.relations(label, self._relations)
        # A relation that this update brings may join any types.
        settled = [relation for relation in relations if relation in self.before.schema.relations]
        head = self._end(row, "head", settled)
        fitting = [r for r in settled if r.head == self.matcher.entities[head].type]
        tail = self._end(row, "tail", fitting or settled)
        types = str(self.matcher.entities[head].type), str(self.matcher.entities[tail].type)
        relation = self.only(label, [r for r in relations if (r.head, r.tail) == types])
        self._rows[relation or self._new_relation(label, types, relations)].append(
            (head, tail, row["negative"], row["properties"])
        )

    def result(self) -> tuple[Change, NameChange, Tally]:
        entities, first = self.matcher.entities, self.before.nodes.num_rows
        added = {
            relation: self._unrecorded(relation, edge_frame(rows)) for relation, rows in self._rows.items()
        }
        nodes = self._new_nodes(range(first, first + len(entities.new)))
        synonyms = [(entities[node], text) for node, text in self._synonyms]
        if nodes.height:
            some = ", ".join(f"{e.name} ({e.type})" for e in entities.new[:10])
            self.report.notes.append(f"New nodes: {some}{' and more' if nodes.height > 10 else ''}.")
        for entity in entities.new[:10]:
            for match in self.linker.misspelt(entity.name, [str(entity.type)])[:1]:
                self.report.notes.append(f"The new node {entity.name} may be a typo of {match.entity.name}.")
        tally = Tally(sum(rows.height for rows in added.values()), nodes.height, len(synonyms))
        change = Change(nodes, {relation: rows for relation, rows in added.items() if rows.height})
        return change, NameChange(entries_of(nodes), added_synonyms=synonyms), tally

    def _end(self, row: Row, end: str, relations: list[Relation]) -> int:
        text, name, kind = (
            row[end],
            row.get(f"{end}_name") or "",
            self.matcher.type(row.get(f"{end}_type") or ""),
        )
        described = getattr(self.described.entry(row["relation"]), end)
        types = (
            [kind or self.matcher.type(described)]
            if kind or described
            else sorted({getattr(r, end) for r in relations}) or None
        )
        by_name = name in ("", text)
        if nodes := self.matcher.nodes(text, types, by_name):
            self.matcher.one_thing(text, nodes)
            return nodes[0]
        if not kind and (others := self.matcher.nodes(text, None, by_name)):
            other = self.matcher.entities[others[0]].type
            raise RowError(
                f"{text!r} is of type {other}, and the {end} of {row['relation']!r} is of type "
                f"{' or '.join(types or ())}; turn the row round, or say which in a {end}_type column"
            )
        return self._create(text, name, types)

    def _create(self, text: str, name: str, types: list[str] | None) -> int:
        every = [kind.name for kind in self.before.schema.types]
        types = types or [kind for kind in every if len(every) == 1 or kind == UNTYPED]
        if len(types) != 1:
            raise RowError(f"{text!r} is new, and its type is unclear; give it in a type column")
        return self.matcher.create(Entity(text, name or text, types[0]))

    def _new_relation(self, label: str, types: tuple[str, str], namesakes: list[Relation]) -> Relation:
        relation = described_relation(label, *types, bool(namesakes), self.described)
        if namesakes:
            relation = replace(relation, name=namesakes[0].name, wording=namesakes[0].wording)
        self._relations.append(relation)
        check_count(len(self._relations))
        self.report.notes.append(f"New relation: {relation.head} {relation.name} {relation.tail}.")
        return relation

    def _call(self, nodes: list[int], texts: list[str]) -> None:
        for node in nodes:
            entity = self.matcher.entities[node]
            self._synonyms |= {
                (node, text): None
                for text in texts
                if text and text not in self.linker.names(entity, text) and text != entity.name
            }

    def _unrecorded(self, relation: Relation, rows: pl.DataFrame) -> pl.DataFrame:
        """Less the rows that the store has, with the same source and properties."""
        given = rows.height
        if (stored := self.before.triplets.get(relation.id)) is not None:
            codes = coded(*map(np.asarray, stored.columns))
            if relation.symmetric:
                rows = _as_stored(rows, codes)
            if (known := rows.filter(_among(_codes(rows, *ENDS), codes))).height:
                held = self.stored(relation, *(sorted(set(known[end])) for end in ENDS))
                rows = rows.join(held, on=rows.columns, how="anti", nulls_equal=True)
        rows = rows.unique(maintain_order=True)
        self.report.merge("rows that were repeated or already there", given - rows.height)
        return rows

    def _new_nodes(self, nodes: range) -> pl.DataFrame:
        entities = [self.matcher.entities[node] for node in nodes]
        details: list[Mapping[str, Any]] = [self._details.get(node, {}) for node in nodes]
        columns = {key: [getattr(entity, key) for entity in entities] for key in ("id", "name", "type")}
        lists = {key: text_lists([row.get(key, []) for row in details]) for key in ("synonyms", "xrefs")}
        properties = pl.Series([row.get("properties") for row in details], dtype=pl.String)
        return pl.DataFrame(node_table(pl.DataFrame({**columns, **lists, "properties": properties})))


def _codes(rows: pl.DataFrame, first: str, second: str) -> np.ndarray:
    return coded(rows[first].to_numpy(), rows[second].to_numpy(), rows["negative"].to_numpy())


def _among(codes: np.ndarray, ordered: np.ndarray) -> pl.Series:
    return pl.Series(ordered[np.searchsorted(ordered, codes) % len(ordered)] == codes)


def _as_stored(rows: pl.DataFrame, codes: np.ndarray) -> pl.DataFrame:
    """Each row of a symmetric relation the way round that the store has it, or else in one fixed way."""
    forward, backward = (_among(_codes(rows, *ends), codes) for ends in (ENDS, ENDS[::-1]))
    return turned(rows, pl.lit(~forward & (backward | (rows["head"] > rows["tail"]))))
