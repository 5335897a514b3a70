"""The English that the claim finder knows. Nothing here belongs to one graph."""

import re

from kgarev.loop.quantities import cue
from kgarev.names.english import root, words

AUXILIARIES = words("is are was were be been being does do did has have had can could may might will would")
DETERMINERS = words("a an the this that these those some its their one such other many several most")
ADVERBS = words("""
    also often commonly frequently typically usually sometimes occasionally generally widely routinely mainly
    primarily chiefly classically characteristically additionally furthermore moreover however meanwhile
    likewise similarly indeed actually clearly notably importantly clinically mechanistically well still even
    then too itself themselves both each yes overall finally additional besides conversely instead reportedly
""")
# These leave a claim the same claim, wherever they stand.
_FILLERS = words("""
    it they there which who to as of known said thought considered reported shown found recorded listed seen
    according studies study research evidence data show literature fact true addition example instance turn
    contrast patients people individuals persons those affected include including among amongst common
    frequent typical classic main major key important usual possible potential recognised recognized
    established standard first line mainstay choice tend human hand s
""")
HARMLESS = frozenset(map(root, (AUXILIARIES - {"has", "have", "had"}) | DETERMINERS | ADVERBS | _FILLERS))
PREPOSITIONS = words("of in on at by to for from with into as against through")

CONNECTOR = re.compile(
    r"(?:\s*(?:[,;:()\u2014]|\s[-\u2013]\s|(?<![\w-])(?:and|but|or|nor|while|whereas|although|though|yet"
    r"|because|so|as well as|rather than)(?![\w-])))+\s*",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:it is |it's )?(?:false|untrue|wrong|a myth) that\b|\bfail(?:s|ed)? to\b|n['\u2019]t\b|"
    r"(?<=\bcan)not\b"
    r"|\b(?:not(?! only| just)|never|neither|nor|no|none of)\b(?!-)",
    re.I,
)
_NOT_ONLY = cue("not only|not just")
DOUBT = cue(
    r"not|no|never|false\w*|untrue|wrong\w*|incorrect\w*|myth\w*|disprove\w*|debunk\w*|refut\w+|retract\w*"
    r"|unproven|unclear|doubt\w*|lie|nonsense|mistaken?|misconception|opposite|\w+n['\u2019]t"
)
WEAKENS_A_DENIAL = cue("always|both|all|only|necessarily|may|might|often|usually|commonly|typically|evidence")


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|%", text.casefold())


def affirmed(text: str) -> tuple[str, int]:
    """The words without their denials, and how many those were."""
    plain, count = _DENIAL.subn(" ", _NOT_ONLY.sub(" ", text))
    return " ".join(re.sub(r"\b(ca|wo)\b(?= )", "can", plain).split()), count


def is_bare(text: str) -> bool:
    """Whether it has no verb, and nothing else that says anything."""
    return all(
        word in PREPOSITIONS or (word not in AUXILIARIES and root(word) in HARMLESS and word[:6] != "includ")
        for word in tokens(text)
    )
