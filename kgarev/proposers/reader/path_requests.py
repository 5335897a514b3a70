"""Reads a plain request for a path. It names no relation, so it needs no model, and may have many stops."""

import re

from kgarev.graph.schema import Schema
from kgarev.linking.english import words
from kgarev.linking.spotter import Mention
from kgarev.proposers.reader.masking import Masked
from kgarev.proposers.reader.notation import NUMBERS
from kgarev.questions.reading import PathOptions, Reading

_NUMBER = rf"(\d{{1,4}}|{'|'.join(NUMBERS[1:])})"
_HOPS = re.compile(
    rf"\b(?:within|(?:of |in |with )?(?:at most|up to|no more than)) {_NUMBER} (?:hop|step|edge|link)s?\b"
)
_HOW_MANY = re.compile(rf"\b(?:top )?{_NUMBER}(?= (?:\w+ ){{0,2}}(?:path|route)s\b)")
_PATH = re.compile(r"\b(?:path|route)s?\b")
_VIA = ("via", "through", "way of")
_WORDS = words("""
    a an the what what's which is are show find give get list tell me us please can could you i want need to
    know shortest best most specific top path paths route routes between from and then via through by way of
    that passing passes pass going goes go connecting connects connect linking links link leading leads lead
    in order this graph knowledge node nodes entity entities
""")


def read_itinerary(masked: Masked, mentions: list[Mention], schema: Schema) -> Reading | None:
    """None if any word might add a condition, as "avoiding" would."""
    rest, names = masked.rest.casefold(), [mention.text for mention in mentions]
    if not _PATH.search(rest) or not 2 <= len(names) == rest.count("|"):
        return None
    hops, many = _HOPS.search(rest), _HOW_MANY.search(rest)
    rest = _HOW_MANY.sub("", _HOPS.sub("", rest))
    # A type may stand before a name, but alone it is a condition: "through a gene".
    nouns = {noun.casefold() for kind in schema.types for noun in (kind.name, *kind.aliases)}
    typed = "|".join(map(re.escape, sorted(nouns, key=len, reverse=True)))
    rest = re.sub(rf"\b(?:{typed})s? (?=\|)", "", rest)
    if not _WORDS.issuperset(re.findall(r"[\w']+", rest)):
        return None
    stops = _in_order(rest.split("|")[:-1], names)
    wanted = PathOptions("shortest" in rest, _value(hops), _value(many))
    return Reading("path", subjects=stops, itinerary=wanted) if stops else None


def _in_order(leads: list[str], names: list[str]) -> tuple[str, ...]:
    """Each name has the words before it. "From A to C via B" and "to C from A" are put in order."""
    ends: list[str] = []
    stops: list[str] = []
    chosen = ends
    for lead, name in zip(leads, names, strict=True):
        last = [*re.findall(r"\b(?:via|through|way of|between|from|to)\b", lead), ""][-2:][0]
        chosen = stops if last in _VIA else ends if last else chosen
        chosen.insert(0 if last == "from" else len(chosen), name)
    if stops and len(ends) != 2:
        return ()
    return (ends[0], *stops, *ends[1:])


def _value(found: re.Match[str] | None) -> int | None:
    return None if found is None else int(found[1]) if found[1].isdigit() else NUMBERS.index(found[1])
