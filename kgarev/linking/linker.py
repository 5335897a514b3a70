"""From a text to the entities that it names. A poor match is no match."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from kgarev.claims import Entity, How, Identity, Match
from kgarev.errors import InputError
from kgarev.linking import chemicals, name_fit
from kgarev.linking.abbreviations import definitions
from kgarev.linking.forms import HEAD_WORDS, Form, form_of, is_symbol, key_of
from kgarev.linking.index import Index, Name
from kgarev.linking.vocabulary import Vocabulary
from kgarev.linking.xrefs import other_keys

_Ranked = tuple[Match, int]
_RETRIEVED = 200
_NEAR_ENOUGH = 0.55
_XREF_SCORE, _VARIANT_SCORE, _SALT_SCORE, _SPELLING_SCORE = 0.96, 0.72, 0.7, 0.6
INITIALS_SCORE = 0.3
_REWORDED_SCORE, _MOST_REWORDED = 0.68, 8
_SAME_WORDS = (
    *permutations(("familial ", "hereditary ", "inherited "), 2),
    *permutations(("-related ", "-associated "), 2),
)
_INITIALS = re.compile("[A-Z]{2,6}")
_ONE_ENTRY = ("id", "pin")
_GLOSSED = re.compile(r"(.+) \(([^()]+)\)")


class Linker:
    """Links names in one graph. A damaged or stale index raises `StoredDataError`."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.index = Index(folder, fingerprint)
        self.vocabulary = Vocabulary(self.index)
        self._pins: dict[str, Entity] = {}
        self._defined: dict[str, str] = {}
        self._given_words: set[str] = set()

    def given(self, context: str = "", pins: Mapping[str, str] | None = None) -> "Linker":
        """This linker, with the abbreviations that a text defines, and with names pinned to IDs."""
        linker = copy(self)
        linker._pins = self._pins | {
            form_of(name).literal: self._pinned(name, id) for name, id in (pins or {}).items()
        }
        linker._defined = dict(self._defined)
        for one in definitions(context):
            # A gene's symbol in brackets after a loose description is still that gene.
            if self._named(one.long) or not any(m.how == "name" for m in self.named(one.short)):
                linker._defined |= dict.fromkeys((one.short, one.whole), one.long)
        linker._given_words = {
            word for text in (*linker._pins, *linker._defined) for word in form_of(text).stems
        }
        return linker

    def spelt_out(self, text: str) -> str:
        """The long form, if the text is an abbreviation that the context defines."""
        return self._defined.get(text.strip(), text)

    def link(self, text: str, types: Collection[str] | None = None, limit: int | None = 10) -> list[Match]:
        """The entities that fit the text, best first. Never a guess."""
        return [match for match, _ in self._matches(text, types)[:limit]]

    def best(self, text: str, types: Collection[str] | None = None) -> list[Match]:
        """The matches that tie for first place."""
        return _best(self._matches(text, types))

    def meant(self, text: str) -> set[Identity]:
        """What those matches are, with same-named entries as one."""
        return {match.entity.identity for match in self.best(text)}

    def names(self, entity: Entity, like: str) -> set[str]:
        """The entity's names and synonyms that are written much like a text."""
        return {
            name.text
            for key in form_of(like).keys
            for name in self.index.with_key(key)
            if name.entity == entity
        }

    def resolve(self, text: str, type: str) -> list[tuple[Entity, ...]]:
        """What the text means as that type: one tuple of same-named entries for each meaning."""
        best = _best(self._matches(text, (type,)))
        meanings = (
            (match.entity,) if match.how in _ONE_ENTRY else self.index.twins(match.entity) for match in best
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
        return self.index.knows(word) or word in self._given_words

    def variants(self, stems: Sequence[str]) -> list[str]:
        """The keys in which the one unknown word has a known spelling."""
        unknown = [word for word in stems if not self.index.knows(word)]
        spellings = self.vocabulary.variants(unknown[0]) if len(unknown) == 1 else ()
        return [key_of([known if word in unknown else word for word in stems]) for known in spellings]

    def near(self, text: str, types: Collection[str] | None = None, limit: int = 5) -> list[Match]:
        """Look-alikes to offer to the user. They may be quite different things."""
        from rapidfuzz import fuzz, process

        key = key_of(form_of(self.spelt_out(text)).stems)
        spelt = process.extract(key, self.index.keys(types), scorer=fuzz.ratio, score_cutoff=70, limit=50)
        found: list[_Ranked] = []
        for other in {*self.index.retrieve(key.split(), _RETRIEVED), *(other for other, _, _ in spelt)}:
            score = round((fuzz.ratio(key, other) + fuzz.token_set_ratio(key, other)) / 200, 2)
            if score >= _NEAR_ENOUGH:
                names = self.index.with_key(other)
                found += [(Match(name.entity, score, "spelling", name.text), name.rank) for name in names]
        distinct: dict[tuple[str | None, str], Match] = {}
        for match, _ in _in_order(found, types):
            distinct.setdefault(match.entity.identity, match)
        return list(distinct.values())[:limit]

    def abbreviated(self, text: str, types: Collection[str]) -> list[Match]:
        """The entries of those types that have a name with the text as its initials. They are guesses."""
        if not _INITIALS.fullmatch(text):
            return []
        names = (name for type in types for name in self.index.with_initials(text, type))
        found = ((Match(name.entity, INITIALS_SCORE, "initials", name.text), name.rank) for name in names)
        return [match for match, _ in _in_order(found)]

    def misspelt(self, text: str, types: Collection[str] | None = None) -> list[Match]:
        """The entries of the one name that the text is safely a typo of, or none."""
        return [] if self._matches(text, None) else self.mended(text, types)

    def mended(self, text: str, types: Collection[str] | None) -> list[Match]:
        """As `misspelt`, for a text that is known to be no name."""
        form = form_of(text)
        unknown = [word for word in key_of(form.stems).split() if not self.knows(word)]
        if len(unknown) != 1:
            return []
        (slip,) = unknown
        if any(is_symbol(word) and slip in form_of(word).stems for word in text.split()):
            return []
        found: list[Match] = []
        for known in self.vocabulary.slips(slip):
            mended = " ".join(known if word == slip else word for word in form.stems)
            found += _best(_in_order(self._named(mended), types))
        if len({match.entity.identity[1] for match in found}) != 1 or is_symbol(found[0].via):
            return []
        entries = {twin: match for match in found for twin in self.index.twins(match.entity)}
        return [Match(twin, _SPELLING_SCORE, "spelling", match.via) for twin, match in entries.items()]

    def _matches(self, text: str, types: Collection[str] | None) -> list[_Ranked]:
        found = self._named(text) or self._without_noun(text) or self._without_gloss(text)
        return found and _in_order(found, types)

    def _named(self, text: str) -> list[_Ranked]:
        form = form_of(text)
        if form.literal in self._pins:
            return [(Match(self._pins[form.literal], 1.0, "pin", form.written), 0)]
        if form.written in self._defined:
            # What the text defines is meant, even if the graph lacks it and has something else so spelt.
            long = form_of(self._defined[form.written])
            found = (
                [(Match(self._pins[long.literal], 1.0, "pin", ""), 0)]
                if long.literal in self._pins
                else self._by_form(long)
            )
            return [
                (replace(m, how="pin" if m.how == "pin" else "abbreviation", via=form.written), rank)
                for m, rank in found
            ]
        return self._by_form(form)

    def _by_form(self, form: Form) -> list[_Ranked]:
        found = self._by_id(form.written)
        for key in form.keys:
            names = self.index.with_key(key)
            found += [(match, name.rank) for name in names if (match := name_fit.same_name(form, name))]
        if form.symbol:
            found = _level_with_aliases(form, found)
        found += self._completions(form, [match for match, _ in found])
        return found or self._respelt(form) or self._reworded(form)

    def _by_id(self, text: str) -> list[_Ranked]:
        """An ID that is unique only within its type may follow that type: Gene::18."""
        kind, _, bare = text.rpartition("::")
        names = self.index.with_id(text)
        if kind and not names:
            names = [
                n for n in self.index.with_id(bare) if (n.entity.type or "").casefold() == kind.casefold()
            ]
        if not names and (":" in text or text[-1:].isdigit()):
            names = [name for key in other_keys(text) for name in self.index.with_id(key)]
        if not names:
            return []
        own = (text.casefold(), bare.casefold())
        return [
            (
                Match(name.entity, 1.0, "id", name.text)
                if name.text.casefold() in own or name.text.rpartition("::")[2].casefold() in own
                else Match(name.entity, _XREF_SCORE, "xref", text),
                name.rank,
            )
            for name in names
        ]

    def _respelt(self, form: Form) -> list[_Ranked]:
        """The same substance under another national spelling, or with or without its counter-ion."""
        if form.symbol:
            return []
        attempts: list[tuple[list[str], float, How]] = [
            (self._spellings(form.stems), _VARIANT_SCORE, "variant")
        ]
        if same := chemicals.same_substance(form.stems):
            attempts.append(([key_of(same), *self._spellings(same)], _SALT_SCORE, "salt"))
        for keys, score, how in attempts:
            names = [name for key in keys for name in self.index.with_key(key) if not is_symbol(name.text)]
            if names:
                for_synonym = round(score - 0.01, 2)
                return [
                    (Match(n.entity, score if n.text == n.entity.name else for_synonym, how, n.text), n.rank)
                    for n in names
                ]
        return []

    def _reworded(self, form: Form) -> list[_Ranked]:
        """The same name with one word exchanged, or with an abbreviation in it spelt out: "vascular EDS"."""
        words = form.written.split()
        if not 1 < len(words) <= _MOST_REWORDED:
            return []
        texts = [form.literal.replace(word, other) for word, other in _SAME_WORDS if word in form.literal]
        for word in filter(_INITIALS.fullmatch, words):
            meant = {name.entity.name for name in self.index.with_key(word.casefold()) if name.text == word}
            texts += [
                " ".join(long if one == word else one for one in words) for long in meant if " " in long
            ]
        return [
            (Match(name.entity, _REWORDED_SCORE, "words", name.text), name.rank)
            for text in texts
            for name in self.index.with_key(key_of(form_of(text).stems))
            if name_fit.same_name(form_of(text), name)
        ]

    def _spellings(self, stems: Sequence[str]) -> list[str]:
        return self.variants(stems) + [key_of(other) for other in chemicals.national_names(stems)]

    def _pinned(self, name: str, identifier: str) -> Entity:
        entities = {match.entity for match in _best(_in_order(self._by_id(identifier.strip())))}
        if len(entities) != 1:
            problem = (
                "several entries have; put its type first, as in Gene::18"
                if entities
                else "the graph lacks; `kgarev link NAME` shows the IDs"
            )
            raise InputError(f"{name[:80]!r} is pinned to {identifier[:80]!r}, which {problem}.")
        return entities.pop()

    def _completions(self, form: Form, direct: list[Match]) -> list[_Ranked]:
        """Names that the text lacks only a head word of, in the types where nothing fits better."""
        if not (form.stems and self.index.may_complete(form.stems)):
            return []
        settled = types_of(direct)
        # A text that is a name already, such as "polycystic ovaries", is not short for a syndrome.
        is_name = any(match.via == match.entity.name for match in direct)
        by_head: dict[str, list[Name]] = {}
        for head in ("mellitus",) if is_name else HEAD_WORDS:
            names = self.index.with_key(key_of((*form.stems, head)))
            if unsettled := [name for name in names if name.entity.type not in settled]:
                by_head[head] = unsettled
        entities = {head: {name.entity for name in names} for head, names in by_head.items()}
        found: list[_Ranked] = []
        for head, names in by_head.items():
            # "X disease" and "X syndrome" count together where they are one thing.
            heads = {other for other in by_head if entities[other] == entities[head]}
            words = key_of(form.stems).split()
            possessive = form.literal.replace("\u2019", "'").endswith("'s")
            eponym = possessive and any(f"'s {head}" in name.text.casefold() for name in names)
            if eponym or name_fit.implies(words, heads, self.index.retrieve(words, _RETRIEVED)):
                found += [(name_fit.completed(name), name.rank) for name in names]
        return found

    def _without_noun(self, text: str) -> list[_Ranked]:
        """A name followed by its own type: "BRCA1 gene"."""
        name, _, noun = text.strip().rpartition(" ")
        if not name or noun.casefold() not in self.index.nouns:
            return []
        # Not a completed name: where a Cushing syndrome is recorded, "Cushing disease" is something else.
        found = [ranked for ranked in self._named(name) if not name_fit.is_completed(ranked[0])]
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
    """The types of the matches, each once and in their order."""
    return tuple(dict.fromkeys(match.entity.type for match in matches if match.entity.type))


def _level_with_aliases(form: Form, found: list[_Ranked]) -> list[_Ranked]:
    """A symbol that fits but for punctuation only ties with another entry's alias that fits to the letter.

    "COX-2" is an alias of PTGS2, and COX2 is another gene.
    """
    exact = {m.entity: m.score for m, _ in found if m.via.casefold() == form.literal}
    by_type = {entity.type: score for entity, score in sorted(exact.items(), key=lambda pair: pair[1])}
    return [
        (replace(m, score=min(m.score, by_type.get(m.entity.type, 1))), rank)
        if m.entity not in exact
        else (m, rank)
        for m, rank in found
    ]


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
