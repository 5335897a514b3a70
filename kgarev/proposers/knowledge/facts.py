"""A model's knowledge as proposer, for a question with no candidates to weigh: a why, a how, a yes or no."""

from collections.abc import Callable
from dataclasses import dataclass

from kgarev.claims import Answer, Question
from kgarev.graph.graph import Graph
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.knowledge.volunteer import Volunteer
from kgarev.proposers.neighbours.patient import is_unread
from kgarev.proposers.neighbours.topic import read_topic

_MOST_THINGS = 3


@dataclass(frozen=True)
class FactProposer:
    """Asks for triplets about the things that the question names."""

    graph: Graph
    volunteer: Callable[[], Volunteer | None]
    always: bool
    """Whether it proposes even where a reading has settled the question."""

    def propose(self, question: Question, so_far: Answer) -> list[CandidatesProposal]:
        """Nothing if the model was asked already, for the question's candidates."""
        if any(claim.origin == "model" for claim in so_far.claims):
            return []
        is_open = so_far.value is None and is_unread(so_far)
        if not (self.always or is_open or asks_why_or_how(so_far)) or not (volunteer := self.volunteer()):
            return []
        topic = read_topic(question.text, self.graph, volunteer.ground)
        named = {finding.entities: finding.text for finding in topic.story.present}
        things = [ProposedCandidate(text, entities=entities) for entities, text in named.items()]
        known = tuple(one.with_edges(self.graph) for one in things[:_MOST_THINGS])
        return [volunteer.with_triplets(CandidatesProposal(question, topic, known))] if known else []


def asks_why_or_how(answer: Answer) -> bool:
    """Whether the question was read as one for an explanation."""
    return (answer.reading or "").startswith("explain")
