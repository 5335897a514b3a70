"""Chooses among an exam question's options, by the checked triplets that bear on what is asked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kgarev.answering.candidates.differential import Differential, suggested, with_account
from kgarev.answering.candidates.ranker import Candidate
from kgarev.answering.citations import Citations
from kgarev.claims import Answer, Claim, Identity
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.linking.spotter import spot
from kgarev.pipeline.ground import Group
from kgarev.proposers.knowledge import prompts
from kgarev.proposers.neighbours.links import Link, bearing_on, claim_of, links
from kgarev.proposers.neighbours.story import Story, is_about_a_person, read_story
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.questions.reading import Triplet, Variable

_HARM = cue(r"(?:side|adverse).(?:effects?|reactions?)|toxicity|caus\w+|responsible|contribut\w+|induced")
_REMEDY = cue(
    r"treat\w*|therap\w+|pharmacotherapy|manag\w+|prescri\w+|indicated|appropriate|recommend\w*|best"
)
_DIAGNOSIS = cue(r"diagnos\w+|caus\w+|conditions?|diseases?|disorders?|explanation|suffer\w*")
_GENETIC = cue(r"genes?|mutat\w+|variants?|genetic|proteins?")
_WRAPPED = re.compile(r"(?i)^(?:oral|intravenous|topical|administer|start)|therapy$")
_MARGIN = 1.5
_PROPOSED = 1.5
"""The factor for what the model proposed too."""


@dataclass(frozen=True)
class OptionSupport:
    """The edges from one option to the case."""

    links: tuple[Link, ...] = ()
    proposed: frozenset[Identity] = frozenset()
    """The things of the case that the model too joins to it."""

    @property
    def anchors(self) -> frozenset[Identity]:
        return frozenset(link.anchor[0].identity for link in self.links)

    @property
    def score(self) -> float:
        return sum(link.weight for link in self.links) * (_PROPOSED if self.proposed else 1)

    def claims(self, graph: Graph) -> list[Claim]:
        return [
            replace(
                claim_of(graph, link), origin="model" if link.anchor[0].identity in self.proposed else "graph"
            )
            for link in self.links
        ]


@dataclass(frozen=True)
class Exam:
    case: Differential

    def __call__(self, text: str, asked: str, choices: dict[str, str], answer: Answer) -> Answer | None:
        """None unless one option stands out."""
        case, is_vignette = self.case, is_about_a_person(text)
        options = {label: self._option(name) for label, name in choices.items()}
        story = read_story(text, case.ground)
        findings = story.present
        relations = self._clinical(asked) if is_vignette else bearing_on(asked, case.graph.schema)
        # An option that the graph lacks may be the right one, and nothing would show it.
        unknown = [label for label, groups in options.items() if not groups]
        if not (findings and relations) or len(unknown) > (0 if is_vignette else 1):
            return None
        proposed, diagnosis = self._diagnosis(text, story) if is_vignette else (set(), None)
        anchors = [finding.entities for finding in findings]
        if diagnosis:
            anchors.append(case.group(diagnosis.identity))
        reached = {
            type: [
                link
                for anchor in dict.fromkeys(anchors)
                if anchor[0].type != type
                for link in links(case.graph, anchor, relations, type)
            ]
            for type in {str(group[0].type) for groups in options.values() for group in groups}
        }
        supports = {
            label: max(
                (self._support(group, reached, asked, proposed) for group in options[label]),
                key=lambda support: support.score,
                default=OptionSupport(),
            )
            for label in sorted(options, key=choices.__getitem__)
        }
        case.report(
            "Case: " + ", ".join(f"{choices[k]} has {len(one.links)} links" for k, one in supports.items())
        )
        if not _stands_out(support.score for support in supports.values()):
            return None
        label = max(supports, key=lambda label: supports[label].score)
        claims = supports[label].claims(case.graph)
        weighed = {link.anchor[0].identity for own in reached.values() for link in own}
        if diagnosis and diagnosis.identity in supports[label].anchors:
            steps = [claim for one in diagnosis.met for claim in one.records[diagnosis.identity]]
            claims = [*(replace(claim, origin="model") for claim in steps), *claims]
            weighed |= {end.identity for claim in steps for end in (claim.head, claim.tail)}
        citations = Citations(case.graph.schema, "c")
        facts = citations.sentences(claims)
        said = f"Perhaps {label}: {choices[label].rstrip('.')}. These checked facts point to it: {facts}"
        found = replace(suggested(answer, citations), kind="choice", value=label, text=said)
        return with_account(found, story, weighed)

    def _diagnosis(self, text: str, story: Story) -> tuple[set[Identity], Candidate | None]:
        """The diseases that the model proposes, and the one of them that the findings single out, if any."""
        case = self.case
        _, ranked = case(story)
        if case.recall.when == "never" or not any(candidate.met[1:] for candidate in ranked):
            return set(), None
        reply = case.recall.model.complete([prompts.diagnosis(text)])[0].text
        case.report(f"Generate: the model proposes {reply or 'nothing'}")
        names, disease = (
            filter(None, (name.strip(" .") for name in reply.split(","))),
            case.type_of("disease"),
        )
        proposed = {entity.identity for name in names for entity in case.ground.entities(name, disease)}
        scores = [one.score * (_PROPOSED if one.identity in proposed else 1) for one in ranked]
        best = ranked[scores.index(max(scores))]
        singled_out = best.identity in proposed and best.met[1:] and _stands_out(scores)
        return proposed, best if singled_out and not case.named_diseases(story) else None

    def _clinical(self, asked: str) -> list[Relation]:
        """A vignette names much that is true and beside the point: a side effect picks no treatment."""
        case = self.case
        relations = case.between("disease", "symptom") if _DIAGNOSIS.search(asked) else []
        relations += case.between("disease", "gene") if _GENETIC.search(asked) else []
        if _HARM.search(asked):
            return relations + case.between("drug", "side_effect") + case.between("drug", "symptom")
        helping = bearing_on("used to treat or relieve", case.graph.schema) if _REMEDY.search(asked) else []
        return relations + [relation for relation in case.between("drug", "disease") if relation in helping]

    def _support(
        self, option: Group, reached: dict[str, list[Link]], asked: str, proposed: set[Identity]
    ) -> OptionSupport:
        """The option's edges to the case. Those that the model proposes for it too weigh more."""
        type, identity = str(option[0].type), option[0].identity
        found = OptionSupport(tuple(link for link in reached[type] if link.candidate == identity))
        if not found.links or self.case.recall.when == "never":
            return found
        if identity in proposed:
            return replace(found, proposed=found.anchors)
        return replace(found, proposed=found.anchors & self._believed(option, found.links[0], asked))

    def _believed(self, option: Group, link: Link, asked: str) -> set[Identity]:
        """What the model itself joins to an option by that relation, and Review confirms."""
        ground = self.case.ground
        blank = Triplet(option[0].name, (link.relation.name,), Variable(str(link.anchor[0].type)))
        blank = blank if link.candidate_is_head else blank.turned()
        filled = self.case.recall.fill(asked, blank) if ground.fits(blank) else ()
        claims = (claim for triplet in filled for claim in self.case.review.look_up(ground(triplet)).claims)
        return {end.identity for c in claims if c.verdict == "confirmed" for end in (c.head, c.tail)}

    def _option(self, text: str) -> list[Group]:
        """Its entries, by type. Of a phrase such as "Oral X", those of X."""
        linker = self.case.ground.linker
        names = spot(text, linker, self.case.graph.schema)
        if not linker.types(text) and len(names) == 1 and _WRAPPED.search(text):
            text = names[0].text if len(text.split()) - len(names[0].text.split()) == 1 else text
        return [groups[0] for type in linker.types(text) if len(groups := linker.resolve(text, type)) == 1]


def _stands_out(scores: Iterable[float]) -> bool:
    first, second, *_ = [*sorted(scores, reverse=True), 0, 0]
    return first > 0 and first >= _MARGIN * second
