"""A patient's story: the diseases that fit it, and their recorded tests and drugs if asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kgarev.claims import Answer, Identity, Item
from kgarev.consult.differential import Differential, suggested
from kgarev.consult.findings import findings_in
from kgarev.consult.linking_up import bearing_on, claim_of, links
from kgarev.graph.schema import Relation
from kgarev.loop.citing import Citations, listed
from kgarev.loop.ground import verb_roots
from kgarev.loop.inflect import with_s
from kgarev.names.forms import form_of

if TYPE_CHECKING:
    from kgarev.names.meaning import Encoder

_MOST_DISEASES, _MOST_FOLLOWING = 3, 12
_REQUEST = re.compile(r"(?i)\?|\b(?:need|want|should|recommend|suggest|prescribe|tell|what|which)\b")
_NEARLY = 0.9
_MOST_ENCODED, _LEAST_LIKENESS = 300, 0.4
_ANOTHER_DISEASE = "The case may be of another disease, for which these tests or drugs would be wrong."
_REMEDIES = re.compile(
    r"(?i)\b(?:treat\w*|medic(?:ine|ation)s?|drugs?|prescri\w+)\b|^(?!.*\btests?\b).*\btake\b"
)


@dataclass(frozen=True)
class Patient:
    case: Differential

    def __call__(self, text: str, asked: str, answer: Answer) -> Answer:
        case = self.case
        findings = findings_in(text, case.ground)
        likely, wanted = case(text, findings), self._asked_types(asked)
        best = next(iter(likely.values()), None)
        if best and best.named and not wanted:
            wanted = list(filter(None, [case.type_of("test")]))  # One who names a disease needs no diagnosis.
        if best is None or not (wanted if best.named else best.links[1:]):
            return answer
        close = [identity for identity, support in likely.items() if support.score >= _NEARLY * best.score]
        leading = close[: 1 if best.named else _MOST_DISEASES]
        citations, items, parts = Citations(case.graph.schema, "c"), [], []
        for identity in leading:
            entity, claims = case.group(identity)[0], likely[identity].claims(case.graph)
            matched = tuple(link.anchor[0].name for link in likely[identity].links)
            items.append(Item(entity.name, entity, citations.ids(claims), matched=matched))
            parts.append(entity.name + f" ({listed(matched)}) {citations.cite(claims)}" * bool(matched))
        said = [
            f"The case names {parts[0]}."
            if best.named
            else f"The findings fit best with: {'; '.join(parts)}."
        ]
        for type in wanted:
            said += self._following(leading[0], type, asked, citations, items)
        case.report(f"Case: {len(findings)} names found, which {len(likely):,} diseases fit")
        used = {*leading, *(anchor for identity in leading for anchor in likely[identity].anchors)}
        value, found = (
            tuple(dict.fromkeys(item.name for item in items)),
            suggested(answer, citations, findings, used),
        )
        return replace(found, kind="list", value=value, items=tuple(items), text=" ".join(said))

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
        found, value = (
            suggested(answer, citations, (), set()),
            tuple(dict.fromkeys(item.name for item in items)),
        )
        caveats = (_ANOTHER_DISEASE, *found.caveats)
        found = replace(
            found, status="unverified", kind="list", value=value, caveats=caveats, route=answer.route
        )
        return replace(found, items=tuple(items), text=" ".join(said), passages=answer.passages)

    def _following(
        self, disease: Identity, type: str, asked: str, citations: Citations, items: list[Item]
    ) -> Iterator[str]:
        """A sentence for each relation. What it names is added to the items."""
        graph, group = self.case.graph, self.case.group(disease)
        found = list(links(graph, group, self._towards(type, asked), type))
        for verb in dict.fromkeys(link.relation.name for link in found):
            own, shown = [link for link in found if link.relation.name == verb], []
            for claim in (claim_of(graph, link) for link in own[:_MOST_FOLLOWING]):
                entity = claim.head if claim.head.type == type else claim.tail
                items.append(Item(entity.name, entity, citations.ids([claim])))
                shown.append(f"{entity.name} {citations.cite([claim])}")
            more = f" and {len(own) - len(shown):,} more" * (len(own) > len(shown))
            opening = f'For {group[0].name}, the graph records these {with_s(type.lower())} under "{verb}"'
            yield f"{opening}: {', '.join(shown)}{more}."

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


def _says(said: set[str], asked: str, noun: str) -> bool:
    """By the noun's last word. "Medical" and "medication" share a stem, so the word itself must be there."""
    last = noun.split()[-1]
    return not said.isdisjoint(verb_roots(last)) and bool(re.search(rf"(?i)\b{re.escape(last)}", asked))
