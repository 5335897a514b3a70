"""Answers in text: what is recorded of a thing, and what may bear on a why or a how."""

from dataclasses import replace
from itertools import combinations

from kgarev.answering.citations import relative_clause
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.paths import PATH_CAVEAT, steps_of
from kgarev.claims import SPECIFIC, Answer, Claim, Path
from kgarev.graph.evidence_strength import strength, tie_at_the_cut
from kgarev.phrasebook.inflection import counted
from kgarev.proposers.reader.audit.topics import asks_for_a_definition
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.reading import Triplet

_EXAMPLES = 6


def describe(case: Evidence, proposal: ReadingProposal) -> Answer:
    entities = [entity for name in proposal.stem.reading.subjects for entity in case.ground.entities(name)]
    definitions = {
        entity.name: text.rstrip(".")
        for entity in entities
        for text in case.graph.properties(entity).get("definition", ())
    }
    parts = [f'{name} is defined as: "{text}".' for name, text in definitions.items()]
    if not asks_for_a_definition(proposal.stem.masked):
        parts += filter(None, (_summary(case, triplet) for triplet in proposal.background))
    elif not parts:
        name = proposal.stem.reading.subjects[0]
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
    parts += (f"{_label(path)}: {case.citations.sentences(steps_of(path))}" for path in paths)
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


def _summary(case: Evidence, triplet: Triplet) -> str | None:
    finding = case.findings[triplet]
    confirmed = sorted((c for c in finding.claims if c.verdict == "confirmed"), key=lambda c: bool(c.paths))
    if not confirmed:
        return None
    examples = ", ".join(
        f"{(claim.tail if isinstance(triplet.head, str) else claim.head).name} {case.citations.cite([claim])}"
        for claim in confirmed[:_EXAMPLES]
    )
    things = counted(len(confirmed), triplet.variables[0].type.lower())
    clause = relative_clause(finding.grounded.fits, len(confirmed) > 1)
    lead = ", among them" if len(confirmed) > _EXAMPLES else ":"
    if finding.subtypes:
        clause += ", under its subtypes"
    tie = tie_at_the_cut([(bool(claim.paths), strength([claim])) for claim in confirmed], _EXAMPLES)
    return f"The graph records {things} {clause}{lead} {examples}.{tie}"


def _label(path: Path) -> str:
    if len(path.edges) == 1:
        return "Recorded"
    specificity = path.specificity or 0
    kind = "One path" if specificity >= SPECIFIC else "The best path, which is too unspecific to be support"
    return f"{kind} (specificity {specificity:.1f})"
