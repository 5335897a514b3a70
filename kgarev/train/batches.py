"""Which examples make up each batch."""

import numpy as np
from numpy.typing import ArrayLike

from kgarev.errors import KgarevError

_BATCHES_SORTED_TOGETHER = 16


class Epochs:
    """The places of the examples in each batch: `Epochs(lengths, size=8, seed=0)(3)` is the fourth batch.

    Each epoch is shuffled anew, and texts of like length go together, since padding costs as much as text.
    A batch depends on its number alone, so a run can resume anywhere and processes can take turns.
    """

    def __init__(self, lengths: ArrayLike, size: int, seed: int) -> None:
        self._lengths, self._size, self._seed = np.asarray(lengths), size, seed
        if not len(self._lengths):
            raise KgarevError("There are no examples to train on; use a larger graph.")
        self.per_epoch = -(-len(self._lengths) // size)
        self._epoch, self._batches = 0, self._shuffled(0)

    def __call__(self, number: int) -> list[int]:
        epoch, place = divmod(number, self.per_epoch)
        if epoch != self._epoch:
            self._epoch, self._batches = epoch, self._shuffled(epoch)
        return self._batches[place]

    def _shuffled(self, epoch: int) -> list[list[int]]:
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self._lengths))
        windows = np.arange(len(order)) // (self._size * _BATCHES_SORTED_TOGETHER)
        rows = order[np.lexsort((self._lengths[order], windows))].tolist()
        return [rows[start : start + self._size] for start in random.permutation(self.per_epoch) * self._size]
