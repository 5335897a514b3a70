"""Figures for answers in prose: what the graph bears out, and how like the reference they are."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import fmean

from kgarev.api import Kgarev
from kgarev.claims import Identity
from kgarev.evaluate.bertscore import BertScore
from kgarev.evaluate.items import EvalItem, Prediction
from kgarev.factcheck.results import MAX_TEXT, status_of
from kgarev.graph.catalog import Catalog
from kgarev.graph.schema import Schema
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import spot
from kgarev.literature.sentences import sentences
from kgarev.progress import Progress
from kgarev.settings import Settings


@dataclass(frozen=True)
class ProseFigures:
    """The figures of one method's prose."""

    method: str
    questions: int
    answered: int
    sentences: int
    """Those that name something in the graph."""
    supported: int
    supported_share: float | None
    names_f1: float | None
    """Of the graph's names in an answer against those in its reference, pooled over the questions."""
    bertscore: float | None


@dataclass(frozen=True)
class _Checker:
    kgarev: Kgarev
    linker: Linker
    schema: Schema
    types: Collection[str] | None

    def support(self, text: str) -> Iterator[bool]:
        """For each sentence that names something, whether all that it says is supported."""
        if not text.strip():
            return
        found = self.kgarev.verify(text[:MAX_TEXT])
        for sentence in sentences(found.text):
            inside = range(sentence.start, sentence.end)
            claims = [claim for claim in found.claims if claim.span.start in inside]
            unread = [part for part in found.unread if part.span.start in inside]
            if claims or any(part.names for part in unread):
                yield status_of(claims, unread) == "supported"

    def names(self, text: str) -> set[Identity]:
        spotted = spot(text, self.linker, self.schema)
        return {m.entity.identity for name in spotted for m in self.linker.best(name.text, self.types)[:1]}


def text_of(prediction: Prediction) -> str:
    """Without citations, which would tell a rater whose it is."""
    return re.sub(r" ?\[[a-z]\d+(?:[,-] ?[a-z]?\d+)*\]", "", str(prediction.value or ""))


def prose_figures(
    items: Sequence[EvalItem],
    predictions: Mapping[str, Sequence[Prediction]],
    settings: Settings,
    types: Sequence[str],
    progress: Progress,
) -> Iterator[ProseFigures]:
    graphs = [item.graph or settings.graph for item in items]
    referred = [(place, item.gold.reference) for place, item in enumerate(items) if item.gold.reference]
    bertscore = BertScore(settings.device, progress) if referred else None
    with ExitStack() as stack:
        checkers = {graph: _checker(settings, graph, types, stack) for graph in set(graphs)}
        for method, found in predictions.items():
            progress(f"Checking the prose of {method}")
            texts = list(map(text_of, found))
            support = [
                one
                for graph, text in zip(graphs, texts, strict=True)
                for one in checkers[graph].support(text)
            ]
            named = [
                tuple(map(checkers[graphs[n]].names, (texts[n], reference))) for n, reference in referred
            ]
            size = sum(len(own) + len(wanted) for own, wanted in named)
            yield ProseFigures(
                method,
                questions=len(items),
                answered=sum(one.status not in ("abstained", "not_recorded", "error") for one in found),
                sentences=len(support),
                supported=sum(support),
                supported_share=fmean(support) if support else None,
                names_f1=2 * sum(len(own & wanted) for own, wanted in named) / size if size else None,
                bertscore=fmean(bertscore([(texts[n], said) for n, said in referred])) if bertscore else None,
            )


def _checker(settings: Settings, graph: str, types: Sequence[str], stack: ExitStack) -> _Checker:
    """Only recorded facts count as support."""
    plain = settings.model_copy(update={"corpus": None, "web": False})
    kgarev = stack.enter_context(Kgarev(plain, graph=graph, strict=True, closed_world=False))
    wanted = list(map(kgarev.schema.type_named, types)) or None
    return _Checker(kgarev, Catalog.of(settings).linker(graph), kgarev.schema, wanted)
