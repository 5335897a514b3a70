"""The critic's checks of wording. None of them needs a model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from kgarev.answering.explanation.evidence_map import Fact
from kgarev.linking.forms import is_symbol
from kgarev.literature.entailment import DENIAL
from kgarev.phrasebook.function_words import ADVERBS, tokens
from kgarev.proposers.reader.audit.quantities import cue

Hedge = Literal["predicted", "unrecorded", "extracted"]
_HEDGES: dict[Hedge, re.Pattern[str]] = {
    "predicted": re.compile(
        r"^(?:it is (?:only )?predicted|(?:a|the) (?:model|reviewer) predicts)"
        r"(?:,? (?:but|though|and) not recorded,?)? that "
        r"|(?<= )(?:is|are) predicted(?:,? but not recorded,?)? to ",
        re.I,
    ),
    "unrecorded": re.compile(
        r"^(?:the (?:graph|evidence) does not (?:record|list|show)|it is not recorded|there is no "
        r"record) that "
        r"|(?<= )(?:is|are) not recorded (?:to|as) ",
        re.I,
    ),
    "extracted": re.compile(r"^a source (?:that a machine extracted from text )?suggests that ", re.I),
}
_AMOUNT = cue(
    r"\d+(?:[.,]\d+)?|m?g|mcg|ml|units?|percent|dos(?:e|es|age|ing)|daily|weekly|nightly|hourly|once|twice"
    r"|tablets?|(?:two|three|four|five|six|ten|twenty|half) (?:times|of|a)"
)
_ADVICE = cue(
    r"should|must|safe(?:ly|st)?|best|always|cures?|recommended|first.line|only|proven|all patients"
)
_PRONOUN = re.compile(
    r"(?:Its|It(?! is [\w ,]+ that )|Th(?:is|e) (?:drug|disease|condition|gene))\b(?! [A-Z])"
)
_ATTRIBUTION = re.compile(
    r"(?i)^(?:according to|in|based on) the (?:knowledge )?(?:graph|evidence|literature|data),? "
    r"|^the (?:graph|evidence|data) (?:records|shows|says|indicates) that "
)


def plain(text: str) -> str:
    """Without words of transition, which an entailment model takes for added content."""
    first, comma, rest = text.partition(", ")
    opening = comma and all(word in ADVERBS | {"in", "addition"} for word in tokens(first))
    return _capitalised(_ATTRIBUTION.sub("", rest if opening else text).replace(" also ", " "))


def with_subject(text: str, subject: str | None) -> str:
    """An opening pronoun means the first name of the sentence before."""
    pronoun = _PRONOUN.match(text)
    if not (pronoun and subject):
        return text
    name = f"{subject}'s" if pronoun[0] == "Its" else subject
    return name + text[pronoun.end() :]


def without_hedge(text: str) -> tuple[Hedge | None, str]:
    for hedge, pattern in _HEDGES.items():
        if found := pattern.search(text):
            before = f"{text[: found.start()]}does " if found.start() else ""
            return hedge, _capitalised(before + text[found.end() :])
    return None, text


def wrong_hedges(hedge: Hedge | None, facts: Iterable[Fact]) -> Iterator[str]:
    for fact in facts:
        if fact.verdict == "inferred" and hedge != "predicted":
            yield "it states a prediction as a fact"
        elif fact.reason == "absent" and hedge != "unrecorded":
            yield "it takes what is not recorded for false, or for true"
        elif fact.extracted and hedge != "extracted":
            yield "it states as a fact what a machine extracted from text"
        elif hedge and fact.verdict != "inferred" and fact.reason != "absent" and not fact.extracted:
            yield f"it calls a recorded fact {hedge}"


def additions(text: str, premise: str) -> Iterator[str]:
    known = set(tokens(premise))
    capitals = [word for word in re.findall(r"[^\W_]+", text)[1:] if word[0].isupper() or is_symbol(word)]
    added: Sequence[str] = (*capitals, *_AMOUNT.findall(text), *_ADVICE.findall(text))
    yield from (
        f"it adds {word!r}, which is not in its evidence" for word in added if set(tokens(word)) - known
    )


def omissions(text: str, names: Iterable[str]) -> Iterator[str]:
    yield from (
        f"it cites a fact about {name}, and does not name it" for name in names if name not in text.casefold()
    )


def denies(text: str) -> bool:
    return bool(DENIAL.search(text)) or "false that" in text


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
