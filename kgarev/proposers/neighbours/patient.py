"""Tells a patient's story from a look-up, and proposes the diseases that have its findings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kgarev.claims import Answer, Identity, Question
from kgarev.linking.english import nouns_of, root
from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.ground import Ground
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.presence import PARTICULAR_PERSON
from kgarev.proposers.neighbours.story import (
    Story,
    StoryFinding,
    asking_part,
    is_about_a_person,
    read_story,
    telling_part,
)
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.questions.reading import Triplet

_WANTS_HELP = cue(
    r"what (?:could|might|can|should|do|is (?:wrong|caus\w+|going|happening)|tests?)|what's (?:wrong|"
    r"caus\w+|going)|(?:what|which) (?:genes?|diseases?|disorders?|syndromes?|conditions?)|differential|ddx"
    r"|why|help|diagnos\w+|caus\w+|reason|problem|wrong|tests?|medic\w+|drugs?|treat\w*|worried|concern\w*|need"
)
_OUT_OF_REACH = cue(r"dos(?:e|es|age|ing)|mg|how (?:much|long|often)|price|cost\w*|safe\w*|insurance")


@dataclass(frozen=True)
class PatientProposal(Proposal):
    story: Story
    asked: str
    """The sentences of the story that ask something."""
    misread: bool
    """Whether the answer so far counts a finding that the patient is not said to have."""
    least_findings: int | None = None
    """How many of its findings a disease needs, to be suggested. None where no diagnosis is asked for."""
    diseases_with: Mapping[StoryFinding, Triplet] = field(default_factory=dict)

    @property
    def triplets(self) -> list[Triplet]:
        return list(self.diseases_with.values())

    @property
    def summary(self) -> str | None:
        return f"Generate: a patient with {len(self.diseases_with)} findings" if self.least_findings else None


@dataclass(frozen=True)
class PatientProposer:
    ground: Ground
    clinical: ClinicalSchema

    def propose(self, question: Question, so_far: Answer) -> list[PatientProposal]:
        """Nothing unless the question tells of a patient. Then no reading may settle it."""
        text = question.text
        if question.options:
            tells = self._names_only_findings(so_far) and (
                is_about_a_person(text) or self._tells_findings(text)
            )
            return [self._proposal(text, so_far)] if tells or self._rests_on_a_patient(text, so_far) else []
        if self._reads_findings(so_far, "disease") and not self._is_a_look_up(text, so_far):
            return [self._proposal(text, so_far, least_findings=1)]
        if so_far.value is None and is_unread(so_far) and self.is_a_story(text):
            return [self._proposal(text, so_far, least_findings=2)]
        if self._reads_findings(so_far, "gene") and not self._is_a_look_up(text, so_far):
            whole = self._reads_all(read_story(text, self.ground), so_far)
            return [self._proposal(text, so_far, least_findings=None if whole else 2)]
        return [self._proposal(text, so_far)] if self._rests_on_a_patient(text, so_far) else []

    def _proposal(self, text: str, so_far: Answer, least_findings: int | None = None) -> PatientProposal:
        story = read_story(text, self.ground)
        triplets = self.clinical.diseases_with(story) if least_findings else {}
        misread = self._counts_wrongly(story, so_far)
        return PatientProposal(story, asking_part(text), misread, least_findings, triplets)

    def _counts_wrongly(self, story: Story, answer: Answer) -> bool:
        """Whether a claim affirms a finding that the case denies, doubts or gives to someone else."""
        diagnoses = answer.options or any(self._reads_findings(answer, kind) for kind in ("disease", "gene"))
        if answer.kind == "boolean" or not (diagnoses or answer.names[1:]):
            return False  # The finding is what is asked about: "I fear nausea. Which drugs cause it?"
        types = (self.clinical.type_of("symptom"), self.clinical.type_of("side_effect"))
        lacking = {finding.identity for finding in story.findings if finding.type in types}
        lacking -= {finding.identity for finding in story.present}
        return any(
            not claim.negated and not lacking.isdisjoint((claim.head.identity, claim.tail.identity))
            for claim in answer.claims
        )

    def _reads_all(self, story: Story, answer: Answer) -> bool:
        """Whether the loop's reading has just the findings that the case gives."""
        symptoms = {one.identity for one in story.present if one.type == self.clinical.type_of("symptom")}
        return symptoms <= named_in(answer) and not self._counts_wrongly(story, answer)

    def _names_only_findings(self, answer: Answer) -> bool:
        symptom = self.clinical.type_of("symptom")
        names = [meaning for meaning in answer.names if meaning.text not in answer.options.values()]
        return bool(names) and all(
            not meaning.entities or any(entity.type == symptom for entity in meaning.entities)
            for meaning in names
        )

    def _reads_findings(self, answer: Answer, kind: str) -> bool:
        """Whether the loop read a list of the things of that kind that have all of some findings."""
        reading, type = answer.reading or "", self.clinical.type_of(kind) or ""
        joined = ") or " not in reading and len(set(re.findall(r"\?[^,:)]+", reading))) == 1
        return reading.startswith(f"list ?{type.lower()}:") and joined and self._names_only_findings(answer)

    def _is_a_look_up(self, text: str, answer: Answer) -> bool:
        """Whether it asks what the graph lists, as "Which diseases have ataxia and tremor?" does."""
        if is_about_a_person(text):
            return False
        nouns = nouns_of(self.ground.schema) - {root("diagnosis"), root("diagnoses")}
        names_a_type = any(root(word) in nouns for word in re.findall(r"\w+", asking_part(text).casefold()))
        return not self._tells_findings(text) and (names_a_type or len(answer.names) < 2)

    def _tells_findings(self, text: str) -> bool:
        """Whether several findings are stated apart from the question, as in a case with no one in it."""
        told = telling_part(text)
        nouns = nouns_of(self.ground.schema)
        if not told or (told == text.strip() and root(told.split()[0].casefold()) in nouns):
            return False  # Such as "diseases with ataxia and tremor".
        findings = read_story(told, self.ground).findings
        return len({one.text for one in findings if one.type == self.clinical.type_of("symptom")}) > 1

    def _rests_on_a_patient(self, text: str, answer: Answer) -> bool:
        """Whether the answer uses a name that the text tells of a person, and not only asks about."""
        told = text if PARTICULAR_PERSON.search(text) else telling_part(text)
        return is_about_a_person(told) and any(meaning.text in told for meaning in answer.names)

    def is_a_story(self, text: str) -> bool:
        """Whether it tells of a person or of several findings, and wants help that the graph could give."""
        asked = asking_part(text)
        wanted = (_WANTS_HELP.search(asked) or not asked.endswith("?")) and not _OUT_OF_REACH.search(asked)
        return bool(wanted) and (is_about_a_person(text) or self._tells_findings(text))


def named_in(answer: Answer) -> set[Identity]:
    return {entity.identity for meaning in answer.names for entity in meaning.entities}


def is_unread(answer: Answer) -> bool:
    """A question that was read whole keeps its outcome, such as "several options fit" or "not recorded"."""
    return (
        bool(answer.unchecked)
        or answer.reading is None
        or (answer.status == "abstained" and (not answer.claims or bool(answer.alternatives[1:])))
    )
