"""A checkpoint, loaded to judge triplets."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from safetensors.numpy import load_file

from kgarev.claims import Entity
from kgarev.graph.schema import Schema
from kgarev.models.adapter import load_adapter
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import GraphArrays, Links
from kgarev.reviewer.backbone import load_language_model
from kgarev.reviewer.base import Judge, Judgement
from kgarev.reviewer.checkpoint import damaged, of_another_graph
from kgarev.reviewer.features import FeatureReader, Vectors, evidence, in_order
from kgarev.reviewer.manifest import ADAPTER, NETWORK, VECTORS, read_manifest
from kgarev.reviewer.network import Network, Row


class Reviewer(Judge):
    def __init__(
        self,
        checkpoint: Path,
        schema: Schema,
        nodes: pa.Table,
        edges: pa.Table,
        device: str = "auto",
        progress: Progress = silent,
    ) -> None:
        progress("Loading the reviewer")
        self._manifest = manifest = read_manifest(checkpoint)
        graph = GraphArrays.from_tables(schema, nodes, edges)
        if graph.digest() != manifest.tables:
            raise of_another_graph(checkpoint)
        stored = load_file(checkpoint / VECTORS)
        vectors = Vectors(stored["entities"], stored["relations"])
        # The edges that training hid stay hidden. With them, every count would be higher than in calibration.
        self._graph = graph.without(np.unpackbits(stored["hidden"], count=len(graph.heads)).astype(np.bool_))
        self._features = FeatureReader(self._graph, vectors)
        self._links = Links(self._graph)
        self._nodes = {key: node for node, key in enumerate(zip(graph.types, graph.ids, strict=True))}
        self._places = {relation.id: place for place, relation in enumerate(manifest.relations)}
        model, tokenizer = load_language_model(manifest.model, manifest.layers, device, silent)
        model = load_adapter(model, checkpoint / ADAPTER)
        self._network = Network(
            model, tokenizer, self._graph, vectors, manifest.relations, manifest.name_tokens
        )
        _restore(self._network.eval(), checkpoint)

    def judge(self, triplets: Sequence[tuple[Entity, str, Entity]]) -> list[Judgement | None]:
        located = [self._locate(*triplet) for triplet in triplets]
        pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for relation_id, head, tail in sorted({key for key in located if key is not None}):
            pairs[relation_id].append((head, tail))
        rows = [row for relation_id, ends in pairs.items() for row in self._rows(relation_id, ends)]
        judged: dict[tuple[str, int, int] | None, Judgement] = {}
        for row, logit in zip(rows, self._network.logits(rows).tolist(), strict=True):
            relation_id = self._manifest.relations[row["place"]].id
            judged[relation_id, row["head"], row["tail"]] = self._manifest.calibrations[
                relation_id
            ].judgement(logit)
        return [judged.get(key) for key in located]

    def _locate(self, head: Entity, relation_id: str, tail: Entity) -> tuple[str, int, int] | None:
        """The triplet in node numbers, if it is of the kind that the reviewer was calibrated on."""
        if relation_id not in self._manifest.calibrations:
            return None
        relation = self._graph.schema.relation(relation_id)
        first = self._nodes.get((relation.head, head.id or ""))
        second = self._nodes.get((relation.tail, tail.id or ""))
        if first is None or second is None or (head.type, tail.type) != (relation.head, relation.tail):
            return None
        heads, tails = in_order(self._graph, relation_id, np.array([first]), np.array([second]))
        # Embeddings that saw "palliates" between the two would echo it as "treats"; no example was so.
        if self._graph.things[first] == self._graph.things[second] or self._links.join(heads, tails)[0]:
            return None
        return relation_id, int(heads[0]), int(tails[0])

    def _rows(self, relation_id: str, pairs: list[tuple[int, int]]) -> list[Row]:
        place = self._places[relation_id]
        cheap = self._manifest.relations[place].cheap
        heads, tails = np.array(pairs, np.int64).T
        features = self._features.read(relation_id, cheap.metapaths, heads, tails)
        return self._network.rows(place, heads, tails, evidence(cheap, features))


def _restore(network: Network, checkpoint: Path) -> None:
    stored, weights = load_file(checkpoint / NETWORK), network.own_weights()
    if {name: array.shape for name, array in stored.items()} != {
        name: w.shape for name, w in weights.items()
    }:
        raise damaged(checkpoint)
    with torch.no_grad():
        for name, weight in weights.items():
            weight.copy_(torch.tensor(stored[name]))
