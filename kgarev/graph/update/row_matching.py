"""Finds what the rows of an update mean in a stored graph. Nothing is guessed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import pyarrow as pa

from kgarev.claims import Entity
from kgarev.graph.loaders.labels import type_of, verb_of
from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot
from kgarev.linking.linker import Linker


class RowError(Exception):
    """Why a row cannot be applied."""


class _Entities:
    """The graph's nodes, and then the new ones. An update meets few, so each is made when it is asked for."""

    def __init__(self, nodes: pa.Table) -> None:
        self.ids, self._names, self._types = (column.to_pylist() for column in nodes.columns)
        self.new: list[Entity] = []

    def __getitem__(self, node: int) -> Entity:
        if node >= len(self.ids):
            return self.new[node - len(self.ids)]
        return Entity(self.ids[node], self._names[node], self._types[node])


class RowMatcher:
    """Finds types, relations and nodes by name. A node is its index; new ones are numbered after the old."""

    def __init__(self, snapshot: Snapshot, linker: Linker) -> None:
        self.schema, self._linker = snapshot.schema, linker
        self.entities = _Entities(snapshot.nodes)
        self._by_id: dict[str | None, list[int]] = defaultdict(list)
        self._relations: dict[tuple[str, int], list[Relation]] = {}
        self._new_names: dict[str, list[int]] = defaultdict(list)
        self._types = {alias.casefold(): kind.name for kind in self.schema.types for alias in kind.aliases}
        self._types |= {kind.name.casefold(): kind.name for kind in self.schema.types}
        for node, id in enumerate(self.entities.ids):
            self._by_id[id].append(node)

    def type(self, label: str) -> str:
        """The graph's own spelling, if it has the type. Empty for an empty label."""
        return label and self._types.setdefault(type_of(label).casefold(), type_of(label))

    def relations(self, label: str, among: Sequence[Relation]) -> list[Relation]:
        """`among` is the graph's list, which may have grown since the last call."""
        if (label, len(among)) not in self._relations:
            self._relations[label, len(among)] = self._fitting(label, among)
        return self._relations[label, len(among)]

    @staticmethod
    def _fitting(label: str, among: Sequence[Relation]) -> list[Relation]:
        exact = [relation for relation in among if label in (relation.id, relation.source_id)]
        verb = verb_of(label)
        alike = [r for r in among if verb in (r.name, verb_of(r.predicate.id or ""), _said(r))]
        return [r for r in alike if r in exact or not exact or verb == r.name] or exact

    def nodes(self, text: str, types: Collection[str] | None, by_name: bool = True) -> list[int]:
        """The node with this ID, or else those that bear this name or synonym best."""
        for known in (self._by_id.get(text, ()), self._new_names.get(text.casefold(), ()) if by_name else ()):
            if found := [node for node in known if types is None or self.entities[node].type in types]:
                return found
        ways = ("id", "name", "synonym") if by_name else ("id",)
        matches = [match for match in self._linker.best(text, types) if match.how in ways]
        return self._numbers(match.entity for match in matches)

    def twins(self, node: int) -> list[int]:
        return self._numbers(self._linker.index.twins(self.entities[node]))

    def _numbers(self, entities: Iterable[Entity]) -> list[int]:
        return [
            node for entity in entities for node in self._by_id[entity.id] if self.entities[node] == entity
        ]

    def one_thing(self, text: str, nodes: Sequence[int]) -> None:
        """Same-named entries of one type are one thing."""
        if len({self.entities[node].identity for node in nodes}) > 1:
            some = ", ".join(
                f"{e.name} ({e.type} {e.id})" for e in (self.entities[node] for node in nodes[:4])
            )
            raise RowError(f"{text!r} may mean {some}; give its ID or its type")

    def create(self, entity: Entity) -> int:
        node = len(self.entities.ids) + len(self.entities.new)
        self.entities.new.append(entity)
        self._by_id[entity.id].append(node)
        self._new_names[entity.name.casefold()].append(node)
        return node


def _said(relation: Relation) -> str:
    return relation.wording.format(head="", tail="").strip()
