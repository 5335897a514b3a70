"""What the ways of concluding share."""

from collections.abc import Iterable
from dataclasses import dataclass

from kgarev.answering.citations import Citations
from kgarev.answering.readings.join import Join
from kgarev.claims import Answer, Claim, Entity, Identity
from kgarev.graph.graph import Graph
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Findings
from kgarev.questions.reading import Triplet


class UnclearNameError(Exception):
    """A name outside the triplets means no one thing. The arguments are those of `abstention`."""


@dataclass(frozen=True)
class Limits:
    """How large and how slow one answer may be."""

    claims: int = 100_000
    """In one answer."""
    seconds: float = 30
    """For the queries that join one reading's triplets."""


@dataclass(frozen=True)
class Evidence:
    """The evidence on one question, and the means to cite it."""

    graph: Graph
    ground: Ground
    findings: Findings
    closed_world: bool
    citations: Citations
    limits: Limits

    @property
    def join(self) -> Join:
        """The means to find what fills the variables of a reading."""
        return Join(self.graph, self.findings, self.closed_world)

    def entity(self, identity: Identity) -> Entity:
        """The first of the entries that have this type and name."""
        return self.graph.named([identity])[0]

    def claims(self, triplets: Iterable[Triplet]) -> list[Claim]:
        """The claims that decide each triplet: of several relations, those that hold, if any does."""
        deciding: list[Claim] = []
        for triplet in triplets:
            claims = self.findings[triplet].claims
            deciding += [claim for claim in claims if claim.verdict in ("confirmed", "inferred")] or claims
        return deciding

    def sentences(self, triplets: Iterable[Triplet]) -> str:
        """A cited sentence for each claim that decides the triplets."""
        return self.citations.sentences(self.claims(triplets))


def abstention(reason: str, unchecked: Iterable[str] = ()) -> Answer:
    """An answer that gives no value, and says why."""
    return Answer(status="abstained", kind="text", text=reason, unchecked=tuple(unchecked))
