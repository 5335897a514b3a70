"""Answers and claims laid out for people."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from kgarev.answering.sources import EXTRACTED, source_lines
from kgarev.claims import Alternative, Answer, Candidate, Claim, Entity, Item, Meaning, Path, Proposed, Quote
from kgarev.cli.common import safe
from kgarev.cli.layout import columns, page, section, styled
from kgarev.conversation.small_talk import is_talk
from kgarev.phrasebook.name_lists import listed

_MOST_CLAIMS = 12
_MOST_ASIDES = 5
_MOST_DETAILS = 3
_MOST_NAMES = 6

# The label, its colour, and what it means.
_STATUSES = {
    "answered": ("Answered", "green", "recorded facts settle the question"),
    "inferred": ("Inferred", "yellow", "not recorded; predicted"),
    "suggested": ("Suggested", "yellow", "the evidence points this way, but does not settle it"),
    "not_recorded": ("Not recorded", "cyan", "the graph does not record what was asked"),
    "abstained": ("Abstained", "magenta", "no answer is given"),
    "unverified": ("Unverified", "red", "the model's own choice; nothing supports it"),
}
_COLOURS = {"confirmed": "green", "inferred": "yellow", "rejected": "red", "ungrounded": "magenta"}
_PROPOSERS = {"question": "the question's reading", "model": "the model", "caller": "the caller"}
_REASONS = {
    "absent": "not recorded",
    "type_mismatch": "the relation does not join these types",
    "recorded_negative": "recorded as not holding",
}


def answer_view(answer: Answer) -> RenderableType:
    """The answer, then how the question was read, then the evidence."""
    if is_talk(answer):
        return styled(answer.text)
    cited = set(re.findall(r"\w+", answer.text))
    only_in_rounds = {one.claim for one in answer.proposals} - cited
    evidence = [
        claim
        for claim in answer.claims
        if claim.id not in only_in_rounds or claim.sources or claim.near or claim.probability
    ]
    facts, *predictions = answer.text.split("\n\n")
    return page(
        _headline(answer),
        *map(styled, facts.split("\n")),
        *(line for words in predictions for line in (Text(), styled(words, "yellow"))),
        *section("How the question was read", _reading(answer)),
        *section("Readings that were weighed", columns(map(_alternative, answer.alternatives))),
        *section("Candidates that were weighed", columns(map(_candidate, answer.candidates))),
        *section("Rounds", _rounds(answer.proposals)),
        *section("Candidates (not recorded)", _suggestions(answer.suggestions)),
        *section("Evidence", _claims(evidence, _MOST_CLAIMS, cited)),
        *section("Related facts (not part of the answer)", _claims(answer.related, _MOST_ASIDES, cited)),
        *section(
            "Literature (not part of the graph)", columns((q.id, quote_view(q)) for q in answer.passages)
        ),
        *section("How the prose was checked", _checks(answer)),
        caveats=answer.caveats,
    )


def paths_view(answer: Answer) -> RenderableType:
    """Each path on a line, then what the sources say of its edges."""
    paths = ((f"{number}.", styled(_path(path))) for number, path in enumerate(answer.paths, 1))
    sourced = [claim for claim in answer.claims if any(edge.properties for edge in claim.sources)]
    return page(
        *(columns(paths) or [styled(answer.text)]),
        *section("Names", [styled(_meaning(meaning)) for meaning in answer.names]),
        *section(
            "Sources", [Group(triplet_view(one), *claim_details(one)) for one in sourced[:_MOST_CLAIMS]]
        ),
        caveats=answer.caveats,
    )


def claim_view(claim: Claim) -> RenderableType:
    """One claim with all that is known of its ends."""
    ends = ("Head", styled(_entity(claim.head))), ("Tail", styled(_entity(claim.tail)))
    details = Padding(Group(*claim_details(claim, *ends)), (1, 0, 0, 2))
    if not claim.instead:
        return page(triplet_view(claim), _verdict(claim), details)
    recorded = section("Recorded instead", _claims(claim.instead.claims, _MOST_ASIDES, set()))
    return page(styled(claim.instead.text), Text(), triplet_view(claim), _verdict(claim), details, *recorded)


def claim_line(claim: Claim) -> str:
    """One claim on one line, for long runs of them."""
    near = f" (near: {listed([entity.name for entity in claim.near], _MOST_DETAILS)})" if claim.near else ""
    instead = f". {claim.instead.text}" if claim.instead else ""
    return f"{triplet_view(claim).plain}: {outcome(claim)}{safe(near + instead)}"


def quote_view(quote: Quote) -> RenderableType:
    """A passage with its citation, and what it was found to say."""
    stance = (
        "on the topic; not checked" if quote.stance == "related" else f"{quote.stance}: {quote.statement}"
    )
    return Group(styled(f'"{quote.text}"'), styled(quote.citation, "dim"), styled(stance, "dim"))


def _checks(answer: Answer) -> list[RenderableType]:
    """Removed sentences are not shown, since they may be false. The JSON has them."""
    if not (found := answer.explanation):
        return []
    verdict = f"Approved: {found.reason}." if found.approved else f"The plain answer stands: {found.reason}."
    faults = (("-", styled(f"A sentence was removed: {one.fault}.")) for one in found.sentences if one.fault)
    return [styled(verdict), *columns(faults)]


def _headline(answer: Answer) -> Text:
    label, colour, meaning = _STATUSES[answer.status]
    if answer.by_absence:
        meaning = "this rests on what the graph does not record"
    return styled(label, f"bold {colour}") + styled(f": {meaning} (graph {answer.graph})", "dim")


def _reading(answer: Answer) -> list[RenderableType]:
    share = (
        f"{min(answer.confidence, 0.99):.0%}" if answer.confidence and answer.status != "abstained" else ""
    )
    is_weighed = answer.candidates and not answer.reading
    groups = {
        "Follow-up": [styled(f"taken as: {answer.rewritten}")] if answer.rewritten else [],
        "Asked": [styled(f"the {one.source}: {one.why}") for one in answer.route] if answer.route[1:] else [],
        "Reading": [styled(answer.reading)] if answer.reading else [],
        "Agreement": [styled(f"{share} of the readings, by weight")] if share and not is_weighed else [],
        "Confidence": [styled(f"{share}, the best candidate's score")] if share and is_weighed else [],
        "Options": [styled(f"{label}. {text}") for label, text in answer.options.items()],
        "Names": [styled(_meaning(meaning)) for meaning in answer.names],
        "Unchecked": [styled(condition, "yellow") for condition in answer.unchecked],
    }
    return columns(
        ("" if index else label, line) for label, lines in groups.items() for index, line in enumerate(lines)
    )


def _alternative(one: Alternative) -> tuple[str, RenderableType]:
    value = listed(one.value, _MOST_DETAILS) if isinstance(one.value, tuple) else shorten(str(one.value), 80)
    result = _STATUSES[one.status][0].lower() if one.value is None else f"would give {value}"
    return f"{one.share:.0%}", Group(
        styled(one.reading or "no reading fits this graph"), styled(result, "dim")
    )


def _candidate(one: Candidate) -> tuple[str, RenderableType]:
    title = styled(f"{one.label}. {one.name}" if one.label else one.name, "bold")
    if not one.entities:
        title += styled("  not in the graph", "magenta")
    elif not (one.claims or one.definition):
        title += styled("  nothing checked speaks for it", "dim")
    facts = {"For": ", ".join(one.claims), "Against": ", ".join(one.against), "Defined as": one.definition}
    details = columns((label, styled(words)) for label, words in facts.items() if words)
    return f"{min(one.score, 0.99):3.0%}", Group(title, *details)


def _rounds(proposals: Sequence[Proposed]) -> list[RenderableType]:
    """Each round under its proposer. A triplet that failed says what it became."""
    lines: list[RenderableType] = []
    for (origin, round), own in groupby(proposals, lambda one: (one.origin, one.round)):
        who = "the graph" if round and origin == "caller" else _PROPOSERS[origin]
        title = f"Round {round}: {'repairs from' if round else 'proposed by'} {who}"
        lines += [styled(title, "underline"), *columns((one.id, _proposed(one, proposals)) for one in own)]
    return lines


def _proposed(one: Proposed, proposals: Sequence[Proposed]) -> RenderableType:
    verdict = "suggested" if one.extracted else one.verdict
    notes = f" [{one.claim}]" if one.claim else ""
    if one.replaces:
        notes += f"; in place of {', '.join(one.replaces)}"
    if repairs := [other.id for other in proposals if one.id in other.replaces]:
        notes += f"; became {', '.join(repairs)}"
    outcome = styled(f"{verdict}: {one.why}", "yellow" if one.extracted else _COLOURS[one.verdict])
    return Group(_arrow(*one.triplet), outcome + styled(notes, "dim"))


def _meaning(meaning: Meaning) -> str:
    ids: dict[tuple[str | None, str], list[Entity]] = {}
    for entity in meaning.entities:
        ids.setdefault(entity.identity, []).append(entity)
    things = [_entity(*twins) for twins in ids.values()]
    return (
        f'"{meaning.text}" = {listed(things, _MOST_NAMES)}'
        if things
        else f'"{meaning.text}" is not in the graph'
    )


def _entity(entity: Entity, *twins: Entity) -> str:
    if entity.id is None:
        return f"{entity.name} ({entity.type + ', ' if entity.type else ''}no ID)"
    return f"{entity.name} ({entity.type} {listed([str(one.id) for one in (entity, *twins)], _MOST_NAMES)})"


def _claims(claims: Sequence[Claim], most: int, cited: set[str]) -> list[RenderableType]:
    """Where there are too many, those that the text cites are kept first."""
    order = sorted(range(len(claims)), key=lambda index: claims[index].id not in cited)
    shown = [claims[index] for index in sorted(order[:most])]
    rows = columns(
        (one.id or "-", Group(triplet_view(one), _verdict(one), *claim_details(one))) for one in shown
    )
    if hidden := Counter(claims[index].verdict for index in order[most:]):
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in hidden.items())
        rows.append(styled(f"... and {hidden.total():,} more ({counts}); --json lists them all.", "dim"))
    return rows


def _suggestions(suggestions: Sequence[Claim | Item]) -> list[RenderableType]:
    """Partial matches are in the answer's own text."""
    claims = [one for one in suggestions if isinstance(one, Claim)]

    def title(claim: Claim) -> Text:
        return triplet_view(claim) + styled(f"  probability {_probability(claim.probability or 0)}", "yellow")

    return columns((claim.id, Group(title(claim), *claim_details(claim))) for claim in claims)


def triplet_view(claim: Claim) -> Text:
    """The ends of a claim, with its relation as an arrow between them."""
    return _arrow(claim.head.name, claim.relation.name, claim.tail.name)


def _arrow(head: str, relation: str, tail: str) -> Text:
    return Text.assemble((safe(head), "bold"), safe(f" --{relation}--> "), (safe(tail), "bold"))


def _verdict(claim: Claim) -> Text:
    notes = [f"round {claim.round}"]
    if claim.negated:
        notes.append("denied in the question")
    if claim.origin in ("model", "caller"):
        notes.append(f"proposed by {_PROPOSERS[claim.origin]}")
    colour = "yellow" if claim.extracted else _COLOURS[claim.verdict]
    return Text.assemble((outcome(claim), colour), (f" ({', '.join(notes)})", "dim"))


def outcome(claim: Claim) -> str:
    """The verdict on a claim, with its reason or its probability."""
    words: str = claim.verdict
    if claim.extracted:
        words = f"suggested: recorded only in rows {EXTRACTED}"
    elif claim.verdict == "inferred":
        words += ": not recorded; predicted"
    elif claim.reason:
        words += f": {_REASONS[claim.reason]}"
    elif claim.verdict == "ungrounded":
        words += _unknown_parts(claim)
    return words if claim.probability is None else f"{words}, probability {_probability(claim.probability)}"


def _unknown_parts(claim: Claim) -> str:
    parts = [f'"{safe(part.name)}"' for part in (claim.head, claim.relation, claim.tail) if part.id is None]
    return f": no clear match in the graph for {' or '.join(parts)}" if parts else ""


def _probability(probability: float) -> str:
    """Rounding must not make a prediction look certain."""
    if probability > 0.99:
        return "above 0.99"
    return "below 0.01" if probability < 0.01 else f"{probability:.2f}"


def claim_details(claim: Claim, *first: tuple[str, Text]) -> list[RenderableType]:
    """A claim's sources, paths and near names, below any `first` rows."""
    paths = [_path(path) for path in claim.paths]
    if claim.verdict == "inferred" and not paths:
        paths = ["none that is specific enough to count as support"]
    return columns(
        [
            *first,
            *_labelled("Source", source_lines(claim, _MOST_DETAILS)),
            *_labelled("Path", paths),
            *_labelled("Near", [_entity(entity) for entity in claim.near]),
        ]
    )


def _labelled(label: str, lines: Sequence[str]) -> Iterator[tuple[str, Text]]:
    for line in lines[:_MOST_DETAILS]:
        yield label, styled(line)
    if len(lines) > _MOST_DETAILS:
        yield "", styled(f"... and {len(lines) - _MOST_DETAILS:,} more", "dim")


def _path(path: Path) -> str:
    words = [path.nodes[0].name]
    for start, edge, end in zip(path.nodes, path.edges, path.nodes[1:], strict=False):
        forward = edge.head.identity == start.identity
        words += [f"--{edge.relation.name}-->" if forward else f"<--{edge.relation.name}--", end.name]
    if path.specificity is not None:
        words.append(f"(specificity {path.specificity:{',.0f' if path.specificity >= 10 else '.2g'}})")
    return " ".join(words)
