"""Turns tables into the nodes, edges and synonyms that a graph loses."""

import json
from collections import defaultdict
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from kgarev.graph.schema import Relation
from kgarev.graph.stores.embedded_change import Change
from kgarev.graph.update.rows import AbsentError, Edit, Row, Tally
from kgarev.linking.index_writer import NameChange

_Triplet = tuple[int, int, bool]


class Removal(Edit):
    """The edit of `graph remove`. A row that names nothing in the graph is reported, and the rest apply."""

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._dropped: set[int] = set()
        self._stored: dict[Relation, pl.DataFrame] = {}
        self._places: dict[Relation, dict[_Triplet, list[int]]] = {}
        self._gone: dict[Relation, set[int]] = defaultdict(set)
        self._synonyms: dict[tuple[int, str], None] = {}

    def node(self, row: Row) -> None:
        if not (nodes := self.named(row)):
            raise AbsentError("the graph has no such node")
        self._dropped.update(nodes)

    def synonym(self, row: Row) -> None:
        found = [
            (node, known)
            for node in self.named(row)
            for text in row["synonyms"]
            for known in self.linker.names(self.matcher.entities[node], text)
            if known.casefold() == text.casefold() and known != self.matcher.entities[node].name
        ]
        if not found:
            raise AbsentError("the graph has no such synonym")
        self._synonyms |= dict.fromkeys(found)

    def edge(self, row: Row) -> None:
        """Every source's row of the edge, or with a source only that one's."""
        ends = {
            relation: pairs
            for relation in self.matcher.relations(row["relation"], self.before.schema.relations)
            if (pairs := list(product(self._end(row, "head", relation), self._end(row, "tail", relation))))
        }
        relation = self.only(row["relation"], list(ends))
        if relation is None:
            raise AbsentError("the graph has no such edge")
        pairs = ends[relation] + [pair[::-1] for pair in ends[relation] if relation.symmetric]
        places = [
            place for pair in pairs for place in self._places_of(relation).get((*pair, row["negative"]), ())
        ]
        if wanted := _sources(row["properties"]):
            places = [
                place for place in places if wanted & _sources(self._stored[relation]["properties"][place])
            ]
        if not places:
            problem = "the graph has no such edge" + (" from that source" if wanted else "")
            if not row["negative"] and any((*pair, True) in self._places_of(relation) for pair in pairs):
                problem += "; to remove its recorded negative, add a negation column"
            raise AbsentError(problem)
        self._gone[relation].update(places)

    def result(self) -> tuple[Change, NameChange, Tally]:
        dropped, entities = sorted(self._dropped), self.matcher.entities
        replaced, edges = {}, 0
        for relation in self.before.schema.relations:
            triplets = self.before.triplets[relation.id]
            if relation in self._gone or any(
                np.isin(triplets[end], dropped).any() for end in ("head", "tail")
            ):
                rows = self._stored[relation] if relation in self._stored else self.stored(relation)
                goes = (
                    pl.int_range(pl.len()).is_in(self._gone[relation])
                    | pl.col("head").is_in(dropped)
                    | pl.col("tail").is_in(dropped)
                )
                replaced[relation] = rows.filter(~goes)
                edges += rows.height - replaced[relation].height
        synonyms = [(entities[node], text) for node, text in self._synonyms]
        names = NameChange(dropped=[entities[node] for node in dropped], dropped_synonyms=synonyms)
        return Change(replaced=replaced, dropped=dropped), names, Tally(edges, len(dropped), len(synonyms))

    def _end(self, row: Row, end: str, relation: Relation) -> list[int]:
        kind = getattr(relation, end)
        if self.matcher.type(row.get(f"{end}_type") or kind) != kind:
            return []
        nodes = self.matcher.nodes(row[end], [kind])
        self.matcher.one_thing(row[end], nodes)
        # Where an ID is also the name, it means every entry of that name, as it does in a check.
        named = nodes and self.matcher.entities[nodes[0]].name == row[end]
        return self.matcher.twins(nodes[0]) if named else nodes

    def _places_of(self, relation: Relation) -> dict[_Triplet, list[int]]:
        if relation not in self._places:
            self._stored[relation] = rows = self.stored(relation)
            self._places[relation] = defaultdict(list)
            for place, triplet in enumerate(rows.drop("properties").iter_rows()):
                self._places[relation][triplet].append(place)
        return self._places[relation]


def _sources(properties: str | None) -> set[str]:
    return set(json.loads(properties or "{}").get("source", ()))
