"""A graph's reviewer, which may have been trained before the graph was updated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kgarev.claims import Entity
from kgarev.graph import history
from kgarev.graph.snapshot import Snapshot
from kgarev.reviewer.base import Judge, Judgement
from kgarev.reviewer.checkpoint import MOST_CHANGE, fingerprint_of
from kgarev.reviewer.manifest import read_manifest


@dataclass(frozen=True)
class Outdated:
    """A reviewer that is older than its graph."""

    checkpoint: Path
    name: str
    trained_on: Snapshot
    now: Snapshot

    @cached_property
    def drift(self) -> history.Drift:
        return history.drift(self.trained_on, self.now)

    def is_new(self, entity: Entity) -> bool:
        return (entity.type, entity.id) in self.drift.new_nodes

    @cached_property
    def due(self) -> str | None:
        """Why retraining is due, if it is."""
        judged = read_manifest(self.checkpoint).calibrations
        shares = {
            f'its "{r.name}" edges': self.drift.changed[r.id] / (r.count + r.negatives)
            for r in self.trained_on.schema.relations
            if r.id in judged
        }
        shares["the nodes"] = (
            len(self.drift.new_nodes | self.drift.lost_nodes) / self.trained_on.nodes.num_rows
        )
        what = max(shares, key=lambda key: shares[key])
        if shares[what] < MOST_CHANGE:
            return None
        return (
            f"The reviewer is due for retraining: since it was trained, {what} have changed by "
            f"{shares[what]:.0%}. Run `kgarev train-reviewer --graph {self.name}`."
        )


def outdated(
    checkpoint: Path, name: str, folder: Path, fingerprint: str, now: Callable[[], Snapshot]
) -> Outdated | None:
    """None unless the checkpoint is for an earlier version of the graph in that folder."""
    trained_on = fingerprint_of(checkpoint)
    if trained_on == fingerprint or trained_on not in history.remembered(folder):
        return None
    return Outdated(checkpoint, name, history.recall(folder, name, trained_on), now())


@dataclass(frozen=True)
class OutdatedJudge(Judge):
    """It still sees the edges that were removed, and would take them for likely. So those go unjudged."""

    inner: Judge
    drift: history.Drift

    def judge(
        self, triplets: Sequence[tuple[Entity, str, Entity]], suggested: bool = False
    ) -> list[Judgement | None]:
        judgements = zip(triplets, self.inner.judge(triplets, suggested), strict=True)
        return [None if self._was_removed(*triplet) else judgement for triplet, judgement in judgements]

    def shortlist(
        self,
        heads: Sequence[Entity] | None,
        relation_id: str,
        tails: Sequence[Entity] | None,
        limit: int,
        among: Sequence[Entity] | None = None,
    ) -> list[Entity]:
        found = self.inner.shortlist(heads, relation_id, tails, limit, among)
        return [entity for entity in found if (entity.type, entity.id) not in self.drift.lost_nodes]

    def _was_removed(self, head: Entity, relation_id: str, tail: Entity) -> bool:
        return not self.drift.removed.isdisjoint(
            {(head.id, relation_id, tail.id), (tail.id, relation_id, head.id)}
        )
