"""Proposes, for each option of an exam question, the triplets that tie it to what the question says."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kgarev.claims import Answer, Identity, Question
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.linking.spotter import spot
from kgarev.literature.entailment import DENIAL
from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.ground import Ground, Group
from kgarev.proposers.knowledge.recall import Recall
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.links import Link, bearing_on, links
from kgarev.proposers.neighbours.patient import is_unread
from kgarev.proposers.neighbours.story import Story, StoryFinding, asking_part, is_about_a_person, read_story
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.questions.reading import Triplet, Variable
from kgarev.questions.stock_options import named_options

_EXCLUDES = cue(r"except|least|contraindicat\w+|discontinu\w+|stop\w*|avoid\w*|unlikely|false|incorrect")
_HARM = cue(r"(?:side|adverse).(?:effects?|reactions?)|toxicity|caus\w+|responsible|contribut\w+|induced")
_REMEDY = cue(
    r"treat\w*|therap\w+|pharmacotherapy|manag\w+|prescri\w+|indicated|appropriate|recommend\w*|best"
)
_DIAGNOSIS = cue(r"diagnos\w+|caus\w+|conditions?|diseases?|disorders?|explanation|suffer\w*")
_GENETIC = cue(r"genes?|mutat\w+|variants?|genetic|proteins?")
_WRAPPED = re.compile(r"(?i)^(?:oral|intravenous|topical|administer|start)|therapy$")


@dataclass(frozen=True)
class OptionTriplets:
    """One meaning of an option, and what may tie it to the question."""

    identity: Identity
    links: Mapping[Link, Triplet]
    """Its neighbours in the graph, among the things that the question names and the model's diagnoses."""
    recalled: Sequence[Triplet]
    """What the model says of it, from its own knowledge."""


@dataclass(frozen=True)
class ExamProposal(Proposal):
    wants_predictions = False

    choices: Mapping[str, str]
    options: Mapping[str, Sequence[OptionTriplets]]
    story: Story
    linked: frozenset[Identity]
    """The things of the question that have a neighbour of an option's type."""
    diagnoses: frozenset[Identity]
    """The diseases that the model proposes for a vignette."""
    diseases_with: Mapping[StoryFinding, Triplet]
    """The triplets by which those are checked against the vignette's findings."""

    @property
    def triplets(self) -> list[Triplet]:
        meanings = [meaning for own in self.options.values() for meaning in own]
        for_options = (triplet for one in meanings for triplet in (*one.links.values(), *one.recalled))
        return [*for_options, *self.diseases_with.values()]

    @property
    def summary(self) -> str:
        counts = {label: sum(len(one.links) for one in own) for label, own in self.options.items()}
        return "Generate: " + ", ".join(f"{self.choices[k]} has {n} links" for k, n in counts.items())


@dataclass(frozen=True)
class ExamProposer:
    graph: Graph
    ground: Ground
    clinical: ClinicalSchema
    recall: Recall

    def propose(self, question: Question, so_far: Answer) -> list[ExamProposal]:
        """Nothing where a reading settled the question, or where it asks which option does not fit."""
        text, asked, choices = question.text, asking_part(question.text), named_options(question.options)
        if so_far.value is not None or not (choices and is_unread(so_far)):
            return []
        if DENIAL.search(asked) or _EXCLUDES.search(asked):
            return []
        is_vignette, story = is_about_a_person(text), read_story(text, self.ground)
        options = {label: self._option(choices[label]) for label in sorted(choices, key=choices.__getitem__)}
        relations = self._clinical(asked) if is_vignette else bearing_on(asked, self.graph.schema)
        # An option that the graph lacks may be the right one, and nothing would show it.
        unknown = [label for label, groups in options.items() if not groups]
        if not (story.present and relations) or len(unknown) > (0 if is_vignette else 1):
            return []
        possible = self._with_two_findings(story) if is_vignette and self.recall.when != "never" else set()
        diagnoses = self._diagnoses(text) if possible else []
        plausible = (group for group in diagnoses if group[0].identity in possible)
        anchors = dict.fromkeys((*(finding.entities for finding in story.present), *plausible))
        reached = [
            link
            for type in {str(group[0].type) for groups in options.values() for group in groups}
            for anchor in anchors
            if anchor[0].type != type
            for link in links(self.graph, anchor, relations, type)
        ]
        diagnosed = frozenset(group[0].identity for group in diagnoses)
        proposal = ExamProposal(
            choices,
            {
                label: [self._triplets(group, reached, asked, diagnosed) for group in groups]
                for label, groups in options.items()
            },
            story,
            frozenset(link.anchor[0].identity for link in reached),
            diagnosed,
            self.clinical.diseases_with(story) if diagnoses else {},
        )
        return [proposal]

    def _with_two_findings(self, story: Story) -> set[Identity]:
        """The diseases that the findings could bear out. Without any, the model is asked for no diagnosis."""
        disease = self.clinical.type_of("disease") or ""
        relations = self.clinical.between("disease", "symptom")
        counts = Counter(
            link.candidate
            for finding in story.present
            for link in links(self.graph, finding.entities, relations, disease)
        )
        return {identity for identity, count in counts.items() if count > 1}

    def _diagnoses(self, text: str) -> list[Group]:
        disease = self.clinical.type_of("disease") or ""
        return [
            group
            for name in self.recall.diagnoses(text)
            for group in self.ground.linker.resolve(name, disease)
        ]

    def _triplets(
        self, option: Group, reached: Sequence[Link], asked: str, diagnoses: frozenset[Identity]
    ) -> OptionTriplets:
        name, identity = option[0].name, option[0].identity
        own = {link: link.triplet(name) for link in reached if link.candidate == identity}
        if not own or self.recall.when == "never" or identity in diagnoses:
            return OptionTriplets(identity, own, ())
        first = next(iter(own))
        blank = Triplet(name, (first.relation.name,), Variable(str(first.anchor[0].type)))
        blank = blank if first.candidate_is_head else blank.turned()
        return OptionTriplets(
            identity, own, self.recall.fill(asked, blank) if self.ground.fits(blank) else ()
        )

    def _clinical(self, asked: str) -> list[Relation]:
        """A vignette names much that is true and beside the point: a side effect picks no treatment."""
        clinical = self.clinical
        relations = clinical.between("disease", "symptom") if _DIAGNOSIS.search(asked) else []
        relations += clinical.between("disease", "gene") if _GENETIC.search(asked) else []
        if _HARM.search(asked):
            return relations + clinical.between("drug", "side_effect") + clinical.between("drug", "symptom")
        helping = bearing_on("used to treat or relieve", self.graph.schema) if _REMEDY.search(asked) else []
        return relations + [
            relation for relation in clinical.between("drug", "disease") if relation in helping
        ]

    def _option(self, text: str) -> list[Group]:
        """Its entries, by type. Of a phrase such as "Oral X", those of X."""
        linker = self.ground.linker
        names = spot(text, linker, self.graph.schema)
        if not linker.types(text) and len(names) == 1 and _WRAPPED.search(text):
            text = names[0].text if len(text.split()) - len(names[0].text.split()) == 1 else text
        return [groups[0] for type in linker.types(text) if len(groups := linker.resolve(text, type)) == 1]
