"""A trained reviewer's raw scores, before any calibration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.features import FeatureReader, evidence, in_order
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.vectors import Vectors

if TYPE_CHECKING:
    from kgarev.reviewer.network import Network

_PREFILTER = 600


class Scorer:
    """`visible` is the graph less the withheld edges. Without a `network` the logit is the graph score."""

    def __init__(
        self,
        visible: GraphArrays,
        vectors: Vectors,
        relations: Sequence[TunedRelation],
        network: "Network | None",
    ) -> None:
        self.graph, self.vectors, self._relations, self._network = visible, vectors, relations, network
        self.features = FeatureReader(visible, vectors)
        self._places = {relation.id: place for place, relation in enumerate(relations)}

    def relation(self, relation_id: str) -> TunedRelation:
        return self._relations[self._places[relation_id]]

    def logits(self, relation_id: str, heads: Ints, tails: Ints) -> Floats:
        """The logit of each triplet, with the language model's correction."""
        if not len(heads):
            return np.zeros(0, np.float32)
        heads, tails = in_order(self.graph, relation_id, heads, tails)
        found = self.evidence(relation_id, heads, tails)
        if self._network is None:
            return found[:, 0]
        return self._network.logits(self._network.rows(self._places[relation_id], heads, tails, found))

    def graph_logits(self, relation_id: str, heads: Ints, tails: Ints) -> Floats:
        """The logit of each triplet from the graph score alone, which is much quicker."""
        return self.evidence(relation_id, *in_order(self.graph, relation_id, heads, tails))[:, 0]

    def prefilter(
        self, relation_id: str, forward: bool, sources: Ints, candidates: Ints
    ) -> tuple[Ints, Ints]:
        """The candidates that the embeddings rank highest, each with its best source: heads, then tails."""
        place = self.graph.relation_ids.index(relation_id)
        scores = self.vectors.against(place, forward, sources, candidates)
        best = np.argsort(-scores.max(axis=0), kind="stable")[:_PREFILTER]
        sources, candidates = sources[scores.argmax(axis=0)[best]], candidates[best]
        return (sources, candidates) if forward else (candidates, sources)

    def evidence(self, relation_id: str, heads: Ints, tails: Ints) -> Floats:
        """A row for each triplet: the graph score, then its features."""
        graph_score = self.relation(relation_id).graph_score
        chosen = graph_score.metapaths, graph_score.views, graph_score.groupings
        return evidence(graph_score, self.features.read(relation_id, *chosen, heads, tails))
