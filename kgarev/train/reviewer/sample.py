"""The few examples that a trial works on."""

from dataclasses import dataclass, fields

import numpy as np

from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.vectors import Vectors
from kgarev.train.reviewer.split import Examples, Share, Sort

_OF_EACH = 32


@dataclass(frozen=True, eq=False)
class Sample:
    """A few examples of one relation, and what the earlier stages of the trial made of them."""

    relation: TunedRelation
    examples: Examples
    evidence: Floats
    vectors: Vectors


def sampled(examples: Examples) -> Examples:
    """The first few of each sort in each share, so that the sample has whatever the whole has."""
    groups = ((examples.shares == share) & (examples.sorts == sort) for share in Share for sort in Sort)
    return subset(examples, np.sort(np.concatenate([np.flatnonzero(group)[:_OF_EACH] for group in groups])))


def subset(examples: Examples, places: Ints) -> Examples:
    """The examples at those places."""
    return Examples(*(getattr(examples, field.name)[places] for field in fields(examples)))
