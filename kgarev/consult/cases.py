"""Exam questions and patients' stories, which no reading settles. Checked triplets only suggest."""

import re
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Question
from kgarev.consult.differential import CAVEAT, UNREAD, Differential
from kgarev.consult.exams import Exam
from kgarev.consult.findings import asking_part, findings_in, is_about_a_person
from kgarev.consult.guessing import with_guess
from kgarev.consult.patients import Patient
from kgarev.evidence.support import DENIAL
from kgarev.loop.quantities import cue
from kgarev.loop.replies import named_options
from kgarev.loop.review import Review
from kgarev.models.base import LanguageModel
from kgarev.models.encoder import SentenceEncoder

_WANTS_HELP = cue(
    r"what (?:could|might|can|should|do|is (?:wrong|caus\w+|going|happening)|tests?)|what's (?:wrong|"
    r"caus\w+|going)"
    r"|why|help|diagnos\w+|caus\w+|reason|problem|wrong|tests?|medic\w+|drugs?|treat\w*|worried|concern\w*|need"
)
_OUT_OF_REACH = cue(r"dos(?:e|es|age|ing)|mg|how (?:much|long|often)|price|cost\w*|safe\w*|insurance")
_MEASURE = re.compile(r"\d[ -]?(?:year|month|week|day|hour)|\d ?(?:/|%|mg|mm|°)")
_OF_ONESELF = cue(r"I(?:['\u2019](?:ve|m)| have| am| feel| keep)(?! an? (?:patient|child|case))")
_EXCLUDES = cue(r"except|least|contraindicat\w+|discontinu\w+|stop\w*|avoid\w*|unlikely|false|incorrect")


@dataclass(frozen=True)
class Casework:
    case: Differential
    review: Review

    def __call__(self, question: Question, answer: Answer) -> Answer:
        """`answer` is the loop's. It stands unless its reading leaves out part of the case."""
        text, asked = question.text, asking_part(question.text)
        if not question.options:
            return self._story(text, asked, answer) if _is_a_story(text, asked) else answer
        if answer.value is not None:
            return _unsettled(answer) if _has_measures(text, answer) else answer
        choices = named_options(question.options)
        if choices and _is_unread(answer) and not (DENIAL.search(asked) or _EXCLUDES.search(asked)):
            return Exam(self.case, self.review)(text, asked, choices, answer)
        return answer

    def guess(
        self, question: Question, answer: Answer, model: LanguageModel, encoder: SentenceEncoder
    ) -> Answer:
        """A model's own choice, where the evidence made none."""
        asked = asking_part(question.text)
        if (
            answer.value is None
            and not question.options
            and _is_a_story(question.text, asked)
            and _is_unread(answer)
        ):
            return Patient(self.case).guess(question.text, asked, answer, encoder)
        return with_guess(question, answer, model)

    def _story(self, text: str, asked: str, answer: Answer) -> Answer:
        if answer.value is None and _is_unread(answer):
            return Patient(self.case)(text, asked, answer)
        read = {entity.identity for meaning in answer.names for entity in meaning.entities}
        symptom = self.case.type_of("symptom")
        if not (
            answer.kind == "list" and _OF_ONESELF.search(text) and any(type == symptom for type, _ in read)
        ):
            return answer
        # No list of diseases settles what is wrong with the one who asks.
        unread = text
        for meaning in answer.names:
            unread = unread.replace(meaning.text, ",")
        missed = (
            one
            for one in findings_in(unread, self.case.ground)
            if one.type in (symptom, self.case.type_of("disease"))
        )
        return _unsettled(
            Patient(self.case)(text, asked, answer) if any(missed) or answer.unchecked else answer
        )


def _is_a_story(text: str, asked: str) -> bool:
    wanted = (_WANTS_HELP.search(asked) or not asked.endswith("?")) and not _OUT_OF_REACH.search(asked)
    return bool(wanted) and is_about_a_person(text)


def _unsettled(answer: Answer) -> Answer:
    if answer.status != "answered":
        return answer
    return replace(answer, status="suggested", unchecked=(UNREAD,), caveats=(*answer.caveats, CAVEAT))


def _has_measures(text: str, answer: Answer) -> bool:
    """Whether it is a vignette with ages or results, which a reading of its findings leaves out."""
    for meaning in answer.names:
        text = text.replace(meaning.text, "")
    return is_about_a_person(text) and bool(_MEASURE.search(text))


def _is_unread(answer: Answer) -> bool:
    """A question that was read whole keeps its outcome, such as "several options fit" or "not recorded"."""
    return (
        bool(answer.unchecked)
        or answer.reading is None
        or (answer.status == "abstained" and (not answer.claims or bool(answer.alternatives[1:])))
    )
