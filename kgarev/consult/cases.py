"""Exam questions and patients' stories, which no reading settles. Checked triplets only suggest."""

import re
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Question
from kgarev.consult.differential import CAVEAT, UNREAD, Differential
from kgarev.consult.exams import Exam
from kgarev.consult.findings import asking_part, is_about_a_person
from kgarev.consult.patients import Patient
from kgarev.evidence.support import DENIAL
from kgarev.loop.quantities import cue
from kgarev.loop.replies import named_options
from kgarev.loop.review import Review

_WANTS_HELP = cue(
    r"what (?:could|might|can|should|do|is (?:wrong|caus\w+|going|happening)|tests?)|what's (?:wrong|"
    r"caus\w+|going)"
    r"|why|help|diagnos\w+|caus\w+|reason|problem|wrong|tests?|medic\w+|drugs?|treat\w*|worried|concern\w*|need"
)
_OUT_OF_REACH = cue(r"dos(?:e|es|age|ing)|mg|how (?:much|long|often)|price|cost\w*|safe\w*|insurance")
_MEASURE = re.compile(r"\d[ -]?(?:year|month|week|day|hour)|\d ?(?:/|%|mg|mm|°)")
_EXCLUDES = cue(r"except|least|contraindicat\w+|discontinu\w+|stop\w*|avoid\w*|unlikely|false|incorrect")


@dataclass(frozen=True)
class Casework:
    case: Differential
    review: Review

    def __call__(self, question: Question, answer: Answer) -> Answer:
        """`answer` is the loop's. It stands unless it lacks a reading and the case suggests one."""
        if answer.status == "answered" and question.options and _has_measures(question.text, answer):
            return replace(answer, status="suggested", unchecked=(UNREAD,), caveats=(*answer.caveats, CAVEAT))
        if answer.value is not None or not _is_unread(answer):
            return answer
        asked, choices = asking_part(question.text), named_options(question.options)
        if choices and not (DENIAL.search(asked) or _EXCLUDES.search(asked)):
            return Exam(self.case, self.review)(question.text, asked, choices, answer)
        wanted = (_WANTS_HELP.search(asked) or not asked.endswith("?")) and not _OUT_OF_REACH.search(asked)
        if not question.options and wanted and is_about_a_person(question.text):
            return Patient(self.case)(question.text, asked, answer)
        return answer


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
        or (answer.status == "abstained" and not answer.claims)
    )
