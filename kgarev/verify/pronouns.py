"""What a pronoun may stand for. Only words and types count: no edge is looked at."""

from collections.abc import Sequence

from kgarev.names.spotter import Mention
from kgarev.verify.groups import Group

Names = tuple[Mention, ...]
_REMEMBERED = 3
"""Sentences."""


class Discourse:
    def __init__(self) -> None:
        self._sentences: list[list[Names]] = []
        self._topic: Names = ()

    def begin_sentence(self) -> None:
        self._sentences = [*self._sentences[-_REMEMBERED:], []]

    def note(self, names: Names, subject: bool = False) -> None:
        if names not in self._sentences[-1]:
            self._sentences[-1].append(names)
        if subject:
            self._topic = names

    def lose_topic(self) -> None:
        """After a sentence about something that the graph does not know, "it" may be that thing."""
        self._sentences, self._topic = [[]], ()

    def candidates(self, group: Group) -> list[Names]:
        """The likeliest first."""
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
        return [(found[place],) for found in (*pairs[-1:], names) if found]

    def _last_full(self) -> list[Names]:
        return next((sentence for sentence in reversed(self._sentences[:-1]) if sentence), [])


def _of(names: Names, types: Sequence[str]) -> Names:
    return tuple(name for name in names if not types or set(types) & set(name.types))
