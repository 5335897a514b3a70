"""What a fact-check gives, as plain frozen data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from kgarev.claims import Claim, Quote, Span, Usage

Standing = Literal["supported", "predicted", "literature", "contradicted", "not_recorded", "unchecked"]
Overall = Literal["contradicted", "unsupported", "unchecked", "supported"]
"""The worst first."""
MAX_TEXT = 20_000
LABELS = {
    "supported": "supported",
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


@dataclass(frozen=True)
class Unread:
    """Words in which no triplet was found."""

    span: Span
    reason: str
    names: tuple[str, ...] = ()
    """The names of the graph that stand in them."""
    standing: Standing = "unchecked"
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


def status_of(claims: Sequence[TextClaim], unread: Sequence[Unread]) -> Overall:
    """Words that name nothing in the graph, such as a greeting, leave a text only unchecked."""
    standings = {claim.standing for claim in claims}
    if "contradicted" in standings:
        return "contradicted"
    if standings - {"supported"} or any(part.names for part in unread):
        return "unsupported"
    return "unchecked" if unread or not claims else "supported"


def fails(status: str, gate: Overall) -> bool:
    """Whether it is that bad, or worse. A text that could not be checked at all fails every gate."""
    order = get_args(Overall)
    return status not in order or order.index(status) <= order.index(gate)
