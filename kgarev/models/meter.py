"""Counts the use of a model."""

from dataclasses import dataclass

from kgarev.models.base import LanguageModel, Reply, Request


@dataclass
class Meter:
    model: LanguageModel
    calls: int = 0
    tokens: int = 0

    def complete(self, request: Request) -> Reply:
        reply = self.model.complete(request)
        self.calls += 1
        self.tokens += reply.tokens
        return reply
