"""Every word that a model is shown when it is asked for its own knowledge.

The requests about one question share their instructions and their topic, which a local model reads once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from kgarev.claims import Question
from kgarev.graph.schema import Schema
from kgarev.models.base import Request
from kgarev.proposers.knowledge.notation import (
    IT,
    MOST_TRIPLETS,
    NONE,
    TripletNotation,
    names_pattern,
    one_of_or_none,
    proposable,
)
from kgarev.proposers.reader.notation import any_of

_MOST_CANDIDATES = 3
_TOKENS_A_TRIPLET = 50
_EXPERT = "You are a biomedical expert. Reply on one line, in just the form that is asked for."
_INSTRUCTIONS = f"""\
{_EXPERT}
A knowledge graph will check each fact that you give. A fact is a triplet: (head, relation, tail). Give only \
facts that you are sure of, with short standard names, and genes by their official symbols. The graph has \
these relations:"""

UNKNOWN_NAME = "the graph has no such name"
AMBIGUOUS_NAME = "the name has several meanings"
WRONG_TYPES = "the relation does not join things of these types"
ABSENT = "the graph does not record it"
RECORDED_AS_FALSE = "the graph records that it is false"


@dataclass(frozen=True)
class KnowledgePrompts:
    """The requests about one question. Options are sorted and lettered anew, so their order cannot count."""

    question: Question
    schema: Schema

    @property
    def options(self) -> dict[str, str]:
        """The options' texts, by the letters under which the model sees them."""
        return dict(zip(ascii_uppercase, sorted(set(self.question.options.values())), strict=False))

    def choice(self) -> Request:
        """For the letter of the option that the model would choose unaided."""
        request = self._request("Which option is right? Reply with its letter.", any_of(self.options), 2)
        return replace(request, wants_odds=True)

    def candidates(self) -> Request:
        """For the likeliest answers to a question that has no options."""
        task = f"Name up to {_MOST_CANDIDATES} likely answers, the best first, with semicolons between them."
        return self._request(task, names_pattern(_MOST_CANDIDATES), _MOST_CANDIDATES * _TOKENS_A_TRIPLET)

    def diagnosis(self) -> Request:
        """For the disease of the question's patient."""
        task = "Before answering: which disease does the patient most likely have? Reply with its name alone."
        return self._request(task, names_pattern(1), _TOKENS_A_TRIPLET)

    def triplets(self, notation: TripletNotation) -> Request:
        """For the facts about one candidate, or about the question itself."""
        if notation.candidate is None:
            task = f"Give up to {MOST_TRIPLETS} triplets that lead, step by step, to the answer."
        else:
            task = (
                f'Give up to {MOST_TRIPLETS} true triplets about this answer, writing "{IT}" for its name. '
                f"Prefer those that bear on the question.\nAnswer: {notation.candidate}"
            )
        return self._request(task, notation.pattern, MOST_TRIPLETS * _TOKENS_A_TRIPLET, notation.tidy)

    def repairs(self, notation: TripletNotation, failures: Sequence[str], offers: Sequence[str]) -> Request:
        """For triplets in the place of those that failed: some of the `offers`, or without any, new ones."""
        about = f" about {notation.candidate}" if notation.candidate else ""
        task = f"These triplets of yours{about} failed:\n" + "".join(f"{line}\n" for line in failures)
        most = len(failures)
        if not offers:
            task += "Give other triplets in their place."
            return self._request(task, notation.pattern, MOST_TRIPLETS * _TOKENS_A_TRIPLET, notation.tidy)
        task += (
            f"The graph offers: {' '.join(offers)}\n"
            f"Reply with those that mean the same or that the question describes, or with {NONE}."
        )
        return self._request(task, one_of_or_none(offers, most), most * _TOKENS_A_TRIPLET)

    def _request(self, task: str, pattern: str, max_tokens: int, tidy: Callable[[str], str] = str) -> Request:
        options = "".join(f"{letter}. {text}\n" for letter, text in self.options.items())
        return Request(
            _relations(self.schema),
            task,
            pattern,
            _INSTRUCTIONS,
            max_tokens=max_tokens,
            tidy=tidy,
            topic=f"Question: {self.question.text}\n{options}\n",
            optional=True,
        )


def from_passages(question: str, sentences: Sequence[str]) -> Request:
    """For an answer in one sentence, from some sentences of the literature."""
    notes = "".join(f"Note: {sentence}\n" for sentence in sentences)
    text = f"{notes}Question: {question}\nAnswer in one sentence, with only what the notes say."
    return Request("", text, r"[A-Z0-9](?:[ -\-/-~]|\.[0-9]){10,300}\.", _EXPERT, max_tokens=120)


def _relations(schema: Schema) -> str:
    return "\n".join(f"({one.head.lower()}, {one.name}, {one.tail.lower()})" for one in proposable(schema))
