"""Replies that are made ahead of their questions, or kept for the next like them."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace

from kgarev.models.base import LanguageModel, Reply, Request

_MOST_REPLIES = 2000


class ReplyCache:
    """A `LanguageModel` that passes each distinct request to `model` only once.

    Names are masked, so questions that differ only in them make one request. Unless it `keeps` replies, each
    serves once: a server may change, or go, between two questions.
    """

    def __init__(self, model: LanguageModel, keeps: bool) -> None:
        self._model, self._keeps = model, keeps
        self._replies: OrderedDict[Request, Reply] = OrderedDict()

    def prepare(self, requests: Sequence[Request]) -> None:
        """Make the replies now, in one batch, for requests that will come one at a time."""
        new = [request for request in dict.fromkeys(requests) if request not in self._replies]
        started = time.monotonic()
        for request, reply in zip(new, self._model.complete(new), strict=True):
            self._store(request, replace(reply, seconds=(time.monotonic() - started) / len(new)))

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        new = [request for request in dict.fromkeys(requests) if request not in self._replies]
        replies = dict(zip(new, self._model.complete(new), strict=True))
        replies |= {request: self._replies.pop(request) for request in {*requests} - {*new}}
        if self._keeps:
            for request, reply in replies.items():
                self._store(request, replace(reply, tokens=0, seconds=0))
        return [replies[request] for request in requests]

    def _store(self, request: Request, reply: Reply) -> None:
        self._replies[request] = reply
        if len(self._replies) > _MOST_REPLIES:
            self._replies.popitem(last=False)
