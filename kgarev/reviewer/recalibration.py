"""Calibrating a checkpoint of format 1 on look-alikes, which that format knew nothing of.

Each relation is done when it is first judged. The checkpoint itself is never changed.
"""

import hashlib
import math
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from kgarev.progress import Progress
from kgarev.reviewer.arrays import GraphArrays, Mask, Pairs
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import FORMAT_VERSION
from kgarev.reviewer.linked_pairs import Links
from kgarev.reviewer.look_alikes import DENIED, LookAlikes
from kgarev.reviewer.scorer import Scorer
from kgarev.reviewer.top_ranked import TopRanked
from kgarev.storage import versions

_MOST_TRUE = 2000
_EACH_KIND = 300


class Recalibration:
    """Results are kept as files in `slot`. If it is read-only, each process works them out again."""

    def __init__(
        self,
        checkpoint: Path,
        whole: GraphArrays,
        withheld: Mask,
        scorer: Scorer,
        slot: Path | None,
        progress: Progress,
    ) -> None:
        self._whole, self._withheld, self._scorer = whole, withheld, scorer
        self._slot, self._progress = slot, progress
        self._manifest = (checkpoint / versions.MANIFEST).read_bytes()

    def __call__(self, relation_id: str, stored: Calibration) -> Calibration:
        if self._slot is None:
            return self._fitted(relation_id, stored)
        digest = hashlib.sha256(self._manifest + relation_id.encode()).hexdigest()[:16]
        file = self._slot / f"calibration-{FORMAT_VERSION}-{digest}.json"
        with suppress(OSError, ValidationError):
            return Calibration.model_validate_json(file.read_bytes())
        fitted, partial = self._fitted(relation_id, stored), file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._slot.mkdir(parents=True, exist_ok=True)
            partial.write_text(fitted.model_dump_json(), encoding="utf-8")
            partial.replace(file)
        return fitted

    def _fitted(self, relation_id: str, stored: Calibration) -> Calibration:
        """The true triplets are withheld edges, which neither the weights nor the features ever saw."""
        whole = self._whole
        name = whole.schema.relation(relation_id).name
        self._progress(f'Calibrating the reviewer on look-alikes for "{name}" (first use only)')
        withheld = np.flatnonzero(self._withheld & whole.of_relation(relation_id))
        edges = np.random.default_rng(0).permutation(withheld)[:_MOST_TRUE]
        true = self._scorer.logits(relation_id, whole.heads[edges], whole.tails[edges])
        # Someone is waiting for an answer, so the samples are the smallest that a threshold needs.
        look_alikes = {
            kind: self._scorer.logits(relation_id, heads[:_EACH_KIND], tails[:_EACH_KIND])
            for kind, (heads, tails) in self._false_pairs(relation_id).items()
            if len(heads)
        }
        firsts = TopRanked(whole, self._scorer, seed=0).firsts(relation_id, deadline=-math.inf)
        return stored.with_look_alikes(true, look_alikes, {kind: one.logits for kind, one in firsts.items()})

    def _false_pairs(self, relation_id: str) -> dict[str, Pairs]:
        whole, random = self._whole, np.random.default_rng(0)
        heads, tails = random.permutation(np.array(whole.ends(relation_id)), axis=1)[:, : 2 * _EACH_KIND]
        denials = random.permutation(whole.denials, axis=1)
        denials = denials[:, denials[1] == whole.relation_ids.index(relation_id)]
        swapped = LookAlikes(whole, seed=0).of(relation_id, heads, tails, Links(whole))
        return swapped | {DENIED: (denials[0], denials[2])}
