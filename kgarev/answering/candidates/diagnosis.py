"""Concluding a patient's story: the diseases that fit it, and their recorded tests and drugs if asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.case_answers import as_a_suggestion, suggested, with_account
from kgarev.answering.candidates.ranker import (
    Criterion,
    RankedEntity,
    criteria_of,
    in_words,
    item_of,
    rank,
    with_partial_matches,
)
from kgarev.answering.citations import Citations
from kgarev.claims import Answer, Entity, Identity, Item
from kgarev.graph.evidence_strength import strength, tie_at_the_cut
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation
from kgarev.phrasebook.inflection import with_s
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.ground import verb_roots
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.links import bearing_on, claim_of, links
from kgarev.proposers.neighbours.patient import PatientProposal

_MOST_FOLLOWED, _MOST_FOLLOWING = 5, 12
_REQUEST = re.compile(r"(?i)\?|\b(?:need|want|should|recommend|suggest|prescribe|tell|what|which)\b")
_REMEDIES = re.compile(
    r"(?i)\b(?:treat\w*|medic(?:ine|ation)s?|drugs?|prescri\w+)\b|^(?!.*\btests?\b).*\btake\b"
)


@dataclass(frozen=True)
class Diagnosis:
    graph: Graph
    clinical: ClinicalSchema

    def __call__(self, reviewed: Sequence[Reviewed[PatientProposal]], so_far: Answer) -> Answer:
        """Suggest the diseases that fit best. If none fits, the reading's answer stands, as a suggestion."""
        patient, findings = reviewed[0].proposal, reviewed[0].findings
        if not patient.least_findings:
            return as_a_suggestion(so_far, patient)
        criteria = criteria_of(patient.diseases_with.values(), findings)
        ranked = rank(self.graph, self.clinical.type_of("disease") or "", criteria)
        fitting = bool(ranked) and len(ranked[0].met) >= patient.least_findings
        # One who names a disease needs no diagnosis, unless the findings fit only others.
        following = self.asked_types(patient.asked) or list(filter(None, [self.clinical.type_of("test")]))
        named = {one.identity: one.entities[0] for one in self.clinical.named_diseases(patient.story)}
        explains = any(candidate.identity in named for candidate in ranked)
        if following and named and (explains or not fitting):
            opening = f"The case names {' and '.join(disease.name for disease in named.values())}."
            answer = self.facts_about(list(named.values()), following, opening, patient.asked, so_far)
            return with_account(answer, patient.story, named)
        return (
            self._best_fit(patient, criteria, ranked, so_far) if fitting else as_a_suggestion(so_far, patient)
        )

    def facts_about(
        self, diseases: Sequence[Entity], types: Sequence[str], opening: str, asked: str, so_far: Answer
    ) -> Answer:
        """An answer that lists the diseases, and the things of these types that are recorded for each."""
        citations, said = Citations(self.graph.schema, "c"), [opening]
        items = [Item(disease.name, disease, ()) for disease in diseases]
        for type in types:
            for disease in diseases:
                said += self._following(disease.identity, type, asked, citations, items)
        return _listing(so_far, citations, items, said)

    def _best_fit(
        self,
        patient: PatientProposal,
        criteria: Sequence[Criterion],
        ranked: Sequence[RankedEntity],
        so_far: Answer,
    ) -> Answer:
        leaders = [candidate for candidate in ranked if candidate.ties_with(ranked[0])]
        citations = Citations(self.graph.schema, "c")
        items = [item_of(self.graph.named([one.identity])[0], criteria, citations) for one in leaders]
        opening = "The findings fit best with"
        if leaders[1:]:
            opening = f"The findings fit {len(leaders):,} diseases equally well. By strength of evidence"
        said = [f"{opening}: {in_words(leaders, items)}"]
        for type in self.asked_types(patient.asked):
            for candidate in leaders[:_MOST_FOLLOWED]:
                said += self._following(candidate.identity, type, patient.asked, citations, items)
        found = _listing(so_far, citations, items, said)
        closest = [
            one
            for one in ranked[len(leaders) :]
            if len(one.met) > 1 and 2 * len(one.met) >= len(ranked[0].met)
        ]
        found = with_partial_matches(found, self.graph, criteria, closest, "They fit less well with")
        return with_account(found, patient.story, {finding.identity for finding in patient.diseases_with})

    def _following(
        self, disease: Identity, type: str, asked: str, citations: Citations, items: list[Item]
    ) -> Iterator[str]:
        """A sentence for each relation. What it names is added to the items."""
        graph, group = self.graph, tuple(self.graph.named([disease]))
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

    def asked_types(self, asked: str) -> list[str]:
        """The types that a story asks for beside the disease, such as its tests or drugs."""
        if not _REQUEST.search(asked):
            return []
        said, clinical = set(verb_roots(asked)), self.clinical
        drug = clinical.type_of("drug") if _REMEDIES.search(asked) else None
        return [
            kind.name
            for kind in self.graph.schema.types
            if kind.name not in (clinical.type_of("disease"), clinical.type_of("symptom"))
            and (kind.name == drug or any(_says(said, asked, noun) for noun in (kind.name, *kind.aliases)))
        ]

    def _towards(self, type: str, asked: str) -> list[Relation]:
        schema = self.graph.schema
        own = [r for r in schema.relations if {r.head, r.tail} == {type, self.clinical.type_of("disease")}]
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
