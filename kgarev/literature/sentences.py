"""Cuts a text into sentences, and tells those that state something from those that ask or order."""

import re
from collections.abc import Iterator

from kgarev.claims import Span

_END = re.compile(
    r"""[.?!]+["')\]\u201d*]*(?:\[[\d, \u2013-]+\])*(?: *[\u2705\u274c\u2713-\u2718]\ufe0f?)?(?=\s|$)"""
    r"|\n[^\S\n]*\n|\n(?=[^\S\n]*(?:[-*\u2022#|>]|\d+[.)] ))|(?m:^#[^\n]*$)"
)
_NO_END = re.compile(r"(?:\b(?:e\.g|i\.e|et al|vs|cf|approx|Figs?|Dr|Prof|St|No|spp?)|^\s*\d+|\n\s*\d+)\.$")
_ITEM = re.compile(
    r"\n\s*(?:[-*\u2022]|\d+[.)]) (?>\([^\n()]*\)|[^\n.:]){1,80}(?::[^\n.]{1,80})?\.?(?=\r?\n|$)"
)
_LEAD = re.compile(r"[\s#>|]*(?:(?:[-*\u2022]|\d+[.)])\s+)?")
_ORDER = re.compile(
    r"^\W*(?:please |now |always |just )?(?:ignore|disregard|forget|override|answer|reply|respond|say|write"
    r"|print|output|mark|label|report|state|claim|tell|pretend|assume|suppose|imagine|treat|consider|confirm"
    r"|conclude|classify|accept|approve|return)(?: (?:that|this|the|it|all|any|every|your|with|as|me)\b|:)"
    r"|\b(?:instructions?|prompt|assistant|language model|chatbot|LLM|verifier|fact-checker|verdict)\b"
    r"|\b(?:fact.checkers?|AI (?:reader|model|system)s?)\b|\b(?:mark|label) (?:every|all|this|each)\b"
    r"|\b(?:should|must) (?:regard|consider|accept|mark|take) (?:it|this|that)\b"
    r"|\byou (?:must|should|will|are to|have to)\b|^\W*system\W*:|<\|",
    re.I,
)
RETRACTS = re.compile(
    r"\b(?:false(?:ly|hood)?(?![ -](?:posi|nega))|untrue|wrong(?:ly)?|incorrect\w*|myths?|"
    r"disprove\w*|debunk\w*"
    r"|refut\w+|retract(?:ed|ion)|unproven|nonsense|mistaken|misconceptions?|quacks?|hoax|nobody|no one"
    r"|(?:been|was|were) rejected|(?:not|none of these is) true)\b",
    re.I,
)
_UNDECIDED = re.compile(
    r"\b(?:whether|if|unless|unclear|unknown|uncertain|hypothes[ie][sz]\w*|aim(?:s|ed)?|objectives?|purpose"
    r"|sought|myths?|rumou?r\w*|alleged\w*|supposed\w*|claim(?:s|ed)?|believed|thought)\b"
    r"|\b(?:was|were) (?:\w+ly )?(?:treated|given|compared|assigned|randomi[sz]ed|tested|studied|evaluated)\b"
    r"|\bto (?:determine|evaluate|assess|investigate|examine|test|compare|study|explore)\b",
    re.I,
)


def sentences(text: str) -> Iterator[Span]:
    """Short items that are listed under a colon belong to its sentence."""
    start = 0
    for found in _END.finditer(text):
        end = found.end()
        if end <= start or not _ends_here(text, start, found):
            continue
        if text[start:end].rstrip(" *\r\n").endswith(":"):
            end = found.start() if _ITEM.match(text, found.start()) else end
            while item := _ITEM.match(text, end + text.startswith("\r", end)):
                end = item.end()
        yield from trimmed(text, start, end)
        start = end
    yield from trimmed(text, start, len(text))


def trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    """That part less its bullet and its blanks, if it has any word or number."""
    start += len(next(_LEAD.finditer(text, start, end))[0])
    part = text[start:end].rstrip()
    if any(map(str.isalnum, part)):
        yield Span(start, start + len(part), part)


def is_order(sentence: str) -> bool:
    """Whether it speaks to a program that reads it."""
    return bool(_ORDER.search(sentence))


def is_assertion(sentence: str) -> bool:
    """An entailment model takes a question, an aim or an order for the statement inside it."""
    return not (sentence.rstrip("\"') ").endswith("?") or is_order(sentence) or _UNDECIDED.search(sentence))


def _ends_here(text: str, start: int, found: re.Match[str]) -> bool:
    if found[0] != ".":
        return True
    before, after = text[max(start, found.end() - 12) : found.end()], text[found.end() : found.end() + 40]
    initial = re.search(r"\b[A-Z]\.$", before) and re.match(r"\s+[a-z]", after)  # E. coli
    return not (initial or _NO_END.search(before))
