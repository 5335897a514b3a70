"""Parts of a question that name something, and that no entry of the graph was found for."""

import re
from collections.abc import Callable, Iterator

from kgarev.linking.english import ASKING_WORDS, FUNCTION_WORDS, nouns_of
from kgarev.phrasebook.function_words import HARMLESS, root_of, tokens
from kgarev.phrasebook.lexicon import NAME, lexicon_of, meanings_of
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.relations import relations_in
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading

_BRACKET = re.compile(r"(\| ?)?[(\[]([^()\[\]]*)[)\]]")
_ID = re.compile(r"\b(?:[A-Za-z]{2,}(?:::|:|_)[A-Z]*\d{4,}|[A-Za-z]+::[\w:]+)\b")
_SEPARATOR = re.compile(r"(?:\s*(?:[,;&]|\b(?:and|or|nor|plus|as well as)\b))+\s*", re.IGNORECASE)
_ENUMERATES = re.compile(r"\b(?:and|or|nor|plus|as well as)\b|&|[,;].*[,;]", re.IGNORECASE)
_OPENS_AN_ITEM = re.compile(r"^(?:(?:an?|the|also|no|some|with|has|have) )+", re.IGNORECASE)
_LONGEST_ITEM = 5


def unknown_ids(masked: Masked) -> tuple[str, ...]:
    """Those outside brackets. One inside them stands beside a name, and is reported with its bracket."""
    return tuple(dict.fromkeys(_ID.findall(_BRACKET.sub("", masked.rest))))


def unlinked(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """The brackets, and the items of a list of names, that the reading makes no use of."""
    if reading.ask == "explain":
        return
    rest = masked.rest
    for words in (*reading.names, *reading.unread):
        rest = re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", NAME, rest)
    world = wording_of(ground.schema)
    meanings = (meaning for r in relations_in(reading, ground) for meaning in meanings_of(r, world))
    nouns = nouns_of(ground.schema)
    asking = HARMLESS.union(nouns, map(root_of, ASKING_WORDS), *(lexicon_of(m).roots for m in meanings))

    def is_strange(text: str, known: frozenset[str] = asking) -> bool:
        return any(word not in FUNCTION_WORDS and root_of(word) not in known for word in tokens(text))

    for after_a_name, inside in _BRACKET.findall(rest):
        # After a name even a plain word may make it another thing: "ptosis (one side)".
        if is_strange(inside, nouns if after_a_name else asking):
            yield " ".join(inside.replace(NAME, " ").split())
    for sentence in re.split(r"[.?!:](?:\s|$)", _BRACKET.sub(r"\1", rest)):
        if _ENUMERATES.search(sentence):
            yield from _unlinked_items(_SEPARATOR.split(sentence.strip()), is_strange)


def _unlinked_items(parts: list[str], is_strange: Callable[[str], bool]) -> Iterator[str]:
    """The words that stand where the next or the previous item of a list of names would."""
    items = [_OPENS_AN_ITEM.sub("", part.strip()).split() for part in parts]

    def is_bare(item: list[str]) -> bool:
        return len(item) <= _LONGEST_ITEM and not any(NAME in word for word in item)

    for place, item in enumerate(items):
        before = next((one for one in reversed(items[:place]) if not is_bare(one)), [""])
        after = next((one for one in items[place + 1 :] if not is_bare(one)), [""])
        opening, closing = _content(item), _content(item[::-1])[::-1]
        if before[-1] == NAME and is_strange(" ".join(opening)):
            yield " ".join(opening)
        elif after[0] == NAME and is_strange(" ".join(closing)):
            yield " ".join(closing)


def _content(words: list[str]) -> list[str]:
    """The words up to the first function word. None if they lead straight to a name, and so belong to it."""
    for place, word in enumerate(words):
        if NAME in word:
            return []
        if word.casefold() in FUNCTION_WORDS:
            return words[:place]
    return words
