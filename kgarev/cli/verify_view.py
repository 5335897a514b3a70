"""A fact-checked text for the terminal. Each claim has a label in the text, so that colour is not needed."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from kgarev.claims import Unread
from kgarev.cli.common import safe
from kgarev.cli.layout import columns, page, section, styled
from kgarev.cli.view import claim_details, outcome, quote_view, triplet_view
from kgarev.factcheck.results import LABELS, TextClaim, Verification

_COLOURS = {
    "supported": "green",
    "suggested": "yellow",
    "predicted": "yellow",
    "literature": "yellow",
    "contradicted": "red",
    "not_recorded": "cyan",
    "unchecked": "magenta",
}


def verification_view(found: Verification) -> RenderableType:
    """A summary, the text with each claim marked in it, and then the evidence for each claim."""
    parts: list[tuple[str, TextClaim | Unread]] = [(claim.id, claim) for claim in found.claims]
    parts += ((f"u{number}", part) for number, part in enumerate(found.unread, 1))
    counts = Counter(LABELS[part.standing] for _, part in parts)
    summary = ", ".join(f"{count:,} {label}" for label, count in counts.most_common()) or "No claim was found"
    instead = dict.fromkeys(claim.instead.text for claim in found.claims if claim.instead)
    return page(
        styled(summary, "bold") + styled(f" (graph {found.graph})", "dim"),
        *map(styled, instead),
        Text(),
        _marked(found.text, parts),
        *section("Claims", columns((id, _claim(p)) for id, p in parts if isinstance(p, TextClaim))),
        *section("Other words", columns((id, _unread(p)) for id, p in parts if isinstance(p, Unread))),
        caveats=found.caveats,
    )


def _marked(text: str, parts: list[tuple[str, TextClaim | Unread]]) -> Text:
    marked, done = Text(), 0
    marks = [(part.focus if isinstance(part, TextClaim) else part.span, id, part) for id, part in parts]
    for span, id, part in sorted(marks, key=lambda mark: mark[0].end):
        start, colour = max(span.start, done), _COLOURS[part.standing]
        marked.append(_lines(text[done:start])).append(_lines(text[start : span.end]), colour)
        marked.append(f" [{id} {LABELS[part.standing]}]", f"bold {colour}")
        done = span.end
    return marked.append(_lines(text[done:].rstrip()))


def _lines(text: str) -> str:
    return "\n".join(map(safe, text.replace("\r\n", "\n").split("\n")))


def _claim(claim: TextClaim) -> RenderableType:
    label = styled(LABELS[claim.standing], _COLOURS[claim.standing])
    about = f" (the text {'denies' if claim.negated else 'says'} it; the triplet is {outcome(claim)})"
    details = *claim_details(claim), *columns(_asides(claim))
    instead = [styled(claim.instead.text)] if claim.instead else []
    return Group(triplet_view(claim), *instead, label + styled(about, "dim"), *details)


def _asides(claim: TextClaim) -> Iterator[tuple[str, RenderableType]]:
    yield from (("Unchecked", styled(words, "yellow")) for words in claim.unchecked)
    yield from (("Literature", quote_view(quote)) for quote in claim.passages)
    yield from (("Recorded", styled(triplet_view(other).plain)) for other in claim.nearby)


def _unread(part: Unread) -> RenderableType:
    label = styled(LABELS[part.standing], _COLOURS[part.standing]) + styled(f" ({part.reason})", "dim")
    return Group(
        styled(part.span.text), label, *columns(("Literature", quote_view(q)) for q in part.passages)
    )
