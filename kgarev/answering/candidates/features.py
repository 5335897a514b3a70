"""The verified evidence for one candidate, and the few numbers by which it is scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kgarev.claims import Claim, Entity
from kgarev.graph.graph import Graph, Neighbour
from kgarev.linking.linker import Linker
from kgarev.models.encoder import Encoder
from kgarev.pipeline.review import Findings
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.neighbours.ties import Neighbours, Tie, TieKind
from kgarev.proposers.neighbours.topic import Words


class Features(NamedTuple):
    """Each is a sum over the question's words or named things, but for the last three."""

    name: float
    """The rarity of the words that the candidate's name or a synonym has."""
    definition: float
    family: float
    words: float
    covered: float
    """The same for all its evidence together, with each word counted once."""
    named: float
    """The rarity of its ties to the things that are named. The next two take in the longer ties too."""
    family_path: float
    path: float
    against: float
    meaning: float
    """The cosine between the question and its name with its definition."""
    is_named: float
    """1 if the question itself names it."""
    lacking: float
    """1 if the graph lacks it."""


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
    features: Features

    def claims(self, *kinds: TieKind) -> list[Claim]:
        """Those of the ties of these kinds, kind by kind."""
        return [claim for kind in kinds for one in self.ties if one.tie.kind == kind for claim in one.claims]


@dataclass(frozen=True)
class EvidenceFinder:
    """Finds the evidence of each candidate of one reviewed proposal."""

    graph: Graph
    linker: Linker
    encoder: Encoder | None
    proposal: CandidatesProposal
    findings: Findings

    def __call__(self) -> list[CandidateEvidence]:
        """In the order of the proposal's candidates."""
        candidates = self.proposal.candidates
        definitions = [self._definition(candidate.entities) for candidate in candidates]
        texts = [
            f"{one.name}. {definition or ''}" for one, definition in zip(candidates, definitions, strict=True)
        ]
        cosines = self._cosines(texts) if any(definitions) else [0.0] * len(texts)
        return list(map(self._evidence, candidates, definitions, cosines))

    def _evidence(
        self, candidate: ProposedCandidate, definition: str | None, meaning: float
    ) -> CandidateEvidence:
        topic, ties = self.proposal.topic, tuple(self._verified(candidate))

        def words(kind: TieKind) -> Words:
            own = (one for one in ties if one.tie.kind == kind)
            return _union(
                {word: weight * one.weight for word, weight in one.tie.words.items()} for one in own
            )

        def things(*kinds: TieKind) -> float:
            own = (one for one in ties if one.tie.kind in kinds)
            return sum(_union({one.tie.anchor: one.tie.rarity * one.weight} for one in own).values())

        names = [
            str(candidate.name),
            *(text for one in candidate.entities for text in self.linker.index.texts(one)),
        ]
        parts = (
            _union(map(topic.shared_with, names)),
            topic.shared_with(definition or ""),
            words("family"),
            words("words"),
        )
        own = {entity.identity for entity in candidate.entities}
        features = Features(
            *(sum(part.values()) for part in (*parts, _union([*parts, words("named")]))),
            things("named"),
            things("named", "family_path"),
            things("named", "family_path", "path"),
            things("denied"),
            meaning,
            1 if any(finding.identity in own for finding in topic.story.findings) else 0,
            0 if candidate.entities else 1,
        )
        return CandidateEvidence(candidate, ties, definition if parts[1] else None, features)

    def _verified(self, candidate: ProposedCandidate) -> Iterator[VerifiedTie]:
        """The model's ties come first, so that a fact which both proposed is shown as the model's."""
        for tie in (*self._volunteered(candidate), *candidate.ties):
            claims = tuple(self.findings[triplet].strongest for triplet in tie.triplets)
            if all(self.findings[triplet].passed for triplet in tie.triplets):
                yield VerifiedTie(tie, claims)
            elif tie.kind == "named" and claims[0].reason == "recorded_negative":
                yield VerifiedTie(replace(tie, kind="denied", words={}), claims)

    def _volunteered(self, candidate: ProposedCandidate) -> Iterator[Tie]:
        """A true triplet is evidence only if it ties the candidate to something that the question says."""
        own = {entity.identity for entity in candidate.entities}
        for triplet in candidate.volunteered:
            claim = self.findings[triplet].strongest
            if not self.findings[triplet].passed or own.isdisjoint(
                (claim.head.identity, claim.tail.identity)
            ):
                continue
            is_head = claim.head.identity in own
            near, far = (claim.head, claim.tail) if is_head else (claim.tail, claim.head)
            if tie := self._neighbours.tie(
                Neighbour(near, self.graph.schema.relation_of(claim), far, is_head)
            ):
                yield replace(tie, triplets=(triplet,))

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.graph, self.proposal.topic)

    def _definition(self, entities: Iterable[Entity]) -> str | None:
        return next(
            (text for one in entities for text in self.graph.properties(one).get("definition", ())), None
        )

    def _cosines(self, texts: Sequence[str]) -> list[float]:
        if self.encoder is None:
            return [0] * len(texts)
        vectors = self.encoder.encode([self.proposal.topic.text, *texts])
        cosines: list[float] = np.round(vectors[1:] @ vectors[0], 4).tolist()
        return cosines


def _union(parts: Iterable[Words]) -> Words:
    """Each word with its highest weight."""
    union: dict[str, float] = {}
    for part in parts:
        union |= {word: max(weight, union.get(word, 0)) for word, weight in part.items()}
    return union
