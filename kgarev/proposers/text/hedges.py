"""Words around a claim that take it back, or make it depend on something."""

import re
from collections.abc import Sequence
from textwrap import shorten

from kgarev.claims import Span
from kgarev.literature.sentences import RETRACTS, is_order
from kgarev.phrasebook.function_words import tokens
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.proposers.text.noun_groups import Group, without_names
from kgarev.proposers.text.word_lists import DOUBT, NARROWS, affirmed

_WITHHOLDS = cue(
    r"(?:remains?|yet) to|(?:was|were) (?:\w+ )?(?:thought|believed|said|considered)|said that|"
    r"would|could have"
    r"|if|unless|whether|as long as|provided that|only (?:when|in|with|after)|seldom|hardly|scarcely|"
    r"claim(?:s|ed)?"
    r"|neither of which is true|(?:this|that|which) (?:is|was|happens|occurs|applies|holds) only"
)
_STRUCK = re.compile(
    r"~~|[\u274c\u2717\u2718\u2260]|\((?:never|not|no)\)|^Were\b"
    r"|(?<=\| )(?<!\ba \| )(?<!\ban \| )used to(?= \w+ \|)"
)
_AHEAD = re.compile(
    r"(?i)\b(?:following|below|next)\b|:\W*(?:\n|$)|^\W*(?:\w+ )?(?:myths?|misconceptions?)\W*$"
)
_OPENS_BACKWARDS = re.compile(r"(?i)(?:(?:but|however|actually),? )?(?:this|that|none of|not true)\b")
_ENDS_BACKWARDS = re.compile(r"(?i)\b(?:this|that|there|so|above)(?: claim| statement)?\W*$")
_DISCLAIMER = cue("advice|substitute|exhaustive|complete list")
_BLANK_LINE = re.compile(r"[ \r]*\n\s*\n")
_ELSEWHERE = cue(r"(?:in|of|on|to) (?:\w+ )?(?:mice|rats|dogs|cats|horses|rodents|animals|vitro)|veterinary")
_QUIZ = cue(r"true or false|which (?:one )?of (?:the following|these)")
_LIMITING = re.compile(
    r"(?i)^(?:in|at|during|after|when|if|with) (?!summary|short|brief|conclusion|general|addition|a glance)"
    r"|\b(?:hypothes[ei]s|quiz|unproven|investigational|experimental|overdose|pregnancy|children)\b"
)
_ALL = cue(r"these|above|all|none|statements|claims")
DEGREES = cue(
    r"common\w*|often|frequent\w*|typical\w*|usual\w*|most|many|some|main\w*|major|primar\w+|first.line|choice"
    r"|mainstay|standard|strongly|closely|hallmark|widely|key|prominent|approved|licen[sc]ed|recommended"
)


def doubts_within(sentence: str, groups: Sequence[Group]) -> tuple[str, ...]:
    """The words that put every claim of a sentence in doubt, such as "unless" or "was thought"."""
    rest = without_names(sentence, groups)
    plain = affirmed(rest)[0]  # "It is false that" is a denial, and is read as one.
    return tuple(dict.fromkeys((*RETRACTS.findall(plain), *_WITHHOLDS.findall(rest), *_STRUCK.findall(rest))))


def reach_of_doubt(sentence: str, groups: Sequence[Group]) -> str | None:
    """Whether the sentence disowns the "last" one, "all" before it, or those "ahead". Orders do not."""
    rest = without_names(sentence, groups)
    if is_order(sentence) or sentence.endswith("?"):
        return None
    if RETRACTS.search(rest) and _AHEAD.search(rest):
        return "ahead"
    if _OPENS_BACKWARDS.match(sentence) and NARROWS.search(rest):
        return "last"
    if not all(group.pronoun for group in groups) or _DISCLAIMER.search(rest):
        return None
    about_words = not groups and (_OPENS_BACKWARDS.match(rest) or _ENDS_BACKWARDS.search(rest))
    curt = len(tokens(affirmed(rest)[0])) <= 2
    if RETRACTS.search(rest) or (DOUBT.search(rest) and (curt or about_words)):
        return "all" if _ALL.search(rest) else "last"
    return None


class ClaimContext:
    """What a heading, a lead-in or an earlier sentence makes of the claims below it: "In cats:"."""

    def __init__(self, text: str) -> None:
        self._text, self._end = text, 0
        self._of_section: tuple[str, ...] = ()
        self._of_paragraph: tuple[str, ...] = ()
        self._leads_in = False

    def __call__(self, sentence: Span) -> tuple[str, ...]:
        """The words that limit this sentence. The sentences are given in order."""
        gap, self._end = self._text[self._end : sentence.start], sentence.end
        if "#" in gap or (_BLANK_LINE.search(gap) and not self._leads_in):
            self._of_paragraph = ()
        opening = sentence.text.partition("\n")[0].strip("*_ \r")
        is_heading = "#" in gap or (opening[-1:].isalpha() and _BLANK_LINE.match(self._text, self._end))
        self._leads_in = sentence.text.rstrip("*_").endswith((":", "?"))
        is_line = sentence.text[-1].isalpha() and self._text.startswith(("\n", "\r"), self._end)
        framing = (is_heading or is_line or opening.endswith(":")) and _LIMITING.search(opening)
        limits = framing or _ELSEWHERE.search(opening) or _QUIZ.search(opening)
        words = (shorten(opening.strip(" .:"), 60, placeholder="..."),) if limits else ()
        if is_heading:
            self._of_section = words
        elif words:
            self._of_paragraph = words
        return *self._of_section, *self._of_paragraph
