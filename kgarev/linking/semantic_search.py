"""The last resort: the name whose vector is nearest to the text's, unless its words rule it out."""

import hashlib
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from kgarev.claims import Match
from kgarev.linking.english import root
from kgarev.linking.forms import Form, form_of, is_marker, is_symbol, key_of, stem
from kgarev.linking.index import Index, Name
from kgarev.linking.typos import are_opposed
from kgarev.models.encoder import Encoder
from kgarev.storage.versions import make_private

Vectors = NDArray[np.float32]
_LEAST = 0.7
_COVERAGE = 0.3
"""How much of a fit is the coverage of the name's words. The rest is the cosine of the two wholes."""
_GENERIC = frozenset({"disease", "disorder", "syndrome", "of", "the", "type", "and", "or", "nos"})
_TURNING = frozenset({"non", "not", "no", "and", "or"})
_BEST_SCORE = 0.55
_MOST_ENCODED = 3000
"""All the names of a type are encoded if it has no more. Otherwise BM25 picks those to compare."""
_RETRIEVED = 100
_ENDINGS = ("ic", "ive", "ed", "al", "ous", "ory", "ar")
_FORMAT = "1"


class SemanticSearch:
    """Finds the names that are closest in meaning to a text."""

    def __init__(self, index: Index, encoder: Encoder, folder: Path) -> None:
        """Vectors are kept in the folder, under a digest of the encoder and the names."""
        self._index, self._encoder, self._folder = index, encoder, folder
        self._encoded = cache(self._encode_type)
        self._sizes = cache(index.wordy_types)

    def nearest(self, text: str, types: Collection[str] | None) -> list[Match]:
        """The names whose vectors are closest to that of the text, best first."""
        form = form_of(text)
        kinds = [kind for kind in self._sizes() if types is None or kind in types]
        if not kinds or form.symbol or not any(map(self._is_word, form.words, form.stems)):
            return []
        ranked = self._ranked(form, kinds)
        best: dict[str | None, Match] = {}
        for cosine, name in ranked:
            hopeful = cosine + _COVERAGE * (1 - cosine) >= _LEAST and name.entity.type not in best
            if hopeful and self._may_mean(form, name, ranked):
                fit = cosine + _COVERAGE * (self._coverage(form_of(name.text), form) - cosine)
                if fit >= _LEAST:
                    best[name.entity.type] = Match(
                        name.entity, round(_BEST_SCORE * fit, 2), "meaning", name.text
                    )
        return sorted(best.values(), key=lambda match: -match.score)

    def _coverage(self, name: Form, text: Form) -> float:
        """How near the text is to the name's least matched word: "heart disease" lacks "coronary"."""
        own = [word for word in text.words if stem(word) not in _GENERIC] or text.words
        unmatched = [word for word in name.words if stem(word) not in {*_GENERIC, *text.stems}]
        if not unmatched:
            return 1
        vectors = self._encoder.encode([*unmatched, *own])
        return float((vectors[: len(unmatched)] @ vectors[len(unmatched) :].T).max(axis=1).min())

    def _ranked(self, form: Form, kinds: Sequence[str]) -> list[tuple[float, Name]]:
        (vector,) = self._encoder.encode([form.written])
        found: list[tuple[float, Name]] = []
        for names, vectors in self._candidates(form, kinds):
            cosines = vectors @ vector
            found += [(float(cosines[n]), names[n]) for n in np.argsort(-cosines)[:30]]
        return sorted(found, key=lambda pair: -pair[0])

    def _candidates(self, form: Form, kinds: Sequence[str]) -> Iterator[tuple[list[Name], Vectors]]:
        large = {kind for kind in kinds if self._sizes()[kind] > _MOST_ENCODED}
        yield from (self._encoded(kind) for kind in kinds if kind not in large)
        if large:
            words = key_of(form.stems).split()
            cognates = [
                other for word in words if len(word) > 4 for other in self._index.words(word[:5])[:20]
            ]
            keys = (*self._index.retrieve([*words, *cognates], 10 * _RETRIEVED), *words, *cognates)
            names = [
                name
                for key in dict.fromkeys(keys)
                for name in self._index.with_key(key)
                if name.entity.type in large
            ]
            names = names[:_RETRIEVED] + [name for name in names[_RETRIEVED:] if " " not in name.text]
            if names:
                yield names, self._encoder.encode([name.text for name in names])

    def _encode_type(self, kind: str) -> tuple[list[Name], Vectors]:
        names = self._index.of_type(kind)
        texts = [name.text for name in names]
        digest = hashlib.sha256(repr((_FORMAT, self._encoder.name, texts)).encode()).hexdigest()[:32]
        file = self._folder / f"{digest}.safetensors"
        with suppress(OSError, SafetensorError, KeyError):
            return names, load_file(file)["vectors"]
        vectors = self._encoder.encode(texts)
        with suppress(OSError):  # It is only a cache.
            make_private(self._folder)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as unfinished:
                unfinished.write(save({"vectors": vectors}))
            Path(unfinished.name).replace(file)
        return names, vectors

    def _may_mean(self, text: Form, name: Name, ranked: Sequence[tuple[float, Name]]) -> bool:
        """An encoder hardly tells type 1 from type 2, hypo from hyper, or a kind from one of its members."""
        other = form_of(name.text)
        own, theirs = ({*key_of(form.stems).split()} for form in (text, other))
        strange = [
            s
            for w, s in zip(text.words, text.stems, strict=True)
            if s not in theirs and not self._is_word(w, s)
        ]
        if is_symbol(name.text) or not all(
            _is_derived(w, theirs) or (own & theirs and _is_close(w, theirs)) for w in strange
        ):
            return False
        if any(map(is_marker, theirs - own)) or _TURNING & (own ^ theirs):
            return False
        if any(are_opposed(one, two) for one in own - theirs for two in theirs - own):
            return False
        if len(own) == len(theirs) == 1:
            return _is_derived(min(own), theirs)
        roots = set(map(root, own))
        holders = {
            n.entity.identity
            for _, n in ranked
            if n.entity.type == name.entity.type and roots <= set(map(root, form_of(n.entity.name).stems))
        }
        return len(holders) < 2

    def _is_word(self, word: str, stemmed: str) -> bool:
        return is_marker(word) or self._index.knows(stemmed) or self._encoder.knows(word)


def _is_derived(word: str, nouns: Collection[str]) -> bool:
    """Whether it is the adjective of one of them: epileptic, hypertensive."""
    shared = max(Prefix.similarity(word, noun) for noun in nouns)
    return word.endswith(_ENDINGS) and shared >= max(5, len(word) - 4)


def _is_close(word: str, others: Collection[str]) -> bool:
    return len(word) >= 10 and any(OSA.distance(word, other) <= 2 for other in others)
