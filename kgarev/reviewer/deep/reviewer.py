"""The quick reviewer, and behind it the knowledge model for the triplets that it is unsure of."""

from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import load_file

from kgarev.claims import Entity
from kgarev.models.adapter import SwitchableAdapter
from kgarev.models.local import LocalModel
from kgarev.models.pretrained import Pretrained
from kgarev.progress import Progress, silent
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.base import Judge, Judgement
from kgarev.reviewer.deep.backbone import SplitBackbone
from kgarev.reviewer.deep.checkpoint import DeepManifest, damaged
from kgarev.reviewer.deep.network import DeepNetwork, Located, deep_rows, with_states
from kgarev.reviewer.deep.statements import Definitions, Statements
from kgarev.reviewer.manifest import ADAPTER, NETWORK
from kgarev.reviewer.reviewer import Reviewer


def is_unsure(quick: Judgement, between: tuple[float, float]) -> bool:
    """What the quick reviewer accepts stands. Each threshold aims at half the rate, so the two keep it."""
    return not quick.accepted and between[0] <= quick.probability <= between[1]


class DeepReviewer(Judge):
    """The `model` is loaded when a triplet first needs it. Its weights are shared, and never changed.

    For example:

        manifest = read_deep_manifest(checkpoint)
        deep = DeepReviewer(quick, checkpoint / "deep", manifest, LocalModel(manifest.model), definitions)
        (judgement,) = deep.judge([(drug, "treats", disease)])
    """

    def __init__(
        self,
        quick: Reviewer,
        folder: Path,
        manifest: DeepManifest,
        model: LocalModel,
        definitions: Definitions,
        false_accepts: float | None = None,
        progress: Progress = silent,
    ) -> None:
        self._quick, self._folder, self._manifest, self._model = quick, folder, manifest, model
        self._false_accepts, self._progress = false_accepts, progress
        self._statements = Statements(quick.scorer.graph, definitions, manifest.text)
        self._tuned: tuple[DeepNetwork, SwitchableAdapter] | None = None
        # Where the graph has changed too much for thresholds to hold, nothing can be accepted.
        changed = quick.other_build.changed if quick.other_build else frozenset()
        self._calibrations = {key: own for key, own in manifest.calibrations.items() if key not in changed}

    def judge(
        self, triplets: Sequence[tuple[Entity, str, Entity]], suggested: bool = False
    ) -> list[Judgement | None]:
        """Suggestions are left to the quick reviewer, since only it was calibrated on its own picks."""
        judged = self._quick.judge(triplets, suggested)
        unsure = {
            place: located
            for place, (triplet, quick) in enumerate(zip(triplets, judged, strict=True))
            if quick and not suggested and is_unsure(quick, self._manifest.unsure)
            if triplet[1] in self._calibrations and (located := self._quick.locate(*triplet))
        }
        distinct = sorted(set(unsure.values()))
        logits = dict(zip(distinct, self.logits(distinct).tolist() if distinct else (), strict=True))
        for place, located in unsure.items():
            judged[place] = self._calibrations[located[0]].judgement(logits[located], self._false_accepts)
        return judged

    def shortlist(
        self,
        heads: Sequence[Entity] | None,
        relation_id: str,
        tails: Sequence[Entity] | None,
        limit: int,
        among: Sequence[Entity] | None = None,
    ) -> list[Entity]:
        return self._quick.shortlist(heads, relation_id, tails, limit, among)

    def logits(self, triplets: Sequence[Located]) -> Floats:
        """The network's, before calibration."""
        self._progress(f"Asking the deep reviewer about {len(triplets):,} of the absent triplets")
        with self._model.borrowed() as pretrained:
            network, adapter = self._tuned = self._tuned or self._load(pretrained)
            rows = deep_rows(network, self._quick.scorer, self._statements, self._manifest.wordings, triplets)
            if network.backbone.frozen_layers:
                rows = with_states(rows, network.backbone.read([row["tokens"] for row in rows]))
            with adapter.applied():
                return network.logits(rows)

    def _load(self, pretrained: Pretrained) -> tuple[DeepNetwork, SwitchableAdapter]:
        adapter = SwitchableAdapter(pretrained[0], self._folder / ADAPTER)
        backbone = SplitBackbone(*pretrained, self._manifest.tuned_layers)
        network = DeepNetwork(backbone, self._quick.scorer, list(self._manifest.wordings)).eval()
        if not network.restore(load_file(self._folder / NETWORK)):
            raise damaged(self._folder)
        return network, adapter
