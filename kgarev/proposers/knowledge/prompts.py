"""Every word that a model is shown when it is asked for its own knowledge.

The requests about one question share their instructions and their topic, which a local model reads once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from kgarev.claims import Question
from kgarev.models.base import Request
from kgarev.proposers.knowledge.notation import (
    MOST_TRIPLETS,
    NONE,
    TripletNotation,
    names_pattern,
    some_of_or_none,
)
from kgarev.proposers.reader.notation import any_of

_MOST_CANDIDATES = 3
_TOKENS_A_TRIPLET = 50
_EXPERT = "You are a biomedical expert. Reply on one line, in just the form that is asked for."
_INSTRUCTIONS = f"""\
{_EXPERT}
When asked for facts about something, give up to three true ones, above all any that link it to what the \
question says. Each names one thing, by its short standard name or official gene symbol. A knowledge graph \
will check them."""
_EXAMPLES = (
    (
        "Question: Which drug for type 2 diabetes can cause lactic acidosis?\n\nFacts about metformin",
        "disease: type 2 diabetes (it treats); side effect: lactic acidosis (it causes); "
        "drug class: biguanides (it is in the class)",
    ),
    (
        "Question: A child has salty sweat and greasy stools. What is it?\n\nFacts about celiac disease",
        "phenotype: steatorrhea (it has the phenotype); gene: HLA-DQB1 (is associated with it)",
    ),
    (
        "Question: Which gene that mends DNA is linked to tumours of the breast?\n\nFacts about BRCA2",
        "disease: breast cancer (it is associated with); biological process: DNA repair (it participates in)",
    ),
)

UNKNOWN_NAME = "the graph has no such name"
AMBIGUOUS_NAME = "the name has several meanings"
WRONG_TYPES = "the relation does not join things of these types"
ABSENT = "the graph does not record it"
RECORDED_AS_FALSE = "the graph records that it is false"


@dataclass(frozen=True)
class KnowledgePrompts:
    """The requests about one question. Options are sorted and lettered anew, so their order cannot count."""

    question: Question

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
        """For the facts about one candidate."""
        task = f"Facts about {notation.candidate}"
        return self._request(
            task, notation.pattern(MOST_TRIPLETS), MOST_TRIPLETS * _TOKENS_A_TRIPLET, notation.tidy
        )

    def repairs(self, notation: TripletNotation, failures: Sequence[str], offers: Sequence[str]) -> Request:
        """For triplets in the place of those that failed: some of the `offers`, or without any, a new one."""
        task = f"These facts about {notation.candidate} failed:\n" + "".join(f"{line}\n" for line in failures)
        most = len(failures)
        if not offers:
            task += f"Give one other fact that you are sure of, or {NONE}."
            pattern = f"{NONE}|{notation.pattern(1)}"
            return self._request(task, pattern, _TOKENS_A_TRIPLET, lambda line: notation.tidy(line) or line)
        task += f"The graph offers: {'; '.join(offers)}\nRepeat those that you meant, or reply {NONE}."
        return self._request(task, some_of_or_none(offers, most), most * _TOKENS_A_TRIPLET)

    def _request(self, task: str, pattern: str, max_tokens: int, tidy: Callable[[str], str] = str) -> Request:
        options = "".join(f"{letter}. {text}\n" for letter, text in self.options.items())
        return Request(
            "",
            task,
            pattern,
            _INSTRUCTIONS,
            _EXAMPLES,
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
