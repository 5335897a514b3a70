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
When asked for facts about something, give one or two that you know to be true of that very thing, best \
those that tell it from the other options. Most options do not fit the question, so never just copy the \
question. Each fact names one thing, by its short standard name or official gene symbol. A knowledge graph \
will check them."""
_EXAMPLES = (
    (
        "Question: Which drug for type 2 diabetes blocks SGLT2?\nA. dapagliflozin\nB. sitagliptin\n\n"
        "Facts about sitagliptin",
        "gene: DPP4 (it targets); disease: type 2 diabetes (it treats)",
    ),
    (
        "Question: Which lung disease gives a child salty sweat?\nA. asthma\nB. cystic fibrosis\n\n"
        "Facts about asthma",
        "phenotype: wheezing (it has the phenotype); broader disease: bronchial disease (it is a kind of)",
    ),
    (
        "Question: Which gene that mends DNA is linked to tumours of the breast?\n\nFacts about BRCA2",
        "disease: breast cancer (it is associated with); biological process: DNA repair (it participates in)",
    ),
)

UNKNOWN_NAME = "no such name"
AMBIGUOUS_NAME = "an ambiguous name"
WRONG_TYPES = "the wrong type of thing"
ABSENT = "not recorded"
RECORDED_AS_FALSE = "recorded as false"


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
        task = f"These failed for {notation.candidate}:\n" + "".join(f"{line}\n" for line in failures)
        most = len(failures)
        if not offers:
            task += f"Give one other fact that you are sure of, or {NONE}."
            pattern = f"{NONE}|{notation.pattern(1)}"
            return self._request(task, pattern, _TOKENS_A_TRIPLET, lambda line: notation.tidy(line) or line)
        task += f"The graph offers: {'; '.join(offers)}\nRepeat any that you meant, or {NONE}."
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
