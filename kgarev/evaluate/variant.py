"""kgarev under the settings of one method. Variants share one open graph, their models and the replies."""

import copy
import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from kgarev.api import Kgarev
from kgarev.claims import Question
from kgarev.factory.loop import LoopFactory
from kgarev.factory.models import Models
from kgarev.factory.reviewer import ReviewerLoader
from kgarev.models.base import LanguageModel, Reply, Request
from kgarev.progress import Progress
from kgarev.questions.limits import make_question
from kgarev.settings import Settings

_MOST_REPLIES = 1000
"""Far more than all methods need for one question, after which a reply is seldom asked for again."""


class SharedReplies:
    """A `LanguageModel` that passes each distinct request on only once.

    A repeated reply reports the tokens and seconds of the first, so each method's cost is what it is alone.
    """

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._replies: OrderedDict[Request, Reply] = OrderedDict()

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        new = [request for request in dict.fromkeys(requests) if request not in self._replies]
        started = time.monotonic()
        made = dict(zip(new, self._model.complete(new), strict=True))
        for request, reply in made.items():
            self._replies[request] = replace(reply, seconds=(time.monotonic() - started) / len(new))
        replies = [made.get(request) or self._replies[request] for request in requests]
        while len(self._replies) > _MOST_REPLIES:
            self._replies.popitem(last=False)
        return replies


class _SharedModels(Models):
    def _language_model(self, name: str, adapter: Path | None) -> LanguageModel:
        model = SharedReplies(super()._language_model(name, adapter))
        return self._shared((SharedReplies, name, adapter), model)


class Variant(Kgarev):
    """A `Kgarev` whose parts a method may use one by one."""

    def __init__(self, settings: Settings, progress: Progress, sharing: "Variant | None" = None) -> None:
        super().__init__(settings, progress=progress, sharing=sharing, suggestions=0)
        self._models.close()
        self._share_models()

    def changed(self, **settings: Any) -> Self:
        """Another variant on the same open graph. Close its `models`, and not the variant."""
        other = copy.copy(self)
        other._settings = self._settings.replace(**settings)
        other._share_models()
        if (other._settings.strict, other._settings.deep) != (self._settings.strict, self._settings.deep):
            slot = self._catalog.reviewer_slot(self._graph.name)
            other._reviewer = ReviewerLoader(
                self._graph, slot, other._settings, self._progress, self._models.local
            )
            other._review = other._reviewer.review()
        return other

    @property
    def models(self) -> Models:
        """Those that its settings choose."""
        return self._models

    def parts(self, question: Question) -> tuple[Question, LoopFactory]:
        """The question as the loop takes it, with its options apart, and the loop's parts for it."""
        asked = make_question(question.text, question.options or None)
        factory = self._factory(asked.text)
        return factory.reader.apart(asked), factory

    def _share_models(self) -> None:
        slot = self._catalog.proposer_slot(self._graph.name)
        self._models = _SharedModels(self._settings, slot, self._progress, self._models)
