"""Answers in text: what is recorded of a thing, and what may bear on a why or a how."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from kgarev.answering.citations import Citations, capitalised, relative_clause, subtype_notes, subtype_scope
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.paths import PATH_CAVEAT, steps_of
from kgarev.claims import SPECIFIC, Answer, Claim, Entity, Identity, Path
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import enumeration
from kgarev.pipeline.ground import Fit, Grounded
from kgarev.pipeline.review import Finding
from kgarev.proposers.reader.audit.topics import asks_for_a_definition
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Triplet, Variable

NOTHING_BEARS = "Nothing checked bears on this."
_EXAMPLES = 6


def describe(case: Evidence, proposal: ReadingProposal) -> Answer:
    """A thing's definition and its families, and unless only those are wanted, examples of each relation."""
    subjects = proposal.stem.reading.subjects
    parts = [sentence for name in subjects for sentence in _definition(case, name)]
    if not asks_for_a_definition(proposal.stem.masked):
        findings = [case.findings[triplet] for triplet in dict.fromkeys(proposal.background)]
        parts += filter(None, _summaries(case, findings))
    elif not parts:
        name = subjects[0]
        text = (
            f'The graph holds no definition of {name}. For all that is recorded, ask "Tell me about {name}".'
        )
        return Answer(status="not_recorded", kind="text", text=text)
    if not parts:
        return Answer(
            status="not_recorded", kind="text", text="The graph holds the name, and no facts about it."
        )
    return Answer(status="answered", kind="text", value="\n".join(parts), text="\n".join(parts))


def explain(case: Evidence, proposal: ReadingProposal) -> Answer:
    """A graph holds no reasons, so the most that checked triplets can do is suggest one."""
    paths, parts = [], []
    for first, second in combinations(proposal.stem.reading.subjects, 2):
        ends = case.ground.entities(first), case.ground.entities(second)
        found = case.graph.paths(*ends, least=SPECIFIC) or case.graph.paths(*ends, limit=1)
        if not any(len(path.edges) == 1 for path in found):
            parts.append(f"The graph records no direct link between {first} and {second}.")
        paths += found
    parts += (f"{_label(path)}: {case.citations.sentences(steps_of(case, path))}" for path in paths)
    if not paths:
        return Answer(status="not_recorded", kind="text", text=" ".join([*parts, NOTHING_BEARS]))
    text = " ".join(["The graph cannot settle a why or a how, but these facts may bear on it.", *parts])
    caveats = (PATH_CAVEAT,) if paths else ()
    return Answer(status="suggested", kind="text", value=text, text=text, paths=tuple(paths), caveats=caveats)


def summary(
    finding: Finding, citations: Citations, most: int, told: Set[Identity] = frozenset()
) -> str | None:
    """A sentence on how many things fill an open triplet beyond those `told`, with the `most` strongest."""

    def place(claim: Claim) -> tuple[bool, float]:
        return bool(claim.paths), -finding.reach(claim)

    new = (claim for claim in finding.claims if finding.filler(claim).identity not in told)
    confirmed = sorted((claim for claim in new if claim.verdict == "confirmed"), key=place)
    if not confirmed:
        return None
    examples = ", ".join(
        citations.item(finding.filler(claim), [claim], subtype_notes(finding, [claim]))
        for claim in confirmed[:most]
    )
    noun = citations.schema.noun(finding.grounded.triplet.variables[0].type)
    things = counted(len(confirmed), f"more {noun}" if told else noun)
    clause = relative_clause(finding.grounded.fits, len(confirmed) > 1) + subtype_scope(finding, confirmed)
    lead = ", among them" if len(confirmed) > most else ":"
    return f"The graph records {things} {clause}{lead} {examples}."


def _definition(case: Evidence, name: str) -> Iterator[str]:
    """Of a disease and the same finding, the disease's definition is enough."""
    entities = dict.fromkeys((*case.meant(name), *case.ground.entities(name)))
    defined: dict[str, Entity] = {}
    for entity in entities:
        if case.graph.equivalents.get(entity) not in defined.values():
            for text in case.graph.properties(entity).get("definition", ())[:1]:
                if defined.setdefault(entity.identity[1], entity) == entity:
                    yield f'{capitalised(entity.name)} is defined as: "{" ".join(text.split()).rstrip(".")}".'
    for relation in (relation for relation in case.graph.schema.relations if relation.subtypes):
        blank = Triplet(name, (relation.name,), Variable(relation.tail))
        for entity in (entity for entity in case.meant(name) if entity.type == relation.head):
            finding = case.review.look_up(Grounded(blank, (Fit(relation, (entity,), None),)))
            parents = [case.citations.item(c.tail, [c]) for c in finding.claims if c.verdict == "confirmed"]
            if parents:
                yield relation.wording.format(head=capitalised(entity.name), tail=enumeration(parents)) + "."


def _summaries(case: Evidence, findings: Sequence[Finding]) -> Iterator[str | None]:
    """Whole lists first. Nothing is repeated from the definition, or from a narrower relation."""
    fitting = [(finding, finding.grounded.fits[0]) for finding in findings if finding.grounded.fits]
    for finding, fit in sorted(
        fitting, key=lambda p: (len(p[0].items) > _EXAMPLES, not p[1].relation.implies)
    ):
        if not (fit.relation.equivalence or (fit.relation.subtypes and fit.heads)):
            narrower = case.graph.schema.narrower(fit.relation)
            told = {identity for one, its in fitting if its.relation in narrower for identity in one.items}
            yield summary(finding, case.citations, _EXAMPLES, told)


def _label(path: Path) -> str:
    if len(path.edges) == 1:
        return "Recorded"
    specificity = path.specificity or 0
    kind = "One path" if specificity >= SPECIFIC else "The best path, which is too unspecific to be support"
    return f"{kind} (specificity {specificity:.1f})"
