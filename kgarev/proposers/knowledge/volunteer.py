"""Asks a model what it knows of each candidate. It sees the question as typed, and no edge."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from kgarev.claims import Question
from kgarev.models.base import LanguageModel
from kgarev.pipeline.ground import Ground
from kgarev.proposers.candidates import CandidatesProposal, ProposedCandidate
from kgarev.proposers.knowledge.notation import TripletNotation
from kgarev.proposers.knowledge.prompts import KnowledgePrompts

_CHOSEN = 20
"""How much likelier a model is taken to think its choice than another option."""


@dataclass(frozen=True)
class Volunteer:
    """A model that knows medicine. An empty reply costs that reply, and nothing else."""

    model: LanguageModel
    ground: Ground

    def candidates(self, question: Question) -> list[str]:
        """The answers that the model thinks likeliest, the best first."""
        (reply,) = self.model.complete([KnowledgePrompts(question).candidates()])
        return list(dict.fromkeys(name for part in reply.text.split(";") if (name := part.strip(" ."))))

    def diagnosis(self, question: Question) -> str:
        """The disease that the model takes the question's patient to have."""
        return self.model.complete([KnowledgePrompts(question).diagnosis()])[0].text.strip(" .")

    def with_triplets(self, proposal: CandidatesProposal) -> CandidatesProposal:
        """Add the model's triplets to each candidate that the graph knows, and its own choice of option."""
        prompts = KnowledgePrompts(proposal.question)
        notations = {one: self.notation(one) for one in proposal.candidates if one.edges}
        requests = [prompts.triplets(notation) for notation in notations.values()]
        if prompts.options:
            requests.append(prompts.choice())
        replies = self.model.complete(requests)
        given = {
            one: notations[one].parse(reply.text) for one, reply in zip(notations, replies, strict=False)
        }
        candidates = tuple(replace(one, volunteered=given.get(one, ())) for one in proposal.candidates)
        if not prompts.options:
            return replace(proposal, candidates=candidates)
        odds = replies[-1].odds or _odds_of_a_bare_choice(replies[-1].text, prompts.options)
        by_name = {name: odds[letter] for letter, name in prompts.options.items() if letter in odds}
        return replace(proposal, candidates=candidates, odds=by_name)

    def notation(self, candidate: ProposedCandidate) -> TripletNotation:
        """The grammar of the triplets about a candidate that the graph has."""
        return TripletNotation(self.ground.schema, candidate.entities[0].name, candidate.edges)


def _odds_of_a_bare_choice(chosen: str, letters: Collection[str]) -> dict[str, float]:
    """For a server that gives no probabilities. An empty reply favours none."""
    weights = {letter: _CHOSEN if letter == chosen else 1 for letter in letters}
    return {letter: weight / sum(weights.values()) for letter, weight in weights.items()}
