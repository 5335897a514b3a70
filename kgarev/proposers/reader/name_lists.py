"""Lists of names in a question: a long one is shortened for the model, and each keeps its "and" or "or"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from kgarev.linking.spotter import Mention
from kgarev.proposers.reader.masking import Masked, mask
from kgarev.proposers.reader.notation import MAX_CLAUSES
from kgarev.questions.reading import Clause, Reading

_LONG = 6
_SEPARATOR = re.compile(r"\s*(?:[,;]\s*|(?=and\b|or\b))(?:(and/or|and|or)\s+)?", re.IGNORECASE)


@dataclass(frozen=True)
class NameList:
    mentions: tuple[Mention, ...]
    connective: str | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(mention.text for mention in self.mentions)


@dataclass(frozen=True)
class Shortened:
    """A question in which each long list has only its first two names and its last."""

    masked: Masked
    lists: Sequence[NameList] = ()

    def restored(self, reading: Reading) -> Reading:
        """The names that were left out take the same part in the reading as the second of their list."""
        for found in self.lists:
            first, second, *hidden, _ = found.names
            group = {second: (second, *hidden)}
            clauses = (new for old in reading.clauses for new in _extended(old, first, group[second]))
            reading = replace(
                reading,
                clauses=tuple(islice(clauses, MAX_CLAUSES + 1)),
                among=_spread(reading.among, group),
                excluded=_spread(reading.excluded, group),
                subjects=_spread(reading.subjects, group),
            )
        return reading


def name_lists(text: str, mentions: Sequence[Mention]) -> list[NameList]:
    """The runs of names that share a type, with only commas and one sort of connective between them."""
    runs: list[NameList] = []
    for mention in mentions:
        between = _SEPARATOR.fullmatch(text, runs[-1].mentions[-1].end, mention.start) if runs else None
        word = between[1].casefold().removeprefix("and/") if between and between[1] else None
        if (
            between
            and runs[-1].connective in (None, word)
            and set(mention.types).intersection(*(other.types for other in runs[-1].mentions))
        ):
            runs[-1] = NameList((*runs[-1].mentions, mention), word)
        else:
            runs.append(NameList((mention,), None))
    return [run for run in runs if len(run.mentions) > 1]


def shortened(text: str, mentions: Sequence[Mention], lists: Sequence[NameList]) -> Shortened:
    """A small model loses names and the connective of a long list, and is slow to write it out."""
    long = [found for found in lists if len(found.mentions) >= _LONG and found.names[0] != found.names[1]]
    for found in reversed(long):
        start, end = found.mentions[1].end, found.mentions[-2].end
        text = text[:start] + text[end:]
        mentions = [
            replace(m, start=m.start - (end - start), end=m.end - (end - start)) if m.start >= end else m
            for m in mentions
            if not start <= m.start < end
        ]
    return Shortened(mask(text, mentions), long)


def changed_connectives(reading: Reading, lists: Sequence[NameList]) -> Iterator[str]:
    """An "or" that the reading has made an "and". Under a denial the two change places, so it is let be."""
    for found in (one for one in lists if one.connective == "or"):
        for first, second in combinations(dict.fromkeys(found.names), 2):
            if reading.clauses and all(_has_both(clause, first, second) for clause in reading.clauses):
                yield "or"
                return


def _has_both(clause: Clause, first: str, second: str) -> bool:
    return any(not t.negated and second in t.names and t.with_ends({second: first}) in clause for t in clause)


def _extended(clause: Clause, first: str, group: Sequence[str]) -> list[Clause]:
    """A conjunction that has the list's first two names gets them all. Any other is repeated for each."""
    second = group[0]
    if not any(second in triplet.names for triplet in clause):
        return [clause]
    copies = [tuple(triplet.with_ends({second: name}) for triplet in clause) for name in group]
    if any(second in t.names and t.with_ends({second: first}) in clause for t in clause):
        return [tuple(dict.fromkeys(triplet for copy in copies for triplet in copy))]
    return copies


def _spread(names: Sequence[str], groups: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one for name in names for one in groups.get(name, (name,))))
