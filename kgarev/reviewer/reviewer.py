"""A checkpoint, loaded to judge triplets."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from safetensors.numpy import load_file

from kgarev.claims import Entity
from kgarev.graph.schema import Schema
from kgarev.models.adapter import load_adapter
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints
from kgarev.reviewer.backbone import load_language_model
from kgarev.reviewer.base import Judge, Judgement
from kgarev.reviewer.checkpoint import damaged, of_another_graph
from kgarev.reviewer.features import FeatureReader, evidence, in_order
from kgarev.reviewer.links import Links
from kgarev.reviewer.manifest import ADAPTER, NETWORK, VECTORS, read_manifest
from kgarev.reviewer.network import Network
from kgarev.reviewer.vectors import Vectors

_PREFILTER = 600


class Reviewer(Judge):
    def __init__(
        self,
        checkpoint: Path,
        schema: Schema,
        nodes: pa.Table,
        edges: pa.Table,
        device: str = "auto",
        progress: Progress = silent,
        false_accepts: float | None = None,
    ) -> None:
        self._false_accepts = false_accepts
        progress("Loading the reviewer")
        self._manifest = manifest = read_manifest(checkpoint)
        graph = GraphArrays.from_tables(schema, nodes, edges)
        if graph.digest() != manifest.tables:
            raise of_another_graph(checkpoint)
        stored = load_file(checkpoint / VECTORS)
        self._vectors = vectors = Vectors.from_arrays(stored)
        # The withheld edges stay hidden. With them, every count would be higher than in calibration.
        withheld = np.unpackbits(stored["withheld"], count=len(graph.heads)).astype(np.bool_)
        self._graph = graph.without(withheld)
        self._features = FeatureReader(self._graph, vectors)
        self._links = Links(self._graph)
        self._nodes = {key: node for node, key in enumerate(zip(graph.types, graph.ids, strict=True))}
        self._places = {relation.id: place for place, relation in enumerate(manifest.relations)}
        self._network: Network | None = None
        # A muted language model would change nothing, and is slow to load.
        if (weights := load_file(checkpoint / NETWORK))["gain"]:
            model, tokenizer = load_language_model(manifest.model, manifest.layers, device, silent)
            model = load_adapter(model, checkpoint / ADAPTER)
            self._network = Network(
                model, tokenizer, graph, vectors, manifest.relations, manifest.name_tokens
            )
            _restore(self._network.eval(), weights, checkpoint)

    def judge(self, triplets: Sequence[tuple[Entity, str, Entity]]) -> list[Judgement | None]:
        located = [self._locate(*triplet) for triplet in triplets]
        pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for relation_id, head, tail in sorted({key for key in located if key is not None}):
            pairs[relation_id].append((head, tail))
        judged: dict[tuple[str, int, int] | None, Judgement] = {}
        for relation_id, ends in pairs.items():
            calibration = self._manifest.calibrations[relation_id]
            for (head, tail), logit in self._logits(relation_id, ends).items():
                judged[relation_id, head, tail] = calibration.judgement(logit, self._false_accepts)
        return [judged.get(key) for key in located]

    def shortlist(
        self,
        heads: Sequence[Entity] | None,
        relation_id: str,
        tails: Sequence[Entity] | None,
        limit: int,
        among: Sequence[Entity] | None = None,
    ) -> list[Entity]:
        calibration = self._manifest.calibrations.get(relation_id)
        threshold = calibration.threshold(self._false_accepts) if calibration else None
        if threshold is None:
            return []
        graph, forward = self._graph, tails is None
        relation = graph.schema.relation(relation_id)
        given, wanted = (relation.head, relation.tail) if forward else (relation.tail, relation.head)
        sources = self._numbers(heads or tails or (), given)
        candidates = graph.of_type(wanted) if among is None else self._numbers(among, wanted)
        for source in sources:
            candidates = candidates[~self._links.join(np.full_like(candidates, source), candidates)]
        if not (len(sources) and len(candidates)):
            return []
        scores = self._vectors.against(graph.relation_ids.index(relation_id), forward, sources, candidates)
        best = np.argsort(-scores.max(axis=0), kind="stable")[:_PREFILTER]
        sources, candidates = sources[scores.argmax(axis=0)[best]], candidates[best]
        pairs = (sources, candidates) if forward else (candidates, sources)
        logits = self._evidence(relation_id, *in_order(graph, relation_id, *pairs))[:, 0]
        # The logit is for ends that are equally connected. Among all, the well connected are likelier.
        prior = np.log1p(self._features.paths.degrees((relation_id, not forward), candidates))
        order = np.lexsort((-logits - prior, logits <= threshold))
        return [graph.entity(node) for node in candidates[order[:limit]].tolist()]

    def _numbers(self, entities: Sequence[Entity], kind: str) -> Ints:
        found = (self._nodes.get((kind, entity.id or "")) for entity in entities if entity.type == kind)
        return np.array([node for node in found if node is not None], np.int64)

    def _locate(self, head: Entity, relation_id: str, tail: Entity) -> tuple[str, int, int] | None:
        """The triplet in node numbers, if its relation is calibrated and its ends are of the right types."""
        if relation_id not in self._manifest.calibrations:
            return None
        relation = self._graph.schema.relation(relation_id)
        heads, tails = self._numbers([head], relation.head), self._numbers([tail], relation.tail)
        if not (len(heads) and len(tails)):
            return None
        heads, tails = in_order(self._graph, relation_id, heads, tails)
        return relation_id, int(heads[0]), int(tails[0])

    def _logits(self, relation_id: str, pairs: list[tuple[int, int]]) -> dict[tuple[int, int], float]:
        heads, tails = np.array(pairs, np.int64).T
        # Embeddings that saw "palliates" between the two would echo it as "treats"; no example was so.
        apart = ~self._links.join(heads, tails)
        if not apart.any():
            return {}
        heads, tails = heads[apart], tails[apart]
        found = self._evidence(relation_id, heads, tails)
        logits, network = found[:, 0], self._network
        if network:
            logits = network.logits(network.rows(self._places[relation_id], heads, tails, found))
        return dict(zip(compress(pairs, apart), logits.tolist(), strict=True))

    def _evidence(self, relation_id: str, heads: Ints, tails: Ints) -> Floats:
        cheap = self._manifest.relations[self._places[relation_id]].cheap
        return evidence(cheap, self._features.read(relation_id, cheap.metapaths, cheap.views, heads, tails))


def _restore(network: Network, stored: dict[str, np.ndarray], checkpoint: Path) -> None:
    weights = network.own_weights()
    if {name: array.shape for name, array in stored.items()} != {
        name: w.shape for name, w in weights.items()
    }:
        raise damaged(checkpoint)
    with torch.no_grad():
        for name, weight in weights.items():
            weight.copy_(torch.tensor(stored[name]))
