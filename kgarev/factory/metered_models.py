"""The models as one question uses them, with a count of that use."""

import time
from collections.abc import Collection, Mapping
from functools import cached_property

from kgarev.claims import Usage
from kgarev.factory.models import Models
from kgarev.literature.passages import PassageSource
from kgarev.models.cross_encoder import Entailment, Reranker
from kgarev.models.encoder import Encoder
from kgarev.models.usage import Meter, usage
from kgarev.pipeline.review_passages import SourceName


class MeteredModels:
    """A model that the question does not need is never made."""

    def __init__(self, models: Models) -> None:
        self._models, self._started = models, time.monotonic()
        self._meters: list[Meter] = []

    @cached_property
    def reader(self) -> Meter:
        """Reads questions and texts, and repairs what it read."""
        return self._counted(Meter(self._models.reader))

    @cached_property
    def knower(self) -> Meter | None:
        """Proposes from its own knowledge, if the settings choose such a model."""
        return self._counted(Meter(self._models.knower)) if self._models.knower else None

    @cached_property
    def general(self) -> Meter:
        """Guesses, and words an answer from passages."""
        return self._counted(Meter(self._models.general))

    @cached_property
    def writer(self) -> Meter:
        """Drafts prose."""
        return self._counted(Meter(self._models.writer))

    @property
    def taught(self) -> Collection[str] | None:
        """The stems of the words that a tuned reader was trained on."""
        return self._models.taught

    @property
    def encoder(self) -> Encoder:
        return self._models.encoder

    @property
    def reranker(self) -> Reranker:
        return self._models.reranker

    @property
    def entailment(self) -> Entailment:
        return self._models.entailment

    @property
    def sources(self) -> Mapping[SourceName, PassageSource]:
        return self._models.sources

    @property
    def usage(self) -> Usage:
        """The calls, tokens and seconds since this was made."""
        return usage(self._started, *self._meters)

    def asked(self, but_the_writer: bool) -> bool:
        """Whether any model was given a request. A writer of the user's own is always on this machine."""
        apart = self.writer if but_the_writer and "writer" in vars(self) else None
        return any(meter.asked for meter in self._meters if meter is not apart)

    def _counted(self, meter: Meter) -> Meter:
        self._meters.append(meter)
        return meter
