"""For OpenAPI and MCP, the shapes of those results that are no dataclass of the vocabulary."""

from dataclasses import dataclass

from kgarev.answering.explanation.evidence_map import EvidenceMap
from kgarev.claims import Answer, Entity, How


@dataclass(frozen=True)
class Failure:
    error: str


@dataclass(frozen=True)
class Evidenced:
    answer: Answer
    map: EvidenceMap
    markdown: str
    mermaid: str


@dataclass(frozen=True)
class LinkedEntity(Entity):
    score: float
    how: How
    via: str
    why: str
    approximate: bool


@dataclass(frozen=True)
class Linked:
    text: str
    matches: list[LinkedEntity]
    ambiguous: bool


@dataclass(frozen=True)
class GraphSummary:
    name: str
    nodes: int
    edges: int
    credit: str


@dataclass(frozen=True)
class Graphs:
    default: str
    graphs: list[GraphSummary]
    unreadable: dict[str, str]
