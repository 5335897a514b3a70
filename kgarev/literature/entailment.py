"""Whether passages bear a statement out. Code picks the sentences, and an entailment model must then agree.

The model alone would not do: it hardly tells one drug's name from another's, and takes an aim for a finding.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Quote
from kgarev.graph.schema import Schema
from kgarev.linking.abbreviations import definitions
from kgarev.linking.english import FUNCTION_WORDS, question_roots, root
from kgarev.linking.forms import is_marker, is_symbol
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import Mention, spot
from kgarev.literature.passages import Passage, PassageSource
from kgarev.literature.sentences import RETRACTS, is_assertion, is_order
from kgarev.models.cross_encoder import Entailment

LEAST_ENTAILMENT = 0.95
DENIAL = re.compile(
    r"\b(?:not(?! only)|no|never|neither|nor|none|cannot|fail(?:s|ed)? to)\b|n['\u2019]t\b", re.I
)
_LIMIT = re.compile(
    r"(?i)\b(?:only (?:when|in|with)|plus|combin\w+|together with|in (?:children|mice|rats|vitro))\b"
)
_WORD = re.compile(r"\d+(?:\.\d+)?(?:\^[-\u2212]?\d+)?|\w+")
_RETRIEVED = 5
_MOST_WEIGHED = 6
_MOST_QUOTED = 3
_MOST_SYNONYMS = 5
_LEAST_COVERAGE = 0.7


@dataclass(frozen=True)
class Line:
    """A sentence of a passage that may serve as evidence."""

    quote: Quote
    spelt_out: str
    """With the passage's abbreviations in full."""
    names: tuple[Mention, ...]


@dataclass(frozen=True)
class Literature:
    """Finds sentences for a statement with `lines`, and judges them against it with `weigh`."""

    entailment: Entailment
    linker: Linker
    schema: Schema

    def lines(self, source: PassageSource, query: str) -> list[Line]:
        passages = source.search(query, self.synonyms(query), _RETRIEVED)
        return [line for passage in passages for line in self._lines(passage)]

    def synonyms(self, query: str) -> str:
        """The graph's other names for the things in a query, the shortest first."""
        found: list[str] = []
        for name in spot(query, self.linker, self.schema):
            for match in self.linker.best(name.text)[:1]:
                others = sorted(self.linker.index.texts(match.entity), key=len)
                found += [match.entity.name, *[text for text in others if len(text) > 2][:_MOST_SYNONYMS]]
        return "; ".join(dict.fromkeys(found))

    def weigh(self, statement: str, lines: Sequence[Line]) -> list[Quote]:
        """The sentences that support or contradict it."""
        names = spot(statement, self.linker, self.schema)
        premises = [(line, premise) for line in lines if (premise := self._premise(statement, names, line))]
        premises = sorted(premises, key=lambda pair: -coverage(statement, pair[1]))[:_MOST_WEIGHED]
        inferences = self.entailment.infer([(premise, statement) for _, premise in premises])
        quotes = []
        for (line, premise), inference in zip(premises, inferences, strict=True):
            alike = bool(DENIAL.search(_about(names, premise))) == bool(DENIAL.search(statement))
            supports = alike and inference.entails >= LEAST_ENTAILMENT
            # Such a model calls any two unrelated findings a contradiction, so one must hold a denial.
            if supports or (not alike and inference.contradicts >= LEAST_ENTAILMENT):
                probability = round(max(inference.entails, inference.contradicts), 3)
                weighed = replace(line.quote, statement=statement, probability=probability)
                quotes.append(replace(weighed, stance="supports" if supports else "contradicts"))
        # A dissenting sentence goes first, so that no cut hides it.
        return sorted(dict.fromkeys(quotes), key=lambda quote: quote.stance)[:_MOST_QUOTED]

    def related(self, query: str, lines: Sequence[Line], least: float = 0.5) -> list[Line]:
        """The sentences that have the most of a query's words."""
        names = spot(query, self.linker, self.schema)
        shares = {line: coverage(query, self._in_its_words(names, line)[0]) for line in lines}
        return sorted((line for line in shares if shares[line] >= least), key=lambda line: -shares[line])[
            :_MOST_QUOTED
        ]

    def _lines(self, passage: Passage) -> Iterator[Line]:
        if any(map(is_order, passage.text.split("\n"))):
            return  # What stands beside an instruction to a program was put there for one.
        if RETRACTS.search(passage.text):
            return  # Which of its sentences it disowns cannot be told.
        defined = list(definitions(passage.text))
        for sentence in filter(is_assertion, passage.text.split("\n")):
            full = sentence
            for one in defined:
                full = re.sub(
                    rf"{re.escape(one.whole)}|\b{re.escape(one.short)}\b", one.long.replace("\\", ""), full
                )
            quote = Quote(sentence, passage.source, passage.title, passage.origin, page=passage.page)
            yield Line(quote, full, tuple(spot(full, self.linker, self.schema)))

    def _premise(self, statement: str, names: Sequence[Mention], line: Line) -> str | None:
        """The sentence, if it has every name, number and symbol of the statement, and most other words."""
        premise, found = self._in_its_words(names, line)
        exact = {w.casefold() for w in _WORD.findall(statement) if _is_exact(w)}
        present = set(_WORD.findall(premise.casefold()))
        limited = _LIMIT.search(premise) and not _LIMIT.search(statement)
        if found < len(names) or not exact <= present or limited:
            return None
        rest = statement
        for name in names:
            rest = rest.replace(name.text, " ")
        # A word that the graph has no use for may be a name that it lacks.
        rare = _roots(rest) - question_roots(self.schema)
        missing = rare - _roots(premise)
        enough = len(names) > 1 or coverage(statement, premise) >= _LEAST_COVERAGE
        return premise if enough and len(missing) <= (1 - _LEAST_COVERAGE) * len(rare) else None

    def _in_its_words(self, names: Sequence[Mention], line: Line) -> tuple[str, int]:
        """The sentence with those names in place of their synonyms, and how many of them it has."""
        text, found = line.spelt_out, set()
        for own in reversed(line.names):
            if same := [
                name.text for name in names if self.linker.meant(name.text) & self.linker.meant(own.text)
            ]:
                text = text[: own.start] + same[0] + text[own.end :]
                found.update(same)
        return text, sum(name.text in found for name in names)


def _about(names: Sequence[Mention], premise: str) -> str:
    """Less the clauses that follow its last name, where a denial is of something else."""
    end = max((premise.find(name.text) + len(name.text) for name in names), default=0)
    return premise[:end] + re.split(r", and |; ", premise[end:])[0] if names[1:] else premise


def coverage(query: str, text: str) -> float:
    wanted = _roots(query)
    return len(wanted & _roots(text)) / len(wanted) if wanted else 0


def _roots(text: str) -> set[str]:
    return {root(word) for word in re.findall(r"[^\W_]+", text.casefold()) if word not in FUNCTION_WORDS}


def _is_exact(word: str) -> bool:
    return word[0].isdigit() or is_symbol(word) or (is_marker(word.casefold()) and word not in "aAsI")
