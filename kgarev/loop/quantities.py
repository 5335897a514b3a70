"""The words of a question about how many, held against its reading."""

import re
from collections.abc import Collection, Iterator

from kgarev.loop.ground import Ground
from kgarev.loop.masking import Masked
from kgarev.loop.reading import RANKINGS, Reading


def cue(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_RANKING = cue(
    r"most(?! (?:likely|probable))|fewest|the least|(?:more|fewer|less)(?: [\w-]+){0,4} than|top \d+"
    r"|at (?:least|most) (?!one\b)\w+|(?:largest|highest|greatest|smallest|lowest) number"
)
_MAY_RANK = cue(
    r"most(?! (?:likely|probable))|more|fewer|less|least|top|bottom|rank\w*|order\w*|sort\w*"
    r"|(?:larg|great|high|long|short|bigg|small|low|wid|broad|clos|common)e(?:r|st)|fewest|best"
    r"|m(?:ax|in)imum|majority|leader|wins?|tops"
)
_FEWEST = cue(
    r"few(?:er|est)|(?<!at )least|less(?! \w+(?:ly|ed)\b)|small(?:er|est)|lowest"
    r"|short(?:er|est)|minimum|bottom"
)
_PLACES = cue(r"(?:top|first|which|what|the) (?:[2-9]|\d\d+|two|three|four|five|ten)")
_BOUNDS = {
    "at least": cue(r"at least|minimum|or more|no (?:fewer|less)|all|every|the same(?! number)|identical"),
    "at most": cue(r"at most|up to|maximum|or (?:fewer|less)|no more"),
    "fewer than": cue(r"fewer|less|under|below|smaller|lower"),
    "more than": cue(r"more|over|above|upwards|excess|exceeds?|larger|greater|higher|outnumber\w*"),
    "exactly": cue(r"exactly|precisely|same number|as many"),
}
_COUNTING = cue("how many")
_TOTAL = cue("(?:the number|(?:the|a) (?:count|total))(?! (?:list|set))|^number of|^count")
_QUANTITY = cue(r"(?<!at )all|every|each|two|three|four|five|several|many|\d+")
_ONLY = cue("only|sole|solely|exclusively")


def ranks(text: str) -> bool:
    """Whether a question sets counts against each other."""
    return bool(_RANKING.search(text) or _MAY_RANK.search(text))


def uncounted(reading: Reading, masked: Masked, rest: str) -> Iterator[str]:
    """Words about numbers that the reading lacks, and a ranking or a bound that no word calls for."""
    ranked, bound = reading.ask in RANKINGS, reading.bound
    if not (ranked or bound):
        yield from _RANKING.findall(rest)
    if reading.ask not in ("count", "path", *RANKINGS):
        yield from _COUNTING.findall(rest)
    if reading.ask == "list" and not bound:
        yield from _TOTAL.findall(rest)
    if reading.ask == "check":
        yield from _ONLY.findall(rest) + (_QUANTITY.findall(rest) if reading.variables and not bound else [])
    if ranked and ((reading.ask == "bottom") != bool(_FEWEST.search(rest)) or not ranks(rest)):
        yield from _FEWEST.findall(rest) or [reading.ask]
    if ranked and reading.places == 1:
        yield from _PLACES.findall(rest)
    if bound:
        said = [comparison for comparison, words in _BOUNDS.items() if words.search(masked.rest)]
        yield from [bound.comparison] * (bound.comparison not in said)


def universals(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """ "Bound by every drug that…" is not "by some drug that…", which is all that a chain says."""
    if reading.counted or not reading.target:
        return ()

    def nouns(types: Collection[str]) -> str:
        named = (noun for t in ground.schema.types if t.name in types for noun in (t.name, *t.aliases))
        return f"(?:{'|'.join(map(re.escape, named))})(?:e?s)?"

    middles = {variable.type for variable in reading.variables - {reading.target}}
    after = cue(nouns([reading.target.type])).split(masked.rest, maxsplit=1)[1:]
    quantified = cue(rf"(?:all|every|each)(?: one)?(?: of)?(?: the)? {nouns(middles)}")
    return tuple(quantified.findall(after[0])) if middles and after else ()
