"""Which of a graph's types and relations are its diseases, findings and drugs."""

from dataclasses import dataclass

from kgarev.graph.schema import Relation, Schema
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.proposers.neighbours.story import Story, StoryFinding
from kgarev.questions.reading import Triplet, Variable


@dataclass(frozen=True)
class ClinicalSchema:
    schema: Schema

    def type_of(self, kind: str) -> str | None:
        """The graph's type for one of the phrasebook's kinds, such as "symptom"."""
        return wording_of(self.schema).types.get(kind)

    def between(self, *kinds: str) -> list[Relation]:
        """The relations that join the two kinds, in either direction."""
        ends = set(map(self.type_of, kinds))
        return [relation for relation in self.schema.relations if {relation.head, relation.tail} == ends]

    def diseases_with(self, story: Story) -> dict[StoryFinding, Triplet]:
        """For each finding that a story affirms or denies, the triplet that asks which diseases have it.

        Where relations mirror each other, only those that lead from the disease count.
        """
        disease, relations = self.type_of("disease"), self.between("disease", "symptom")
        if disease is None or not relations:
            return {}
        forward = [relation for relation in relations if relation.head == disease]
        verbs, triplets = tuple(relation.id for relation in forward or relations), {}
        for finding in story.findings:
            if finding.type == self.type_of("symptom") and finding.presence in ("present", "absent"):
                name, denied = finding.entities[0].name, finding.presence == "absent"
                triplet = Triplet(Variable(disease), verbs, name, negated=denied)
                triplets[finding] = triplet if forward else triplet.turned()
        return triplets

    def named_diseases(self, story: Story) -> list[StoryFinding]:
        """Those that the patient has or may have. A name that is also a finding's is taken as the finding."""
        symptoms = {finding.text for finding in story.findings if finding.type == self.type_of("symptom")}
        return [
            finding
            for finding in story.findings
            if finding.type == self.type_of("disease")
            and finding.presence in ("present", "possible")
            and finding.text not in symptoms
        ]
