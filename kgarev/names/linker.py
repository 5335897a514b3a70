"""From a text to the entities that it names. A poor match is no match."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from kgarev.claims import Entity, Match
from kgarev.names import fit
from kgarev.names.forms import Form, form_of, is_symbol, key_of, keys_of
from kgarev.names.index import Index

_Ranked = tuple[Match, int]
_RETRIEVED = 200
_NEAR_ENOUGH = 0.55
_SPELLING_SCORE = 0.6
_GLOSSED = re.compile(r"(.+) \(([^()]+)\)")


class Linker:
    """Links names in one graph. A damaged or stale index raises `StoredDataError`."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self._index = Index(folder, fingerprint)

    def link(self, text: str, types: Collection[str] | None = None, limit: int = 10) -> list[Match]:
        """The entities that fit the text, best first. Never a guess at a spelling."""
        return [match for match, _ in self._matches(text, types)[:limit]]

    def resolve(self, text: str, type: str) -> list[tuple[Entity, ...]]:
        """What the text means as that type: one tuple of same-named entries for each meaning."""
        best = _best(self._matches(text, (type,)))
        meanings = (
            (match.entity,) if match.how == "id" else self._index.twins(match.entity) for match in best
        )
        return list(dict.fromkeys(meanings))

    def types(self, text: str) -> tuple[str, ...]:
        """The types under which `resolve` finds something, the best-matching first."""
        return types_of(match for match, _ in self._matches(text, None))

    def named(self, text: str) -> list[Match]:
        """As `link`, but the whole text must be the name: no noun or gloss beside it is set aside."""
        return [match for match, _ in _in_order(self._named(text))]

    def knows(self, word: str) -> bool:
        """Whether a stem occurs in any name."""
        return self._index.knows(word)

    def near(self, text: str, types: Collection[str] | None = None, limit: int = 5) -> list[Match]:
        """Look-alikes to offer to the user. They may be quite different things."""
        from rapidfuzz import fuzz, process

        key = key_of(form_of(text).stems)
        spelt = process.extract(key, self._index.keys(types), scorer=fuzz.ratio, score_cutoff=70, limit=50)
        found: list[_Ranked] = []
        for other in {*self._index.retrieve(key.split(), _RETRIEVED), *(other for other, _, _ in spelt)}:
            score = round((fuzz.ratio(key, other) + fuzz.token_set_ratio(key, other)) / 200, 2)
            if score >= _NEAR_ENOUGH:
                names = self._index.with_key(other)
                found += [(Match(name.entity, score, "spelling", name.text), name.rank) for name in names]
        distinct: dict[tuple[str | None, str], Match] = {}
        for match, _ in _in_order(found, types):
            distinct.setdefault(match.entity.identity, match)
        return list(distinct.values())[:limit]

    def misspelt(self, text: str, types: Collection[str] | None = None) -> list[Match]:
        """The entries of the one name that the text is safely a typo of, or none."""
        from kgarev.names.typos import corrections

        form = form_of(text)
        unknown = [word for word in key_of(form.stems).split() if not self.knows(word)]
        if len(unknown) != 1 or self._matches(text, None):
            return []
        (slip,) = unknown
        if any(is_symbol(word) and slip in form_of(word).stems for word in text.split()):
            return []
        found: list[Match] = []
        for known in corrections(slip, self._index.words(slip[0])):
            mended = " ".join(known if word == slip else word for word in form.stems)
            found += _best(_in_order(self._named(mended), types))
        if len({match.entity.name.casefold() for match in found}) != 1 or is_symbol(found[0].via):
            return []
        entries = {twin: match for match in found for twin in self._index.twins(match.entity)}
        return [Match(twin, _SPELLING_SCORE, "spelling", match.via) for twin, match in entries.items()]

    def _matches(self, text: str, types: Collection[str] | None) -> list[_Ranked]:
        return _in_order(self._named(text) or self._without_noun(text) or self._without_gloss(text), types)

    def _named(self, text: str) -> list[_Ranked]:
        form = form_of(text)
        found = [
            (Match(name.entity, 1.0, "id", name.text), name.rank)
            for name in self._index.with_id(form.written)
        ]
        for key in keys_of(text):
            names = self._index.with_key(key)
            found += [(match, name.rank) for name in names if (match := fit.same_name(form, name))]
        return found + self._completions(form, [match for match, _ in found])

    def _completions(self, form: Form, direct: list[Match]) -> list[_Ranked]:
        """Names that the text lacks only a head word of, in the types where nothing fits better."""
        settled = types_of(direct)
        # A text that is a name already, such as "polycystic ovaries", is not short for a syndrome.
        is_name = any(match.via == match.entity.name for match in direct)
        found: list[_Ranked] = []
        for head in ("mellitus",) if is_name else fit.HEAD_WORDS:
            names = [
                name
                for name in self._index.with_key(key_of((*form.stems, head)))
                if name.entity.type not in settled
            ]
            words = key_of(form.stems).split()
            possessive = form.literal.replace("\u2019", "'").endswith("'s")
            eponym = possessive and any(f"'s {head}" in name.text.casefold() for name in names)
            if eponym or (names and fit.implies(words, head, self._index.retrieve(words, _RETRIEVED))):
                found += [(fit.completed(name), name.rank) for name in names]
        return found

    def _without_noun(self, text: str) -> list[_Ranked]:
        """A name followed by its own type: "BRCA1 gene"."""
        name, _, noun = text.strip().rpartition(" ")
        # Not a completed name: where a Cushing syndrome is recorded, "Cushing disease" is something else.
        found = [ranked for ranked in self._named(name) if not fit.is_completed(ranked[0])]
        return _as_words(
            ranked for ranked in found if (ranked[0].entity.type or "").casefold() == noun.casefold()
        )

    def _without_gloss(self, text: str) -> list[_Ranked]:
        """A name followed by another for the same thing: "acetaminophen (paracetamol)"."""
        parts = _GLOSSED.fullmatch(text.strip())
        if not parts:
            return []
        glossed = {match.entity.identity for match, _ in self._named(parts[2])}
        return _as_words(ranked for ranked in self._named(parts[1]) if ranked[0].entity.identity in glossed)


def types_of(matches: Iterable[Match]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(match.entity.type for match in matches if match.entity.type))


def _as_words(found: Iterable[_Ranked]) -> list[_Ranked]:
    return [
        (replace(match, score=round(match.score * 0.9, 2), how="id" if match.how == "id" else "words"), rank)
        for match, rank in found
    ]


def _in_order(found: Iterable[_Ranked], types: Collection[str] | None = None) -> list[_Ranked]:
    """Each entity of those types once, with its best match; the best first."""

    def order(ranked: _Ranked) -> tuple[float, int, str, str, bool, str]:
        match, rank = ranked
        return (
            -match.score,
            rank,
            match.entity.type or "",
            match.entity.id or "",
            match.how != "name",
            match.via,
        )

    distinct: dict[Entity, _Ranked] = {}
    for match, rank in sorted(found, key=order):
        if types is None or match.entity.type in types:
            distinct.setdefault(match.entity, (match, rank))
    return list(distinct.values())


def _best(found: list[_Ranked]) -> list[Match]:
    """The matches that tie for first place."""
    return [match for match, rank in found if (match.score, rank) == (found[0][0].score, found[0][1])]
