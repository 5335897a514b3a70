"""The forms in which names are compared. A change to the keys needs a new version of the index."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

_GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta", "η": "eta",  # noqa: RUF001
    "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "σ": "sigma", "τ": "tau", "ω": "omega",  # noqa: RUF001
}  # fmt: skip
GREEK_NAMES = tuple(_GREEK.values())
_TO_ASCII = str.maketrans(
    {letter: f" {name} " for letter, name in _GREEK.items()}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u02bc\u2032", "'")
)
HEAD_WORDS = ("disease", "syndrome", "disorder", "mellitus", "pathway")
"""Words that people leave out of a name: "Marfan", "type 2 diabetes", "Wnt signaling"."""
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 30) if number != 20}
_NUMBERED = frozenset({"type", "types", "factor", "class", "grade", "stage", "nerve", "collagen"})
_SUBTYPE = re.compile(r"([ivx]+)([a-h])")
_NUMERALS = frozenset(numeral + letter for numeral in _ROMAN for letter in ("", *"abcdefgh"))
_MOST_WORDS = 1 << 19
"""About the vocabulary of a million names."""
OPTIONAL = frozenset({"of", "the", "type"})
_WORD = re.compile(r"[^\W\d_]+|\d+|[+<>]")
_POSSESSIVE = re.compile(r"(?<=\w)'s\b")
_INNER_HYPHEN = re.compile(r"-(?<=[a-z]-)(?=[a-z])")
_IRREGULAR = {"teeth": "tooth", "feet": "foot", "nuclei": "nucleus", "calculi": "calculus", "grey": "gray"}
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in (
        (r"(?<=..)ies$", "y"),
        (r"(...os|metastas)es$", r"\1is"),
        (r"(ss|x|sh|ch|[^aeo]us)es$", r"\1"),
        (r"(?<![sui])s$", ""),
        (r"(?<=ch)e$|(?<=a)e$", ""),
    )
]
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"[ao]e(?=.)", "e"),
        (r"(?<=...)our(?=$|al$|ed$|ation$)", "or"),
        (r"sulph", "sulf"),
        (r"leuc(?=[oe])", "leuk"),
        (r"(?<=...)is(?=e$|ed$|ing$|ation$)", "iz"),
        (r"(?<=..[tb])re$", "er"),
    )
]
_ANY_BRITISH = re.compile("|".join(pattern.pattern for pattern, _ in _BRITISH))
# With one of these, order carries meaning: a left-to-right shunt is not a right-to-left one.
_DIRECTED = frozenset(
    {"to", "from", "into", "by", "via", "in", "on", "with", "without", "non", "not", "no", "anti", "ratio"}
)


@dataclass(frozen=True)
class Form:
    """A text, from its strictest form to its most forgiving one."""

    written: str
    literal: str
    words: tuple[str, ...]
    """Without case, accents, punctuation or possessives; letters apart from digits; numerals as digits."""
    stems: tuple[str, ...]
    """The words in the singular and in American spelling."""
    closed: tuple[str, ...]
    """The stems when hyphens join words: "co-enzyme" as "coenzyme"."""
    symbol: bool
    """Written like a gene symbol or an acronym, in which every letter counts: KRAS is no plural."""

    @property
    def keys(self) -> set[str]:
        """The index keys under which a name written like this text is stored."""
        return {key_of(stems) for stems in {self.stems, self.closed}} - {""}


@lru_cache(maxsize=4096)
def form_of(text: str) -> Form:
    """A text in each of the forms in which names are compared."""
    written, plain = text.strip(), _plain(text)
    words = _words(plain)
    literal = " ".join(text.casefold().split())
    stems = tuple(map(stem, words))
    return Form(
        written, literal, words, stems, _closed_stems(plain) if "-" in plain else stems, is_symbol(written)
    )


def keys_of(text: str) -> set[str]:
    """Two texts that can name the same thing share one of these."""
    plain = _plain(text)
    keys = {key_of(tuple(map(stem, _words(plain))))}
    if "-" in plain:
        keys.add(key_of(_closed_stems(plain)))
    return keys - {""}


def is_symbol(text: str) -> bool:
    """Whether a text is written like a gene symbol or an acronym."""
    if " " in text:
        return False
    if text.isalpha():
        return len(text) <= 7 and text[1:] != text[1:].lower()
    return len(text) <= 12 and (text.isupper() or any(map(str.isdigit, text)))


def is_marker(word: str) -> bool:
    """Whether a word tells the members of a series apart, as a number or a single letter does."""
    return len(word) == 1 or word.isdigit() or word in GREEK_NAMES


@lru_cache(maxsize=_MOST_WORDS)
def stem(word: str) -> str:
    """A lower-case word in the singular and in American spelling."""
    if len(word) <= 3:
        return word
    word = _IRREGULAR.get(word, word)
    if word[-1] in "se":
        for pattern, singular in _PLURALS:
            word, changed = pattern.subn(singular, word)
            if changed:
                break
    if len(word) > 4 and _ANY_BRITISH.search(word):
        for pattern, american in _BRITISH:
            word = pattern.sub(american, word)
    return word


def key_of(stems: Sequence[str]) -> str:
    """The words that matter, in an order that does not depend on how they were written."""
    if len(stems) > 1 and not OPTIONAL.isdisjoint(stems):
        stems = [
            word
            for word, following in zip(stems, (*stems[1:], ""), strict=True)
            if word not in OPTIONAL or (word == "type" and not is_marker(following))
        ]
    if len(stems) == 1 or not _DIRECTED.isdisjoint(stems):
        return " ".join(stems)
    return " ".join(sorted(stems, key=_place))


@lru_cache(maxsize=_MOST_WORDS)
def _place(word: str) -> str:
    """Markers tie, and so keep their order: 1,25-dihydroxy is not 25,1-dihydroxy."""
    return "~" if is_marker(word) else word


def _plain(text: str) -> str:
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_TO_ASCII)
        text = "".join(character for character in decomposed if not unicodedata.combining(character))
    return _POSSESSIVE.sub("", text.lower()) if "'" in text else text.lower()


def _closed_stems(plain: str) -> tuple[str, ...]:
    return tuple(map(stem, _words(_INNER_HYPHEN.sub("", plain))))


def _words(text: str) -> tuple[str, ...]:
    found = _WORD.findall(text)
    if _NUMERALS.isdisjoint(found[1:]):
        return tuple(found)
    return (found[0], *(part for previous, word in pairwise(found) for part in _numeral(word, previous)))


def _numeral(word: str, previous: str) -> list[str]:
    """A Roman numeral as digits, unless it is a letter, as in "trisomy X" and "type 2I"."""
    if word in _ROMAN:
        letter = (word == "x" and previous not in _NUMBERED) or (len(word) == 1 and previous.isdigit())
        return [word if letter else _ROMAN[word]]
    subtype = _SUBTYPE.fullmatch(word)
    if subtype and subtype[1] in _ROMAN and (previous in _NUMBERED or word.startswith("ii")):
        return [_ROMAN[subtype[1]], subtype[2]]
    return [word]
