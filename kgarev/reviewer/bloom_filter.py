"""A set of 64-bit keys that can be asked about a key, and cannot be listed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgarev.reviewer.arrays import Mask

Keys = NDArray[np.uint64]

_BITS_A_KEY = 12
_FEWEST_BITS = 1 << 16
_PROBES = 6
"""Stored filters depend on this, and on `mixed`."""


@dataclass(frozen=True, eq=False)
class BloomFilter:
    """It holds every key that was put in, and seems to hold at most about 0.4% of all others."""

    bits: NDArray[np.uint8]

    @classmethod
    def of(cls, keys: Keys) -> "BloomFilter":
        flags = np.zeros(max(_BITS_A_KEY * len(np.unique(keys)), _FEWEST_BITS) // 8 * 8, np.bool_)
        for places in _probes(keys, len(flags)):
            flags[places] = True
        return cls(np.packbits(flags))

    def holds(self, keys: Keys) -> Mask:
        found = np.ones(len(keys), np.bool_)
        for places in _probes(keys, 8 * len(self.bits)):
            found &= (self.bits[places >> 3] >> (7 - (places & 7))) & 1 == 1
        return found


def mixed(keys: Keys) -> Keys:
    """One step of SplitMix64, after which similar keys share no pattern."""
    keys = keys + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def _probes(keys: Keys, size: int) -> Iterator[NDArray[np.int64]]:
    for _ in range(_PROBES):
        keys = mixed(keys)
        yield (keys % np.uint64(size)).astype(np.int64)
