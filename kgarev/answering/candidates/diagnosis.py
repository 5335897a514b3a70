"""A patient's story: the diseases that fit it, and their recorded tests and drugs if asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kgarev.answering.candidates.differential import Differential, suggested, with_account
from kgarev.answering.candidates.ranker import in_words, item_of, with_partial_matches
from kgarev.answering.citations import Citations
from kgarev.claims import Answer, Identity, Item
from kgarev.graph.evidence_strength import strength, tie_at_the_cut
from kgarev.graph.schema import Relation
from kgarev.linking.forms import form_of
from kgarev.phrasebook.inflection import with_s
from kgarev.pipeline.ground import verb_roots
from kgarev.proposers.neighbours.links import bearing_on, claim_of, links
from kgarev.proposers.neighbours.story import Story, StoryFinding, read_story

if TYPE_CHECKING:
    from kgarev.linking.semantic_search import Encoder

_MOST_FOLLOWED, _MOST_FOLLOWING = 5, 12
_REQUEST = re.compile(r"(?i)\?|\b(?:need|want|should|recommend|suggest|prescribe|tell|what|which)\b")
_MOST_ENCODED, _LEAST_LIKENESS = 300, 0.4
_ANOTHER_DISEASE = "The case may be of another disease, for which these tests or drugs would be wrong."
_REMEDIES = re.compile(
    r"(?i)\b(?:treat\w*|medic(?:ine|ation)s?|drugs?|prescri\w+)\b|^(?!.*\btests?\b).*\btake\b"
)


@dataclass(frozen=True)
class Patient:
    case: Differential

    def __call__(self, story: Story, asked: str, answer: Answer, least: int) -> Answer | None:
        """None unless the case names a disease to ask about, or one has `least` of its findings."""
        case, wanted = self.case, self._asked_types(asked)
        criteria, ranked = case(story)
        case.report(f"Case: {len(criteria)} findings read, of which {len(ranked):,} diseases have some")
        fitting = bool(ranked) and len(ranked[0].met) >= least
        # One who names a disease needs no diagnosis, unless the findings fit only others.
        following = wanted or list(filter(None, [case.type_of("test")]))
        named = case.named_diseases(story)
        explains = not {one.identity for one in named}.isdisjoint(one.identity for one in ranked)
        if following and named and (explains or not fitting):
            return self._on_named(story, named, following, asked, answer)
        if not fitting:
            return None
        leaders = [candidate for candidate in ranked if candidate.ties_with(ranked[0])]
        citations = Citations(case.graph.schema, "c")
        items = [item_of(case.group(one.identity)[0], criteria, citations) for one in leaders]
        opening = "The findings fit best with"
        if leaders[1:]:
            opening = f"The findings fit {len(leaders):,} diseases equally well. By strength of evidence"
        said = [f"{opening}: {in_words(leaders, items)}"]
        for type in wanted:
            for candidate in leaders[:_MOST_FOLLOWED]:
                said += self._following(candidate.identity, type, asked, citations, items)
        found = _listing(answer, citations, items, said)
        closest = [
            one
            for one in ranked[len(leaders) :]
            if len(one.met) > 1 and 2 * len(one.met) >= len(ranked[0].met)
        ]
        found = with_partial_matches(found, case.graph, criteria, closest, "They fit less well with")
        symptom, weighed = case.type_of("symptom"), ("present", "absent")
        used = {one.identity for one in story.findings if one.type == symptom and one.presence in weighed}
        return with_account(found, story, used)

    def _on_named(
        self, story: Story, named: Sequence[StoryFinding], types: Sequence[str], asked: str, answer: Answer
    ) -> Answer:
        """What the graph records for each disease that the case names."""
        citations, diseases = Citations(self.case.graph.schema, "c"), {one.identity: one for one in named}
        items = [Item(one.entities[0].name, one.entities[0], ()) for one in diseases.values()]
        said = [f"The case names {' and '.join(item.name for item in items)}."]
        for type in types:
            for identity in diseases:
                said += self._following(identity, type, asked, citations, items)
        return with_account(_listing(answer, citations, items, said), story, diseases)

    def guess(self, text: str, asked: str, answer: Answer, encoder: "Encoder") -> Answer:
        """The disease whose name a model finds most like the story. It may well be the wrong one."""
        case = self.case
        diseases = case.graph.entities(case.type_of("disease") or "")
        if len(diseases) > _MOST_ENCODED:
            index = case.ground.linker.index
            sharing = {
                n.entity
                for key in index.retrieve(form_of(text).stems, _MOST_ENCODED)
                for n in index.with_key(key)
            }
            diseases = [disease for disease in diseases if disease in sharing]
        vectors = encoder.encode([text, *(disease.name for disease in diseases)])
        likeness = vectors[1:] @ vectors[0]
        if not diseases or likeness.max() < _LEAST_LIKENESS:
            return answer
        entity, citations = diseases[int(likeness.argmax())], Citations(case.graph.schema, "c")
        items = [Item(entity.name, entity, ())]
        said = [
            f"A model's guess at the nearest disease in the graph, which nothing verifies, is {entity.name}."
        ]
        for type in self._asked_types(asked):
            said += self._following(entity.identity, type, asked, citations, items)
        found = replace(
            _listing(answer, citations, items, said),
            status="unverified",
            caveats=(_ANOTHER_DISEASE,),
            route=answer.route,
            passages=answer.passages,
        )
        return with_account(found, read_story(text, case.ground), ())

    def _following(
        self, disease: Identity, type: str, asked: str, citations: Citations, items: list[Item]
    ) -> Iterator[str]:
        """A sentence for each relation. What it names is added to the items."""
        graph, group = self.case.graph, self.case.group(disease)
        found = list(links(graph, group, self._towards(type, asked), type))
        for verb in dict.fromkeys(link.relation.name for link in found):
            own, shown = [claim_of(graph, link) for link in found if link.relation.name == verb], []
            own.sort(key=lambda claim: strength([claim]), reverse=True)
            for claim in own[:_MOST_FOLLOWING]:
                entity = claim.head if claim.head.type == type else claim.tail
                items.append(Item(entity.name, entity, citations.ids([claim])))
                shown.append(f"{entity.name} {citations.cite([claim])}")
            more = f" and {len(own) - len(shown):,} more" if own[len(shown) :] else ""
            tie = tie_at_the_cut([strength([claim]) for claim in own], len(shown))
            opening = f'For {group[0].name}, the graph records these {with_s(type.lower())} under "{verb}"'
            yield f"{opening}: {', '.join(shown)}{more}.{tie}"

    def _asked_types(self, asked: str) -> list[str]:
        if not _REQUEST.search(asked):
            return []
        said, case = set(verb_roots(asked)), self.case
        drug = case.type_of("drug") if _REMEDIES.search(asked) else None
        return [
            kind.name
            for kind in case.graph.schema.types
            if kind.name not in (case.type_of("disease"), case.type_of("symptom"))
            and (kind.name == drug or any(_says(said, asked, noun) for noun in (kind.name, *kind.aliases)))
        ]

    def _towards(self, type: str, asked: str) -> list[Relation]:
        schema = self.case.graph.schema
        own = [r for r in schema.relations if {r.head, r.tail} == {type, self.case.type_of("disease")}]
        mirrored = len(own) == 2 and own[0].head == own[1].tail
        if mirrored or len(own) == 1:
            return [relation for relation in own if relation.tail == type] or own
        return [relation for relation in bearing_on(f"{asked} treat", schema) if relation in own]


def _listing(answer: Answer, citations: Citations, items: Sequence[Item], said: Sequence[str]) -> Answer:
    value = tuple(dict.fromkeys(item.name for item in items))
    found = suggested(answer, citations)
    return replace(found, kind="list", value=value, items=tuple(items), text=" ".join(said))


def _says(said: set[str], asked: str, noun: str) -> bool:
    """By the noun's last word. "Medical" and "medication" share a stem, so the word itself must be there."""
    last = noun.split()[-1]
    return not said.isdisjoint(verb_roots(last)) and bool(re.search(rf"(?i)\b{re.escape(last)}", asked))
