"""kgarev for Python programs: builds the loop's parts from settings, each when it is first needed."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from kgarev.answering.candidates.differential import Differential
from kgarev.answering.explanation.coordinator import Coordinator
from kgarev.answering.explanation.critic import Critic
from kgarev.answering.explanation.evidence_map import EvidenceMap, evidence_map
from kgarev.answering.passages.from_passages import FromPassages
from kgarev.answering.readings.evaluate import ReadingEvaluator
from kgarev.answering.readings.evidence import Limits
from kgarev.answering.readings.paths import past_a_limit
from kgarev.answering.recorded_instead import recorded_instead
from kgarev.claims import Answer, CheckedClaim, Claim, Consulted, Match, Question
from kgarev.conversation.follow_up import loose_pronoun, rewritten
from kgarev.conversation.small_talk import small_talk
from kgarev.errors import InputError, KgarevError
from kgarev.factcheck.results import MAX_TEXT, Verification
from kgarev.factcheck.standings import Check
from kgarev.factcheck.verifier import Verifier
from kgarev.factory.destinations import Destinations
from kgarev.factory.loop import assemble
from kgarev.factory.models import Models
from kgarev.factory.reviewer import ReviewerLoader
from kgarev.graph.catalog import Catalog
from kgarev.graph.schema import Schema
from kgarev.linking.linker import Linker
from kgarev.literature.entailment import Literature
from kgarev.models.base import LanguageModel
from kgarev.models.usage import Meter, usage
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.loop import Loop
from kgarev.pipeline.review import Review
from kgarev.progress import Progress, silent
from kgarev.proposers.literature_search import Router
from kgarev.proposers.neighbours.cases import Casework
from kgarev.proposers.reader.beam_search import SearchWidth
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.proposers.text.claim_finder import ClaimFinder
from kgarev.questions.limits import MAX_NAME, Options, checked_text, make_question
from kgarev.questions.reading import PathOptions, Reading, Triplet
from kgarev.settings import Settings, load_settings
from kgarev.storage.text_files import encodable

Pins = Mapping[str, str] | None


class Kgarev:
    """One graph with its models. Keyword arguments override settings. Use it from one thread at a time."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        progress: Progress = silent,
        sharing: "Kgarev | None" = None,
        **overrides: Any,
    ) -> None:
        """It uses the models that `sharing` has loaded, so the two belong to one thread."""
        self._settings = settings.replace(**overrides) if settings else load_settings(**overrides)
        self._progress = progress
        self._catalog = Catalog.of(self._settings, progress)
        self._graph, self._linker = self._catalog.open(self._settings.graph)
        self._destinations = Destinations.of(self._settings, self._catalog, [self._graph.name])
        self._announced: set[str] = set()
        slot = self._catalog.reviewer_slot(self._graph.name)
        self._search = self._catalog.search(self._linker, self._settings)
        self._judging = ReviewerLoader(self._graph, slot, self._settings, progress)
        self._review = Review(self._graph, lambda: self._judging.reviewer)
        self._parts: Models = Models(
            self._settings,
            self._catalog.proposer_slot(self._graph.name),
            progress,
            sharing._parts if sharing else None,
        )

    @property
    def schema(self) -> Schema:
        return self._graph.schema

    def answer(
        self,
        question: str,
        options: Options = None,
        *,
        id: str | int | None = None,
        pins: Pins = None,
        previous: Answer | None = None,
        explain: bool | None = None,
    ) -> Answer:
        """Answer one question. Options are a list, labelled A, B, C, or a map from label to text.

        `pins` maps a name to the ID of the entry that it is to mean. With the `previous` answer, the question
        may be a follow-up. `explain` overrides the setting.
        """
        asked, started = make_question(question, options, id), time.monotonic()
        if not asked.options and (talk := small_talk(asked.text)):
            return replace(talk, id=id, question=question, graph=self._graph.name)
        _ = self._judging.checkpoint  # A damaged one is refused before any slow work.
        self._announce(self._destinations)
        searches = self._parts.web_searches
        steps: list[str] = []

        def report(step: str) -> None:
            steps.append(str(step))
            self._progress(step)

        if full := previous and rewritten(asked.text, previous, self._ground(asked.text, pins)):
            asked = make_question(full, options, id)
            report(f"Rewritten: {full}")
        ground = self._ground(asked.text, pins)
        reader, knower, writer = (
            Meter(self._parts.reader),
            Meter(self._parts.knower),
            Meter(self._parts.writer),
        )
        answer = self._settle(asked, ground, reader, knower, report)
        answer = replace(answer, question=question, rewritten=full or None)
        if self._settings.explain if explain is None else explain:
            critic = Critic(ground, ClaimFinder(ground, reader, self._parts.taught), self._parts.entailment)
            check = Check(ground, self._review, False)
            answer = Coordinator(writer, critic, check, self.evidence_map, report)(answer)
        predicted = [claim for claim in answer.suggestions if isinstance(claim, Claim)]
        caveats = (*answer.caveats, *self._judging.advice((*answer.claims, *predicted)))
        answer = replace(
            answer, caveats=caveats, steps=tuple(steps), usage=usage(started, reader, knower, writer)
        )
        served = reader.asked or knower.asked or (writer.asked and not self._settings.writer)
        return self._destinations.used(model=served, web=self._parts.web_searches > searches).named_in(answer)

    def verify(self, text: str, *, id: str | int | None = None, pins: Pins = None) -> Verification:
        """Find the claims of a text, and check each. Spans count the characters as they are given."""
        checked_text(text, "text", MAX_TEXT)
        text, started, _ = encodable(text), time.monotonic(), self._judging.checkpoint
        ground, reader = self._ground(text, pins), Meter(self._parts.reader)
        self._announce(self._destinations)
        searches = self._parts.web_searches
        found = Verifier(
            ClaimFinder(ground, reader, self._parts.taught),
            Check(ground, self._review, self._settings.closed_world),
            Literature(self._parts.entailment, ground.linker, self.schema),
            list(self._parts.sources.values()),
            self._progress,
        )(text)
        caveats = (*found.caveats, *self._judging.advice(found.claims))
        used = self._destinations.used(model=reader.asked, web=self._parts.web_searches > searches)
        return used.named_in(replace(found, id=id, caveats=caveats, usage=usage(started, reader)))

    def evidence_map(self, answer: Answer) -> EvidenceMap:
        """All that an answer from this graph rests on, each thing once and with its source."""
        return evidence_map(answer, self.schema, self._graph.credit)

    def read_ahead(self, questions: Iterable[tuple[str, Options]]) -> None:
        """Read up to a few hundred questions, each with its options, in one batch. `answer` is then quicker.

        It raises nothing: a fault shows when its question is answered.
        """
        self._announce(self._destinations)
        requests = []
        with suppress(KgarevError):
            generate = self._loop(self._linker, self._parts.reader, self._parts.knower, silent).generate
            for question, options in questions:
                with suppress(InputError):
                    requests += generate.first_requests(make_question(question, options))
            self._parts.reader.prepare(requests)

    def warm_up(self) -> None:
        """Load the model that reads questions, if it runs here. `ModelError` says why it cannot be."""
        if not self._settings.endpoint:
            generate = self._loop(self._linker, self._parts.reader, self._parts.knower, silent).generate
            self._parts.reader.prepare(generate.first_requests(make_question("Is this a question?", None)))

    def check(self, head: str, relation: str, tail: str, *, pins: Pins = None) -> CheckedClaim:
        """Ground and review one triplet, exactly as it is given."""
        return self.check_all([(head, relation, tail)], pins=pins)[0]

    def check_all(self, triplets: Sequence[tuple[str, str, str]], *, pins: Pins = None) -> list[CheckedClaim]:
        """As `check`, with the absent ones judged in one batch."""
        _ = self._judging.checkpoint
        parts = (
            [checked_text(part, "name or relation", MAX_NAME) for part in triplet] for triplet in triplets
        )
        asked = [Triplet(head, (relation,), tail) for head, relation, tail in parts]
        self._announce(used := self._destinations.used())
        findings = self._review(map(self._ground("", pins), dict.fromkeys(asked)))
        claims = [
            replace(findings[triplet].strongest, instead=recorded_instead(self._review, findings[triplet]))
            for triplet in asked
        ]
        for advice in self._judging.advice(claims):
            self._progress(advice)
        return [CheckedClaim(**vars(replace(claim, id="c1")), sent_to=used.hosts) for claim in claims]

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
            Reading("path", subjects=tuple(names), itinerary=PathOptions(shortest, max_hops, limit)),
            time.monotonic(),
        )
        if problem := past_a_limit(reading):
            raise InputError(problem)
        self._announce(used := self._destinations.used())
        ground = self._ground("", pins)
        conclude = ReadingEvaluator(
            self._graph, ground, self._review, False, 0, Limits(seconds=self._settings.query_seconds)
        )
        question = Question(f"{'Shortest' if shortest else 'Best'} paths between {' and '.join(names)}")
        answer = conclude(ReadingProposal(question, Interpretation(mask("", []), reading)), {})
        return used.named_in(replace(answer, question=question.text, usage=usage(started)))

    def close(self) -> None:
        self._parts.close()
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _announce(self, destinations: Destinations) -> None:
        """Name each host once, before anything is sent, so that a run that is cut short has named it too."""
        for notice in destinations.notices:
            if notice not in self._announced:
                self._announced.add(notice)
                self._progress(notice)

    def _ground(self, context: str, pins: Pins) -> Ground:
        return Ground(self._linker.given(context, pins), self.schema)

    def _settle(
        self, asked: Question, ground: Ground, reader: Meter, knower: Meter, report: Callable[[str], None]
    ) -> Answer:
        """The loop, and then in turn whatever may help where it gave no value."""
        loop, settings = self._loop(ground.linker, reader, knower, report), self._settings
        answer, asked = loop.answer(asked), loop.generate.apart(asked)
        if (
            answer.kind == "boolean"
            and answer.value is not None
            and (word := loose_pronoun(asked.text, ground))
        ):
            unclear = f'It is unclear what "{word}" stands for; name it.'
            answer = Answer(
                id=answer.id,
                graph=answer.graph,
                status="abstained",
                kind="boolean",
                text=unclear,
                unchecked=(word,),
            )
        casework = Casework(Differential(self._graph, ground, self._review, loop.generate.recall, report))
        answer = casework(asked, answer)
        answer = replace(answer, route=(Consulted("graph", "only it can confirm a claim"),))
        literature = Literature(self._parts.entailment, ground.linker, self.schema)
        from_passages = FromPassages(literature, None if settings.knowledge == "never" else knower)
        answer = Router(self._parts.sources, from_passages, report)(asked, answer)
        return casework.guess(asked, answer, knower, self._parts.encoder) if settings.unverified else answer

    def _loop(
        self, linker: Linker, reader: LanguageModel, knower: LanguageModel, report: Callable[[str], None]
    ) -> Loop:
        settings = self._settings
        return assemble(
            self._review,
            linker,
            reader,
            knower,
            taught=self._parts.taught,
            knowledge=settings.knowledge,
            closed_world=settings.closed_world,
            max_revisions=settings.max_revisions,
            suggestions=settings.suggestions,
            breadth=SearchWidth(settings.beam, settings.depth, settings.samples),
            limits=Limits(settings.max_claims, settings.query_seconds),
            report=report,
        )
