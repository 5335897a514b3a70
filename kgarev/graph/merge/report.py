"""What a merge joined, and what conflicts."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "ambiguous",
    "id_collision",
    "different_names",
    "same_name",
    "different_types",
    "different_relations",
    "contradiction",
]
MEANINGS: dict[Kind, str] = {
    "ambiguous": "Cross-references that would fuse two nodes, or that the names speak against; not followed",
    "id_collision": "IDs that stand for different things; the later node got a new ID",
    "different_names": "Nodes that were joined by ID, although the later name belongs to another node",
    "same_name": "Nodes with the same name and no shared ID; kept apart",
    "different_types": "Types that share IDs but may not mean the same; kept apart",
    "different_relations": "Relations with the same verb or ID and another meaning; kept apart",
    "contradiction": "Edges on which the graphs disagree; both rows are kept",
}


@dataclass(frozen=True)
class TypeJoin:
    """What became of the nodes of one type of a later graph."""

    graph: str
    type: str
    into: str
    nodes: int
    joined: int
    """Of the nodes, those that an earlier graph has too."""


@dataclass(frozen=True)
class RelationJoin:
    """What became of one relation of a later graph."""

    graph: str
    relation: str
    """Head type, verb and tail type."""
    into: str
    joined: bool
    """Whether an earlier graph has the relation too."""


@dataclass(frozen=True)
class Conflict:
    """One disagreement between the graphs. `MEANINGS` says how each kind is settled."""

    kind: Kind
    graph: str
    """The later of the graphs that disagree."""
    detail: str


@dataclass
class MergeReport:
    """What a merge joined, and what conflicts."""

    types: list[TypeJoin] = field(default_factory=list)
    """Every type of every graph but the first."""
    relations: list[RelationJoin] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)

    def conflict(self, kind: Kind, graph: str, *details: str) -> None:
        """Record a conflict for each of the details."""
        self.conflicts += [Conflict(kind, graph, detail) for detail in details]
