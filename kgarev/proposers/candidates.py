"""Candidate answers with their triplets: what the neighbours and a model's knowledge propose together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kgarev.claims import Entity, Question
from kgarev.graph.graph import Graph, Neighbour
from kgarev.pipeline.generate import Proposal
from kgarev.proposers.neighbours.ties import Tie
from kgarev.proposers.neighbours.topic import Topic
from kgarev.questions.reading import Triplet


@dataclass(frozen=True)
class ProposedCandidate:
    """An option, an answer that a model came up with, or a thing that a why or a how is about."""

    name: str
    label: str | None = None
    entities: tuple[Entity, ...] = ()
    ties: tuple[Tie, ...] = ()
    """From the graph's neighbours."""
    volunteered: tuple[Triplet, ...] = ()
    """From a model's own knowledge, in all rounds. Those that failed stay, so that they can be shown."""
    edges: Sequence[Neighbour] = field(default=(), compare=False, repr=False)
    """Its own in the graph. The model's triplets are held to their relations."""

    def with_edges(self, graph: Graph) -> "ProposedCandidate":
        """Those of a finding that is the same thing as a disease are left out, and the other way round."""
        own = [entity for entity in self.entities if entity.type == self.entities[0].type]
        return replace(self, edges=[edge for edge in graph.neighbours(own) if not edge.relation.equivalence])

    @property
    def recorded(self) -> list[Triplet]:
        """The triplets of its ties."""
        return [triplet for tie in self.ties for triplet in tie.triplets]


@dataclass(frozen=True)
class CandidatesProposal(Proposal):
    """The candidates of one question."""

    question: Question
    topic: Topic
    candidates: tuple[ProposedCandidate, ...]
    """Options stand in the order of their texts, so that neither their order nor their labels can count."""
    odds: Mapping[str, float] = field(default_factory=dict)
    """By name, how likely the model itself thinks each candidate. Nothing verifies that."""

    @property
    def wants_probabilities(self) -> bool:
        return False

    @property
    def triplets(self) -> Sequence[Triplet]:
        return [triplet for one in self.candidates for triplet in (*one.volunteered, *one.recorded)]

    @property
    def summary(self) -> str:
        recorded = sum(len(one.recorded) for one in self.candidates)
        volunteered = sum(len(one.volunteered) for one in self.candidates)
        sources = (f"{volunteered} from the model's knowledge", f"{recorded} from the graph's neighbours")
        counts = (source for source, count in zip(sources, (volunteered, recorded), strict=True) if count)
        return f"Generate: triplets for the candidates, {' and '.join(counts) or 'none'}"
