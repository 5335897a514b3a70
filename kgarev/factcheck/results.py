"""What a fact-check gives, as plain frozen data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from kgarev.claims import Claim, Overall, Quote, Span, Standing, Unread, Usage

MAX_TEXT = 20_000
LABELS = {
    "supported": "supported",
    "suggested": "suggested by an extracted source",
    "predicted": "predicted",
    "literature": "in the literature",
    "contradicted": "contradicted",
    "not_recorded": "not recorded",
    "unchecked": "cannot be checked",
}


@dataclass(frozen=True, kw_only=True)
class TextClaim(Claim):
    """`verdict` is about the triplet, and `standing` about what the text says of it."""

    standing: Standing
    span: Span
    """The words that make the claim."""
    focus: Span
    """Within the text, the name that sets it apart from the other claims of a list."""
    unchecked: tuple[str, ...] = ()
    """Words that may change the claim, and that the graph cannot speak to."""
    nearby: tuple[Claim, ...] = ()
    """For a claim that is not recorded, what the graph does hold about its ends."""
    passages: tuple[Quote, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Verification:
    """The fields, in this order, are those of the JSON."""

    id: str | int | None = None
    text: str
    graph: str
    status: Overall
    claims: tuple[TextClaim, ...]
    unread: tuple[Unread, ...]
    caveats: tuple[str, ...] = ()
    usage: Usage = Usage()  # noqa: RUF009  # it is frozen
    sent_to: tuple[str, ...] = ()
    """The hosts off this machine that were sent parts of the text."""


def standing_of(claim: Claim, closed_world: bool, limited: bool = False) -> Standing:
    """How a statement of the claim stands. It is `limited` if words that were not checked may change it."""
    if claim.verdict == "ungrounded" or claim.reason == "type_mismatch":
        return "unchecked"
    if claim.verdict == "inferred":
        return "not_recorded" if claim.negated or limited else "predicted"
    if claim.extracted:
        return "unchecked" if claim.negated or limited else "suggested"
    if claim.reason == "absent" and (not closed_world or limited):
        return "not_recorded"
    if limited:
        return "unchecked"
    return "supported" if (claim.verdict == "confirmed") != claim.negated else "contradicted"


def status_of(claims: Sequence[TextClaim], unread: Sequence[Unread]) -> Overall:
    """The worst that any claim, or any words that were not read, make of the text."""
    statuses: set[Overall] = {part.status for part in unread}
    for claim in claims:
        statuses.add(claim.standing if claim.standing in ("supported", "contradicted") else "unsupported")
    return min(statuses, key=get_args(Overall).index, default="unsupported")


def fails(status: str, gate: Overall) -> bool:
    """Whether it is that bad, or worse. A text that was not read to its end fails every gate."""
    order = get_args(Overall)
    return status not in order or status == "incomplete" or order.index(status) <= order.index(gate)
