"""What a pronoun may stand for. Only words and types count: no edge is looked at."""

import re
from collections.abc import Sequence

from kgarev.linking.english import ASKING_WORDS, EVERYDAY_WORDS, FUNCTION_WORDS
from kgarev.linking.forms import stem
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import Mention
from kgarev.phrasebook.function_words import HARMLESS, root_of
from kgarev.proposers.reader.audit.quantities import cue
from kgarev.proposers.text.noun_groups import Group, without_names

Names = tuple[Mention, ...]
_REMEMBERED = 3
"""Sentences."""
_ANOTHER = cue(r"mimic\w*|resembl\w+|confused|distinguish\w*|replac\w+|switch\w*|instead|alternative|versus")
_DESCRIPTION = re.compile(r"\b(?:is|are) an? [\w -]+")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[a-z]?[A-Z]\w+")
_OBJECT = re.compile(
    r"\b(?:with|by|for|from|than|like|given|requires?|resembles?) (?:an? |the )?([a-z]{4,})\b"
)


class Discourse:
    """The names of the last few sentences, and which of them the text is about.

    For each sentence call `begin_sentence`, get the `candidates` of its pronouns, and `note` its names.
    """

    def __init__(self) -> None:
        self._sentences: list[list[Names]] = []
        self._topic: Names = ()
        self._strangers: list[str] = []

    def begin_sentence(self) -> None:
        self._sentences = [*self._sentences[-_REMEMBERED:], []]

    def note(self, names: Names, subject: bool = False) -> None:
        """Record names of the current sentence. A `subject` becomes what the text is about."""
        if names not in self._sentences[-1]:
            self._sentences[-1].append(names)
        if subject:
            self._topic = names

    def note_list(self, items: Sequence["Discourse"], names: Names) -> None:
        """Goes on after a list whose items were each read with a copy. Their `names` become one group."""
        last = max(reversed(items), key=lambda item: len(item._sentences))
        others = [group for group in last._sentences[-1] if not set(group) <= set(names)]
        self._sentences = [*last._sentences[:-1], [*others, names] if names else others]
        self._topic = names if last._topic and set(last._topic) <= set(names) else last._topic
        self._strangers = [word for item in items for word in item._strangers]

    def copy(self) -> "Discourse":
        other = Discourse()
        other._sentences = [list(sentence) for sentence in self._sentences]
        other._topic, other._strangers = self._topic, list(self._strangers)
        return other

    def note_strangers(self, sentence: str, groups: Sequence[Group], linker: Linker) -> None:
        """What a sentence may have named that the graph lacks. They count until one opens with a name."""
        rest = without_names(sentence, groups)
        found = [*_ANOTHER.findall(rest), *_CAPITALISED.findall(_DESCRIPTION.sub("", rest))]
        found += (word for word in _OBJECT.findall(rest) if not _is_ordinary(word, linker))
        self._strangers = found + (self._strangers if not groups or groups[0].pronoun else [])

    def is_unsure(self, group: Group, meant: Names) -> bool:
        """Whether a pronoun may as well stand for something that the graph lacks."""
        pronoun = group.pronoun
        if pronoun is None or (meant in self._sentences[-1] and meant not in self._last_full()):
            return False
        return any(
            pronoun.plural in (None, word.endswith("s")) or _ANOTHER.match(word) for word in self._strangers
        )

    def lose_topic(self) -> None:
        """After a sentence about something that the graph does not know, "it" may be that thing."""
        self._sentences, self._topic = [[]], ()

    def candidates(self, group: Group) -> list[Names]:
        """The names that a group may stand for, the likeliest first. Names stand for themselves."""
        pronoun = group.pronoun
        if pronoun is None:
            return [group.members]
        if pronoun.place is not None:
            return self._ordinal(pronoun.place, pronoun.types)
        recent = [names for sentence in reversed(self._sentences) for names in reversed(sentence)]
        if pronoun.unspoken:
            return [
                names
                for names in dict.fromkeys((self._topic, *self._sentences[-1][:1], *self._last_full()[:2]))
                if len(names) == 1
            ]
        if not pronoun.types:
            recent = recent[: len(self._sentences[-1]) + len(self._last_full())]
        found = [_of(names, pronoun.types) for names in (self._topic, *recent)]
        found = [names for names in dict.fromkeys(found) if names]
        if pronoun.plural:
            # "Variants in X ... They ..." has one name, and is plural all the same.
            return sorted(found, key=lambda names: len(names) == 1 and names != self._topic)
        return [names for names in found if len(names) == 1]

    def _ordinal(self, place: int, types: Sequence[str]) -> list[Names]:
        sentence = self._sentences[-1] or self._last_full()
        names = _of(tuple(name for names in sentence for name in names), types)
        pairs = [pair for pair in (_of(names, types) for names in sentence) if len(pair) == 2]
        return [
            (found[place],) for found in (*pairs[-1:], names) if found[1:] or found not in ((), self._topic)
        ]

    def _last_full(self) -> list[Names]:
        return next((sentence for sentence in reversed(self._sentences[:-1]) if sentence), [])


def _is_ordinary(word: str, linker: Linker) -> bool:
    listed = any(stem(word) in some for some in (FUNCTION_WORDS, EVERYDAY_WORDS, ASKING_WORDS))
    return (
        listed or root_of(word) in HARMLESS or word.endswith(("ing", "ly", "ed")) or linker.knows(stem(word))
    )


def _of(names: Names, types: Sequence[str]) -> Names:
    return tuple(name for name in names if not types or set(types) & set(name.types))
