"""Builds the loop for one question, and pairs each proposer with its way of concluding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from kgarev.answering.candidates.best_candidate import Weighing
from kgarev.answering.candidates.diagnosis import Diagnosis
from kgarev.answering.candidates.scoring import shipped_scorer
from kgarev.answering.candidates.unverified import Unverified
from kgarev.answering.explanation.coordinator import Coordinator
from kgarev.answering.explanation.critic import Critic
from kgarev.answering.explanation.evidence_map import evidence_map
from kgarev.answering.passages.from_passages import FromPassages
from kgarev.answering.readings.evidence import Limits
from kgarev.answering.readings.execute import ReadingEvaluator
from kgarev.answering.recorded_instead import recorded_instead
from kgarev.answering.rounds import WithRounds
from kgarev.answering.verdicts import Verdicts, VerdictsBesideTheAnswer
from kgarev.answering.volunteered_facts import VolunteeredFacts
from kgarev.claims import Answer, Claim, Match, Question
from kgarev.factcheck.conclusion import FactCheck
from kgarev.factcheck.results import Verification
from kgarev.factory.metered_models import MeteredModels
from kgarev.graph.known_graphs import known_graphs
from kgarev.linking.linker import Linker
from kgarev.literature.entailment import Literature
from kgarev.pipeline.answer import Strategy
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.loop import Loop
from kgarev.pipeline.review import Review
from kgarev.pipeline.review_passages import PassageReview
from kgarev.progress import silent
from kgarev.proposers.caller import BesideTheQuestion, Caller, GivenTriplets
from kgarev.proposers.caller_repair import CallerRepair
from kgarev.proposers.candidate_proposer import CandidateProposer
from kgarev.proposers.candidates import CandidatesProposal
from kgarev.proposers.knowledge.facts import FactProposer
from kgarev.proposers.knowledge.guess import GuessProposer
from kgarev.proposers.knowledge.repair import KnowledgeRepair
from kgarev.proposers.knowledge.volunteer import Volunteer
from kgarev.proposers.literature_search import LiteratureSearch, in_order_of_need
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.patient import PatientProposer
from kgarev.proposers.reader.beam_search import BeamSearch, SearchWidth
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.proposers.reader.reader import Reader
from kgarev.proposers.reader.repair import Repair
from kgarev.proposers.text.claim_finder import ClaimFinder
from kgarev.proposers.text.proposer import TextProposal, TextProposer
from kgarev.questions.reading import Reading, Triplet
from kgarev.settings import Settings

AnswerStrategy = Strategy[Any, Answer]


@dataclass(frozen=True)
class LoopFactory:
    """The loop and its strategies, for one question. A new proposer is paired with its conclusion here."""

    settings: Settings
    review: Review
    linker: Linker
    models: MeteredModels
    report: Callable[[str], None] = silent
    search: Callable[[str, Sequence[str]], list[Match]] | None = None

    @cached_property
    def loop(self) -> Loop:
        return Loop(self.ground, self.review, self._passages, self.settings.max_revisions, self.report)

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.linker, self.review.graph.schema, self.review.graph.equivalents, self.search)

    @cached_property
    def reader(self) -> Reader:
        width = SearchWidth(self.settings.beam, self.settings.depth, self.settings.samples)
        return Reader(BeamSearch(self.models.reader, width), self.ground, self.models.taught)

    def unanswered(self, question: Question) -> Answer:
        """The result from which the loop starts on a question."""
        return Answer(id=question.id, graph=self.review.graph.name, status="abstained", kind="text", text="")

    def unverified_text(self, text: str) -> Verification:
        """The result from which the loop starts on a text."""
        return Verification(
            text=text, graph=self.review.graph.name, status="unsupported", claims=(), unread=()
        )

    def for_a_question(self, question: Question) -> list[AnswerStrategy]:
        """In the order in which they are tried. Each later one steps in only where it may help."""
        strategies = [self.readings(), self.stories(), self.candidates(), self.volunteered_facts()]
        if passages := self._passages:
            writer = None if self.settings.knowledge == "never" else self.models.general
            from_passages = FromPassages(passages.literature, writer)
            for source in in_order_of_need(passages.sources, question.text):
                strategies.append(Strategy(LiteratureSearch(source), from_passages))
        if self.settings.unverified:
            guesses = GuessProposer(
                self.review.graph, self._patients, self.models.general, self.models.encoder
            )
            strategies.append(Strategy(guesses, Unverified(self._diagnosis)))
        shown = [replace(strategy, conclusion=WithRounds(strategy.conclusion)) for strategy in strategies]
        return [*shown, self.callers_triplets()]

    def readings(self) -> Strategy[ReadingProposal, Answer]:
        """The reader proposes and repairs, and Answer evaluates the readings."""
        settings = self.settings
        limits = Limits(settings.max_claims, settings.query_seconds)
        evaluator = ReadingEvaluator(
            self.review.graph,
            self.ground,
            self.review,
            settings.closed_world,
            settings.suggestions,
            limits,
            lambda: known_graphs(settings.home),
        )
        return Strategy(self.reader, evaluator, Repair(self.models.reader, self.ground))

    def stories(self) -> AnswerStrategy:
        """The diseases that have a patient's findings are proposed, and Answer ranks them."""
        return Strategy(self._patients, self._diagnosis)

    def candidates(self) -> Strategy[CandidatesProposal, Answer]:
        """The neighbours and the model's knowledge propose for each candidate, and Answer weighs them."""
        proposer = CandidateProposer(self.review.graph, self.ground, self._volunteer)
        return Strategy(proposer, self.weighing, KnowledgeRepair(self._volunteer))

    def volunteered_facts(self) -> Strategy[CandidatesProposal, Answer]:
        """The model's knowledge proposes for the question itself, and Answer tells what passed."""
        proposer = FactProposer(self.review.graph, self._volunteer, self.settings.knowledge == "always")
        repair = KnowledgeRepair(self._volunteer)
        return Strategy(proposer, VolunteeredFacts(self.ground.schema), repair)

    def callers_triplets(self) -> Strategy[GivenTriplets, Answer]:
        """The caller proposes beside the question, and Answer adds each verdict and repair."""
        repair = CallerRepair(self.ground, self.review, partial(recorded_instead, self.review))
        return Strategy(BesideTheQuestion(), VerdictsBesideTheAnswer(self.review), repair)

    @cached_property
    def weighing(self) -> Weighing:
        reranker = None if self.settings.lexical else self.models.reranker
        return Weighing(self.review.graph, self.linker, reranker, shipped_scorer())

    def for_a_text(self, closed_world: bool) -> Strategy[TextProposal, Verification]:
        """The text proposes, and Answer gives each claim a standing."""
        proposer = TextProposer(self._claim_finder, self.ground.schema, closed_world)
        return Strategy(proposer, FactCheck(self.ground, self.review))

    def for_triplets(self, triplets: Sequence[Triplet]) -> Strategy[GivenTriplets, list[Claim]]:
        """The caller proposes, and Answer gives each triplet's verdict."""
        return Strategy(Caller(GivenTriplets(triplets)), Verdicts(self.review))

    def for_paths(self, question: Question, reading: Reading) -> Strategy[ReadingProposal, Answer]:
        """The caller proposes the stops of a path, and Answer finds the paths through them."""
        limits = Limits(seconds=self.settings.query_seconds)
        evaluator = ReadingEvaluator(
            self.review.graph, self.ground, self.review, closed_world=False, suggestions=0, limits=limits
        )
        return Strategy(Caller(ReadingProposal(question, Interpretation(mask("", []), reading))), evaluator)

    def checked_prose(self) -> Callable[[Answer], Answer]:
        """The wording in which a model drafts the text, and each sentence is checked against its evidence."""
        graph, quiet_loop = self.review.graph, replace(self.loop, review_passages=None, report=silent)

        def supported_in(text: str) -> list[Claim]:
            checked = quiet_loop.run(Question(text), [self.for_a_text(False)], self.unverified_text(text))
            return [claim for claim in checked.claims if claim.standing == "supported"]

        return Coordinator(
            self.models.writer,
            Critic(self.ground, self._claim_finder, self.models.entailment),
            supported_in,
            lambda answer: evidence_map(answer, graph.schema, graph.credit),
            self.report,
        )

    @cached_property
    def _passages(self) -> PassageReview | None:
        if not self.models.sources:
            return None
        literature = Literature(self.models.entailment, self.linker, self.ground.schema)
        return PassageReview(literature, self.models.sources)

    def _volunteer(self) -> Volunteer | None:
        """Looked for only when a strategy needs it, since finding a GPU takes time."""
        return Volunteer(self.models.knower, self.ground) if self.models.knower else None

    @cached_property
    def _claim_finder(self) -> ClaimFinder:
        return ClaimFinder(self.ground, self.models.reader, self.models.taught)

    @cached_property
    def _clinical(self) -> ClinicalSchema:
        return ClinicalSchema(self.ground.schema)

    @cached_property
    def _patients(self) -> PatientProposer:
        return PatientProposer(self.ground, self._clinical)

    @cached_property
    def _diagnosis(self) -> Diagnosis:
        return Diagnosis(self.review.graph, self._clinical)
