"""What a fact-check gives, as plain frozen data."""

from dataclasses import dataclass
from typing import Literal

from kgarev.claims import Claim, Quote, Span, Usage

Standing = Literal["supported", "predicted", "literature", "contradicted", "not_recorded", "unchecked"]
Gate = Literal["contradicted", "unsupported", "unchecked"]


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
    claims: tuple[TextClaim, ...]
    unread: tuple[Unread, ...]
    caveats: tuple[str, ...] = ()
    usage: Usage = Usage()  # noqa: RUF009  # it is frozen

    def fails(self, gate: Gate) -> bool:
        """ "unsupported" lets words pass that name nothing in the graph, such as a greeting."""
        if gate == "contradicted":
            return any(claim.standing == "contradicted" for claim in self.claims)
        unread = (part for part in self.unread if part.names or gate == "unchecked")
        return any(claim.standing != "supported" for claim in self.claims) or any(unread)
