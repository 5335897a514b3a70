"""Concluding from a question's readings: each is evaluated over its verified claims, and then they vote."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.candidates.ranker import is_profile, with_matches
from kgarev.answering.citations import Citations
from kgarev.answering.missing_facts import with_missing_kind
from kgarev.answering.readings import extracted, related
from kgarev.answering.readings.choice import as_option, choose
from kgarev.answering.readings.counts import bound_holds, rank, without_a_rival
from kgarev.answering.readings.descriptions import describe, explain
from kgarev.answering.readings.edge_properties import with_actions, with_detail
from kgarev.answering.readings.evidence import Evidence, Limits, UnclearNameError, abstention, unsettled
from kgarev.answering.readings.identifiers import identify
from kgarev.answering.readings.likeness import likeness
from kgarev.answering.readings.lists import compare, enumerate_members, members_of, with_other_types
from kgarev.answering.readings.mechanism import mechanism
from kgarev.answering.readings.near_relations import by_association, by_exclusion, with_other_links
from kgarev.answering.readings.paths import connect, is_connected
from kgarev.answering.readings.suggestions import with_suggestions
from kgarev.answering.readings.topic_facts import with_topic_facts
from kgarev.answering.readings.voting import vote
from kgarev.answering.readings.yes_no import yes_or_no
from kgarev.claims import Answer, Kind, Meaning
from kgarev.errors import LimitError
from kgarev.graph.graph import Graph
from kgarev.graph.known_graphs import KnownGraph
from kgarev.graph.schema import Relation
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.answer import Reviewed
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Findings, Review
from kgarev.proposers.reader.audit.answerability import OUT_OF_SCOPE, obstacle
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
    "identify": "list",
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
    other_graphs: Callable[[], Iterable[KnownGraph]] = tuple
    """Those that a refusal may point to."""

    def __call__(self, reviewed: Sequence[Reviewed[ReadingProposal]], so_far: Answer) -> Answer:
        answer = vote([self.evaluate(one.proposal, one.findings) for one in reviewed])
        question, is_yes_or_no = reviewed[0].proposal.question, isinstance(answer.value, bool)
        if is_yes_or_no and (pronoun := loose_pronoun(question.text, self.ground)):
            unclear = abstention(f'It is unclear what "{pronoun}" stands for; name it.', [pronoun])
            return replace(unclear, id=answer.id, graph=answer.graph, kind="boolean")
        stem = reviewed[0].proposal.stem
        is_unread = bool(stem.obstacle or answer.unchecked) and obstacle(stem.reading) in (None, OUT_OF_SCOPE)
        if answer.status == "abstained" and is_unread and not question.options:
            return with_missing_kind(answer, stem.masked, self.ground, self.review, self.other_graphs)
        return answer

    def evaluate(self, proposal: ReadingProposal, findings: Findings) -> Answer:
        """The value of one reading, with its text, citations and related facts."""
        citations = Citations(self.graph.schema, "c")
        case = Evidence(
            self.graph, self.ground, self.review, findings, self.closed_world, citations, self.limits
        )
        reading, options = proposal.stem.reading, proposal.question.options
        whole, all_rows = _within_limits(case, proposal), case
        answer, case = _by_curated_rows(all_rows, proposal, whole) or (whole, all_rows)
        answer = _hedged(answer, case, proposal)
        answer = with_topic_facts(answer, case, proposal.stem)
        answer = related.with_parents(answer, case, reading)
        answer = related.with_recorded_instead(answer, case, proposal)
        answer = related.with_subtypes(answer, case, reading)
        answer = answer if options else with_other_links(answer, case, reading)
        if reading.ask == "check" or (answer.value is None and not options):
            asked = [triplet for triplet in reading.triplets if triplet in findings]
            answer = related.with_related(answer, case, asked)
        if is_profile(reading) and not options and answer.status != "abstained":
            answer = with_matches(answer, case, reading)
        if case is not all_rows:
            answer = extracted.with_extracted(answer, whole, all_rows, reading)
        _cite_the_rest(case, proposal)
        answer = replace(
            answer,
            id=proposal.question.id,
            graph=self.graph.name,
            kind=_kind(proposal, answer),
            reading=proposal.text,
            confidence=proposal.stem.share,
            names=_meanings(case, proposal),
            options=options,
            claims=case.citations.claims,
        )
        caveats = (*answer.caveats, *_respellings(case, proposal), *related.caveats(answer, case))
        return with_suggestions(replace(answer, caveats=caveats), case, proposal, self.suggestions)


def _kind(proposal: ReadingProposal, answer: Answer) -> Kind:
    reading = proposal.stem.reading
    if proposal.question.options:
        return "choice"
    return answer.kind if reading.detail else _KINDS.get(reading.ask, "text")


def _by_curated_rows(
    case: Evidence, proposal: ReadingProposal, whole: Answer
) -> tuple[Answer, Evidence] | None:
    """The answer without the extracted rows, if those matter and the others give one."""
    if not extracted.may_matter(case, proposal.stem.reading):
        return None
    with case.graph.curated_only():
        curated = extracted.curated_evidence(case)
        answer = _within_limits(curated, proposal)
    return (answer, curated) if extracted.stands(answer, whole) else None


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
    if reading.ask == "describe":
        return describe(case, proposal)
    if reading.ask == "explain":
        return mechanism(case, reading) or explain(case, proposal)
    if reading.ask == "identify":
        return identify(case, proposal.stem)
    answer = _from_the_graph(case, reading)
    if answer.status in ("not_recorded", "inferred"):
        answer = by_association(case, reading) or by_exclusion(case, reading) or answer
    return as_option(answer, options) if options else with_other_types(answer, case, reading)


def _from_the_graph(case: Evidence, reading: Reading) -> Answer:
    if reading.ask in ("common", "contrast"):
        return likeness(case, reading)
    if reading.subjects:
        return (connect if reading.ask == "path" else is_connected)(case, reading)
    if reading.detail:
        return with_detail(case, reading, reading.detail)
    if reading.actions:
        return with_actions(case, reading)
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
    if reason := next((part.obstacle for part in proposal.interpretations if part.obstacle), None):
        if reason == OUT_OF_SCOPE:
            facts = dict.fromkeys(
                _kind_of_fact(r) for r in case.graph.schema.relations if not (r.hierarchy or r.equivalence)
            )
            reason += f" It records: {listed(list(facts))}."
        return abstention(reason)
    rival = rival_of(reading)
    asked = (*reading.triplets, *(rival.triplets if rival else ()))
    if failed := [triplet for triplet in asked if case.findings[triplet].grounded.fault]:
        return abstention(case.sentences(failed), map(triplet_text, failed))
    if broad := [
        triplet.names[0] for triplet in asked if case.findings[triplet].too_broad and not proposal.cases
    ]:
        return abstention(
            f"The subtypes of {broad[0]} have too many facts to gather; ask about a narrower family."
        )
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


def _kind_of_fact(relation: Relation) -> str:
    """Such as "gene causes disease", and "disease has phenotype" with its noun only once."""
    verb, tail = relation.name, relation.tail.lower()
    return f"{relation.head.lower()} {verb if verb.endswith(tail) else f'{verb} {tail}'}"


def _hedged(answer: Answer, case: Evidence, proposal: ReadingProposal) -> Answer:
    """An answer settles nothing if it skips a condition, or rests on extracted rows or on a subtype."""
    left_out = tuple(words for part in proposal.interpretations for words in part.unchecked)
    answer = replace(answer, unchecked=tuple(dict.fromkeys((*answer.unchecked, *left_out))))
    if answer.value is None:
        return answer
    reading, reasons = proposal.stem.reading, []
    links = (
        [relation for relation in relations_in(reading, case.ground) if not relation.causal]
        if left_out
        else []
    )
    causes = unsettled_causes(reading, proposal.stem.masked, case.ground) if links else []
    if causes:
        reasons.append(f'the graph has "{links[0].name}", which does not establish a cause')
    if others := [repr(words) for words in left_out if words not in causes]:
        reasons.append(f"{listed(others)} could not be checked")
    if extracted.is_cited(case):
        reasons.append(extracted.REASON)
    cited = {(claim.head, claim.tail) for claim in case.citations.claims}
    partial = (one.strongest for t, one in case.findings.items() if one.partial and not t.variables)
    if any((claim.head, claim.tail) in cited for claim in partial):
        reasons.append("it is recorded only for subtypes, and need not hold for the whole family")
    return unsettled(answer, reasons)


def _cite_the_rest(case: Evidence, proposal: ReadingProposal) -> None:
    """After the deciding claims come the other options, and the triplets that were revised."""
    findings = case.findings
    for_options = (t for reading in proposal.cases.values() for t in reading.triplets if t in findings)
    case.citations.cite(case.claims(for_options))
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
