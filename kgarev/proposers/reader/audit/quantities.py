"""The words of a question about how many, held against its reading."""

import re
from collections.abc import Collection, Iterator

from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.masking import Masked
from kgarev.proposers.reader.notation import NUMBERS
from kgarev.questions.reading import RANKINGS, Bound, Reading
from kgarev.questions.variable_tree import covers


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
    r"few(?:er|est)|(?<!at )least|less(?! \w+ly\b| \w+ed\b(?! \w+s\b))|small(?:er|est)|lowest"
    r"|short(?:er|est)|minimum|bottom"
)
_PLACES = cue(r"(?:top|first|which|what|the) (?:[2-9]|\d\d+|two|three|four|five|ten)")
_NUMBER = rf"(?= (?:\d|(?:{'|'.join(NUMBERS)}|twelve|twenty|fifty)\b))"
_ADVERB = r"(?! \w+(?:ly|ed)\b)"
# Where two start at one word, the earlier counts.
_BOUNDS = {
    "at least": r"at least(?! one\b)(?: as many)?|minimum of|or more|no (?:fewer|less)",
    "at most": r"at most(?: as many)?|up to|maximum of|or (?:fewer|less)|no more",
    "fewer than": rf"(?:fewer|less|(?:smaller|lower) number){_ADVERB}|(?:under|below){_NUMBER}",
    "more than": rf"(?:more|(?:larger|greater|higher) number){_ADVERB}|outnumber\w*"
    rf"|(?:over|above|upwards of|excess of|exceeds?){_NUMBER}",
    "exactly": rf"(?:exactly|precisely){_NUMBER}|same number|as many",
}
_ANY_BOUND = cue("|".join(f"({words})" for words in _BOUNDS.values()))
_THAN_A_NUMBER = rf"(?: than)?{_NUMBER}"
_COVERING = cue(r"all|every|each")
_EQUAL = cue(r"the same(?! number)|identical")
_LATER_PLACE = cue(
    r"(?:second|third|fourth|fifth|next|\d+(?:nd|rd|th))[ -](?:most|fewest|least|\w+est|place)"
)
_COUNTING = cue("how many")
_TOTAL = cue("(?:the number|a number(?! of)|(?:the|a) (?:count|total))(?! (?:list|set))|^number of|^count")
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
    if ranked:
        yield from _LATER_PLACE.findall(rest)
        yield from (
            found[0] for found in _ANY_BOUND.finditer(rest) if re.match(_THAN_A_NUMBER, rest[found.end() :])
        )
    if bound:
        yield from _unbounded(reading, bound, masked, rest)


def _unbounded(reading: Reading, bound: Bound, masked: Masked, rest: str) -> Iterator[str]:
    """A reading holds one bound, so the question must state just that one."""
    said = {found[0]: [*_BOUNDS][(found.lastindex or 1) - 1] for found in _ANY_BOUND.finditer(rest)}
    if covers(reading) and not said:
        stated = _COVERING.search(rest) or _EQUAL.search(masked.rest)
        yield from _EQUAL.findall(rest) if stated and bound.comparison == "at least" else [bound.comparison]
    elif [*said.values()] != [bound.comparison]:
        yield from said or [bound.comparison]
    yield from re.findall(r"(?i)(?<!at )\b(?:the most|fewest)\b", rest)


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
