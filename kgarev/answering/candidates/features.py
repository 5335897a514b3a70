"""The verified evidence for one candidate, and the few numbers by which it is scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log1p
from typing import NamedTuple

from kgarev.claims import Claim, Entity
from kgarev.graph.graph import Graph, Neighbour
from kgarev.linking.linker import Linker
from kgarev.models.cross_encoder import Reranker
from kgarev.pipeline.review import Findings
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.neighbours.ties import DIRECT, Neighbours, Tie, TieKind
from kgarev.proposers.neighbours.topic import Words
from kgarev.questions.reading import Triplet

_LONGEST_DEFINITION = 500
_MOST_READ = 6
_UNRELATED = -11.5
"""The reranker's score of a text that has nothing to do with the question."""
_LEAST_GAIN = 1.0
"""By how much a fact must raise the reranker's score, to bear on a question with which it shares no word."""


class EvidenceFeatures(NamedTuple):
    """The numbers by which a candidate is scored."""

    definition: float
    """The summed rarity of the question's words that its definition has."""
    covered: float
    """The same for its names, its definition and its ties together, with each word counted once."""
    named: float
    """The summed rarity of its ties to the things that the question names."""
    near: float
    """The same, with the ties that go by way of a parent or a subtype."""
    paths: float
    """The same, with all ties of two steps."""
    against: float
    """The same for its ties to what the question denies, and for its recorded denials."""
    relevance: float
    """The reranker's score of its name, definition and ties, as an answer to the question. From 0."""
    breadth: float
    """The logarithm of its number of subtypes. A broad family has ties to almost anything."""
    restated: float
    """1 if the question names it. What is given is seldom what is asked for."""


@dataclass(frozen=True)
class VerifiedTie:
    """A tie with the claims that Review made of its triplets."""

    tie: Tie
    claims: tuple[Claim, ...]

    @property
    def weight(self) -> float:
        """A prediction counts for its probability."""
        return min(claim.probability or 0 if claim.verdict == "inferred" else 1 for claim in self.claims)


@dataclass(frozen=True)
class CandidateEvidence:
    """All that speaks for and against one candidate."""

    candidate: ProposedCandidate
    ties: tuple[VerifiedTie, ...]
    definition: str | None
    """Where it has words of the question."""
    features: EvidenceFeatures

    def claims(self, *kinds: TieKind) -> list[Claim]:
        """Those of the ties of these kinds, kind by kind."""
        return [claim for kind in kinds for one in self.ties if one.tie.kind == kind for claim in one.claims]


@dataclass(frozen=True)
class EvidenceFinder:
    """Finds the evidence of each candidate of one reviewed proposal."""

    graph: Graph
    linker: Linker
    reranker: Reranker | None
    proposal: CandidatesProposal
    findings: Findings

    def __call__(self, candidate: ProposedCandidate) -> CandidateEvidence:
        """Its verified ties, its definition and its features."""
        topic, ties = self.proposal.topic, list(self._verified(candidate))
        definition = self._definition(candidate.entities)
        relevance = 0.0
        if self.reranker and candidate.entities:
            relevance, by_meaning = self._read(self.reranker, candidate, definition, ties)
            ties += by_meaning

        def things(*kinds: TieKind) -> float:
            own = (one for one in ties if one.tie.kind in kinds)
            return sum(_union({one.tie.anchor: one.tie.rarity * one.weight} for one in own).values())

        names = (text for entity in candidate.entities for text in self.linker.index.texts(entity))
        defined = topic.shared_with(definition or "")
        tied = ({word: weight * one.weight for word, weight in one.tie.words.items()} for one in ties)
        features = EvidenceFeatures(
            definition=sum(defined.values()),
            covered=sum(_union([*map(topic.shared_with, names), defined, *tied]).values()),
            named=things("named"),
            near=things("named", "family_path"),
            paths=things("named", "family_path", "path"),
            against=things("denied"),
            relevance=relevance,
            breadth=log1p(len(set(self.graph.descendants(candidate.entities)) - set(candidate.entities))),
            restated=float(
                any(own in one.entities for one in topic.story.present for own in candidate.entities)
            ),
        )
        return CandidateEvidence(candidate, tuple(ties), definition if defined else None, features)

    def _read(
        self,
        reranker: Reranker,
        candidate: ProposedCandidate,
        definition: str | None,
        ties: Sequence[VerifiedTie],
    ) -> tuple[float, list[VerifiedTie]]:
        """The relevance of its evidence, and the model's other true triplets that raise it."""
        direct = [claim for one in ties if one.tie.kind in DIRECT for claim in one.claims]
        facts = list(dict.fromkeys(map(self._sentence, direct)))[:_MOST_READ]
        text = " ".join([f"{candidate.name}.", (definition or "")[:_LONGEST_DEFINITION], *facts])
        others = [
            VerifiedTie(Tie("words", (triplet,), {}), (claim,))
            for triplet, claim, edge in self._true_of(candidate)
            if claim.verdict == "confirmed" and edge.relation.id not in self.proposal.topic.unasked
            if self._neighbours.tie(edge) is None
        ]
        extended = (f"{text} {self._sentence(one.claims[0])}" for one in others)
        own, *scores = reranker.relevance(self.proposal.topic.text, [text, *extended])
        bearing = {
            one: score for one, score in zip(others, scores, strict=True) if score >= own + _LEAST_GAIN
        }
        return round(max([_UNRELATED, own, *bearing.values()]) - _UNRELATED, 2), list(bearing)

    def _verified(self, candidate: ProposedCandidate) -> Iterator[VerifiedTie]:
        """A true triplet is evidence only if it ties the candidate to something that the question says."""
        volunteered = (
            replace(tie, triplets=(triplet,))
            for triplet, _, edge in self._true_of(candidate)
            if (tie := self._neighbours.tie(edge))
        )
        for tie in (*volunteered, *candidate.ties):  # What both proposed is shown as the model's.
            claims = tuple(self.findings[triplet].strongest for triplet in tie.triplets)
            if all(self.findings[triplet].passed for triplet in tie.triplets):
                yield VerifiedTie(tie, claims)
            elif tie.kind == "named" and claims[0].reason == "recorded_negative":
                yield VerifiedTie(replace(tie, kind="denied", words={}), claims)

    def _true_of(self, candidate: ProposedCandidate) -> Iterator[tuple[Triplet, Claim, Neighbour]]:
        """The volunteered triplets that passed, and have the candidate at one end."""
        own = {entity.identity for entity in candidate.entities}
        for triplet in candidate.volunteered:
            claim = self.findings[triplet].strongest
            if self.findings[triplet].passed and own & {claim.head.identity, claim.tail.identity}:
                is_head = claim.head.identity in own
                near, far = (claim.head, claim.tail) if is_head else (claim.tail, claim.head)
                yield triplet, claim, Neighbour(near, self.graph.schema.relation_of(claim), far, is_head)

    def _sentence(self, claim: Claim) -> str:
        return (
            self.graph.schema.relation_of(claim).wording.format(head=claim.head.name, tail=claim.tail.name)
            + "."
        )

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.graph, self.proposal.topic)

    def _definition(self, entities: Iterable[Entity]) -> str | None:
        return next(
            (text for one in entities for text in self.graph.properties(one).get("definition", ())), None
        )


def _union(parts: Iterable[Words]) -> Words:
    """Each word with its highest weight."""
    union: dict[str, float] = {}
    for part in parts:
        union |= {word: max(weight, union.get(word, 0)) for word, weight in part.items()}
    return union
