"""kgarev for Python programs: builds the loop's parts from settings, each when it is first needed."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from kgarev.claims import Answer, Claim, Match, Usage
from kgarev.errors import InputError, KgarevError
from kgarev.graph.schema import Schema
from kgarev.library import Library
from kgarev.loop.asking import MAX_NAME, Options, checked_text, make_question
from kgarev.loop.assembly import assemble
from kgarev.loop.ground import Ground
from kgarev.loop.loop import Loop
from kgarev.loop.outcome import Limits
from kgarev.loop.reading import Triplet
from kgarev.loop.review import Review
from kgarev.loop.search import Breadth
from kgarev.models.base import LanguageModel
from kgarev.models.memory import Memory
from kgarev.models.meter import Meter
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.models.proposer import Proposer, find_proposer, read_proposer
from kgarev.progress import Progress, silent
from kgarev.reviewer.base import Judge
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.settings import Settings, load_settings

if TYPE_CHECKING:
    from pathlib import Path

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
        self._library = Library(self._settings.home, progress)
        self._linker = self._library.linker(self._settings.graph)
        self._graph = self._library.graph(self._settings.graph)
        self._review = Review(self._graph, lambda: self._reviewer)
        self._advised = False

    @property
    def schema(self) -> Schema:
        return self._graph.schema

    def answer(self, question: str, options: Options = None, *, id: str | int | None = None) -> Answer:
        """Answer one question. Options are a list, labelled A, B, C, or a map from label to text."""
        asked, started = make_question(question, options, id), time.monotonic()
        _ = self._checkpoint  # One made for another graph is refused before any slow work.
        steps: list[str] = []

        def report(step: str) -> None:
            steps.append(step)
            self._progress(step)

        models = Meter(self._reader), Meter(self._knower)
        answer = self._loop(*models, report).answer(asked)
        calls, tokens = sum(model.calls for model in models), sum(model.tokens for model in models)
        seconds = time.monotonic() - started + models[0].seconds_ahead
        return replace(
            answer,
            question=question,
            caveats=(*answer.caveats, *self._advice(answer.claims)),
            steps=tuple(steps),
            usage=Usage(calls, tokens, round(seconds, 3)),
        )

    def read_ahead(self, questions: Iterable[tuple[str, Options]]) -> None:
        """Read up to a few hundred questions, each with its options, in one batch. `answer` is then quicker.

        It raises nothing: a fault shows when its question is answered.
        """
        requests = []
        with suppress(KgarevError):
            generate = self._loop(self._reader, self._knower, silent).generate
            for question, options in questions:
                with suppress(InputError):
                    requests += generate.first_requests(make_question(question, options))
            self._reader.prepare(requests)

    def check(self, head: str, relation: str, tail: str) -> Claim:
        """Ground and review one triplet, exactly as it is given."""
        return self.check_all([(head, relation, tail)])[0]

    def check_all(self, triplets: Sequence[tuple[str, str, str]]) -> list[Claim]:
        """As `check`, with the absent ones judged in one batch."""
        _ = self._checkpoint
        parts = (
            [checked_text(part, "name or relation", MAX_NAME) for part in triplet] for triplet in triplets
        )
        asked = [Triplet(head, (relation,), tail) for head, relation, tail in parts]
        findings = self._review(map(Ground(self._linker, self.schema), dict.fromkeys(asked)))
        order = ("confirmed", "inferred", "rejected", "ungrounded")
        claims = [min(findings[triplet].claims, key=lambda c: order.index(c.verdict)) for triplet in asked]
        for advice in self._advice(claims):
            self._progress(advice)
        return [replace(claim, id="c1") for claim in claims]

    def link(self, text: str, type: str | None = None) -> list[Match]:
        """The graph's entries for a name, best first. Empty when nothing fits."""
        types = None if type is None else [self.schema.type_named(type)]
        return self._linker.link(checked_text(text, "name", MAX_NAME), types)

    def close(self) -> None:
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _loop(self, reader: LanguageModel, knower: LanguageModel, report: Callable[[str], None]) -> Loop:
        settings = self._settings
        return assemble(
            self._review,
            self._linker,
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

    @property
    def _infers(self) -> bool:
        return not (self._settings.strict or self._settings.closed_world)

    @cached_property
    def _checkpoint(self) -> "Path | None":
        if not self._infers:
            return None
        slot = self._library.reviewer_slot(self._graph.name)
        return find_checkpoint(slot, self._graph.fingerprint, self._settings.reviewer)

    @cached_property
    def _reviewer(self) -> Judge | None:
        if self._checkpoint is None:
            return None
        from kgarev.reviewer.reviewer import Reviewer

        tables = self._graph.node_table(), self._graph.edge_table()
        device, rate = self._settings.device, self._settings.false_accepts
        return Reviewer(self._checkpoint, self.schema, *tables, device, self._progress, false_accepts=rate)

    @cached_property
    def _lowest_rates(self) -> dict[str, float]:
        """For each relation that the chosen false-accept rate silences, the lowest rate that would not."""
        rate = self._settings.false_accepts
        if rate is None or self._checkpoint is None:
            return {}
        from kgarev.reviewer.acceptance import lowest_rate
        from kgarev.reviewer.manifest import read_manifest

        return {
            relation_id: lowest_rate(calibration.negatives)
            for relation_id, calibration in read_manifest(self._checkpoint).calibrations.items()
            if calibration.cutoffs and calibration.threshold(rate) is None
        }

    @cached_property
    def _adapter(self) -> "Path | None":
        if self._settings.model or self._settings.adapter:
            return self._settings.adapter
        return find_proposer(self._library.proposer_slot(self._graph.name), self._graph.fingerprint)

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

    def _advice(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        return *self._on_training(claims), *self._on_rate(claims)

    def _on_rate(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        judged = dict.fromkeys(claim.relation for claim in claims if claim.probability is not None)
        return tuple(
            f'Nothing is inferred for "{relation.name}" at this false-accept rate, since the reviewer was '
            f"calibrated on too few false triplets; the lowest that it can keep is {lowest:g}."
            for relation in judged
            if (lowest := self._lowest_rates.get(relation.id or ""))
        )

    def _on_training(self, claims: Sequence[Claim]) -> tuple[str, ...]:
        """How to get a reviewer, said once, when one is first missed."""
        if self._advised or not self._infers or self._checkpoint or all(c.reason != "absent" for c in claims):
            return ()
        self._advised = True
        command = f"kgarev train-reviewer --graph {self._graph.name}"
        return (f"This graph has no reviewer, so absent edges are not judged; train one with `{command}`.",)
