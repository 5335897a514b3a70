"""Turns a question into the statement that a passage would have to bear out."""

import re

from kgarev.graph.schema import Schema
from kgarev.proposers.reader.notation import any_of

_AUXILIARY = re.compile(r"(is|are|was|were|does|do|did|can|could|should|will|would|may|has|have) (.+)", re.I)
_COMPLEMENT = re.compile(r" (?=(?:an?|the|\w+(?:ed|ive|ful|ble|ary|ant|ent)|safe|better|worse|more|less) )")


def asked_sentence(question: str) -> str:
    return re.split(r"(?<=[.:!]) +", question.strip())[-1].rstrip("?. ")


def as_statement(question: str) -> str | None:
    """For a question that asks yes or no. An entailment model forgives the grammar."""
    text = re.sub(r"(?i)^is it true that ", "does ", asked_sentence(question))
    found = _AUXILIARY.fullmatch(text)
    if not found:
        return None
    verb, rest = found[1].lower(), found[2]
    if rest.startswith("there "):
        rest = f"there {verb}{rest[5:]}"
    elif verb in ("is", "are", "was", "were"):
        rest = _COMPLEMENT.sub(f" {verb} ", f"{rest} ", count=1).strip()
    return f"{rest[0].upper()}{rest[1:]}."


def with_blank(question: str, schema: Schema) -> tuple[str, str, str | None] | None:
    """For "Which drugs treat X?", the words before and after its answer, and the type that is asked for."""
    nouns = {noun.casefold(): kind.name for kind in schema.types for noun in (*kind.aliases, kind.name)}
    opening = rf"(?:which|what)(?: of (?:the following|these))?(?: ({any_of(nouns)})(?:e?s)?)? (.+)"
    found = re.fullmatch(opening, asked_sentence(question), re.I)
    if not found or re.match(r"(?:is|are) the\b", found[2]):
        return None
    type = nouns[found[1].casefold()] if found[1] else None
    inverted = re.fullmatch(r"(?:does|do|did) (.+)|(?:is|are) (.+ (?:with|by|to|for|in))", found[2])
    return (f"{inverted[1] or inverted[2]} ", ".", type) if inverted else ("", f" {found[2]}.", type)
