"""What the graph and its embeddings say of a triplet, and the graph score that sums it up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.completion import Completion
from kgarev.reviewer.manifest import GraphScore, Grouping, Metapath, View
from kgarev.reviewer.names import name_matches
from kgarev.reviewer.paths import PathCounter
from kgarev.reviewer.similarity import Similarity
from kgarev.reviewer.vectors import Vectors
from kgarev.reviewer.votes import Votes

POPULARITY = 6
"""So many first columns tell how connected the ends are. The rest, up to the votes, speak for a triplet."""
_REFERENCE_NODES = 256
_LIMIT = 5.0
_FAINT = 0.02
_CAP_SLOPE, _CAP_HEIGHT = 0.5, 1.0
"""How the logit against mistakes caps plausibility. Taken as it is, it would sink many a true edge that
merely looks like a mistake below triplets that nobody would propose."""


@dataclass(frozen=True, eq=False)
class Features:
    """What the graph says of some triplets. Each array has a row for each triplet."""

    scores: Floats
    """Of the embeddings: towards the tail and towards the head, then each against other ends."""
    degrees: Floats
    """Of the head and of the tail in the relation, then of each in all relations."""
    paths: Floats
    """A column for each metapath."""
    likenesses: Floats
    """The measures of each view, then the likeness of the two names, then the completion."""
    votes: Floats
    """The measures of each grouping, then how the two names match. They may speak for or against."""

    @property
    def counts(self) -> Floats:
        return np.hstack([self.paths, self.likenesses])


class FeatureReader:
    """Training and answering both read the graph through this, so they agree."""

    def __init__(self, visible: GraphArrays, vectors: Vectors) -> None:
        self._graph, self._vectors = visible, vectors
        self.paths = PathCounter(visible)
        self._likeness = Similarity(visible)
        self._votes = Votes(visible)
        self._completions: dict[str, Completion] = {}
        self._references: dict[str, list[Ints]] = {}

    def read(
        self,
        relation_id: str,
        routes: Sequence[Metapath],
        views: Sequence[View],
        groupings: Sequence[Grouping],
        heads: Ints,
        tails: Ints,
    ) -> Features:
        """Compute the features of the triplets (`heads[i]`, relation, `tails[i]`)."""
        onward, onward_share = self._scores(relation_id, True, heads, tails)
        back, back_share = self._scores(relation_id, False, tails, heads)
        degrees = [
            self.paths.degrees((relation_id, True), heads),
            self.paths.degrees((relation_id, False), tails),
            self._graph.degrees[heads],
            self._graph.degrees[tails],
        ]
        if relation_id not in self._completions:
            self._completions[relation_id] = Completion(self._graph, relation_id)
        likenesses = [
            self._likeness.measure(relation_id, views, heads, tails),
            self._likeness.of_names(relation_id, heads, tails),
            self._completions[relation_id].measure(heads, tails),
        ]
        votes = self._votes.measure(relation_id, groupings, heads, tails)
        return Features(
            scores=np.column_stack([onward, back, onward_share, back_share]),
            degrees=np.column_stack(degrees).astype(np.float32),
            paths=self.paths.count(routes, heads, tails),
            likenesses=np.column_stack(likenesses),
            votes=np.hstack([votes, name_matches(self._graph, heads, tails)]) if groupings else votes,
        )

    def _scores(self, relation_id: str, forward: bool, sources: Ints, targets: Ints) -> tuple[Floats, Floats]:
        """The score, as it is and against other targets: softmax training leaves its level open."""
        if relation_id not in self._references:
            self._references[relation_id] = [
                np.sort(known)[:: len(known) // _REFERENCE_NODES + 1]
                for known in self._graph.ends(relation_id)
            ]
        place = self._graph.relation_ids.index(relation_id)
        scores = self._vectors.score(place, forward, sources, targets)
        heads, tails = self._references[relation_id]
        others = self._vectors.against(place, forward, sources, tails if forward else heads)
        top = others.max(axis=1)
        return scores, scores - top - np.log(np.exp(others - top[:, None]).mean(axis=1))


def columns(features: Features, typical: Sequence[float]) -> Floats:
    """Counts span orders of magnitude, so each enters by its logarithm, with a low floor and a high one."""
    relative = features.counts / np.array(typical, np.float32)
    popularity = [np.log1p(features.degrees), features.degrees[:, :2] == 0]
    return np.hstack(
        [*popularity, features.scores, np.log(relative + _FAINT), np.log1p(relative), features.votes]
    )


def standardised(values: Floats, mean: Sequence[float], spread: Sequence[float]) -> Floats:
    """Clipped, so that a triplet unlike any in training cannot get an extreme score from one feature."""
    return np.asarray(np.clip((values - np.array(mean)) / np.array(spread), -_LIMIT, _LIMIT), np.float32)


def evidence(graph_score: GraphScore, features: Features) -> Floats:
    """A row for each triplet: the graph score as a logit, then the features that the regression reads."""
    values = standardised(columns(features, graph_score.typical), graph_score.mean, graph_score.spread)
    logits = linear_logits(graph_score, values)
    if graph_score.networks:
        logits = combined(logits, *(network.logits(values) for network in graph_score.networks))
    return np.column_stack([logits, values[:, : len(graph_score.weights)]])


def linear_logits(graph_score: GraphScore, values: Floats) -> Floats:
    """Of the regression alone, from standardised features."""
    weights = np.array(graph_score.weights)
    return np.asarray(values[:, : len(weights)] @ weights + graph_score.bias, np.float32)


def combined(linear: Floats, against_matched: Floats, against_mistakes: Floats) -> Floats:
    """A triplet scores high only if it is both plausible and unlike a mistake."""
    plausibility = (linear + against_matched) / 2
    return np.asarray(np.minimum(plausibility, _CAP_SLOPE * against_mistakes + _CAP_HEIGHT), np.float32)


def in_order(graph: GraphArrays, relation_id: str, heads: Ints, tails: Ints) -> tuple[Ints, Ints]:
    """The ends of a symmetric relation in one fixed order, so that both ways get one judgement."""
    if graph.schema.relation(relation_id).symmetric:
        return np.minimum(heads, tails), np.maximum(heads, tails)
    return heads, tails
