"""The small words that hold a claim together, and say nothing of which claim it is."""

import re

from kgarev.linking.english import root, words

AUXILIARIES = words("is are was were be been being does do did has have had can could may might will would")
DETERMINERS = words("a an the this that these those some its their one such other many several most")
ADVERBS = words("""
    also often commonly frequently typically usually sometimes occasionally generally widely routinely mainly
    primarily chiefly classically characteristically additionally furthermore moreover however meanwhile
    likewise similarly indeed actually clearly notably importantly clinically mechanistically well still even
    then too itself themselves both each yes overall finally additional besides conversely instead reportedly
    strongly closely firmly directly currently traditionally regularly ordinarily normally
""")
# These leave a claim the same claim, wherever they stand.
_FILLERS = words("""
    it they there which who to as of known said thought considered reported shown found recorded listed seen
    according studies study research evidence data show literature fact true addition example instance turn
    contrast patients people individuals persons those affected include including among amongst common
    frequent typical classic main major key important usual possible potential recognised recognized
    established standard first line mainstay choice tend human hand s
    doctors physicians clinicians remains hallmark characteristic prominent notable principal primary we our
    analysis review
""")
HARMLESS = frozenset(map(root, (AUXILIARIES - {"has", "have", "had"}) | DETERMINERS | ADVERBS | _FILLERS))
PREPOSITIONS = words("of in on at by to for from with into as against through")

_IRREGULAR = {
    "has": "have",
    "had": "have",
    "bound": "bind",
    "took": "take",
    "gave": "give",
    "led": "lead",
    "underlies": "underlie",
}


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|%", text.casefold())


def root_of(word: str) -> str:
    return root(_IRREGULAR.get(word, word).replace("isation", "ization").replace("ised", "ized"))
