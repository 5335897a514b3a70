"""A model's own choice, on request, where the evidence made none. It holds no triplet to verify."""

from dataclasses import dataclass

from kgarev.claims import Answer, Entity, Question
from kgarev.graph.graph import Graph
from kgarev.linking.forms import form_of
from kgarev.models.base import LanguageModel
from kgarev.models.encoder import Encoder
from kgarev.pipeline.generate import Proposal
from kgarev.proposers.knowledge.prompts import KnowledgePrompts
from kgarev.proposers.neighbours.patient import PatientProposer, is_unread
from kgarev.proposers.neighbours.story import Story, asking_part, read_story

_MOST_ENCODED = 300
_LEAST_SIMILARITY = 0.4


@dataclass(frozen=True)
class OptionGuess(Proposal):
    label: str
    option: str


@dataclass(frozen=True)
class DiseaseGuess(Proposal):
    disease: Entity
    story: Story
    asked: str


@dataclass(frozen=True)
class GuessProposer:
    graph: Graph
    patients: PatientProposer
    model: LanguageModel
    encoder: Encoder

    def propose(self, question: Question, so_far: Answer) -> list[OptionGuess | DiseaseGuess]:
        text = question.text
        if so_far.value is not None:
            return []
        if question.options:
            best, second, *_ = (*so_far.candidates, None, None)
            if best and second and best.label and best.score > second.score:
                return [OptionGuess(best.label, best.name)]
            label = model_choice(question, self.model)
            return [OptionGuess(label, question.options[label])] if label else []
        if is_unread(so_far) and self.patients.is_a_story(text) and (disease := self._nearest_disease(text)):
            return [DiseaseGuess(disease, read_story(text, self.patients.ground), asking_part(text))]
        return []

    def _nearest_disease(self, text: str) -> Entity | None:
        """The one whose name the encoder finds most like the story. It may well be the wrong one."""
        diseases = self.graph.entities(self.patients.clinical.type_of("disease") or "")
        if len(diseases) > _MOST_ENCODED:
            index = self.patients.ground.linker.index
            keys = index.retrieve(form_of(text).stems, _MOST_ENCODED)
            sharing = {name.entity for key in keys for name in index.with_key(key)}
            diseases = [disease for disease in diseases if disease in sharing]
        vectors = self.encoder.encode([text, *(disease.name for disease in diseases)])
        similarity = vectors[1:] @ vectors[0]
        if not diseases or similarity.max() < _LEAST_SIMILARITY:
            return None
        return diseases[int(similarity.argmax())]


def model_choice(question: Question, model: LanguageModel) -> str | None:
    """The label of the option that the model picks."""
    prompts = KnowledgePrompts(question)
    chosen = prompts.options.get(model.complete([prompts.choice()])[0].text)
    return next((label for label, text in question.options.items() if text == chosen), None)
