"""Chooses among an exam question's options, by the checked triplets that bear on what is asked."""

import re
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Identity
from kgarev.consult.differential import Differential, Support, stands_out, suggested
from kgarev.consult.findings import findings_in, is_about_a_person
from kgarev.consult.linking_up import Link, bearing_on, links
from kgarev.graph.schema import Relation
from kgarev.loop.citing import Citations
from kgarev.loop.ground import Group
from kgarev.loop.quantities import cue
from kgarev.loop.reading import Triplet, Variable
from kgarev.loop.review import Review
from kgarev.names.spotter import spot

_HARM = cue(r"(?:side|adverse).(?:effects?|reactions?)|toxicity|caus\w+|responsible|contribut\w+|induced")
_REMEDY = cue(
    r"treat\w*|therap\w+|pharmacotherapy|manag\w+|prescri\w+|indicated|appropriate|recommend\w*|best"
)
_DIAGNOSIS = cue(r"diagnos\w+|caus\w+|conditions?|diseases?|disorders?|explanation|suffer\w*")
_GENETIC = cue(r"genes?|mutat\w+|variants?|genetic|proteins?")
_WRAPPED = re.compile(r"(?i)^(?:oral|intravenous|topical|administer|start)|therapy$")


@dataclass(frozen=True)
class Exam:
    case: Differential
    review: Review

    def __call__(self, text: str, asked: str, choices: dict[str, str], answer: Answer) -> Answer:
        case, is_vignette = self.case, is_about_a_person(text)
        options = {label: self._option(name) for label, name in choices.items()}
        findings = findings_in(text, case.ground)
        relations = self._clinical(asked) if is_vignette else bearing_on(asked, case.graph.schema)
        # An option that the graph lacks may be the right one, and nothing would show it.
        if not (findings and relations) or sum(not groups for groups in options.values()) > (not is_vignette):
            return answer
        likely = case(text, findings) if is_vignette else {}
        steps = {
            case.group(identity): support
            for identity, support in list(likely.items())[:1]
            if support.links[1:] and support.proposed and stands_out(likely.values())
        }
        anchors = list(dict.fromkeys((*(finding.entities for finding in findings), *steps)))
        reached = {
            type: [
                link
                for anchor in anchors
                if anchor[0].type != type
                for link in links(case.graph, anchor, relations, type)
            ]
            for type in {str(group[0].type) for groups in options.values() for group in groups}
        }
        supports = {
            label: max(
                (self._support(group, reached, asked, likely) for group in options[label]),
                key=lambda support: support.score,
                default=Support(),
            )
            for label in sorted(options, key=choices.__getitem__)
        }
        case.report(
            "Case: " + ", ".join(f"{choices[k]} has {len(one.links)} links" for k, one in supports.items())
        )
        if not stands_out(supports.values()):
            return answer
        label = max(supports, key=lambda label: supports[label].score)
        used = [
            *(step for group, step in steps.items() if group[0].identity in supports[label].anchors),
            supports[label],
        ]
        citations = Citations(case.graph.schema, "c")
        facts = citations.sentences(claim for support in used for claim in support.claims(case.graph))
        said = f"Perhaps {label}: {choices[label].rstrip('.')}. These checked facts point to it: {facts}"
        found = suggested(answer, citations, findings, {anchor for one in used for anchor in one.anchors})
        return replace(found, kind="choice", value=label, text=said)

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
        self, option: Group, reached: dict[str, list[Link]], asked: str, likely: dict[Identity, Support]
    ) -> Support:
        """The option's edges to the case. Those that the model proposes for it too weigh more."""
        type, identity = str(option[0].type), option[0].identity
        found = Support(tuple(link for link in reached[type] if link.candidate == identity))
        if not found.links or self.case.recall.when == "never":
            return found
        diagnosed = likely.get(identity, Support()).proposed
        return replace(
            found, proposed=found.anchors & (diagnosed or self._believed(option, found.links[0], asked))
        )

    def _believed(self, option: Group, link: Link, asked: str) -> set[Identity]:
        """What the model itself joins to an option by that relation, and Review confirms."""
        ground = self.case.ground
        blank = Triplet(option[0].name, (link.relation.name,), Variable(str(link.anchor[0].type)))
        blank = blank if link.candidate_is_head else blank.turned()
        filled = self.case.recall.fill(asked, blank) if ground.fits(blank) else ()
        claims = (claim for triplet in filled for claim in self.review.look_up(ground(triplet)).claims)
        return {end.identity for c in claims if c.verdict == "confirmed" for end in (c.head, c.tail)}

    def _option(self, text: str) -> list[Group]:
        """Its entries, by type. Of a phrase such as "Oral X", those of X."""
        linker = self.case.ground.linker
        names = spot(text, linker, self.case.graph.schema)
        if not linker.types(text) and len(names) == 1 and _WRAPPED.search(text):
            text = names[0].text if len(text.split()) - len(names[0].text.split()) == 1 else text
        return [groups[0] for type in linker.types(text) if len(groups := linker.resolve(text, type)) == 1]
