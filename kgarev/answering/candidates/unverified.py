"""Concluding from a model's guess. The answer says that nothing verifies it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.case_answers import with_account
from kgarev.answering.candidates.diagnosis import Diagnosis
from kgarev.claims import Answer
from kgarev.pipeline.answer import Reviewed
from kgarev.proposers.knowledge.guess import DiseaseGuess, OptionGuess

_ANOTHER_DISEASE = "The case may be of another disease, for which these tests or drugs would be wrong."


@dataclass(frozen=True)
class Unverified:
    diagnosis: Diagnosis

    def __call__(self, reviewed: Sequence[Reviewed[OptionGuess | DiseaseGuess]], so_far: Answer) -> Answer:
        guess = reviewed[0].proposal
        if isinstance(guess, OptionGuess):
            choice = f"{guess.label}: {guess.option.rstrip('.')}"
            whose = "likeliest choice" if so_far.candidates else "model's own choice"
            text = f"The {whose}, which nothing verifies, is {choice}. {so_far.text}"
            return replace(
                so_far, status="unverified", kind="choice", value=guess.label, text=text, confidence=None
            )
        name = guess.disease.name
        opening = f"A model's guess at the nearest disease in the graph, which nothing verifies, is {name}."
        types = self.diagnosis.asked_types(guess.asked)
        answer = replace(
            self.diagnosis.facts_about([guess.disease], types, opening, guess.asked, so_far),
            status="unverified",
            caveats=(_ANOTHER_DISEASE,),
            route=so_far.route,
            passages=so_far.passages,
        )
        return with_account(answer, guess.story, ())
