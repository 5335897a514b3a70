"""Which diseases a case points to by its findings, and the account of how the case was read."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from kgarev.answering.candidates.ranker import Candidate, Criterion, rank
from kgarev.answering.citations import Citations, listed
from kgarev.claims import Answer, Identity, Meaning
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Fit, Ground, Grounded, Group
from kgarev.pipeline.review import Review
from kgarev.proposers.knowledge.recall import Recall
from kgarev.proposers.neighbours.presence import Presence
from kgarev.proposers.neighbours.story import Story, StoryFinding
from kgarev.questions.reading import Triplet, Variable

_CAVEAT = "This is no diagnosis, and no advice on tests or treatment."
_HEADINGS: dict[Presence, str] = {
    "present": "Read as present",
    "absent": "Read as absent",
    "possible": "Read as only possible, and not as present",
    "relative": "Read as someone else's, and not as present",
}


@dataclass(frozen=True)
class Differential:
    graph: Graph
    ground: Ground
    review: Review
    recall: Recall
    report: Callable[[str], None]

    def __call__(self, story: Story) -> tuple[list[Criterion], list[Candidate]]:
        """The findings that the case affirms or denies, and the diseases that have some, the best first."""
        disease, relations = self.type_of("disease"), self.between("disease", "symptom")
        if disease is None or not relations:
            return [], []
        criteria = [
            self._criterion(finding, disease, relations)
            for finding in story.findings
            if finding.type == self.type_of("symptom") and finding.presence in ("present", "absent")
        ]
        return criteria, rank(self.graph, disease, criteria)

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

    def type_of(self, kind: str) -> str | None:
        """The graph's type for one of the phrasebook's kinds."""
        return wording_of(self.graph.schema).types.get(kind)

    def between(self, *kinds: str) -> list[Relation]:
        ends = set(map(self.type_of, kinds))
        return [
            relation for relation in self.graph.schema.relations if {relation.head, relation.tail} == ends
        ]

    def group(self, identity: Identity) -> Group:
        return tuple(self.graph.named([identity]))

    def _criterion(self, finding: StoryFinding, disease: str, relations: list[Relation]) -> Criterion:
        """Where relations mirror each other, only those that lead from the disease count."""
        name, denied = finding.entities[0].name, finding.presence == "absent"
        fits = [Fit(relation, None, finding.entities) for relation in relations if relation.head == disease]
        fits = fits or [Fit(relation, finding.entities, None) for relation in relations]
        triplet = Triplet(Variable(disease), (), name, negated=denied)
        return Criterion(name, self.review.look_up(Grounded(triplet, tuple(fits))).items, denied)


def suggested(answer: Answer, citations: Citations) -> Answer:
    """What every answer to a case has. Its kind, value and text are the caller's to set."""
    return Answer(
        id=answer.id,
        graph=answer.graph,
        status="suggested",
        kind="text",
        text="",
        options=answer.options,
        claims=citations.claims,
    )


def with_account(answer: Answer, story: Story, weighed: Collection[Identity]) -> Answer:
    """Say how each name of the case was read, and list all that did not count. The answer settles nothing."""
    used = [finding for finding in story.findings if finding.identity in weighed]
    texts = {finding.text for finding in used}
    others = [finding for finding in story.findings if finding.text not in texts]
    shown = [*used, *(finding for finding in others if finding.presence != "present")]
    said = [
        f"{heading}: {listed(own)}."
        for presence, heading in _HEADINGS.items()
        if (own := _as_read(finding for finding in shown if finding.presence == presence))
    ]
    if unweighed := list(dict.fromkeys(one.text for one in others if one.presence == "present")):
        said.append(f"Not weighed: {listed(unweighed)}.")
    if story.unread:
        said.append(f"Not read: {listed([repr(phrase) for phrase in story.unread])}.")
    facts, *asides = answer.text.split("\n\n")
    left_out = (*answer.unchecked, *story.unread, *(finding.text for finding in others))
    names = (*answer.names, *(Meaning(finding.text, finding.entities) for finding in used))
    return replace(
        answer,
        status="suggested" if answer.status == "answered" else answer.status,
        text="\n\n".join([" ".join([facts, *said]), *asides]),
        unchecked=tuple(dict.fromkeys(left_out)),
        names=tuple(dict.fromkeys(names)),
        caveats=answer.caveats if answer.value is None else (*answer.caveats, _CAVEAT),
    )


def _as_read(findings: Iterable[StoryFinding]) -> list[str]:
    """Each in the case's own words, with the graph's name where that differs."""
    names: dict[str, dict[str, None]] = {}
    for finding in findings:
        own = names.setdefault(finding.text, {})
        if finding.entities[0].name.casefold() != finding.text.casefold():
            own[finding.entities[0].name] = None
    return [f"{text} (as {', '.join(own)})" if own else text for text, own in names.items()]
