"""Matches that are likely and not certain. They are offered, and never verify anything by themselves."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.claims import How, Match
from kgarev.errors import ModelError
from kgarev.linking import chemicals
from kgarev.linking.english import words
from kgarev.linking.forms import Form, form_of, is_symbol, key_of, stem
from kgarev.linking.linker import INITIALS_SCORE, Linker
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from kgarev.linking.semantic_search import SemanticSearch
    from kgarev.models.encoder import Encoder

_FORM_SCORE, _BROADER_SCORE = 0.58, 0.56
_SUBTYPE = re.compile(r"(?i).*?\w[- ](?:positive|negative|related|induced|associated|resistant) +(.+)")
# These say how a disease came about or how bad it is, and leave it that disease. "Pulmonary" does not.
_QUALIFIERS = frozenset(map(stem, words("""
    familial hereditary inherited nonhereditary sporadic idiopathic severe mild moderate recurrent refractory
    advanced metastatic early late onset symptomatic asymptomatic uncontrolled untreated
""")))  # fmt: skip


class NameSearch:
    """The linker's own matches, or else the first kind of guess that finds any."""

    def __init__(
        self,
        linker: Linker,
        encoder: "Encoder | None" = None,
        folder: Path = Path(),
        progress: Progress = silent,
    ) -> None:
        self._linker, self._encoder, self._folder, self._progress = linker, encoder, folder, progress

    def __call__(self, text: str, types: Collection[str] | None = None, context: str = "") -> list[Match]:
        """The context, or the text itself, may define an abbreviation."""
        linker = self._linker.given(f"{context}\n{text}") if context or "(" in text else self._linker
        anywhere = linker.link(text, None, limit=None)
        if found := [match for match in anywhere if types is None or match.entity.type in types]:
            return found[:10]
        text = linker.spelt_out(text)
        form = form_of(text)
        found = (
            ([] if anywhere else self._linker.mended(text, types))
            or self._one_thing(self._other_forms(form), types, _FORM_SCORE, "form")
            or self._one_thing(self._unqualified(form), types, _BROADER_SCORE, "broader")
            or self._one_thing([linker.abbreviated(text, types or ())], types, INITIALS_SCORE, "initials")
        )
        return found or self._by_meaning(text, types)

    def _by_meaning(self, text: str, types: Collection[str] | None) -> list[Match]:
        try:
            return self._meanings.nearest(text, types) if self._meanings else []
        except ModelError as error:
            self._meanings = None
            self._progress(f"{error} Names are matched by their words alone.")
            return []

    @cached_property
    def _meanings(self) -> "SemanticSearch | None":
        if self._encoder is None:
            return None
        from kgarev.linking.semantic_search import SemanticSearch

        return SemanticSearch(self._linker.index, self._encoder, self._folder)

    @cached_property
    def _products(self) -> dict[str, list[str]]:
        """From an active part to the keys of the names that add a salt or a dosage form to it."""
        table: dict[str, list[str]] = {}
        for key in self._linker.index.phrases():
            if part := chemicals.active_part(key.split()):
                table.setdefault(key_of(part), []).append(key)
        return table

    def _other_forms(self, form: Form) -> Iterator[list[Match]]:
        if form.symbol and len(form.written) < 8:
            return
        linker, part = self._linker, chemicals.active_part(form.stems)
        if part:
            yield linker.named(" ".join(part)) or linker.misspelt(" ".join(part))
        if 1 < len(form.stems) <= 3 and linker.knows(closed := stem("".join(form.words))):
            yield linker.named(closed)
        for text in (form.written, *chemicals.other_isomers(form.written, form.stems)):
            if text != form.written:
                yield linker.named(text)
            # Another spelling, though this one is a word of some other name.
            if text.isalpha():
                yield self._keyed(linker.vocabulary.variants(stem(text.lower())))
        own = part or form.stems
        yield self._keyed(self._products.get(key_of(own), ()))
        if len(own) == 1:
            yield self._keyed(
                product for key in linker.variants(own) for product in self._products.get(key, ())
            )

    def _keyed(self, keys: Iterable[str]) -> list[Match]:
        return [
            Match(name.entity, 0, "form", name.text)
            for key in keys
            for name in self._linker.index.with_key(key)
        ]

    def _unqualified(self, form: Form) -> Iterator[list[Match]]:
        if not _QUALIFIERS.isdisjoint(form.stems):
            rest = (
                word
                for word, stemmed in zip(form.words, form.stems, strict=True)
                if stemmed not in _QUALIFIERS
            )
            yield self._linker.named(" ".join(rest))
        if subtype := _SUBTYPE.fullmatch(form.written):
            yield self._linker.named(subtype[1])

    def _one_thing(
        self, attempts: Iterable[list[Match]], types: Collection[str] | None, score: float, how: How
    ) -> list[Match]:
        """The first attempt that finds one thing of a type, and not several."""
        for attempt in filter(None, attempts):
            found = [
                m
                for m in attempt
                if (types is None or m.entity.type in types) and not (is_symbol(m.via) and len(m.via) < 8)
            ]
            best = {m.entity: m for m in found if m.score == found[0].score}
            if best and len({entity.identity for entity in best}) == len({entity.type for entity in best}):
                return [Match(match.entity, score, how, match.via) for match in best.values()]
        return []
