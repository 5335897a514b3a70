"""The reviewer that the settings choose for a graph, and what a user should know of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.claims import Claim
from kgarev.graph import history
from kgarev.graph.graph import Graph
from kgarev.models.local import LocalModel
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.review import Review
from kgarev.privacy.hub import KNOWLEDGE_MODEL, is_downloaded
from kgarev.progress import Progress
from kgarev.reviewer.base import Judge
from kgarev.reviewer.checkpoint import MOST_CHANGE, find_checkpoint, own_checkpoint
from kgarev.reviewer.outdated import Outdated, OutdatedJudge, outdated
from kgarev.settings import Settings

if TYPE_CHECKING:
    from kgarev.reviewer.other_build import OtherBuild
    from kgarev.reviewer.reviewer import Reviewer


class ReviewerLoader:
    """Finds a graph's checkpoint, and loads it when a triplet is first to be judged."""

    def __init__(
        self,
        graph: Graph,
        slot: Path,
        settings: Settings,
        progress: Progress,
        local: Callable[[str], LocalModel],
    ) -> None:
        """`local` gives a model by its name: the one that is loaded already, if any is."""
        self._local = local
        self._graph, self._slot, self._settings, self._progress = graph, slot, settings, progress
        self._advised = False
        self._why_quick: str | None = None
        self._other_build: OtherBuild | None = None
        self._silenced: frozenset[str] = frozenset()

    @property
    def _infers(self) -> bool:
        return not (self._settings.strict or self._settings.closed_world)

    @cached_property
    def checkpoint(self) -> Path | None:
        if not self._infers:
            return None
        graph, chosen = self._graph, self._settings.reviewer
        earlier = history.remembered(graph.folder)
        return find_checkpoint(self._slot, graph.fingerprint, chosen, earlier, graph.sources)

    @cached_property
    def _outdated(self) -> Outdated | None:
        graph = self._graph
        if self.checkpoint is None:
            return None
        return outdated(self.checkpoint, graph.name, graph.folder, graph.fingerprint, lambda: graph.snapshot)

    @cached_property
    def reviewer(self) -> Judge | None:
        if self.checkpoint is None:
            return None
        from kgarev.reviewer.manifest import read_manifest
        from kgarev.reviewer.reviewer import Reviewer

        if model := read_manifest(self.checkpoint).model:
            self._settings.check_download(model, "reviewer" if self._settings.reviewer else "home")
        seen = self._outdated.trained_on if self._outdated else self._graph.snapshot
        tables = seen.schema, seen.nodes, seen.edge_table()
        device, rate = self._settings.device, self._settings.false_accepts
        reviewer = Reviewer(self.checkpoint, *tables, device, self._progress, rate, self._slot)
        self._other_build, self._silenced = reviewer.other_build, reviewer.silenced
        judge = self._deepened(reviewer, self.checkpoint)
        return OutdatedJudge(judge, self._outdated.drift) if self._outdated else judge

    @cached_property
    def may_infer(self) -> bool:
        """False without a reviewer, or if the relations' sizes alone show too great a change."""
        if self.checkpoint is None or self._outdated:
            return self.checkpoint is not None
        from kgarev.reviewer.manifest import read_manifest

        trained = read_manifest(self.checkpoint).trained_schema or self._graph.schema
        now = {relation.id: relation.count for relation in self._graph.schema.relations}
        change = sum(abs(now.get(relation.id, 0) - relation.count) for relation in trained.relations)
        return change <= MOST_CHANGE * sum(relation.count for relation in trained.relations)

    def review(self) -> Review:
        """The step that uses this reviewer, and loads it only when it must."""
        return Review(self._graph, lambda: self.reviewer, lambda: self.may_infer)

    def _deepened(self, quick: "Reviewer", checkpoint: Path) -> Judge:
        """With `deep`, the checkpoint's deep reviewer. Where that cannot be had, the answer will say why."""
        settings = self._settings
        if not settings.deep:
            return quick
        from kgarev.reviewer.deep.checkpoint import FOLDER, read_deep_manifest
        from kgarev.reviewer.deep.reviewer import DeepReviewer
        from kgarev.reviewer.deep.statements import definitions_in

        if (manifest := read_deep_manifest(checkpoint)) is None:
            self._why_quick = f"`kgarev train-reviewer --deep --graph {self._graph.name}` trains a deep one."
            return quick
        # Only the default model may be downloaded unasked, and not by one who has chosen another.
        is_expected = manifest.model == KNOWLEDGE_MODEL and not (
            settings.knowledge_model or settings.endpoint
        )
        if not (is_expected or is_downloaded(manifest.model)):
            self._why_quick = (
                f"The deep one needs the model {manifest.model} on this machine; download it with "
                f"`hf download {manifest.model}`."
            )
            return quick
        settings.check_download(manifest.model, "deep")
        model, definitions = self._local(manifest.model), definitions_in(self._graph)
        folder, rate = checkpoint / FOLDER, settings.false_accepts
        return DeepReviewer(quick, folder, manifest, model, definitions, rate, self._progress)

    @cached_property
    def _lowest_rates(self) -> dict[str, float]:
        """For each relation that the chosen false-accept rate silences, the lowest rate that would not."""
        rate = self._settings.false_accepts
        if rate is None or self.checkpoint is None:
            return {}
        from kgarev.reviewer.manifest import read_manifest

        return {
            relation_id: calibration.lowest_rate
            for relation_id, calibration in read_manifest(self.checkpoint).calibrations.items()
            if calibration.lowest_rate and calibration.threshold(rate) is None
        }

    def advice(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        """What limits the judgements of these claims, in sentences."""
        return (
            *self._on_training(claims),
            *self._on_rate(claims),
            *self._on_age(claims),
            *self._on_depth(claims),
        )

    def _on_depth(self, claims: Sequence[Claim]) -> Iterator[str]:
        if self._why_quick and any(claim.probability is not None for claim in claims):
            yield f"Absent edges were judged by the quick reviewer. {self._why_quick}"

    def _on_age(self, claims: Sequence[Claim]) -> Iterator[str]:
        unrecorded = [claim for claim in claims if claim.reason == "absent" or claim.verdict == "inferred"]
        if not unrecorded or not (old := self._outdated or self._other_build):
            return
        new = dict.fromkeys(
            end.name for claim in unrecorded for end in (claim.head, claim.tail) if old.is_new(end)
        )
        if new:
            yield f"The reviewer does not judge what was added after it was trained: {listed(list(new), 5)}."
        if isinstance(old, Outdated):
            yield old.due or "The reviewer judges from the graph as it was before its latest changes."
            return
        judged = {self._graph.schema.relation_of(c).id for c in unrecorded if c.probability is not None}
        if judged & self._silenced:
            yield (
                "The reviewer was trained on a build of this graph with other sources or releases, so it "
                f"infers nothing here; `kgarev train-reviewer --graph {self._graph.name}` trains one for it."
            )

    def _on_rate(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        judged = dict.fromkeys(self._graph.schema.relation_of(c) for c in claims if c.probability is not None)
        return tuple(
            f'Nothing is inferred for "{relation.name}" at this false-accept rate, since the reviewer was '
            f"calibrated on too few look-alikes; the lowest that it can keep is {lowest:g}."
            for relation in judged
            if (lowest := self._lowest_rates.get(relation.id))
        )

    def _on_training(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        """How to get a reviewer, said once, when one is first missed."""
        if self._advised or not self._infers or self.checkpoint or all(c.reason != "absent" for c in claims):
            return ()
        self._advised = True
        command = f"kgarev train-reviewer --graph {self._graph.name}"
        if stale := own_checkpoint(self._slot, self._settings.reviewer):
            return (
                f"The reviewer in {stale} was made for another graph, or another version of this one, so "
                f"absent edges are not judged; train one with `{command}`.",
            )
        return (f"This graph has no reviewer, so absent edges are not judged; train one with `{command}`.",)
