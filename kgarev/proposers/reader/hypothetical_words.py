"""Words that ask what might be so. They set no condition: `suggestions` is what answers them."""

import re

_QUALIFIER = (
    r"potential(?:ly)?|possibl[ey]|plausibl[ey]|conceivably|perhaps|putative|hypothetical(?:ly)?|novel"
    r"|(?:most )?promising|predicted|unrecorded|undiscovered|repurposable|re(?:purpos|position)ing"
)
_ASKS = re.compile(
    rf"\b(?:{_QUALIFIER}|else|might|could(?! (?:you|I|we)\b)|candidates?|predictions?|^predict"
    r"|re(?:purpos|position)ed?)\b",
    re.IGNORECASE,
)
_WANTS_CANDIDATES = re.compile(
    r"\b(?:might|candidates?|predict\w*|re(?:purpos|position)\w+|novel|putative|promising|plausibl[ey]"
    r"|conceivably|hypothetical(?:ly)?|unrecorded|undiscovered)\b",
    re.IGNORECASE,
)
# Alone, each of these is common in a question of fact: "possible side effects", "what else does it bind".
_DOUBT = re.compile(
    r"\b(?:could(?! (?:you|I|we)\b)|may|possibl[ey]|potential(?:ly)?|perhaps)\b", re.IGNORECASE
)
_MORE = re.compile(r"\b(?:else|other(?! than)|also|new|further|additional)\b", re.IGNORECASE)
_PLAINER = (
    (r"\b(?:predicted|likely|candidates?) to\b", "known to"),
    (r"\bre(?:purpos|position)ed\b", "used"),
    (rf"\b(?:{_QUALIFIER}|else|other(?! than))\b ?", ""),
    (r"\b(?:candidate|prediction)s? (?=for \w+ing\b)", "used "),
    (r"\b(?:candidate|prediction)s?\b ?", ""),
    (r"^predict\b", "List"),
)


def speculates(words: str) -> bool:
    return bool(_ASKS.search(words))


def asks_for_candidates(words: str) -> bool:
    """Whether a question wants what is not known yet, and so gets predictions."""
    return bool(_WANTS_CANDIDATES.search(words) or (_DOUBT.search(words) and _MORE.search(words)))


def without_speculation(words: str) -> str:
    return _ASKS.sub("", words)


def plainly(words: str) -> str:
    """The same question about what is known, for a model that the speculation confused."""
    for pattern, plain in _PLAINER:
        words = re.sub(pattern, plain, words, flags=re.IGNORECASE)
    return words
