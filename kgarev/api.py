"""kgarev for Python programs: builds the loop's parts from settings, each when it is first needed."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from kgarev.claims import Answer, Claim, Match, Question, Usage
from kgarev.errors import InputError, KgarevError
from kgarev.graph.schema import Schema
from kgarev.judging import Judging
from kgarev.library import Library
from kgarev.loop.answer import Conclude
from kgarev.loop.asking import MAX_NAME, Options, checked_text, make_question
from kgarev.loop.assembly import assemble
from kgarev.loop.connecting import past_a_limit
from kgarev.loop.ground import Ground
from kgarev.loop.loop import Loop
from kgarev.loop.masking import mask
from kgarev.loop.outcome import Limits
from kgarev.loop.proposal import Interpretation, Proposal
from kgarev.loop.reading import Itinerary, Reading, Triplet
from kgarev.loop.review import Review
from kgarev.loop.search import Breadth
from kgarev.models.base import LanguageModel
from kgarev.models.memory import Memory
from kgarev.models.meter import Meter
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.models.proposer import Proposer, find_proposer, read_proposer
from kgarev.names.linker import Linker
from kgarev.progress import Progress, silent
from kgarev.settings import Settings, load_settings

if TYPE_CHECKING:
    from pathlib import Path

Pins = Mapping[str, str] | None
KNOWLEDGE_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


def language_model(
    settings: Settings, name: str, adapter: "Path | None", progress: Progress
) -> LanguageModel:
    """At the endpoint if one is set, else on this machine."""
    if settings.endpoint:
        from kgarev.models.endpoint import EndpointModel

        key = settings.api_key.get_secret_value() if settings.api_key else None
        return EndpointModel(
            name, settings.endpoint, key, settings.timeout, settings.retries, settings.concurrency
        )
    from kgarev.models.local import LocalModel

    return LocalModel(name, adapter, settings.device, progress)


class Kgarev:
    """One graph with its models. Keyword arguments override settings. Use it from one thread at a time."""

    def __init__(
        self, settings: Settings | None = None, *, progress: Progress = silent, **overrides: Any
    ) -> None:
        self._settings = settings.replace(**overrides) if settings else load_settings(**overrides)
        self._progress = progress
        self._library = Library.of(self._settings, progress)
        self._graph, self._linker = self._library.open(self._settings.graph)
        slot = self._library.reviewer_slot(self._graph.name)
        self._search = self._library.search(self._linker, self._settings)
        self._judging = Judging(self._graph, slot, self._settings, progress)
        self._review = Review(self._graph, lambda: self._judging.reviewer)

    @property
    def schema(self) -> Schema:
        return self._graph.schema

    def answer(
        self, question: str, options: Options = None, *, id: str | int | None = None, pins: Pins = None
    ) -> Answer:
        """Answer one question. Options are a list, labelled A, B, C, or a map from label to text.

        `pins` maps a name to the ID of the entry that it is to mean.
        """
        asked, started = make_question(question, options, id), time.monotonic()
        _ = self._judging.checkpoint  # One made for another graph is refused before any slow work.
        linker = self._linker.given(asked.text, pins)
        steps: list[str] = []

        def report(step: str) -> None:
            steps.append(step)
            self._progress(step)

        models = Meter(self._reader), Meter(self._knower)
        answer = self._loop(linker, *models, report).answer(asked)
        calls, tokens = sum(model.calls for model in models), sum(model.tokens for model in models)
        seconds = time.monotonic() - started + models[0].seconds_ahead
        return replace(
            answer,
            question=question,
            caveats=(*answer.caveats, *self._judging.advice(answer.claims)),
            steps=tuple(steps),
            usage=Usage(calls, tokens, round(seconds, 3)),
        )

    def read_ahead(self, questions: Iterable[tuple[str, Options]]) -> None:
        """Read up to a few hundred questions, each with its options, in one batch. `answer` is then quicker.

        It raises nothing: a fault shows when its question is answered.
        """
        requests = []
        with suppress(KgarevError):
            generate = self._loop(self._linker, self._reader, self._knower, silent).generate
            for question, options in questions:
                with suppress(InputError):
                    requests += generate.first_requests(make_question(question, options))
            self._reader.prepare(requests)

    def check(self, head: str, relation: str, tail: str, *, pins: Pins = None) -> Claim:
        """Ground and review one triplet, exactly as it is given."""
        return self.check_all([(head, relation, tail)], pins=pins)[0]

    def check_all(self, triplets: Sequence[tuple[str, str, str]], *, pins: Pins = None) -> list[Claim]:
        """As `check`, with the absent ones judged in one batch."""
        _ = self._judging.checkpoint
        parts = (
            [checked_text(part, "name or relation", MAX_NAME) for part in triplet] for triplet in triplets
        )
        asked = [Triplet(head, (relation,), tail) for head, relation, tail in parts]
        findings = self._review(map(Ground(self._linker.given("", pins), self.schema), dict.fromkeys(asked)))
        order = ("confirmed", "inferred", "rejected", "ungrounded")
        claims = [min(findings[triplet].claims, key=lambda c: order.index(c.verdict)) for triplet in asked]
        for advice in self._judging.advice(claims):
            self._progress(advice)
        return [replace(claim, id="c1") for claim in claims]

    def link(self, text: str, type: str | None = None, *, context: str = "") -> list[Match]:
        """The graph's entries for a name, best first. Empty when nothing fits.

        `context` is text that may define the name as an abbreviation.
        """
        types = None if type is None else [self.schema.type_named(type)]
        return self._search(checked_text(text, "name", MAX_NAME), types, context)

    def paths(
        self,
        start: str,
        end: str,
        via: Sequence[str] = (),
        *,
        shortest: bool = False,
        max_hops: int | None = None,
        limit: int = 5,
        pins: Pins = None,
    ) -> Answer:
        """The best or the shortest paths, through the `via` stops in order. It needs no model."""
        names = [
            checked_text(name, "name", MAX_NAME)
            for name in (start, *([via] if isinstance(via, str) else via), end)
        ]
        reading, started = (
            Reading("path", subjects=tuple(names), itinerary=Itinerary(shortest, max_hops, limit)),
            time.monotonic(),
        )
        if problem := past_a_limit(reading):
            raise InputError(problem)
        ground = Ground(self._linker.given("", pins), self.schema)
        conclude = Conclude(
            self._graph, ground, self._review, False, 0, Limits(seconds=self._settings.query_seconds)
        )
        question = Question(f"{'Shortest' if shortest else 'Best'} paths between {' and '.join(names)}")
        answer = conclude(Proposal(question, Interpretation(mask("", []), reading)), {})
        return replace(
            answer, question=question.text, usage=Usage(seconds=round(time.monotonic() - started, 3))
        )

    def close(self) -> None:
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _loop(
        self, linker: Linker, reader: LanguageModel, knower: LanguageModel, report: Callable[[str], None]
    ) -> Loop:
        settings = self._settings
        return assemble(
            self._review,
            linker,
            reader,
            knower,
            taught=self._proposer.words if self._proposer else None,
            knowledge=settings.knowledge,
            closed_world=settings.closed_world,
            max_revisions=settings.max_revisions,
            suggestions=settings.suggestions,
            breadth=Breadth(settings.beam, settings.depth, settings.samples),
            limits=Limits(settings.max_claims, settings.query_seconds),
            report=report,
        )

    @cached_property
    def _adapter(self) -> "Path | None":
        if self._settings.model or self._settings.adapter:
            return self._settings.adapter
        return find_proposer(
            self._library.proposer_slot(self._graph.name), {self._graph.fingerprint, *self._graph.ancestors}
        )

    @cached_property
    def _proposer(self) -> Proposer | None:
        return read_proposer(self._adapter) if self._adapter else None

    @cached_property
    def _reader(self) -> Memory:
        tuned = self._proposer.model if self._proposer else DEFAULT_MODEL
        model = language_model(self._settings, self._settings.model or tuned, self._adapter, self._progress)
        return Memory(model, keeps=not self._settings.endpoint)

    @cached_property
    def _knower(self) -> LanguageModel:
        settings = self._settings
        if settings.knowledge_model is None and settings.model and not settings.adapter:
            return self._reader
        return language_model(settings, settings.knowledge_model or KNOWLEDGE_MODEL, None, self._progress)
