"""kgarev for Python programs: builds the parts from the settings, and hands each request to the loop."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from kgarev.answering.explanation.evidence_map import EvidenceMap, evidence_map
from kgarev.answering.readings.paths import past_a_limit
from kgarev.claims import Answer, CheckedClaim, Claim, Consulted, Match, Question
from kgarev.conversation.follow_up import rewritten
from kgarev.conversation.small_talk import small_talk
from kgarev.errors import InputError, KgarevError
from kgarev.factcheck.results import MAX_TEXT, Verification
from kgarev.factory.destinations import Destinations
from kgarev.factory.loop import LoopFactory
from kgarev.factory.metered_models import MeteredModels
from kgarev.factory.models import Models
from kgarev.factory.reviewer import ReviewerLoader
from kgarev.graph.catalog import Catalog
from kgarev.graph.schema import Schema
from kgarev.models.base import Request
from kgarev.pipeline.answer import plain_wording
from kgarev.progress import Progress, silent
from kgarev.proposers.neighbours.patient import is_unread
from kgarev.questions.limits import MAX_NAME, Options, Triplets, checked_text, make_question
from kgarev.questions.reading import PathOptions, Reading, Triplet
from kgarev.settings import Settings, load_settings
from kgarev.storage.text_files import encodable

Pins = Mapping[str, str] | None
_THE_GRAPH = Consulted("graph", "only it can confirm a claim")


class Kgarev:
    """One graph with its models, each loaded when it is first needed. Use it from one thread at a time.

    For example:

        with Kgarev(strict=True) as kgarev:
            answer = kgarev.answer("Which genes are associated with Marfan syndrome?")
            print(answer.status, answer.value)
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        progress: Progress = silent,
        sharing: "Kgarev | None" = None,
        **overrides: Any,
    ) -> None:
        """Open the graph.

        Args:
            settings: By default, those of the environment and the settings file.
            progress: Called with a line for each step, and for anything that takes long.
            sharing: Another instance, whose loaded models are used too. The two then belong to one thread.
            overrides: Settings by name, such as `graph="hetionet"`.
        """
        self._settings = settings.replace(**overrides) if settings else load_settings(**overrides)
        self._progress = progress
        self._catalog = Catalog.of(self._settings, progress)
        self._graph, self._linker = self._catalog.open(self._settings.graph)
        self._destinations = Destinations.of(self._settings, self._catalog, [self._graph.name])
        self._announced: set[str] = set()
        slot = self._catalog.reviewer_slot(self._graph.name)
        self._search = self._catalog.search(self._linker, self._settings)
        self._models: Models = Models(
            self._settings,
            self._catalog.proposer_slot(self._graph.name),
            progress,
            sharing._models if sharing else None,
        )
        self._reviewer = ReviewerLoader(self._graph, slot, self._settings, progress, self._models.local)
        self._review = self._reviewer.review()

    @property
    def schema(self) -> Schema:
        """The graph's types and relations."""
        return self._graph.schema

    def answer(
        self,
        question: str,
        options: Options = None,
        *,
        id: str | int | None = None,
        triplets: Triplets = None,
        pins: Pins = None,
        previous: Answer | None = None,
        explain: bool | None = None,
    ) -> Answer:
        """Answer one question, such as `answer("Which gene causes Marfan syndrome?", ["FBN1", "TP53"])`.

        Args:
            question: The question, or a patient's story.
            options: A list, which is labelled A, B, C, or a map from label to text.
            id: Given back in the answer.
            triplets: Your own proposals, each `(head, relation, tail)`. The answer's `proposals` has the
                verdict on each, and any repairs.
            pins: From a name to the ID of the entry that it is to mean.
            previous: The last answer. With it, the question may be a follow-up.
            explain: Whether to word the answer as checked prose. It overrides the setting.
        """
        asked = make_question(question, options, id, triplets)
        if not (asked.options or asked.triplets) and (talk := small_talk(asked.text)):
            return replace(talk, id=id, question=question, graph=self._graph.name)
        self._prepare(self._destinations)
        searches = self._models.web_searches
        steps: list[str] = []

        def report(step: str) -> None:
            steps.append(str(step))
            self._progress(step)

        factory = self._factory(asked.text, pins, report)
        if full := previous and rewritten(asked.text, previous, factory.ground):
            asked = make_question(full, options, id, triplets)
            report(f"Rewritten: {full}")
            factory = self._factory(full, pins, report)
        in_prose = self._settings.explain if explain is None else explain
        wording = factory.checked_prose() if in_prose else plain_wording

        def worded(found: Answer) -> Answer:
            route = (_THE_GRAPH, *found.route)
            return wording(replace(found, question=question, rewritten=full or None, route=route))

        asked = factory.reader.apart(asked)
        answer = factory.loop.run(asked, factory.for_a_question(asked), factory.unanswered(asked), worded)

        models = factory.models
        predicted = [claim for claim in answer.suggestions if isinstance(claim, Claim)]
        caveats = (*answer.caveats, *self._reviewer.advice((*answer.claims, *predicted)))
        if answer.status == "abstained" and is_unread(answer):
            caveats += self._models.advice_on_deep()
        answer = replace(answer, caveats=caveats, steps=tuple(steps), usage=models.usage)
        served = models.asked(but_the_writer=bool(self._settings.writer))
        used = self._destinations.used(model=served, web=self._models.web_searches > searches)
        return used.named_in(answer)

    def verify(self, text: str, *, id: str | int | None = None, pins: Pins = None) -> Verification:
        """Find the claims of a text and check each, as in `verify("FBN1 causes Marfan syndrome.").claims`.

        Spans count the characters as they are given. `id` and `pins` are as for `answer`.
        """
        checked_text(text, "text", MAX_TEXT)
        text = encodable(text)
        self._prepare(self._destinations)
        searches = self._models.web_searches
        factory = self._factory(text, pins, self._progress)
        strategy = factory.for_a_text(self._settings.closed_world)
        found = factory.loop.run(Question(text), [strategy], factory.unverified_text(text))
        caveats = (*found.caveats, *self._reviewer.advice(found.claims))
        models = factory.models
        used = self._destinations.used(model=models.reader.asked, web=self._models.web_searches > searches)
        return used.named_in(replace(found, id=id, caveats=caveats, usage=models.usage))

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
            reader = self._factory().reader
            for question, options in questions:
                with suppress(InputError):
                    requests += reader.first_requests(make_question(question, options))
            self._models.reader.prepare(requests)

    def warm_up(self) -> None:
        """Load the reader, and with `deep` the large model, if they run here. It may raise `ModelError`."""
        if not self._settings.endpoint:
            reader = self._factory().reader
            self._models.reader.prepare(reader.first_requests(make_question("Is this a question?", None)))
            if self._settings.deep and (knower := self._models.knower):
                knower.complete([Request("", "Is this a question?", "yes", max_tokens=2, optional=True)])

    def check(self, head: str, relation: str, tail: str, *, pins: Pins = None) -> CheckedClaim:
        """Ground and review one triplet, as in `check("FBN1", "causes", "Marfan syndrome")`."""
        return self.check_all([(head, relation, tail)], pins=pins)[0]

    def check_all(self, triplets: Sequence[tuple[str, str, str]], *, pins: Pins = None) -> list[CheckedClaim]:
        """As `check`, with the absent ones judged in one batch."""
        parts = (
            [checked_text(part, "name or relation", MAX_NAME) for part in triplet] for triplet in triplets
        )
        asked = [Triplet(head, (relation,), tail) for head, relation, tail in parts]
        self._prepare(used := self._destinations.used())
        factory = self._factory(pins=pins)
        claims = factory.loop.run(Question(""), [factory.for_triplets(asked)], [])
        for advice in self._reviewer.advice(claims):
            self._progress(advice)
        return [CheckedClaim(**vars(claim), sent_to=used.hosts) for claim in claims]

    def link(self, text: str, type: str | None = None, *, context: str = "") -> list[Match]:
        """The graph's entries for a name, best first, as in `link("fits", "Phenotype")`.

        It is empty when nothing fits. `context` is text that may define the name as an abbreviation.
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
        """The paths between two names, as in `paths("FBN1", "myopia")`. It needs no model.

        Args:
            via: Names to pass through, in order.
            shortest: Whether to give the shortest paths, and not the most specific.
            max_hops: The most edges in a path.
            limit: The most paths.
        """
        stops = [via] if isinstance(via, str) else via
        names = [checked_text(name, "name", MAX_NAME) for name in (start, *stops, end)]
        reading = Reading("path", subjects=tuple(names), itinerary=PathOptions(shortest, max_hops, limit))
        if problem := past_a_limit(reading):
            raise InputError(problem)
        self._announce(used := self._destinations.used())
        question = Question(f"{'Shortest' if shortest else 'Best'} paths between {' and '.join(names)}")
        factory = self._factory(pins=pins)
        strategy = factory.for_paths(question, reading)
        answer = factory.loop.run(question, [strategy], factory.unanswered(question))
        return used.named_in(replace(answer, question=question.text, usage=factory.models.usage))

    def close(self) -> None:
        """Release the graph and the corpus. A `with` block does so by itself."""
        self._models.close()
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

    def _prepare(self, destinations: Destinations) -> None:
        _ = self._reviewer.checkpoint  # A damaged one is refused before any slow work.
        self._announce(destinations)

    def _factory(
        self, context: str = "", pins: Pins = None, report: Callable[[str], None] = silent
    ) -> LoopFactory:
        """`context` is the text in which names are linked, since it may define abbreviations."""
        linker = self._linker.given(context, pins)
        return LoopFactory(
            self._settings, self._review, linker, MeteredModels(self._models), report, self._search
        )
