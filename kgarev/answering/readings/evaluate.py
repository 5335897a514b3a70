"""Concluding from a question's readings: each is evaluated over its verified claims, and then they vote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.ranker import is_profile, with_matches
from kgarev.answering.citations import Citations
from kgarev.answering.readings import related
from kgarev.answering.readings.choice import as_option, choose
from kgarev.answering.readings.counts import bound_holds, rank, without_a_rival
from kgarev.answering.readings.descriptions import describe, explain, recalled_claims
from kgarev.answering.readings.evidence import Evidence, Limits, UnclearNameError, abstention
from kgarev.answering.readings.lists import compare, enumerate_members, members_of
from kgarev.answering.readings.paths import connect, is_connected
from kgarev.answering.readings.suggestions import with_suggestions
from kgarev.answering.readings.topic_facts import with_topic_facts
from kgarev.answering.readings.voting import vote
from kgarev.answering.readings.yes_no import VERDICT, yes_or_no
from kgarev.claims import Answer, Kind, Meaning
from kgarev.errors import LimitError
from kgarev.graph.graph import Graph
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Findings, Review
from kgarev.proposers.reader.audit.answerability import OUT_OF_SCOPE
from kgarev.proposers.reader.audit.qualifiers import unsettled_causes
from kgarev.proposers.reader.audit.relations import relations_in
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.proposers.text.loose_pronouns import loose_pronoun
from kgarev.questions.reading import RANKINGS, Reading
from kgarev.questions.reading_text import triplet_text
from kgarev.questions.variable_tree import rival_of

_KINDS: dict[str, Kind] = {
    "check": "boolean",
    "list": "list",
    "link": "boolean",
    "top": "list",
    "bottom": "list",
    "count": "number",
    "path": "path",
}


@dataclass(frozen=True)
class ReadingEvaluator:
    graph: Graph
    ground: Ground
    review: Review
    closed_world: bool
    suggestions: int | None
    """How many predictions stand beside a list. With None, there are some only if the question asks."""
    limits: Limits

    def __call__(self, reviewed: Sequence[Reviewed[ReadingProposal]], so_far: Answer) -> Answer:
        answer = vote([self.evaluate(one.proposal, one.findings) for one in reviewed])
        question, is_yes_or_no = reviewed[0].proposal.question, isinstance(answer.value, bool)
        if is_yes_or_no and (pronoun := loose_pronoun(question.text, self.ground)):
            unclear = abstention(f'It is unclear what "{pronoun}" stands for; name it.', [pronoun])
            return replace(unclear, id=answer.id, graph=answer.graph, kind="boolean")
        return answer

    def evaluate(self, proposal: ReadingProposal, findings: Findings) -> Answer:
        """The value of one reading, with its text, citations and related facts."""
        citations = Citations(self.graph.schema, "c")
        case = Evidence(self.graph, self.ground, findings, self.closed_world, citations, self.limits)
        reading, options = proposal.stem.reading, proposal.question.options
        answer = _hedged(_within_limits(case, proposal), proposal, self.ground)
        answer = with_topic_facts(answer, case, self.review, proposal.stem)
        answer = related.with_recorded_instead(answer, case, self.review, proposal)
        answer = related.with_subtypes(answer, case, self.review, reading)
        if reading.ask == "check" or (answer.value is None and not options):
            asked = [triplet for triplet in reading.triplets if triplet in findings]
            answer = related.with_related(answer, case, self.review, asked)
        if is_profile(reading) and not options and answer.status != "abstained":
            answer = with_matches(answer, case, reading)
        _cite_the_rest(case, proposal)
        answer = replace(
            answer,
            id=proposal.question.id,
            graph=self.graph.name,
            kind="choice" if options else _KINDS.get(reading.ask, "text"),
            reading=proposal.text,
            confidence=proposal.stem.share,
            names=_meanings(case, proposal),
            options=options,
            claims=case.citations.claims,
        )
        caveats = (*answer.caveats, *_respellings(case, proposal), *related.caveats(answer, case))
        return with_suggestions(
            replace(answer, caveats=caveats), case, self.review, proposal, self.suggestions
        )


def _within_limits(case: Evidence, proposal: ReadingProposal) -> Answer:
    try:
        with case.graph.time_limit(case.limits.seconds):
            return _decide(case, proposal)
    except LimitError as error:
        return abstention(str(error))
    except UnclearNameError as error:
        return abstention(*error.args)


def _decide(case: Evidence, proposal: ReadingProposal) -> Answer:
    reading, options = proposal.stem.reading, proposal.question.options
    if refusal := _refusal(case, proposal):
        return refusal
    if empty := without_a_rival(case, reading):
        return empty
    if proposal.cases or (proposal.choices and reading.ask in ("list", *RANKINGS)):
        return choose(case, proposal)
    if proposal.choices or (options and reading.ask not in ("check", "link", "count")):
        return abstention(
            "The question and its options could not be read as a choice that the graph can decide."
        )
    if reading.ask in ("describe", "explain"):
        return (describe if reading.ask == "describe" else explain)(case, proposal)
    answer = _from_the_graph(case, reading)
    return as_option(answer, options) if options else answer


def _from_the_graph(case: Evidence, reading: Reading) -> Answer:
    if reading.subjects:
        return (connect if reading.ask == "path" else is_connected)(case, reading)
    if not reading.variables:
        return yes_or_no(case, reading)
    if reading.bound and not reading.target:
        return bound_holds(case, reading, reading.bound)
    if reading.counted:
        return rank(case, reading)
    return (compare if reading.ask == "compare" else enumerate_members)(
        case, reading, members_of(case, reading)
    )


def _refusal(case: Evidence, proposal: ReadingProposal) -> Answer | None:
    """An abstention, if any part of what is asked could not be read or grounded."""
    reading = proposal.stem.reading
    if obstacle := next((part.obstacle for part in proposal.interpretations if part.obstacle), None):
        if obstacle == OUT_OF_SCOPE:
            facts = dict.fromkeys(f"{r.head} {r.name} {r.tail}".lower() for r in case.graph.schema.relations)
            obstacle += f" It records: {listed(list(facts), 6)}."
        return abstention(obstacle)
    rival = rival_of(reading)
    asked = (*reading.triplets, *(rival.triplets if rival else ()))
    if failed := [triplet for triplet in asked if case.findings[triplet].grounded.fault]:
        return abstention(case.sentences(failed), map(triplet_text, failed))
    if proposal.choices and (named := reading.excluded + reading.among):
        return abstention("Give the candidates as options alone, and ask again.", named)
    for name in reading.subjects:
        best = case.ground.linker.best(name)
        # An ID that is unique only within its type is as unclear as two names of one type.
        rivals = [m.entity for m in best if m.entity.type == best[0].entity.type or m.how == "id"]
        if len({entity.identity for entity in rivals}) > 1:
            meanings = listed([f"{entity.name} ({entity.type} {entity.id})" for entity in rivals])
            return abstention(f"{name!r} may mean {meanings}; pin one by its ID.", [name])
        if not best:
            near = listed([match.entity.name for match in case.ground.linker.near(name)])
            similar = f" Similar names: {near}." if near else ""
            return abstention(f"The graph does not know {name!r}.{similar}", [name])
    return None


def _hedged(answer: Answer, proposal: ReadingProposal, ground: Ground) -> Answer:
    """An answer that leaves a condition unchecked settles nothing."""
    left_out = tuple(words for part in proposal.interpretations for words in part.unchecked)
    answer = replace(answer, unchecked=tuple(dict.fromkeys((*answer.unchecked, *left_out))))
    if not left_out or answer.value is None:
        return answer
    facts = re.sub(rf"^(\S+: )?{VERDICT.pattern} ", r"\1", answer.text)
    reading = proposal.stem.reading
    links = [relation for relation in relations_in(reading, ground) if not relation.causal]
    causes = unsettled_causes(reading, proposal.stem.masked, ground) if links else []
    reasons = [f'the graph has "{links[0].name}", which does not establish a cause'] if causes else []
    if others := [repr(words) for words in left_out if words not in causes]:
        reasons.append(f"{listed(others)} could not be checked")
    text = f"Not settled, because {', and '.join(reasons)}. {facts}"
    if answer.status == "inferred":  # A prediction of less than what was asked suggests no value.
        return replace(answer, status="not_recorded", value=None, text=text)
    return replace(answer, status="suggested", text=text)


def _cite_the_rest(case: Evidence, proposal: ReadingProposal) -> None:
    """After the deciding claims come the other options, the model's own triplets, and revised ones."""
    findings = case.findings
    for_options = (t for reading in proposal.cases.values() for t in reading.triplets if t in findings)
    case.citations.cite(case.claims(for_options))
    case.citations.cite(recalled_claims(case, proposal))
    current = set(proposal.triplets)
    revised = (f for t, f in findings.items() if t not in current and (t.variables or not proposal.choices))
    case.citations.cite(finding.grounded.failure for finding in revised if finding.grounded.failure)


def _meanings(case: Evidence, proposal: ReadingProposal) -> tuple[Meaning, ...]:
    readings = (proposal.stem.reading, *proposal.cases.values())
    grounded = (case.findings[t].grounded for r in readings for t in r.triplets if t in case.findings)
    meanings = [meaning for one in grounded for meaning in one.meanings]
    entities = case.ground.meant if proposal.stem.reading.ask == "path" else case.ground.entities
    named = {meaning.text for meaning in meanings}
    others = (name for name in proposal.stem.reading.names if name not in named)
    return tuple(dict.fromkeys((*meanings, *(Meaning(n, entities(n)) for n in others))))


def _respellings(case: Evidence, proposal: ReadingProposal) -> list[str]:
    current = {name for triplet in proposal.triplets for name in triplet.names}
    dropped = dict.fromkeys(
        name for triplet in case.findings for name in triplet.names if name not in current
    )
    return [
        f"{name!r} is not in the graph, and was taken as a misspelling of {match.entity.name}."
        for name in dropped
        for match in case.ground.linker.misspelt(name)[:1]
    ]
