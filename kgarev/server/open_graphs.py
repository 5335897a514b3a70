"""The graphs that one worker has open. One that was replaced, updated or retrained is opened anew."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any, TypeVar

from kgarev.api import Kgarev
from kgarev.claims import Answer
from kgarev.graph.catalog import Catalog
from kgarev.literature.passages import corpus_slot
from kgarev.progress import Progress
from kgarev.server.browsing import Browser
from kgarev.server.deep import deep_settings
from kgarev.server.requests import Asking, Mode
from kgarev.settings import Settings
from kgarev.storage import versions

_Opened = TypeVar("_Opened", Kgarev, Browser)
_MOST_OPEN = 6
_MOST_REMEMBERED = 64


class OpenGraphs:
    """Opens graphs by name, and keeps the last few: `OpenGraphs(settings, silent).kgarev("hpo")`."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress, self._catalog = settings, progress, Catalog.of(settings, progress)
        self._open: OrderedDict[tuple[str, Hashable], tuple[object, Any]] = OrderedDict()
        self._answers: OrderedDict[Hashable, Answer] = OrderedDict()
        self._latest: Kgarev | None = None

    def kgarev(self, graph: str, mode: Mode | None = None, deep: bool | None = None) -> Kgarev:
        """A `Kgarev` on the graph, in that mode or the server's. All of them share their models."""
        changes = deep_settings(self._settings, deep)

        def opened() -> Kgarev:
            modes: dict[str, Any] = {name: mode == name for name in ("strict", "closed_world") if mode}
            # A reviewer that was named at the start is for the graph that was named with it.
            own = {} if graph == self._settings.graph else {"reviewer": None}
            settings = self._settings.model_copy(update=own)
            self._latest = Kgarev(
                settings, progress=self._progress, sharing=self._latest, graph=graph, **modes, **changes
            )
            return self._latest

        return self._kept(graph, (mode, *changes), opened)

    def browser(self, graph: str) -> Browser:
        reviewer = self._settings.reviewer if graph == self._settings.graph else None
        return self._kept(graph, "browsing", lambda: Browser(self._catalog, graph, reviewer))

    def answer(self, graph: str, asking: Asking) -> tuple[Answer, Kgarev]:
        """The answer, and the `Kgarev` that gave it.

        A follow-up names the question before it, whose answer is remembered or else made again.
        """
        kgarev, previous = self.kgarev(graph, asking.mode, asking.deep), None
        setting = graph, self._version(graph), asking.mode, asking.deep, tuple(asking.pins.items())
        if asking.previous:
            previous = self._answers.get((setting, asking.previous))
            if previous is None:
                self._progress("Going back to the question before")
                previous = kgarev.answer(asking.previous, pins=asking.pins, explain=False)
                self._progress("On to this question")
        answer = kgarev.answer(
            asking.question,
            asking.options or None,
            id=asking.id,
            triplets=asking.triplets,
            pins=asking.pins,
            previous=previous,
            explain=asking.explain,
        )
        if not asking.options:
            slim = replace(answer, claims=(), related=(), proposals=(), paths=(), items=answer.items[:20])
            self._answers[setting, answer.rewritten or answer.question] = slim
        while len(self._answers) > _MOST_REMEMBERED:
            self._answers.popitem(last=False)
        return answer, kgarev

    def close(self) -> None:
        with ExitStack() as stack:
            for _, opened in self._open.values():
                stack.enter_context(closing(opened))
            self._open.clear()

    def _kept(self, graph: str, use: Hashable, open: Callable[[], _Opened]) -> _Opened:
        # An old version's files stay on the disk for as long as it is open.
        current = {name: self._version(name) for name in {graph, *(name for name, _ in self._open)}}
        for stale in [key for key, (version, _) in self._open.items() if version != current[key[0]]]:
            self._open.pop(stale)[1].close()
        key, version = (graph, use), current[graph]
        if key not in self._open:
            self._open[key] = version, open()
        self._open.move_to_end(key)
        if len(self._open) > _MOST_OPEN:
            self._open.popitem(last=False)[1][1].close()
        found: _Opened = self._open[key][1]
        return found

    def _version(self, graph: str) -> object:
        catalog, corpus = self._catalog, self._settings.corpus
        slots = [catalog.reviewer_slot(graph), catalog.proposer_slot(graph)]
        slots += [corpus_slot(catalog.home, corpus)] if corpus else []
        return catalog.version(graph), *map(versions.current, slots)
