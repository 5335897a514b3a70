"""Words around a claim that take it back, or make it depend on something."""

import re
from collections.abc import Sequence

from kgarev.evidence.sentences import RETRACTS, is_order
from kgarev.loop.quantities import cue
from kgarev.verify.groups import Group
from kgarev.verify.words import DOUBT, affirmed, tokens

_WITHHOLDS = cue(
    r"(?:remains?|yet) to|(?:was|were) (?:\w+ )?(?:thought|believed|said|considered)|said that|"
    r"would|could have"
    r"|if|unless|whether|as long as|provided that|only (?:when|in|with|after)|seldom|hardly|scarcely|"
    r"claim(?:s|ed)?"
    r"|neither of which is true"
)
_STRUCK = re.compile(r"~~|[\u274c\u2717\u2718\u2260]|\((?:never|not|no)\)|^Were\b|(?<=\| )used to(?= \w+ \|)")
_AHEAD = re.compile(
    r"(?i)\b(?:following|below|next)\b|:\W*(?:\n|$)|^\W*(?:\w+ )?(?:myths?|misconceptions?)\W*$"
)
_ALL = cue(r"these|above|all|none|statements|claims")
DEGREES = cue(
    r"common\w*|often|frequent\w*|typical\w*|usual\w*|most|many|some|main\w*|major|primar\w+|first.line|choice"
    r"|mainstay|standard|strongly|closely|hallmark|widely|key|prominent"
)


def doubts_within(sentence: str, groups: Sequence[Group]) -> tuple[str, ...]:
    """They hold for every claim of the sentence."""
    rest = _without_names(sentence, groups)
    plain = affirmed(rest)[0]  # "It is false that" is a denial, and is read as one.
    return tuple(dict.fromkeys((*RETRACTS.findall(plain), *_WITHHOLDS.findall(rest), *_STRUCK.findall(rest))))


def reach_of_doubt(sentence: str, groups: Sequence[Group]) -> str | None:
    """Whether the sentence disowns the "last" one, "all" before it, or those "ahead". Orders do not."""
    rest = _without_names(sentence, groups)
    if is_order(sentence) or sentence.endswith("?"):
        return None
    if RETRACTS.search(rest) and _AHEAD.search(rest):
        return "ahead"
    if not all(group.pronoun for group in groups):
        return None
    about_words = re.match(r"(?i)(?:(?:but|however|actually),? )?(?:this|that|none of|not true)\b", sentence)
    curt = len(tokens(affirmed(rest)[0])) <= 2
    if RETRACTS.search(rest) or (DOUBT.search(rest) and (curt or (about_words and not groups))):
        return "all" if _ALL.search(rest) else "last"
    return None


def _without_names(sentence: str, groups: Sequence[Group]) -> str:
    for group in reversed(groups):
        sentence = f"{sentence[: group.start]}|{sentence[group.end :]}"
    return sentence
