"""The ways of answering that can be compared, by name."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from kgarev.errors import InputError
from kgarev.evaluate import ablations
from kgarev.evaluate.baselines import Bare, neighbours, retrieved_alone
from kgarev.evaluate.coverage import ReachFinder
from kgarev.evaluate.items import Method
from kgarev.evaluate.variant import Variant
from kgarev.models.base import Request
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.progress import Progress
from kgarev.settings import Settings

MODEL_ALONE = "direct"
_BASELINES = (MODEL_ALONE, "chain-of-thought", "retrieval")
BARE_MODELS = (*_BASELINES, "no-review")
_NO_MODEL = "retrieval-only"
_ROUNDS = {f"revise-{rounds}": {"max_revisions": rounds} for rounds in (1, 2, 3)}
_CHANGES: dict[str, dict[str, Any]] = {
    "kgarev": {},
    "neighbours": {"knowledge": "never", "deep": False, "unverified": False, "explain": False},
    "no-review": {},
    "no-reviewer": {"strict": True},
    "no-search": {"depth": 0, "samples": 0},
    "no-revise": {"max_revisions": 0},
    **_ROUNDS,
    "options-hidden": {},
    "options-shuffled": {},
}
_GROUPS = {
    "baselines": _BASELINES,
    "ablations": tuple(_CHANGES),
    "paper": (MODEL_ALONE, "chain-of-thought", "neighbours", "no-review", "no-revise", *_ROUNDS),
    "all": (*_CHANGES, *_BASELINES),
}


def method_names(asked: list[str], prose: bool = False) -> list[str]:
    """Each method once, with the groups spelt out. An unknown name raises `InputError`."""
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


def settings_for(asked: list[str], settings: Settings) -> Settings:
    """The paper's method always gives an answer, so its table is made with `unverified`."""
    if "paper" not in asked:
        return settings
    if settings.knowledge == "never" or not settings.chooses_knowledge_model:
        raise InputError(
            "The paper's table compares the uses of a model's own knowledge; choose the model with --deep, "
            "--knowledge-model or --model, and do not set knowledge to never."
        )
    return settings.replace(unverified=True)


class MethodFactory:
    """Opens methods, one graph at a time. Each model is loaded once for all of them."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._whole: Variant | None = None

    @contextmanager
    def opened(self, names: Sequence[str], settings: Settings) -> Iterator[dict[str, Method]]:
        """The methods, with their models loaded, so that the first question's time is its own."""
        with Variant(settings, self._progress, self._whole) as whole, ExitStack() as stack:
            self._whole, methods = whole, {}

            def variant(changes: dict[str, Any]) -> Variant:
                changed = whole.changed(**changes)
                stack.enter_context(closing(changed.models))
                return changed

            reach = ReachFinder(variant(_CHANGES["neighbours"]))
            for name in names:
                own = variant(_changes(name, whole, settings))
                _load_models(name, own, settings)
                methods[name] = _method(name, own, reach)
            yield methods


def _changes(name: str, whole: Variant, settings: Settings) -> dict[str, Any]:
    if name == "no-reviewer" and settings.closed_world:
        return {}  # A closed world has no use for the reviewer, and excludes strict.
    if name == "no-review" and whole.models.knower is None:
        model = settings.knowledge_model or settings.model or DEFAULT_MODEL
        return {"knowledge": "needed"} | ({} if settings.deep else {"knowledge_model": model})
    return _CHANGES.get(name, {})


def _load_models(name: str, variant: Variant, settings: Settings) -> None:
    if settings.endpoint or name == _NO_MODEL:
        return
    if name not in BARE_MODELS:
        variant.warm_up()
    if model := variant.models.general if name in BARE_MODELS else variant.models.knower:
        model.complete([Request("", "Say yes.", "yes")])


def _method(name: str, variant: Variant, reach: ReachFinder) -> Method:
    if name in ("retrieval", _NO_MODEL):
        facts = neighbours(variant)
        return retrieved_alone(facts) if name == _NO_MODEL else Bare(variant, facts=facts)
    if name == "no-review":
        return Bare(variant, facts=ablations.unreviewed(variant))
    if name in _BASELINES:
        return Bare(variant, thinks=name == "chain-of-thought")
    method = ablations.whole(variant, reach)
    if name == "options-hidden":
        return ablations.options_hidden(variant, method)
    return ablations.options_shuffled(method) if name == "options-shuffled" else method
