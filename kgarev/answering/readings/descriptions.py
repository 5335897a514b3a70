"""Answers in text: what is recorded of a thing, and what may bear on a why or a how."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from kgarev.answering.citations import Citations, capitalised, relative_clause, subtype_notes, subtype_scope
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.paths import PATH_CAVEAT, steps_of
from kgarev.claims import SPECIFIC, Answer, Claim, Entity, Path
from kgarev.graph.evidence_strength import strength, tie_at_the_cut
from kgarev.phrasebook.inflection import counted
from kgarev.phrasebook.name_lists import enumeration
from kgarev.pipeline.ground import Fit, Grounded
from kgarev.pipeline.review import Finding
from kgarev.proposers.reader.audit.topics import asks_for_a_definition
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Triplet, Variable

_EXAMPLES = 6


def describe(case: Evidence, proposal: ReadingProposal) -> Answer:
    """A thing's definition and its families, and unless only those are wanted, examples of each relation."""
    subjects = proposal.stem.reading.subjects
    parts = [sentence for name in subjects for sentence in _definition(case, name)]
    if not asks_for_a_definition(proposal.stem.masked):
        findings = _worth_telling(case, [case.findings[t] for t in dict.fromkeys(proposal.background)])
        parts += filter(None, (summary(finding, case.citations, _EXAMPLES) for finding in findings))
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
    return Answer(status="answered", kind="text", value=" ".join(parts), text=" ".join(parts))


def explain(case: Evidence, proposal: ReadingProposal) -> Answer:
    """A graph holds no reasons, so the most that checked triplets can do is suggest one."""
    recalled = recalled_claims(case, proposal)
    paths, parts = [], []
    for first, second in combinations(proposal.stem.reading.subjects, 2):
        ends = case.ground.entities(first), case.ground.entities(second)
        found = case.graph.paths(*ends, least=SPECIFIC) or case.graph.paths(*ends, limit=1)
        if not any(len(path.edges) == 1 for path in found):
            parts.append(f"The graph records no direct link between {first} and {second}.")
        paths += found
    if passed := [claim for claim in recalled if claim.verdict in ("confirmed", "inferred")]:
        parts.append(
            f"From the model's own knowledge, these passed review. {case.citations.sentences(passed)}"
        )
    parts += (f"{_label(path)}: {case.citations.sentences(steps_of(case, path))}" for path in paths)
    if not (passed or paths):
        return Answer(
            status="not_recorded", kind="text", text=" ".join([*parts, "Nothing checked bears on this."])
        )
    text = " ".join(["The graph cannot settle a why or a how, but these facts may bear on it.", *parts])
    caveats = (PATH_CAVEAT,) if paths else ()
    return Answer(status="suggested", kind="text", value=text, text=text, paths=tuple(paths), caveats=caveats)


def recalled_claims(case: Evidence, proposal: ReadingProposal) -> list[Claim]:
    """The reviewed claims that a model proposed from its own knowledge."""
    triplets = (triplet for filled in proposal.recalled.values() for triplet in filled)
    return [replace(claim, origin="model") for claim in case.claims(triplets)]


def summary(finding: Finding, citations: Citations, most: int, ties: bool = True) -> str | None:
    """A sentence with the number of facts that fill an open triplet, and the `most` strongest."""

    def place(claim: Claim) -> tuple[bool, float]:
        return bool(claim.paths), -finding.reach(claim)

    confirmed = sorted((claim for claim in finding.claims if claim.verdict == "confirmed"), key=place)
    if not confirmed:
        return None
    examples = ", ".join(
        citations.item(finding.filler(claim), [claim], subtype_notes(finding, [claim]))
        for claim in confirmed[:most]
    )
    things = counted(len(confirmed), finding.grounded.triplet.variables[0].type.lower())
    clause = relative_clause(finding.grounded.fits, len(confirmed) > 1) + subtype_scope(finding, confirmed)
    lead = ", among them" if len(confirmed) > most else ":"
    tie = tie_at_the_cut([(place(claim), strength([claim])) for claim in confirmed], most) if ties else ""
    return f"The graph records {things} {clause}{lead} {examples}.{tie}"


def _definition(case: Evidence, name: str) -> Iterator[str]:
    """Of a disease and the same finding, the disease's definition is enough."""
    entities = dict.fromkeys((*case.meant(name), *case.ground.entities(name)))
    defined: dict[str, Entity] = {}
    for entity in entities:
        if case.graph.equivalents.get(entity) not in defined.values():
            for text in case.graph.properties(entity).get("definition", ())[:1]:
                if defined.setdefault(entity.identity[1], entity) == entity:
                    yield f'{capitalised(entity.name)} is defined as: "{text.rstrip(".")}".'
    for relation in (relation for relation in case.graph.schema.relations if relation.subtypes):
        blank = Triplet(name, (relation.name,), Variable(relation.tail))
        for entity in (entity for entity in case.meant(name) if entity.type == relation.head):
            finding = case.review.look_up(Grounded(blank, (Fit(relation, (entity,), None),)))
            parents = [case.citations.item(c.tail, [c]) for c in finding.claims if c.verdict == "confirmed"]
            if parents:
                yield relation.wording.format(head=capitalised(entity.name), tail=enumeration(parents)) + "."


def _worth_telling(case: Evidence, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Without what the definition has said, and without a broad relation that only repeats narrower ones."""
    relations = [finding.grounded.fits[0].relation if finding.grounded.fits else None for finding in findings]
    for finding, relation in zip(findings, relations, strict=True):
        if not relation or relation.equivalence or (relation.subtypes and finding.grounded.fits[0].heads):
            continue
        narrower = case.graph.schema.narrower(relation)
        told = {
            i for one, other in zip(findings, relations, strict=True) if other in narrower for i in one.items
        }
        if not told.issuperset(finding.items):
            yield finding


def _label(path: Path) -> str:
    if len(path.edges) == 1:
        return "Recorded"
    specificity = path.specificity or 0
    kind = "One path" if specificity >= SPECIFIC else "The best path, which is too unspecific to be support"
    return f"{kind} (specificity {specificity:.1f})"
