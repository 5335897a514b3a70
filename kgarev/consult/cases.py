"""Exam vignettes and patients' stories, which no reading settles. Checked triplets only suggest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Answer, Claim, Identity, Item, Meaning, Question
from kgarev.consult import prompts
from kgarev.consult.findings import Finding, asking_part, findings_in
from kgarev.consult.linking_up import Link, bearing_on, claim_of, links
from kgarev.evidence.support import DENIAL
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.loop.citing import Citations, listed
from kgarev.loop.ground import Ground, Group, verb_roots
from kgarev.loop.inflect import with_s
from kgarev.loop.phrasebook.worlds import world_of
from kgarev.loop.quantities import cue
from kgarev.loop.reading import Triplet, Variable
from kgarev.loop.recall import Recall
from kgarev.loop.replies import named_options
from kgarev.loop.review import Review
from kgarev.names.spotter import spot

CAVEAT = (
    "Only the names that were found in the case were weighed, and not its ages, times, doses or results. "
    "This is no diagnosis, and no advice on tests or treatment."
)
_UNREAD = "the case, beyond the names in it"
_PERSON = cue(r"I|my|me|patient|man|woman|boy|girl|child|infant|baby|year.old|he|she")
_WANTS_HELP = cue(
    r"what (?:could|might|can|should|do|is (?:wrong|caus\w+|going|happening)|tests?)|what's (?:wrong|"
    r"caus\w+|going)"
    r"|why|help|diagnos\w+|caus\w+|reason|problem|wrong|tests?|medic\w+|drugs?|treat\w*|worried|concern\w*|need"
)
_OUT_OF_REACH = cue(r"dos(?:e|es|age|ing)|mg|how (?:much|long|often)|price|cost\w*|safe\w*|insurance")
_EXCLUDES = cue(r"except|least|avoid\w*|unlikely|false|incorrect")
_MARGIN = 1.5
_NAMED, _PROPOSED = 10, 1.5
"""The weight of a disease that the case names, and the factor for what the model proposed too."""
_MOST_FOLLOWING = 12


@dataclass(frozen=True)
class _Support:
    """For one candidate."""

    links: tuple[Link, ...] = ()
    score: float = 0
    proposed: frozenset[Identity] = frozenset()
    """The things of the case that the model too joins to it."""


@dataclass(frozen=True)
class Casework:
    graph: Graph
    ground: Ground
    review: Review
    recall: Recall
    report: Callable[[str], None]

    def __call__(self, question: Question, answer: Answer) -> Answer:
        """`answer` is the loop's. It stands unless it lacks a reading and the case suggests one."""
        if answer.value is not None or not _is_unread(answer):
            return answer
        asked, choices = asking_part(question.text), named_options(question.options)
        if choices and not (DENIAL.search(asked) or _EXCLUDES.search(asked)):
            return self._choose(question.text, asked, choices, answer)
        wanted = (_WANTS_HELP.search(asked) or not asked.endswith("?")) and not _OUT_OF_REACH.search(asked)
        if not question.options and wanted and _PERSON.search(question.text):
            return self._consult(question.text, asked, answer)
        return answer

    def _choose(self, text: str, asked: str, choices: dict[str, str], answer: Answer) -> Answer:
        options = {label: self._option(name) for label, name in choices.items()}
        findings = findings_in(text, self.ground)
        # An option that the graph lacks may be the right one, so most must be known.
        if not findings or 2 * sum(map(bool, options.values())) <= len(options):
            return answer
        disease, relations = self._disease_type(), bearing_on(asked, self.graph.schema)
        relations += self._to_findings() if _WANTS_HELP.search(asked) else []
        likely = self._diagnoses(text, findings) if _PERSON.search(text) else {}
        anchors = [finding.entities for finding in findings]
        steps = {}
        for identity, support in list(likely.items())[:1]:
            if support.links[1:] and support.proposed and self._stands_out(likely):
                steps[self._group(identity)] = support
        supports: dict[str, _Support] = {}
        for label, groups in sorted(options.items(), key=lambda option: choices[option[0]]):
            own = [self._support(group, [*anchors, *steps], relations, asked) for group in groups]
            supports[label] = max(own, key=lambda support: support.score, default=_Support())
            if any(
                group[0].type == disease and likely.get(group[0].identity, _Support()).proposed
                for group in groups
            ):
                supports[label] = replace(
                    supports[label],
                    score=supports[label].score * _PROPOSED,
                    proposed=_anchors(supports[label].links),
                )
        self.report(
            "Case: " + ", ".join(f"{choices[k]} has {len(s.links)} links" for k, s in supports.items())
        )
        if not self._stands_out(supports):
            return answer
        label = max(supports, key=lambda label: supports[label].score)
        citations, best = Citations(self.graph.schema, "c"), supports[label]
        bridges = [step for group, step in steps.items() if any(link.anchor == group for link in best.links)]
        facts = citations.sentences(claim for support in (*bridges, best) for claim in self._claims(support))
        text = f"Perhaps {label}: {choices[label].rstrip('.')}. These checked facts point to it: {facts}"
        used = [link for support in (*bridges, best) for link in support.links]
        return replace(_suggested(answer, citations, findings, used), kind="choice", value=label, text=text)

    def _consult(self, text: str, asked: str, answer: Answer) -> Answer:
        findings = findings_in(text, self.ground)
        likely = self._diagnoses(text, findings)
        if not likely:
            return answer
        best = next(iter(likely.values()))
        named = best.score >= _NAMED and any(f.entities[0].identity == next(iter(likely)) for f in findings)
        leading = [identity for identity, support in likely.items() if support.score >= 0.9 * best.score][:3]
        following = self._asked_types(asked)
        if not (following if named else best.links[1:]):
            return answer
        citations, items, parts = Citations(self.graph.schema, "c"), [], []
        for identity in leading[:1] if named else leading:
            entity, claims = self._group(identity)[0], self._claims(likely[identity])
            matched = tuple(link.anchor[0].name for link in likely[identity].links)
            items.append(Item(entity.name, entity, citations.ids(claims), matched=matched))
            fits = f" ({listed(matched)}) {citations.cite(claims)}" * bool(matched)
            parts.append(entity.name + fits)
        said = f"The case names {parts[0]}." if named else f"The findings fit best with: {'; '.join(parts)}."
        for type in following:
            found = list(links(self.graph, self._group(leading[0]), self._towards(type, asked), type))
            for verb in dict.fromkeys(link.relation.name for link in found):
                claims = [claim_of(self.graph, link) for link in found if link.relation.name == verb]
                shown = []
                for claim in claims[:_MOST_FOLLOWING]:
                    entity = claim.head if claim.head.type == type else claim.tail
                    items.append(Item(entity.name, entity, citations.ids([claim])))
                    shown.append(f"{entity.name} {citations.cite([claim])}")
                more = f" and {len(claims) - len(shown):,} more" * (len(claims) > len(shown))
                said += (
                    f' For {items[0].name}, the graph records these {with_s(type.lower())} under "{verb}": '
                )
                said += f"{', '.join(shown)}{more}."
        self.report(f"Case: {len(findings)} names found, which {len(likely):,} diseases fit")
        used = [link for identity in leading for link in likely[identity].links]
        value = tuple(dict.fromkeys(item.name for item in items))
        found_in = _suggested(answer, citations, findings, used, [leading[0]])
        return replace(found_in, kind="list", value=value, items=tuple(items), text=said)

    def _diagnoses(self, text: str, findings: Sequence[Finding]) -> dict[Identity, _Support]:
        """The diseases that the case names or whose findings it has, the best first."""
        disease, relations = self._disease_type(), self._to_findings()
        found: dict[Identity, list[Link]] = {}
        for finding in findings if disease else ():
            for link in links(self.graph, finding.entities, relations, str(disease)):
                found.setdefault(link.candidate, []).append(link)
        named = {finding.entities[0].identity for finding in findings if finding.type == disease}
        proposed = self._proposed_diseases(text) if any(own[1:] for own in found.values()) else set()
        supports = {}
        for identity in sorted({*found, *named}):
            own = tuple(found.get(identity, ()))
            score = sum(link.weight for link in own) * (_PROPOSED if identity in proposed else 1)
            supports[identity] = _Support(
                own, score + _NAMED * (identity in named), _anchors(own * (identity in proposed))
            )
        return dict(sorted(supports.items(), key=lambda item: -item[1].score))

    def _proposed_diseases(self, text: str) -> set[Identity]:
        if self.recall.when == "never":
            return set()
        reply = self.recall.model.complete([prompts.diagnosis(text)])[0].text
        self.report(f"Generate: the model proposes {reply or 'nothing'}")
        names = (name.strip(" .") for name in reply.split(","))
        return {
            e.identity for name in names if name for e in self.ground.entities(name, self._disease_type())
        }

    def _support(
        self, option: Group, anchors: Sequence[Group], relations: Sequence[Relation], asked: str
    ) -> _Support:
        """The option's edges to the case. Those that the model proposes for it too weigh more."""
        type, identity = str(option[0].type), option[0].identity
        found = [
            link
            for anchor in dict.fromkeys(anchors)
            for link in links(self.graph, anchor, dict.fromkeys(relations), type)
            if link.candidate == identity and anchor[0].type != type
        ]
        believed = self._believed(option, found[0], asked) if found and self.recall.when != "never" else set()
        agreed = _anchors(found) & believed
        return _Support(
            tuple(found), sum(link.weight for link in found) * (_PROPOSED if agreed else 1), agreed
        )

    def _believed(self, option: Group, link: Link, asked: str) -> set[Identity]:
        """What the model itself joins to an option by that relation, and Review confirms."""
        blank = Triplet(option[0].name, (link.relation.name,), Variable(str(link.anchor[0].type)))
        blank = blank if link.candidate_is_head else blank.turned()
        filled = self.recall.fill(asked, blank) if self.ground.fits(blank) else ()
        claims = (claim for triplet in filled for claim in self.review.look_up(self.ground(triplet)).claims)
        return {end.identity for c in claims if c.verdict == "confirmed" for end in (c.head, c.tail)}

    def _option(self, text: str) -> list[Group]:
        """Its entries, by type. Of a short phrase that has one name, that name's."""
        linker, names = self.ground.linker, spot(text, self.ground.linker, self.ground.schema)
        if not linker.types(text) and len(names) == 1 and len(text.split()) - len(names[0].text.split()) == 1:
            text = (
                names[0].text
                if re.search(r"(?i)^(?:oral|intravenous|topical|administer|start)|therapy$", text)
                else text
            )
        return [groups[0] for type in linker.types(text) if len(groups := linker.resolve(text, type)) == 1]

    def _claims(self, support: _Support) -> list[Claim]:
        return [
            replace(
                claim_of(self.graph, link),
                origin="model" if _anchors([link]) <= support.proposed else "graph",
            )
            for link in support.links
        ]

    def _asked_types(self, asked: str) -> list[str]:
        said, types = set(verb_roots(asked)), world_of(self.graph.schema).types
        drug = (
            types.get("drug")
            if said & set(verb_roots("treat treatment take medicine drug prescribe"))
            else None
        )
        return [
            kind.name
            for kind in self.graph.schema.types
            if kind.name not in (self._disease_type(), types.get("symptom"))
            and (kind.name == drug or any(_says(said, asked, noun) for noun in (kind.name, *kind.aliases)))
        ]

    def _towards(self, type: str, asked: str) -> list[Relation]:
        own = [r for r in self.graph.schema.relations if {r.head, r.tail} == {type, self._disease_type()}]
        mirrored = len(own) == 2 and own[0].head == own[1].tail
        if mirrored or len(own) == 1:
            return [relation for relation in own if relation.tail == type] or own
        return [relation for relation in bearing_on(f"{asked} treat", self.graph.schema) if relation in own]

    def _to_findings(self) -> list[Relation]:
        types = world_of(self.graph.schema).types
        ends = {types.get("disease"), types.get("symptom")}
        return [
            relation for relation in self.graph.schema.relations if {relation.head, relation.tail} == ends
        ]

    def _disease_type(self) -> str | None:
        return world_of(self.graph.schema).types.get("disease")

    def _group(self, identity: Identity) -> Group:
        return tuple(self.graph.named([identity]))

    @staticmethod
    def _stands_out(supports: "dict[str, _Support] | dict[Identity, _Support]") -> bool:
        first, second, *_ = [*sorted((support.score for support in supports.values()), reverse=True), 0, 0]
        return first > 0 and first >= _MARGIN * second


def _anchors(found: Sequence[Link]) -> frozenset[Identity]:
    return frozenset(link.anchor[0].identity for link in found)


def _says(said: set[str], asked: str, noun: str) -> bool:
    """By the noun's last word. "Medical" and "medication" share a stem, so the word itself must be there."""
    last = noun.split()[-1]
    return verb_roots(last)[0] in said and bool(re.search(rf"(?i)\b{re.escape(last)}", asked))


def _is_unread(answer: Answer) -> bool:
    """A question that was read whole keeps its outcome, such as "several options fit" or "not recorded"."""
    return (
        bool(answer.unchecked)
        or answer.reading is None
        or (answer.status == "abstained" and not answer.claims)
    )


def _suggested(
    answer: Answer,
    citations: Citations,
    findings: Sequence[Finding],
    used: Sequence[Link],
    named: Sequence[Identity] = (),
) -> Answer:
    meant = {*named, *(link.anchor[0].identity for link in used)}
    return Answer(
        id=answer.id,
        graph=answer.graph,
        status="suggested",
        kind="text",
        text="",
        unchecked=(_UNREAD,),
        names=tuple(Meaning(f.text, f.entities) for f in findings if f.entities[0].identity in meant),
        options=answer.options,
        claims=citations.claims,
        caveats=(CAVEAT,),
    )
