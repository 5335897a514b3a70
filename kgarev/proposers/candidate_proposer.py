"""Where no reading settles a question, proposes its candidates, each with its triplets."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Entity, Question
from kgarev.graph.graph import Graph, Neighbour
from kgarev.linking.spotter import spot
from kgarev.pipeline.ground import Ground, Group
from kgarev.proposers.caller import callers_triplets
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.knowledge.facts import asks_why_or_how
from kgarev.proposers.knowledge.volunteer import Volunteer
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.patient import is_unread
from kgarev.proposers.neighbours.story import is_about_a_person
from kgarev.proposers.neighbours.ties import Neighbours, Tie
from kgarev.proposers.neighbours.topic import read_topic, roots_of
from kgarev.questions.stock_options import named_options

_LEAST_PART = 0.5
"""Of an option's words, those of a name in it, for the option to be taken as that name."""


@dataclass(frozen=True)
class CandidateProposer:
    """The candidates are the options. Without any, they are the answers that the model thinks likeliest."""

    graph: Graph
    ground: Ground
    volunteer: Callable[[], Volunteer | None]
    """Gives the model that knows medicine, if the settings choose one."""

    def propose(self, question: Question, so_far: Answer) -> list[CandidatesProposal]:
        """The neighbours propose for every candidate, and so does the model if there is one."""
        is_open = so_far.value is None and is_unread(so_far)
        if question.options:
            options = sorted(named_options(question.options).items(), key=lambda option: option[::-1])
            candidates = self._grounded(
                [ProposedCandidate(text, label) for label, text in options if is_open]
            )
        else:
            is_a_story = so_far.status == "suggested" and so_far.kind == "list" and so_far.reading is None
            wants_names = (is_open or is_a_story) and so_far.kind != "boolean" and not asks_why_or_how(so_far)
            candidates = self._likely_answers(question) if wants_names else []
        if not candidates:
            return []
        volunteer = self.volunteer()
        neighbours = Neighbours(self.graph, read_topic(question.text, self.graph, self.ground))
        diagnosis = self._diagnosis(question, candidates, volunteer) if volunteer else ()
        tied = []
        for one in candidates:
            ties = (*neighbours.through(one.entities, diagnosis), *neighbours.ties(one.entities))
            given = self._callers_ties(question, one.entities, neighbours)
            tied.append(replace(one, ties=(*given, *ties, *neighbours.open_questions(one.entities))))
        if not volunteer:
            return [CandidatesProposal(question, neighbours.topic, tuple(tied))]
        known = tuple(one.with_edges(self.graph) for one in tied)
        return [volunteer.with_triplets(CandidatesProposal(question, neighbours.topic, known))]

    def _callers_ties(self, question: Question, own: Group, neighbours: Neighbours) -> Iterator[Tie]:
        """Those of the caller's triplets that, if they pass Review, tie a candidate to the question."""
        for triplet in callers_triplets(question):
            for fit in self.ground.fits(triplet):
                for near, far, is_head in ((fit.heads, fit.tails, True), (fit.tails, fit.heads, False)):
                    if near and far and near[0] in own:
                        tie = neighbours.tie(Neighbour(near[0], fit.relation, far[0], is_head))
                        yield from [replace(tie, triplets=(triplet,))] if tie else []

    def _diagnosis(
        self, question: Question, candidates: list[ProposedCandidate], volunteer: Volunteer
    ) -> Group:
        """What the model takes a patient to have, where the candidates are such things as drugs or genes."""
        disease = ClinicalSchema(self.graph.schema).type_of("disease")
        others = any(one.entities and one.entities[0].type != disease for one in candidates)
        if not (disease and others and is_about_a_person(question.text)):
            return ()
        name = volunteer.diagnosis(question)
        return self.ground.entities(name, disease) or self.ground.likely(name, disease) if name else ()

    def _likely_answers(self, question: Question) -> list[ProposedCandidate]:
        volunteer = self.volunteer()
        candidates = (
            self._grounded(list(map(ProposedCandidate, volunteer.candidates(question)))) if volunteer else []
        )
        distinct = {one.entities or one.name: one for one in reversed(candidates)}
        return list(reversed(distinct.values())) if any(one.entities for one in candidates) else []

    def _grounded(self, candidates: list[ProposedCandidate]) -> list[ProposedCandidate]:
        """One that the graph lacks may take a likely match, of the commonest type among the others."""
        names = [candidate.name for candidate in candidates]
        meant = [self.ground.meant(name) or self._named_in(name) for name in names]
        for type, _ in Counter(str(group[0].type) for group in meant if group).most_common(1):
            meant = [
                group or self.ground.likely(name, type) for name, group in zip(names, meant, strict=True)
            ]
        same = ((*group, *filter(None, map(self.graph.equivalents.get, group))) for group in meant)
        return [
            replace(one, entities=tuple(dict.fromkeys(group)))
            for one, group in zip(candidates, same, strict=True)
        ]

    def _named_in(self, phrase: str) -> tuple[Entity, ...]:
        """Of a phrase such as "Oral vancomycin", the one name that it mostly is."""
        names = spot(phrase, self.ground.linker, self.graph.schema)
        is_most = len(names) == 1 and len(roots_of(names[0].text)) >= _LEAST_PART * len(roots_of(phrase))
        return self.ground.meant(names[0].text) if is_most else ()
