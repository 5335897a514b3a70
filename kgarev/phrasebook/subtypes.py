"""A disease's subtypes, found by name: "Gaucher disease, type II", "Alagille syndrome due to ...".

Graphs often record a gene on the subtypes alone, with no edge that ties them to their disease.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from kgarev.claims import Entity
from kgarev.graph.graph import Graph
from kgarev.phrasebook.schema_wording import wording_of

# What follows the disease's own name. With "and", a comma lists the findings of another disease.
_SUFFIX = re.compile(
    r",? (?:type .+|(?:\d+[a-z]?\d*|[ivx]+[a-d]?|[a-f])(?:,.+)?|due to .+)|, (?!.*\band\b).+"
)


class Subtypes:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def of(self, entities: Sequence[Entity]) -> tuple[Entity, ...]:
        """The entries that are subtypes of these. Only diseases have any."""
        found: dict[Entity, None] = {}
        for type, name in dict.fromkeys(entity.identity for entity in entities):
            if type == self._disease_type:
                found |= dict.fromkeys(self._of_name(name))
        return tuple(entity for entity in found if entity not in entities)

    def _of_name(self, name: str) -> list[Entity]:
        start = bisect_left(self._diseases, name, key=_name)
        longer = takewhile(lambda other: _name(other).startswith(name), self._diseases[start:])
        return [other for other in longer if _SUFFIX.fullmatch(_name(other), len(name))]

    @cached_property
    def _disease_type(self) -> str | None:
        return wording_of(self._graph.schema).types.get("disease")

    @cached_property
    def _diseases(self) -> list[Entity]:
        return sorted(self._graph.entities(self._disease_type or ""), key=_name)


def _name(entity: Entity) -> str:
    return entity.identity[1]
