"""What the ways of concluding share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.citations import Citations
from kgarev.answering.readings.join import Join
from kgarev.claims import Answer, Claim, Entity, Identity
from kgarev.graph.graph import Graph
from kgarev.pipeline.ground import Ground, Group
from kgarev.pipeline.review import Findings, Review
from kgarev.questions.reading import Triplet

VERDICT = re.compile(
    r"(?:Yes|No|True|False|Probably not)(?:, indirectly|, for \w+ of them|, for a subtype)?\."
)
"""How the text of a yes or a no opens."""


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
    review: Review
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

    def meant(self, name: str) -> Group:
        """The entries that a name fits best. A finding is preceded by the disease that is the same thing."""
        entities = self.ground.meant(name)
        leading = {relation.head for relation in self.graph.schema.relations if relation.equivalence}
        twins = (self.graph.equivalents.get(entity) for entity in entities)
        return tuple(dict.fromkeys((*(twin for twin in twins if twin and twin.type in leading), *entities)))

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


def unsettled(answer: Answer, reasons: Sequence[str]) -> Answer:
    """The answer as a suggestion, with the reasons in the place of its yes or no."""
    if not reasons or answer.value is None:
        return answer
    facts = re.sub(rf"^(\S+: )?{VERDICT.pattern} ", r"\1", answer.text)
    opening, why = "Not settled, because ", ", and ".join(reasons)
    if facts.startswith(opening):
        text = f"{opening}{why}, and {facts.removeprefix(opening)}"
    else:
        text = f"{opening}{why}. {facts}"
    if answer.status == "inferred":  # A prediction of less than what was asked suggests no value.
        return replace(answer, status="not_recorded", value=None, text=text)
    return replace(answer, status="suggested", text=text)
