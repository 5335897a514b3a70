"""A checkpoint, loaded to judge triplets."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file

from kgarev.claims import Entity
from kgarev.graph.schema import Schema
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import GraphArrays, Ints, Mask
from kgarev.reviewer.backbone import Backbone
from kgarev.reviewer.base import Judge, Judgement
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import damaged, of_another_graph
from kgarev.reviewer.features import in_order
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.manifest import ADAPTER, NETWORK, VECTORS, read_manifest
from kgarev.reviewer.network import Network
from kgarev.reviewer.other_build import OtherBuild
from kgarev.reviewer.recalibration import Recalibration
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.vectors import Vectors


class Reviewer(Judge):
    """A trained reviewer, which estimates whether a triplet that the graph lacks is a missing edge.

    `nodes` and `edges` are the tables of the graph that the checkpoint was trained on. Where that graph names
    its sources, they may be those of another build, which `other_build` then describes. For example:

        reviewer = Reviewer(folder, graph.schema, graph.node_table(), graph.edge_table())
        (judgement,) = reviewer.judge([(disease, "has_phenotype", phenotype)])

    `withheld` has the graph's edges that were kept from it for good, on which its skill can be tested.
    """

    def __init__(
        self,
        checkpoint: Path,
        schema: Schema,
        nodes: pa.Table,
        edges: pa.Table,
        device: str = "auto",
        progress: Progress = silent,
        false_accepts: float | None = None,
        slot: Path | None = None,
    ) -> None:
        """`slot` is where to keep what a checkpoint of format 1 lacks, once that is worked out."""
        self._false_accepts = false_accepts
        progress("Loading the reviewer")
        manifest = read_manifest(checkpoint)
        graph = self._whole = GraphArrays.from_tables(schema, nodes, edges)
        stored = load_file(checkpoint / VECTORS)
        vectors = Vectors.from_arrays(stored)
        self.other_build: OtherBuild | None = None
        if graph.digest() == manifest.tables:
            withheld = np.unpackbits(stored["withheld"], count=len(graph.heads)).astype(np.bool_)
        elif manifest.trained_schema:
            build = self.other_build = OtherBuild(checkpoint, manifest.trained_schema, graph)
            graph, vectors, withheld = build.graph, build.vectors(vectors), build.withheld
        else:
            raise of_another_graph(checkpoint)
        # The withheld edges stay hidden. With them, every count would be higher than in calibration.
        self._graph, self.withheld = graph.without(withheld), graph.without(~withheld)
        self._nodes = {key: node for node, key in enumerate(zip(graph.types, graph.ids, strict=True))}
        network = None
        # A muted language model would change nothing, and is slow to load.
        if manifest.model and (weights := load_file(checkpoint / NETWORK))["gain"]:
            backbone = Backbone.load(
                manifest.model, manifest.layers, device, checkpoint / ADAPTER, manifest.weights
            )
            network = Network(backbone, graph, vectors, manifest.relations, manifest.name_tokens)
            if not network.eval().restore(weights):
                raise damaged(checkpoint)
        self.scorer = Scorer(self._graph, vectors, manifest.relations, network)
        self._calibrations = {
            relation_id: calibration
            for relation_id, calibration in manifest.calibrations.items()
            if self._graph.of_relation(relation_id).any()
        }
        self._recalibrated = Recalibration(checkpoint, graph, withheld, self.scorer, slot, progress)

    @property
    def relation_ids(self) -> list[str]:
        """Of the relations that it judges."""
        return list(self._calibrations)

    @property
    def silenced(self) -> frozenset[str]:
        """The relations that it could infer on the build that it was trained on, and cannot on this one."""
        changed = self.other_build.changed if self.other_build else frozenset()
        inferable = (
            relation_id
            for relation_id, calibration in self._calibrations.items()
            if calibration.threshold(self._false_accepts) is not None
        )
        return changed.intersection(inferable)

    def calibration(self, relation_id: str) -> Calibration:
        """The calibration of a judged relation. One from format 1 is first completed on look-alikes."""
        stored = self._calibrations[relation_id]
        if stored.cutoffs and stored.look_alikes is None:
            self._calibrations[relation_id] = self._recalibrated(relation_id, stored)
        return self._calibrations[relation_id]

    def judge(
        self, triplets: Sequence[tuple[Entity, str, Entity]], suggested: bool = False
    ) -> list[Judgement | None]:
        located = [self.locate(*triplet) for triplet in triplets]
        pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for relation_id, head, tail in sorted({key for key in located if key is not None}):
            pairs[relation_id].append((head, tail))
        judged: dict[tuple[str, int, int] | None, Judgement] = {}
        for relation_id, ends in pairs.items():
            calibration = self.calibration(relation_id)
            for (head, tail), logit in self._logits(relation_id, ends).items():
                judgement = calibration.judgement(logit, self._false_accepts, suggested)
                if self.other_build and relation_id in self.other_build.changed:
                    judgement = Judgement(min(judgement.probability, 0.5), accepted=False)
                judged[relation_id, head, tail] = judgement
        return [judged.get(key) for key in located]

    def shortlist(
        self,
        heads: Sequence[Entity] | None,
        relation_id: str,
        tails: Sequence[Entity] | None,
        limit: int,
        among: Sequence[Entity] | None = None,
    ) -> list[Entity]:
        if relation_id not in self._calibrations or not self._calibrations[relation_id].cutoffs:
            return []
        graph, forward = self._graph, tails is None
        relation = graph.schema.relation(relation_id)
        given, wanted = (relation.head, relation.tail) if forward else (relation.tail, relation.head)
        sources = self._numbers(heads or tails or (), given)
        candidates = graph.of_type(wanted) if among is None else self._numbers(among, wanted)
        for source in sources:
            candidates = self._visible_links.apart(source, candidates)
            candidates = candidates[self._readable(np.full_like(candidates, source), candidates)]
        if not (len(sources) and len(candidates)):
            return []
        pairs = self.scorer.prefilter(relation_id, forward, sources, candidates)
        candidates = pairs[1] if forward else pairs[0]
        logits = self.scorer.graph_logits(relation_id, *pairs)
        # The logit is for ends that are equally connected. Among all, the well connected are likelier.
        prior = np.log1p(self.scorer.features.paths.degrees((relation_id, not forward), candidates))
        threshold = self.calibration(relation_id).threshold(self._false_accepts, suggested=True)
        order = np.lexsort((-logits - prior, logits <= (np.inf if threshold is None else threshold)))
        return [graph.entity(node) for node in candidates[order[:limit]].tolist()]

    @cached_property
    def _links(self) -> Links:
        return Links(self._whole)

    @cached_property
    def _visible_links(self) -> Links:
        return Links(self._graph)

    def _readable(self, first: Ints, second: Ints) -> Mask:
        """In another build, only pairs of nodes that training knew, and saw no edge between."""
        if (build := self.other_build) is None:
            return np.ones(len(first), np.bool_)
        return build.known[first] & build.known[second] & ~build.saw(first, second)

    def _numbers(self, entities: Sequence[Entity], kind: str) -> Ints:
        found = (self._nodes.get((kind, entity.id or "")) for entity in entities if entity.type == kind)
        return np.array([node for node in found if node is not None], np.int64)

    def locate(self, head: Entity, relation_id: str, tail: Entity) -> tuple[str, int, int] | None:
        """The triplet in node numbers, if its relation is calibrated and its ends are of the right types."""
        if relation_id not in self._calibrations:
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
        # No answer asks about a withheld edge, which the look-up confirms. Tests of skill do.
        apart |= self.withheld.matrix(*self.withheld.ends(relation_id))[heads, tails] > 0
        apart &= self._readable(heads, tails)
        logits = self.scorer.logits(relation_id, heads[apart], tails[apart])
        return dict(zip(compress(pairs, apart), logits.tolist(), strict=True))
