"""Finds the options of a multiple-choice question that stand inside its text."""

import re
from collections.abc import Callable
from dataclasses import replace
from string import ascii_uppercase

from kgarev.claims import Question
from kgarev.linking.spotter import Mention
from kgarev.proposers.reader.option_labels import (
    ASKS_WHICH,
    VERB,
    Split,
    introduces_conditions,
    marked_options,
    tidy,
)

_Listed = tuple[str, list[str]]

_HEADING = re.compile(
    r"(?i)(?:^|(?<=[\n?.!:]))\s*(?:the )?(?:answer |possible )?(?:options?|choices?|answers)"
    r"(?: are)?\s*:?\s*$"
    r"|\s(?:options|choices)\s*:\s*$"
)
_LEAD_IN = re.compile(r"(?i)\s*(?:[\w ]{0,12}(?:option|choice|choose|select|pick|answers)[\w ]{0,12}:\s)?\s*")
_PROSE = re.compile(
    r"(?i)(?:please|kindly|just|simply|say|state|indicate|write"
    r"|answer|respond|reply|choose|select|pick|output|give|return|provide|explain|list|tell|show"
    r"|name|include|exclude|ignore|omit|use|cite|consider|assume|describe|note|be|keep|only|not|except|but"
    r"|which|what|why|how|who|is|are|does|do|can|if|and|or|also|i|my|we|he|she|it|they|the|this|thanks?"
    r"|e\.g|for|such|like|especially)\b"
)
_SEPARATOR = re.compile(r"\s*(?:[,;]\s+(?:(?:or|and)\s+)?|\s(?:or|and|[/|])\s+|\n)\s*")
_OPENING = re.compile(r":\s|\s[-\u2013\u2014]{1,2}\s|\u2014")
# The noun is that of "which of the drugs X, Y or Z", and counts only just before a name.
_WHICH_OF = re.compile(r"(?i)(\b(?:which|what)(?: one)? (?:of|among|out of) )(?:the ([a-z]+s) (?=\0))?")
_IN_BRACKETS = re.compile(r"(?i)\bwhich(?: one)? of (?:these|the following)(?: \w+){0,2}( \(([^()]+)\))")
_FRONTED = re.compile(r"(?i)(?:out of|of|among|between|from|given) (\0.*\0),? (?=which\b)")
_LAST_BRACKETS = re.compile(r"\s*\(([^()]+(?: / |, or | or )[^()]+)\)[?.]?$")
_LONGEST_ITEM = 12


def split_options(
    question: Question, mentions: Callable[[str], list[Mention]], unmarked: bool = True
) -> Question:
    """The question with stem and options apart, if options stand inside its text; else unchanged.

    Without `unmarked`, names in a row are not taken for options unless they have labels.
    """
    if question.options:
        return question
    text = question.text.strip()
    found = marked_options(text) or (unmarked and _unmarked(text, mentions))
    if not found:
        return question
    stem = _HEADING.sub("", found[0]).strip()
    return replace(question, text=stem, options=found[1]) if stem else question


def _unmarked(text: str, mentions: Callable[[str], list[Mention]]) -> Split | None:
    if not _SEPARATOR.search(text):
        return None
    # Commas, colons and "or" inside a name separate nothing, so names are blanked out before looking.
    masked = text
    for mention in mentions(text):
        masked = masked[: mention.start] + "\0" * (mention.end - mention.start) + masked[mention.end :]
    for place in (_after_question, _after_opening, _in_brackets, _fronted, _mid_sentence):
        found = place(text, masked)
        if found and 1 < len(found[1]) <= len(ascii_uppercase):
            return found[0], dict(zip(ascii_uppercase, found[1], strict=False))
    return None


def _after_question(text: str, masked: str) -> _Listed | None:
    """Which drug binds EGFR? Aspirin, gefitinib or insulin."""
    end = masked.rstrip("?. ").rfind("?") + 1
    lead_in = _LEAD_IN.match(masked, end)
    start = lead_in.end() if lead_in else end
    if not end or introduces_conditions(masked[:end]) or _PROSE.match(masked, start):
        return None
    items = _items(text[start:], masked[start:])
    is_pair_in_prose = len(items) == 2 and " and " in masked[start:] and not ASKS_WHICH.search(masked)
    return None if is_pair_in_prose or ": " in masked[start:] else (text[:end], items)


def _after_opening(text: str, masked: str) -> _Listed | None:
    """Which drug binds EGFR: aspirin, gefitinib or insulin?"""
    openings = list(_OPENING.finditer(masked))
    if not openings:
        return None
    end, start = openings[-1].span()
    stem = text[:end].strip()
    if introduces_conditions(masked[:end]) or _PROSE.match(masked, start):
        return None
    if _HEADING.search(f"{stem}:"):
        return f"{stem}:", _items(text[start:], masked[start:])
    asks = re.search(r"(?i)\b(?:which|what|who)\b", stem) or (text.endswith("?") and len(stem.split()) > 3)
    if not (ASKS_WHICH.search(stem) or (asks and re.search(r"\sor\s", masked[start:]))):
        return None
    mark = "?" if text.endswith("?") and not stem.endswith("?") else ""
    return stem + mark, _items(text[start:], masked[start:])


def _in_brackets(text: str, masked: str) -> _Listed | None:
    """Which of these drugs (aspirin, gefitinib, insulin) binds EGFR?"""
    found = _IN_BRACKETS.search(masked)
    if not found:
        last = _LAST_BRACKETS.search(masked)
        if last and re.search(r"(?i)(?:^which\b.*\?|_{2,}|\.{3})$", masked[: last.start()]):
            return text[: last.start()], _items(text[last.start(1) : last.end(1)], last[1])
        return None
    return text[: found.start(1)] + text[found.end(1) :], _items(
        text[found.start(2) : found.end(2)], found[2]
    )


def _fronted(text: str, masked: str) -> _Listed | None:
    """Out of aspirin, gefitinib and insulin, which binds EGFR?"""
    found = _FRONTED.match(masked)
    if not found or _SEPARATOR.sub("", found[1]).strip("\0"):
        return None
    return f"Of these, {text[found.end() :]}", _items(text[found.start(1) : found.end(1)], found[1])


def _mid_sentence(text: str, masked: str) -> _Listed | None:
    """Which of aspirin, gefitinib or insulin binds EGFR?"""
    opening = _WHICH_OF.search(masked)
    if not opening:
        return None
    start = opening.end()
    end = _end_of_list(masked, start)
    if not end or re.search(r"(?i)^(?:the|these|those|them|its|my)\b|\0['\u2019]s", masked[start:end]):
        return None
    these = f"these {opening[2]}" if opening[2] else "these"
    return f"{text[: opening.end(1)]}{these}{text[end:].removeprefix(',')}", _items(
        text[start:end], masked[start:end]
    )


def _end_of_list(masked: str, start: int) -> int | None:
    """Where a list gives way to its sentence: after its last name, or else at the first verb."""
    verb = VERB.search(masked, start)
    last = re.compile(r"\s(?:or|and)\s+\0+(?=,? [a-z])").search(masked, start)
    if last and not (verb and verb.start() < last.start()):
        return last.end()
    return verb.start() if verb else None


def _items(text: str, masked: str) -> list[str]:
    """The members of a list, or none if the text reads as prose."""
    gaps = _gaps(masked)
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    bounds = list(zip(starts, ends, strict=True))
    if any(len(masked[start:end].split()) > _LONGEST_ITEM for start, end in bounds):
        return []
    items = [tidy(text[start:end]) for start, end in bounds]
    return items if all(items) else []


def _gaps(masked: str) -> list[re.Match[str]]:
    """Where items part. Lines and semicolons leave commas to the items; only a final "and" parts any."""
    gaps = list(_SEPARATOR.finditer(masked))
    for strong in ("\n", ";"):
        if found := [gap for gap in gaps if strong in gap[0]]:
            return found
    has_or = any("or" in gap[0] for gap in gaps)
    return [gap for gap in gaps if gap[0].strip() != "and" or (gap is gaps[-1] and not has_or)]
