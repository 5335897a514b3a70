"""Counts the use of a model."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from kgarev.claims import Usage
from kgarev.models.base import LanguageModel, Reply, Request


@dataclass
class Meter:
    """A `LanguageModel` that passes requests on to `model`, and counts them and their tokens."""

    model: LanguageModel
    calls: int = 0
    tokens: int = 0
    seconds_ahead: float = 0
    asked: bool = False
    """Whether it was given a request, even one that failed."""

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        self.asked |= bool(requests)
        replies = self.model.complete(requests)
        self.calls += len(replies)
        self.tokens += sum(reply.tokens for reply in replies)
        self.seconds_ahead += sum(reply.seconds for reply in replies)
        return replies


def usage(started: float, *meters: Meter) -> Usage:
    """The meters' totals, and the seconds since `started`, which is by the monotonic clock."""
    seconds = time.monotonic() - started + sum(meter.seconds_ahead for meter in meters)
    return Usage(
        sum(meter.calls for meter in meters), sum(meter.tokens for meter in meters), round(seconds, 3)
    )
