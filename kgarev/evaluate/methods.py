"""The ways of answering that can be compared, by name."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from kgarev.api import Kgarev
from kgarev.claims import Question
from kgarev.errors import InputError
from kgarev.evaluate import ablations
from kgarev.evaluate.baselines import Bare, neighbours, retrieved_alone
from kgarev.evaluate.items import Method
from kgarev.factory.models import language_model
from kgarev.graph.catalog import Catalog
from kgarev.literature.corpus_store import CorpusStore
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.progress import Progress
from kgarev.settings import Settings

_BASELINES = ("direct", "chain-of-thought", "retrieval")
_NO_MODEL = "retrieval-only"
_CHANGES: dict[str, dict[str, Any]] = {
    "kgarev": {},
    "no-review": {"knowledge": "always", "max_revisions": 0, "strict": True, "closed_world": False},
    "no-reviewer": {},
    "no-search": {"depth": 0, "samples": 0},
    "no-revise": {"max_revisions": 0},
    **{f"revise-{rounds}": {"max_revisions": rounds} for rounds in (1, 2, 3)},
    "options-hidden": {},
    "options-shuffled": {},
}
_GROUPS = {"baselines": _BASELINES, "ablations": tuple(_CHANGES), "all": (*_CHANGES, *_BASELINES)}


def method_names(asked: list[str], prose: bool = False) -> list[str]:
    groups = _GROUPS | {group: (*_GROUPS[group], _NO_MODEL) for group in ("baselines", "all") if prose}
    names = list(dict.fromkeys(name for one in asked or ["kgarev"] for name in groups.get(one, [one])))
    if unknown := [name for name in names if name not in groups["all"]]:
        cure = (
            "add --prose"
            if unknown[0] == _NO_MODEL
            else f"use some of {', '.join([*groups['all'], *groups])}"
        )
        raise InputError(f"There is no method {unknown[0]}; {cure}.")
    return names


@contextmanager
def opened(name: str, settings: Settings, progress: Progress) -> Iterator[Method]:
    """The method, with its model loaded, so that the first question's time is its own."""
    with ExitStack() as stack:
        method = _method(name, settings, progress, stack)
        method(Question("Is this a question?"), "boolean")
        yield method


def _method(name: str, settings: Settings, progress: Progress, stack: ExitStack) -> Method:
    bare = language_model(settings, settings.model or DEFAULT_MODEL, None, progress)
    if name in ("retrieval", _NO_MODEL):
        catalog = Catalog.of(settings, progress)
        graph = stack.enter_context(closing(catalog.graph(settings.graph)))
        store = CorpusStore(settings.home, settings.device)
        reranker = settings.reranker if settings.rerank else None
        corpus = (
            stack.enter_context(closing(store.open(settings.corpus, reranker))) if settings.corpus else None
        )
        facts = neighbours(graph, catalog.linker(settings.graph), corpus)
        return retrieved_alone(facts) if name == _NO_MODEL else Bare(bare, facts=facts)
    if name in _BASELINES:
        return Bare(bare, thinks=name == "chain-of-thought")
    # A closed world has no use for the reviewer, and excludes strict.
    strict = name == "no-reviewer" and not settings.closed_world
    changes = {"suggestions": 0, "strict": strict or None, **_CHANGES[name]}
    kgarev = stack.enter_context(Kgarev(settings, **changes))
    if name == "no-review":
        return Bare(bare, facts=ablations.unreviewed(kgarev))
    if name == "options-hidden":
        return ablations.options_hidden(kgarev)
    method = ablations.whole(kgarev)
    return ablations.options_shuffled(method) if name == "options-shuffled" else method
