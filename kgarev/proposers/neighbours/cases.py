"""Exam questions and patients' stories. No reading settles them: checked triplets only suggest."""

import re
from dataclasses import dataclass, replace

from kgarev.answering.candidates.diagnosis import Patient
from kgarev.answering.candidates.differential import Differential, with_account
from kgarev.answering.candidates.exam_options import Exam
from kgarev.answering.candidates.unverified import with_guess
from kgarev.claims import Answer, Identity, Question
from kgarev.linking.english import nouns_of, root
from kgarev.literature.entailment import DENIAL
from kgarev.models.base import LanguageModel
from kgarev.models.encoder import SentenceEncoder
from kgarev.proposers.neighbours.presence import PARTICULAR_PERSON
from kgarev.proposers.neighbours.story import Story, asking_part, is_about_a_person, read_story, telling_part
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.questions.stock_options import named_options

_WANTS_HELP = cue(
    r"what (?:could|might|can|should|do|is (?:wrong|caus\w+|going|happening)|tests?)|what's (?:wrong|"
    r"caus\w+|going)|(?:what|which) (?:genes?|diseases?|disorders?|syndromes?|conditions?)|differential|ddx"
    r"|why|help|diagnos\w+|caus\w+|reason|problem|wrong|tests?|medic\w+|drugs?|treat\w*|worried|concern\w*|need"
)
_OUT_OF_REACH = cue(r"dos(?:e|es|age|ing)|mg|how (?:much|long|often)|price|cost\w*|safe\w*|insurance")
_EXCLUDES = cue(r"except|least|contraindicat\w+|discontinu\w+|stop\w*|avoid\w*|unlikely|false|incorrect")
_MISREAD = "The question was read with a finding that the patient is not said to have, so it is not answered."


@dataclass(frozen=True)
class Casework:
    case: Differential

    def __call__(self, question: Question, answer: Answer) -> Answer:
        """`answer` is the loop's. It stands as it is only where the question tells of no patient."""
        text, asked = question.text, asking_part(question.text)
        if question.options:
            return self._exam(question, asked, answer)
        if self._reads_findings(answer, "disease") and not self._is_a_look_up(text, answer):
            story = read_story(text, self.case.ground)
            return Patient(self.case)(story, asked, answer, least=1) or self._kept(story, answer)
        unread = answer.value is None and _is_unread(answer)
        by_gene = self._reads_findings(answer, "gene") and not self._is_a_look_up(text, answer)
        if not (by_gene or self._rests_on_a_patient(text, answer) or (unread and self._is_a_story(text))):
            return answer
        story = read_story(text, self.case.ground)
        if (unread and self._is_a_story(text)) or (by_gene and not self._reads_all(story, answer)):
            return Patient(self.case)(story, asked, answer, least=2) or self._kept(story, answer)
        return self._kept(story, answer)

    def guess(
        self, question: Question, answer: Answer, model: LanguageModel, encoder: SentenceEncoder
    ) -> Answer:
        """A model's own choice, where the evidence made none."""
        text = question.text
        if answer.value is None and not question.options and _is_unread(answer) and self._is_a_story(text):
            return Patient(self.case).guess(text, asking_part(text), answer, encoder)
        return with_guess(question, answer, model)

    def _exam(self, question: Question, asked: str, answer: Answer) -> Answer:
        text, choices = question.text, named_options(question.options)
        by_findings = self._names_only_findings(answer) and (
            is_about_a_person(text) or self._tells_findings(text)
        )
        if by_findings or self._rests_on_a_patient(text, answer):
            kept = self._kept(read_story(text, self.case.ground), answer)
        else:
            kept = answer
        if kept.value is not None or not choices or DENIAL.search(asked) or _EXCLUDES.search(asked):
            return kept
        if _is_unread(answer) or kept.status != answer.status:
            return Exam(self.case)(text, asked, choices, answer) or kept
        return kept

    def _kept(self, story: Story, answer: Answer) -> Answer:
        """The loop's answer as a suggestion, unless it counts a finding that the patient does not have."""
        if not story.findings:
            return replace(answer, status="suggested") if answer.status == "answered" else answer
        if self._counts_wrongly(story, answer):
            answer = Answer(
                id=answer.id,
                graph=answer.graph,
                status="abstained",
                kind=answer.kind,
                text=_MISREAD,
                options=answer.options,
            )
        if answer.status == "abstained":
            return with_account(answer, story, {finding.identity for finding in story.present})
        return with_account(answer, story, _named_in(answer))

    def _counts_wrongly(self, story: Story, answer: Answer) -> bool:
        """Whether a claim affirms a finding that the case denies, doubts or gives to someone else."""
        diagnoses = answer.options or any(self._reads_findings(answer, kind) for kind in ("disease", "gene"))
        if answer.kind == "boolean" or not (diagnoses or answer.names[1:]):
            return False  # The finding is what is asked about: "I fear nausea. Which drugs cause it?"
        types = (self.case.type_of("symptom"), self.case.type_of("side_effect"))
        lacking = {finding.identity for finding in story.findings if finding.type in types}
        lacking -= {finding.identity for finding in story.present}
        return any(
            not claim.negated and not lacking.isdisjoint((claim.head.identity, claim.tail.identity))
            for claim in answer.claims
        )

    def _reads_all(self, story: Story, answer: Answer) -> bool:
        """Whether the loop's reading has just the findings that the case gives."""
        symptoms = {one.identity for one in story.present if one.type == self.case.type_of("symptom")}
        return symptoms <= _named_in(answer) and not self._counts_wrongly(story, answer)

    def _names_only_findings(self, answer: Answer) -> bool:
        symptom = self.case.type_of("symptom")
        names = [meaning for meaning in answer.names if meaning.text not in answer.options.values()]
        return bool(names) and all(
            not meaning.entities or any(entity.type == symptom for entity in meaning.entities)
            for meaning in names
        )

    def _reads_findings(self, answer: Answer, kind: str) -> bool:
        """Whether the loop read a list of the things of that kind that have all of some findings."""
        reading, type = answer.reading or "", self.case.type_of(kind) or ""
        joined = ") or " not in reading and len(set(re.findall(r"\?[^,:)]+", reading))) == 1
        return reading.startswith(f"list ?{type.lower()}:") and joined and self._names_only_findings(answer)

    def _is_a_look_up(self, text: str, answer: Answer) -> bool:
        """Whether it asks what the graph lists, as "Which diseases have ataxia and tremor?" does."""
        if is_about_a_person(text):
            return False
        nouns = nouns_of(self.case.graph.schema) - {root("diagnosis"), root("diagnoses")}
        names_a_type = any(root(word) in nouns for word in re.findall(r"\w+", asking_part(text).casefold()))
        return not self._tells_findings(text) and (names_a_type or len(answer.names) < 2)

    def _tells_findings(self, text: str) -> bool:
        """Whether several findings are stated apart from the question, as in a case with no one in it."""
        told = telling_part(text)
        nouns = nouns_of(self.case.graph.schema)
        if not told or (told == text.strip() and root(told.split()[0].casefold()) in nouns):
            return False  # Such as "diseases with ataxia and tremor".
        findings = read_story(told, self.case.ground).findings
        return len({one.text for one in findings if one.type == self.case.type_of("symptom")}) > 1

    def _rests_on_a_patient(self, text: str, answer: Answer) -> bool:
        """Whether the answer uses a name that the text tells of a person, and not only asks about."""
        told = text if PARTICULAR_PERSON.search(text) else telling_part(text)
        return is_about_a_person(told) and any(meaning.text in told for meaning in answer.names)

    def _is_a_story(self, text: str) -> bool:
        asked = asking_part(text)
        wanted = (_WANTS_HELP.search(asked) or not asked.endswith("?")) and not _OUT_OF_REACH.search(asked)
        return bool(wanted) and (is_about_a_person(text) or self._tells_findings(text))


def _named_in(answer: Answer) -> set[Identity]:
    return {entity.identity for meaning in answer.names for entity in meaning.entities}


def _is_unread(answer: Answer) -> bool:
    """A question that was read whole keeps its outcome, such as "several options fit" or "not recorded"."""
    return (
        bool(answer.unchecked)
        or answer.reading is None
        or (answer.status == "abstained" and (not answer.claims or bool(answer.alternatives[1:])))
    )
