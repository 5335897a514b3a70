"""A question with its names swapped for typed letters, so that a model never has to spell one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.linking.forms import is_symbol
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import Mention
from kgarev.phrasebook.lexicon import is_wording

LETTERS = "XYZWVUTSRQPNMLKJHGFE"


@dataclass(frozen=True)
class Masked:
    text: str
    """Such as "Does compound X treat disease/side effect Y?"."""
    names: Mapping[str, str]
    """From letter to the name as the question spells it."""
    rest: str
    """The question's own words: the text with a bar in place of each name."""
    types: frozenset[str] = frozenset()
    """Every type that one of the names may have."""


def mask(text: str, mentions: Sequence[Mention]) -> Masked:
    """Mask the mentions. Any for which no letter is left stay as words."""
    taken = set(re.findall(r"\b[A-Z]\b", _replace(text, [(mention, "|") for mention in mentions])))
    free = (letter for letter in LETTERS if letter not in taken)
    letters = dict(zip(dict.fromkeys(mention.text for mention in mentions), free, strict=False))
    masked = [mention for mention in mentions if mention.text in letters]
    return Masked(
        text=_replace(text, [(m, placeholder(m.types, letters[m.text])) for m in masked]),
        names={letter: name for name, letter in letters.items()},
        rest=_replace(text, [(mention, "|") for mention in masked]),
        types=frozenset(type for mention in masked for type in mention.types),
    )


def without_wording(text: str, mentions: Sequence[Mention], linker: Linker) -> list[Mention]:
    """Less the question's own words that some abbreviation is spelt like: BIND and MOA are diseases too."""
    short = [m for m in mentions if m.text.isalpha() and all(is_symbol(n.via) for n in linker.named(m.text))]
    rest = _replace(text, [(mention, "|") for mention in mentions if mention not in short])
    return [mention for mention in mentions if not (mention in short and is_wording(mention.text, rest))]


def lettered(masked: Masked, names: Sequence[str]) -> Masked:
    """The same question, with letters for more names."""
    free = (letter for letter in LETTERS if letter not in masked.names)
    new = (name for name in names if name not in masked.names.values())
    return replace(masked, names={**masked.names, **dict(zip(free, new, strict=False))})


def unmasked(masked: Masked, name: str, types: Sequence[str]) -> Masked:
    """The same question, with a name of those types in place of its letter."""
    text = masked.text
    for letter in (letter for letter, written in masked.names.items() if written == name):
        text = text.replace(placeholder(types, letter), name)
    return replace(
        masked, text=text, names={k: written for k, written in masked.names.items() if written != name}
    )


def placeholder(types: Sequence[str], letter: str) -> str:
    return "/".join(sorted(type.lower() for type in types)) + " " + letter


def _replace(text: str, swaps: Sequence[tuple[Mention, str]]) -> str:
    for mention, new in reversed(swaps):
        text = text[: mention.start] + new + text[mention.end :]
    return " ".join(text.split())
