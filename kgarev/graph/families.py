"""What a graph records for the subtypes of a named family. Each row stays a fact about its own subtype."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kgarev.claims import Entity, Identity
from kgarev.graph.graph import Graph, Support
from kgarev.graph.schema import Relation

Group = Sequence[Entity] | None
_ALWAYS_SMALL = 20
"""So few subtypes are read without counting their rows first."""


@dataclass(frozen=True)
class Families:
    """Finds subtypes in the graph's hierarchy, or with `by_name` where the type has none."""

    graph: Graph
    by_name: Callable[[Sequence[Entity]], Sequence[Entity]]

    def subtypes(self, group: Group) -> Sequence[Entity]:
        """Those of any depth, the nearest first."""
        if group and self.graph.schema.has_subtypes(group[0].type):
            return self.graph.descendants(group)
        return self.by_name(group or ())

    def parents(self, group: Group) -> list[Entity]:
        """What lies directly above the entries in a hierarchy."""
        hierarchies = (r for r in self.graph.schema.relations if r.hierarchy)
        found = (support for r in hierarchies for support in self.graph.find(r.id, group or (), None))
        return list(dict.fromkeys(support.tail for support in found if not support.edge.negative))

    def ancestors(self, group: Group) -> list[Entity]:
        """All that lies above the entries, the nearest first."""
        found: list[Entity] = []
        while group := [parent for parent in self.parents(group) if parent not in found]:
            found += group
        return found

    def rows(self, relation: Relation, heads: Group, tails: Group, most: int) -> list[Support] | None:
        """The positive rows with a subtype in the place of a named end. None if they exceed `most`."""
        if relation.hierarchy or relation.equivalence:
            return []
        rows: list[Support] = []
        for ends in ((self.subtypes(heads), tails), (heads, self.subtypes(tails))):
            sizes = [len(end) for end in ends if end is not None]
            if not all(sizes):
                continue
            if None in ends and max(sizes) > _ALWAYS_SMALL and self.graph.size(relation, *ends) > most:
                return None
            rows += (support for support in self.graph.find(relation.id, *ends) if not support.edge.negative)
        refuted = self._refuted(relation, heads, tails) if rows and tails else set()
        return [support for support in rows if support.head not in refuted]

    def _refuted(self, relation: Relation, heads: Group, family: Group) -> set[Entity]:
        """The heads that the sources deny of the family itself. No subtype's row may speak for those."""
        related = (relation, *self.graph.schema.narrower(relation)) if relation.holds_for_family else ()
        found = [one for r in related if r.negatives for one in self.graph.find(r.id, heads, family)]
        return {one.head for one in found} - {one.head for one in found if not one.edge.negative}


def firmest(supports: Sequence[Support]) -> list[Support]:
    """Without the pairs that only extracted rows join, if curated rows join another.

    Otherwise one subtype's curated row would vouch for another subtype's extracted one.
    """

    def ends(support: Support) -> tuple[Identity, Identity]:
        return support.edge.head.identity, support.edge.tail.identity

    curated = {ends(one) for one in supports if not (one.edge.extracted or one.edge.negative)}
    return [one for one in supports if not curated or one.edge.negative or ends(one) in curated]
