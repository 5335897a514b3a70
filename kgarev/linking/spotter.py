"""Finds the names in a question, and leaves its ordinary language alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgarev.claims import Match
from kgarev.graph.schema import Schema
from kgarev.linking import chemicals, english, name_fit
from kgarev.linking.forms import HEAD_WORDS, form_of, is_symbol, stem
from kgarev.linking.linker import Linker, types_of
from kgarev.linking.span_context import is_fragment, is_one_of_several_surnames, overruns, word_after

_LONGEST = 60
"""Words in a name, where each part of a hyphenated word counts."""
_WORD = re.compile(r"(?<!\w['\u2019])\w+(?:['\u2019](?:t|re|ve|ll|d|m)\b)?|(?<=['\u2019])(?!s\b)\w+|\+")
_BREAK = re.compile(r"""[,;:.](?=\s)|[?!()\[\]"\u201c\u201d\n]|\s[-\u2013\u2014/]\s""")
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_QUOTES = "\"'\u201c\u201d\u2018\u2019"


@dataclass(frozen=True)
class Mention:
    """A name in a text. Its ends count characters from 0, and `end` is past it."""

    start: int
    end: int
    text: str
    types: tuple[str, ...]
    """Every type that the text fits, the best first."""


def spot(text: str, linker: Linker, schema: Schema) -> list[Mention]:
    """The names in a text, in order. Where two overlap, the longer wins."""
    found = (_mention(text, start, end, linker, schema) for start, end in _spans(text, linker))
    chosen: list[Mention] = []
    for mention in sorted(
        filter(None, found), key=lambda mention: (mention.start - mention.end, mention.start)
    ):
        if all(mention.end <= other.start or other.end <= mention.start for other in chosen):
            chosen.append(mention)
    # Fragments go only now, so that they have already displaced the still shorter names inside them.
    whole = (mention for mention in chosen if not is_fragment(text, mention.start, mention.end))
    return sorted(whole, key=lambda mention: mention.start)


def _spans(text: str, linker: Linker) -> Iterator[tuple[int, int]]:
    """Runs of words that could be a name or an ID."""
    words = list(_WORD.finditer(text))
    strange = [not _may_be_in_name(text, word, linker) for word in words]
    for first, opening in enumerate(words):
        for last in range(first, min(first + _LONGEST, len(words))):
            start, end = opening.start(), words[last].end()
            # An ID is made of strange words, and has a space only inside its type: "Side Effect::C0027497".
            if any(strange[first : last + 1]) and len(text[start:end].split()) > 3:
                break
            yield _with_brackets(text, start, end)


def _may_be_in_name(text: str, word: re.Match[str], linker: Linker) -> bool:
    # A hyphen may join two halves of one word, and a numeral is read only in context.
    if "-" in text[max(0, word.start() - 1) : word.end() + 1] or len(word[0]) <= 5:
        return True
    stems = form_of(word[0]).stems
    return all(linker.knows(one) or one in chemicals.OTHER_WORDS for one in stems) or bool(
        linker.variants(stems)
    )


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the brackets that a span leaves open."""
    for opening, closing in _BRACKETS:
        while (
            text.count(opening, start, end) > text.count(closing, start, end)
            and text[end : end + 1] == closing
        ):
            end += 1
        if text.count(opening, start, end) < text.count(closing, start, end) and text[:start].endswith(
            opening
        ):
            start -= 1
    return start, end


def _mention(text: str, start: int, end: int, linker: Linker, schema: Schema) -> Mention | None:
    span = text[start:end]
    if len(span) == 1 or not any(map(str.isalpha, span)):
        return None
    matches = linker.named(span)
    if not matches or overruns(text, start, end):
        return None
    if matches[0].how in ("pin", "abbreviation"):
        return Mention(start, end, span, types_of(matches))
    following = word_after(text, end)
    # Capitals mark a symbol only where the rest is not in capitals too.
    capitals = span.isupper() and not (text.isupper() and " " in text)
    if _is_ordinary(span, capitals, following, schema):
        # Quotes, or sheer length, show that a name is meant: "regulation of gene expression".
        quoted = start > 0 and end < len(text) and text[start - 1] in _QUOTES and text[end] in _QUOTES
        meant = quoted or len(_WORD.findall(span)) > 3
        matches = [match for match in matches if meant and match.how == "name"]
    matches = [match for match in matches if _reads_as_name(span, match, following, schema)]
    if is_one_of_several_surnames(text, start, end):
        matches = [match for match in matches if not name_fit.is_completed(match)]
    if not capitals:
        matches = _without_stray_symbols(
            span, [match for match in matches if not _borrows_a_word(span, match)]
        )
    if not matches:
        return None
    if text[end : end + 2] in ("'s", "\u2019s") and name_fit.is_completed(matches[0]):  # "Parkinson's"
        end += 2
    return Mention(start, end, text[start:end], types_of(matches))


def _is_ordinary(span: str, capitals: bool, following: str, schema: Schema) -> bool:
    """Whether a span holds nothing but the language of asking."""
    words = _WORD.findall(span.casefold())
    if capitals and len(words) == 1:
        # ALL is a leukaemia in "Which drugs treat ALL?", and stress in "ALL of these".
        if words[0] == "all":
            return bool(following)
        return words[0] in english.EMPHASIS or english.root(words[0]) in english.nouns_of(schema)
    roots = english.question_roots(schema)
    return all(
        word.isdigit() or word in english.FUNCTION_WORDS or english.root(word) in roots for word in words
    )


def _reads_as_name(span: str, match: Match, following: str, schema: Schema) -> bool:
    """What `link` forgives in a name that stands alone can be chance in running text."""
    unbroken = re.sub(r",(?= (?i:type)\b)|(?<=\b[A-Z])\.|(?<=\bSt)\.", "", span)
    # A syndrome that is named by its features has commas or hyphens between them.
    if unbroken.casefold().replace(", ", "-") == match.via.casefold() and span.endswith(HEAD_WORDS):
        return True
    if not set(_BREAK.findall(unbroken)) <= set(_BREAK.findall(match.via)):
        return False
    # An inverted name, "disease, X-linked", is not in "Is Wilson disease X-linked?".
    if match.via.casefold().startswith(HEAD_WORDS) and "," in match.via and "," not in span:
        return False
    if match.how != "words":
        return True
    words = _WORD.findall(span.casefold())
    named = form_of(match.via).words
    # These words are not the name's when they stand at its edge, though linking may ignore or move them.
    if any(words[edge] in ("of", "the", "and", "or") and words[edge] != named[edge] for edge in (0, -1)):
        return False
    if words[0].isdigit() and words[0] != named[0]:  # "the top 2 diabetes drugs"
        return False
    if name_fit.is_completed(match):
        return following not in HEAD_WORDS
    return not (name_fit.is_reordered(match) and _asks(words, schema))


def _asks(words: Sequence[str], schema: Schema) -> bool:
    """Whether a span opens with the question's own word: "cause death" is not "cause of death"."""
    if words[0] == "type" or "of" in words[1:2]:
        return False
    return english.root(words[0]) in english.question_roots(schema)


def _borrows_a_word(span: str, match: Match) -> bool:
    """Whether a span is an everyday word, which some symbol, brand or eponym happens to be spelt like."""
    words = _WORD.findall(span.casefold())
    symbol = is_symbol(match.via) or is_symbol(match.entity.name)
    if len(words) > 1:  # "step 2" is not STEP2
        return symbol and " " in span and " " not in match.via and all(map(_is_plain, words))
    if is_symbol(match.entity.name) and match.via != match.entity.name and span.isalpha() and span.islower():
        return True  # Symbols have too many aliases for any word list: "meds", "ddx".
    if match.via == match.entity.name and not symbol and not name_fit.is_completed(match):
        return False
    return _is_plain(words[0]) or (len(span) <= 2 and span.isalpha())


def _is_plain(word: str) -> bool:
    lists = (english.EVERYDAY_WORDS, english.FUNCTION_WORDS, english.ASKING_WORDS)
    return word.isdigit() or any(word in words or stem(word) in words for words in lists)


def _without_stray_symbols(span: str, matches: list[Match]) -> list[Match]:
    """A word that is a name in its own right is not also the short symbol spelt like it: "rash" and RASH."""
    short = [match for match in matches if is_symbol(match.via) and len(match.via) <= 5]
    return matches if is_symbol(span) else [match for match in matches if match not in short] or matches
