"""A language model's preference for True over False after a text, with no prefix."""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

import numpy as np
import torch
from torch import Tensor, nn

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.backbone import Backbone
from kgarev.reviewer.network import FIRST_GAIN, collate_text, in_batches
from kgarev.train.reviewer.scoring import Place
from kgarev.train.reviewer.split import Examples, Share, Sort

Encode = Callable[[Sequence[Place]], list[list[int]]]

_BATCH = 16
_CHUNK = 64


class TextScorer(nn.Module):
    """Gives the logit of True against False after a text. A `tuned` one also learns the logit's scale."""

    def __init__(self, backbone: Backbone, tuned: bool) -> None:
        super().__init__()
        self.backbone = backbone
        # A model that is cut short starts with logits of any size.
        self.gain = nn.Parameter(torch.tensor(FIRST_GAIN, device=backbone.device)) if tuned else 1.0

    def forward(self, tokens: Tensor, length: Tensor) -> Tensor:
        logits: Tensor = self.backbone(self.backbone.embed(tokens), length)
        return self.gain * logits

    def logits(self, texts: Sequence[list[int]]) -> Floats:
        return in_batches(self, [{"tokens": text} for text in texts], collate_text, _BATCH)


def balanced(examples: Mapping[str, Examples], share: Share) -> list[Place]:
    """A share's examples, each sort of each relation in turn, so that any start is a balanced sample."""
    groups = [
        [
            (relation_id, index)
            for index in np.flatnonzero((found.shares == share) & (found.sorts == sort)).tolist()
        ]
        for relation_id, found in examples.items()
        for sort in Sort
    ]
    return [place for turn in zip_longest(*groups) for place in turn if place]


def score_report_share(
    scorer: TextScorer,
    encode: Encode,
    examples: Mapping[str, Examples],
    deadline: float,
    label: str,
    progress: Progress,
    most: int | None = None,
) -> dict[str, Floats]:
    """A logit for each example; NaN outside the report share, and past the `most` or the time."""
    logits = {key: np.full(len(found.heads), np.nan, np.float32) for key, found in examples.items()}
    queue, started = balanced(examples, Share.REPORT)[:most], time.monotonic()
    for start in range(0, len(queue), _CHUNK):
        now = time.monotonic()
        if start and now + (now - started) * _CHUNK / start > deadline:
            break
        progress(label, min(max(start / len(queue), (now - started) / max(deadline - started, 1)), 1.0))
        chosen = queue[start : start + _CHUNK]
        for (relation_id, index), logit in zip(chosen, scorer.logits(encode(chosen)), strict=True):
            logits[relation_id][index] = logit
    progress(label, 1.0)
    return logits
