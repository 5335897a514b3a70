"""Answers and claims laid out for people. Every text passes through `safe`, and none is read as markup."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kgarev.claims import Alternative, Answer, Claim, Edge, Entity, Item, Meaning, Path
from kgarev.cli.common import safe

DISCLAIMER = "kgarev is a research tool. This is not medical advice."
_WIDEST = 100
_MOST_CLAIMS = 12
_MOST_ASIDES = 5
_MOST_DETAILS = 3
_MOST_NAMES = 6

# The label, its colour, and what it means.
_STATUSES = {
    "answered": ("Answered", "green", "recorded facts settle the question"),
    "inferred": ("Inferred", "yellow", "not recorded; predicted"),
    "suggested": ("Suggested", "yellow", "the evidence points this way, but does not settle it"),
    "not_recorded": ("Not recorded", "cyan", "the graph has nothing on this"),
    "abstained": ("Abstained", "magenta", "no answer is given"),
}
_COLOURS = {"confirmed": "green", "inferred": "yellow", "rejected": "red", "ungrounded": "magenta"}
_REASONS = {
    "absent": "not recorded",
    "type_mismatch": "the relation does not join these types",
    "recorded_negative": "recorded as not holding",
}


def answer_view(answer: Answer) -> RenderableType:
    """The answer, then how the question was read, then the evidence."""
    cited = set(re.findall(r"\w+", answer.text))
    facts, *predictions = answer.text.split("\n\n")
    return _page(
        _headline(answer),
        _text(facts),
        *(line for words in predictions for line in (Text(), _text(words, "yellow"))),
        *_section("How the question was read", _reading(answer)),
        *_section("Readings that were weighed", _columns(map(_alternative, answer.alternatives))),
        *_section("Suggestions (not recorded; predicted)", _suggestions(answer.suggestions)),
        *_section("Evidence", _claims(answer.claims, _MOST_CLAIMS, cited)),
        *_section("Related facts (not part of the answer)", _claims(answer.related, _MOST_ASIDES, cited)),
        *_section("Caveats", _columns(("-", _text(caveat)) for caveat in answer.caveats)),
        Text(),
        _text(DISCLAIMER, "dim"),
    )


def paths_view(answer: Answer) -> RenderableType:
    """Each path on a line, then what the sources say of its edges."""
    paths = ((f"{number}.", _text(_path(path))) for number, path in enumerate(answer.paths, 1))
    sourced = [claim for claim in answer.claims if any(edge.properties for edge in claim.sources)]
    return _page(
        *(_columns(paths) or [_text(answer.text)]),
        *_section("Names", [_text(_meaning(meaning)) for meaning in answer.names]),
        *_section(
            "Sources", [_text(_source(edge)) for claim in sourced[:_MOST_CLAIMS] for edge in claim.sources]
        ),
        *_section("Caveats", _columns(("-", _text(caveat)) for caveat in answer.caveats)),
        Text(),
        _text(DISCLAIMER, "dim"),
    )


def claim_view(claim: Claim) -> RenderableType:
    """One claim with all that is known of its ends."""
    ends = ("Head", _text(_entity(claim.head))), ("Tail", _text(_entity(claim.tail)))
    details = Padding(Group(*_details(claim, *ends)), (1, 0, 1, 2))
    return _page(_triplet(claim), _verdict(claim), details, _text(DISCLAIMER, "dim"))


def claim_line(claim: Claim) -> str:
    """One claim on one line, for long runs of them."""
    near = f" (near: {_some([entity.name for entity in claim.near], _MOST_DETAILS)})" if claim.near else ""
    return f"{_triplet(claim).plain}: {_outcome(claim)}{safe(near)}"


def _headline(answer: Answer) -> Text:
    label, colour, meaning = _STATUSES[answer.status]
    if answer.by_absence:
        meaning = "this rests on what the graph does not record"
    return _text(label, f"bold {colour}") + _text(f": {meaning} (graph {answer.graph})", "dim")


def _reading(answer: Answer) -> list[RenderableType]:
    agreement = (
        None if answer.status == "abstained" or not answer.confidence else min(answer.confidence, 0.99)
    )
    groups = {
        "Reading": [_text(answer.reading)] if answer.reading else [],
        "Agreement": [_text(f"{agreement:.0%} of the readings, by weight")] if agreement is not None else [],
        "Options": [_text(f"{label}. {text}") for label, text in answer.options.items()],
        "Names": [_text(_meaning(meaning)) for meaning in answer.names],
        "Unchecked": [_text(condition, "yellow") for condition in answer.unchecked],
    }
    return _columns(
        ("" if index else label, line) for label, lines in groups.items() for index, line in enumerate(lines)
    )


def _alternative(one: Alternative) -> tuple[str, RenderableType]:
    value = _some(one.value, _MOST_DETAILS) if isinstance(one.value, tuple) else shorten(str(one.value), 80)
    result = _STATUSES[one.status][0].lower() if one.value is None else f"would give {value}"
    return f"{one.share:.0%}", Group(_text(one.reading or "no reading fits this graph"), _text(result, "dim"))


def _meaning(meaning: Meaning) -> str:
    ids: dict[tuple[str | None, str], list[Entity]] = {}
    for entity in meaning.entities:
        ids.setdefault(entity.identity, []).append(entity)
    things = [_entity(*twins) for twins in ids.values()]
    return (
        f'"{meaning.text}" = {_some(things, _MOST_NAMES)}'
        if things
        else f'"{meaning.text}" is not in the graph'
    )


def _entity(entity: Entity, *twins: Entity) -> str:
    if entity.id is None:
        return f"{entity.name} ({entity.type + ', ' if entity.type else ''}no ID)"
    return f"{entity.name} ({entity.type} {_some([str(one.id) for one in (entity, *twins)], _MOST_NAMES)})"


def _claims(claims: Sequence[Claim], most: int, cited: set[str]) -> list[RenderableType]:
    """Where there are too many, those that the text cites are kept first."""
    order = sorted(range(len(claims)), key=lambda index: claims[index].id not in cited)
    shown = [claims[index] for index in sorted(order[:most])]
    rows = _columns((one.id or "-", Group(_triplet(one), _verdict(one), *_details(one))) for one in shown)
    if hidden := Counter(claims[index].verdict for index in order[most:]):
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in hidden.items())
        rows.append(_text(f"... and {hidden.total():,} more ({counts}); --json lists them all.", "dim"))
    return rows


def _suggestions(suggestions: Sequence[Claim | Item]) -> list[RenderableType]:
    """Partial matches are in the answer's own text."""
    claims = [one for one in suggestions if isinstance(one, Claim)]

    def title(claim: Claim) -> Text:
        return _triplet(claim) + _text(f"  probability {_probability(claim.probability or 0)}", "yellow")

    return _columns((claim.id, Group(title(claim), *_details(claim))) for claim in claims)


def _triplet(claim: Claim) -> Text:
    arrow = f" --{claim.relation.name}--> "
    return Text.assemble((safe(claim.head.name), "bold"), safe(arrow), (safe(claim.tail.name), "bold"))


def _verdict(claim: Claim) -> Text:
    notes = [f"round {claim.round}"]
    if claim.negated:
        notes.append("denied in the question")
    if claim.origin == "model":
        notes.append("proposed by the model")
    return Text.assemble((_outcome(claim), _COLOURS[claim.verdict]), (f" ({', '.join(notes)})", "dim"))


def _outcome(claim: Claim) -> str:
    words: str = claim.verdict
    if claim.verdict == "inferred":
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


def _details(claim: Claim, *first: tuple[str, Text]) -> list[RenderableType]:
    # A dissenting row goes first, so that no cut hides it.
    sources = sorted(claim.sources, key=lambda edge: not edge.negative)
    paths = [_path(path) for path in claim.paths]
    if claim.verdict == "inferred" and not paths:
        paths = ["none that is specific enough to count as support"]
    return _columns(
        [
            *first,
            *_labelled("Source", [_source(edge) for edge in sources]),
            *_labelled("Path", paths),
            *_labelled("Near", [_entity(entity) for entity in claim.near]),
        ]
    )


def _labelled(label: str, lines: Sequence[str]) -> Iterator[tuple[str, Text]]:
    for line in lines[:_MOST_DETAILS]:
        yield label, _text(line)
    if len(lines) > _MOST_DETAILS:
        yield "", _text(f"... and {len(lines) - _MOST_DETAILS:,} more", "dim")


def _source(edge: Edge) -> str:
    row = f"{edge.head.id} {'NOT ' if edge.negative else ''}{edge.relation.id} {edge.tail.id}"
    said = [f"{key}: {_some(values, _MOST_DETAILS)}" for key, values in edge.properties.items() if values]
    return "; ".join([row, *said])


def _path(path: Path) -> str:
    words = [path.nodes[0].name]
    for start, edge, end in zip(path.nodes, path.edges, path.nodes[1:], strict=False):
        forward = edge.head.identity == start.identity
        words += [f"--{edge.relation.name}-->" if forward else f"<--{edge.relation.name}--", end.name]
    if path.specificity is not None:
        words.append(f"(specificity {path.specificity:{',.0f' if path.specificity >= 10 else '.2g'}})")
    return " ".join(words)


def _some(items: Sequence[str], most: int) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def _text(text: str, style: str = "") -> Text:
    return Text.assemble((safe(text), style))


def _columns(rows: Iterable[tuple[str, RenderableType]]) -> list[RenderableType]:
    """Labels, with what follows each wrapped beside it. Empty if there are no rows."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        grid.add_row(_text(label), content)
    return [grid] if grid.row_count else []


def _section(title: str, body: Sequence[RenderableType]) -> list[RenderableType]:
    return [Text(), _text(title, "bold"), Padding(Group(*body), (0, 0, 0, 2))] if body else []


def _page(*parts: RenderableType) -> RenderableType:
    return Constrain(Group(*parts), _WIDEST)
