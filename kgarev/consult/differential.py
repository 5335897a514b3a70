"""Which diseases a case points to, by its recorded findings and by what the model proposes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Claim, Identity, Meaning
from kgarev.consult import prompts
from kgarev.consult.findings import Finding
from kgarev.consult.linking_up import Link, claim_of, links
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.loop.citing import Citations
from kgarev.loop.ground import Ground, Group
from kgarev.loop.phrasebook.worlds import world_of
from kgarev.loop.recall import Recall

CAVEAT = (
    "Only the names that were found in the case were weighed, and not its ages, times, doses or results. "
    "This is no diagnosis, and no advice on tests or treatment."
)
UNREAD = "the case, beyond the names in it"
_MARGIN = 1.5
_NAMED, _PROPOSED = 10, 1.5
"""The weight of a disease that the case names, and the factor for what the model proposed too."""


@dataclass(frozen=True)
class Support:
    """For one candidate."""

    links: tuple[Link, ...] = ()
    proposed: frozenset[Identity] = frozenset()
    """The things of the case that the model too joins to it."""
    named: bool = False

    @property
    def anchors(self) -> frozenset[Identity]:
        return frozenset(link.anchor[0].identity for link in self.links)

    @property
    def score(self) -> float:
        return (
            sum(link.weight for link in self.links) * (_PROPOSED if self.proposed else 1)
            + _NAMED * self.named
        )

    def claims(self, graph: Graph) -> list[Claim]:
        return [
            replace(
                claim_of(graph, link), origin="model" if link.anchor[0].identity in self.proposed else "graph"
            )
            for link in self.links
        ]


@dataclass(frozen=True)
class Differential:
    graph: Graph
    ground: Ground
    recall: Recall
    report: Callable[[str], None]

    def __call__(self, text: str, findings: Sequence[Finding]) -> dict[Identity, Support]:
        """The diseases that the case names or whose findings it has, the best first."""
        disease, found = self.type_of("disease"), dict[Identity, list[Link]]()
        if disease is None:
            return {}
        for finding in findings:
            for link in links(self.graph, finding.entities, self.between("disease", "symptom"), disease):
                found.setdefault(link.candidate, []).append(link)
        named = {finding.entities[0].identity for finding in findings if finding.type == disease}
        proposed = self._proposed(text, disease) if any(own[1:] for own in found.values()) else set()
        supports = {}
        for identity in sorted({*found, *named}):
            support = Support(tuple(found.get(identity, ())), named=identity in named)
            supports[identity] = (
                replace(support, proposed=support.anchors) if identity in proposed else support
            )
        return dict(sorted(supports.items(), key=lambda item: -item[1].score))

    def type_of(self, kind: str) -> str | None:
        """The graph's type for one of the phrasebook's kinds."""
        return world_of(self.graph.schema).types.get(kind)

    def between(self, *kinds: str) -> list[Relation]:
        ends = set(map(self.type_of, kinds))
        return [
            relation for relation in self.graph.schema.relations if {relation.head, relation.tail} == ends
        ]

    def group(self, identity: Identity) -> Group:
        return tuple(self.graph.named([identity]))

    def _proposed(self, text: str, disease: str) -> set[Identity]:
        if self.recall.when == "never":
            return set()
        reply = self.recall.model.complete([prompts.diagnosis(text)])[0].text
        self.report(f"Generate: the model proposes {reply or 'nothing'}")
        names = (name.strip(" .") for name in reply.split(","))
        return {entity.identity for name in names if name for entity in self.ground.entities(name, disease)}


def stands_out(supports: Iterable[Support]) -> bool:
    first, second, *_ = [*sorted((support.score for support in supports), reverse=True), 0, 0]
    return first > 0 and first >= _MARGIN * second


def suggested(
    answer: Answer, citations: Citations, findings: Sequence[Finding], used: set[Identity]
) -> Answer:
    """What every answer to a case has. Its kind, value and text are the caller's to set."""
    return Answer(
        id=answer.id,
        graph=answer.graph,
        status="suggested",
        kind="text",
        text="",
        unchecked=(UNREAD,),
        names=tuple(Meaning(one.text, one.entities) for one in findings if one.entities[0].identity in used),
        options=answer.options,
        claims=citations.claims,
        caveats=(CAVEAT,),
    )
