"""The one-line notation in which a model writes a reading. It is only ever parsed into data, never run.

    check: X treats Y
    list compound: compound treats or palliates X and not compound causes Y; except Z; unread "in children"
    list disease: disease presents X, Y, Z and not disease presents V / W
    top 3 pathway by gene: gene participates pathway and X associates gene
    check: X binds gene; gene more than Y
    check: X has phenotype Y; with frequency

An end is a name's letter, quoted words of the question, or a type as a variable. Names with commas between
them must all hold; of names with slashes, any. A quoted verb is one that the schema lacks.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import cast, get_args

from kgarev.graph.schema import Schema
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import (
    ORDINALS,
    About,
    Ask,
    Bound,
    Clause,
    Comparison,
    Detail,
    End,
    Reading,
    Triplet,
    Variable,
)

MAX_TRIPLETS = 6
"""As written, where one triplet may hold several names."""
MAX_NAMES = 12
MAX_CLAUSES = 24
ALL, ANY = ", ", " / "
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VALUES = {word: value for value, word in enumerate(NUMBERS)} | {"twelve": 12, "twenty": 20, "fifty": 50}
_ABOUT = get_args(About)
_QUOTED = r'"[^"]+"'


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of the words, the longest first."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", word) for word in ordered) + ")"


class Notation:
    def __init__(self, schema: Schema, masked: Masked) -> None:
        self._masked = masked
        self._letters = {name: letter for letter, name in masked.names.items()}
        self._types = {type.name.lower(): type.name for type in schema.types}
        self._verbs = {relation.name for relation in schema.relations}
        self._variable = f"(?:other |third )?{any_of(self._types)}"
        words = re.findall(r"(?<![\w.,-])\w+(?![.,]?[\w-])", masked.rest.casefold())
        self._numbers = {
            word: _VALUES.get(word) or int(word)
            for word in words
            if _VALUES.get(word) or re.fullmatch("[0-9]{1,6}", word)
        }

    def pattern(self, negation: bool = True) -> str:
        """Every well-formed reading. Types do not restrict verbs: that would force a wrong one."""
        word = any_of(re.findall(r"\w(?:[\w'+./-]*\w)?", self._masked.rest) or ["_"])
        quoted = f'"{word}(?: {word}){{0,11}}"'
        name = f"(?:{any_of(self._masked.names)}|{quoted})" if self._masked.names else quoted
        more = f"{{1,{MAX_NAMES - 1}}}"
        names, variable = f"{name}(?:(?:{ALL}{name}){more})?", self._variable
        end = f"(?:{name}(?:(?:{ALL}{name}){more}|(?:{ANY}{name}){more})?|{variable})"
        verb = any_of(self._verbs)
        denial, check = ("(?:not )?", "check(?: not)?") if negation else ("", "check")
        triplet = f'{denial}{end} (?:{verb}(?: or {verb}){{0,3}}|"[a-z][a-z -]{{1,30}}") {end}'
        ranking = f"(?:top|bottom)(?: {any_of([*self._numbers, 'all'])})? {variable} by {variable}"
        ask = f"(?:{check}|(?:list|count|compare) {variable}|{ranking})"
        formula = f"{ask}: {triplet}(?: (?:and|or) {triplet}){{0,{MAX_TRIPLETS - 1}}}"
        than = f"(?:{any_of(self._numbers)}|{name})" if self._numbers else name
        bound = f"(?:; {variable} {any_of(get_args(Comparison))} {than})?"
        detail = f"(?:; with {any_of(get_args(Detail))})?"
        notes = f"{bound}(?:; among {names})?(?:; except {names})?{detail}(?:; unread {quoted})?"
        return f"none|several|{any_of(_ABOUT)}: {name}(?:{ALL}{name}){{0,3}}|{formula}{notes}"

    def write(self, reading: Reading) -> str:
        line: str = reading.ask
        if reading.denied:
            line += " not"
        if reading.places != 1:
            line += " " + (self._spelt(reading.places) if reading.places else "all")
        if reading.target:
            line += " " + reading.target.noun
        if reading.counted and not reading.bound:
            line += " by " + reading.counted.noun
        clauses = (" and ".join(map(self.triplet, clause)) for clause in reading.clauses)
        if body := " or ".join(clauses) or ALL.join(map(self.end, reading.subjects)):
            line += ": " + body
        if reading.counted and (bound := reading.bound):
            than = self._spelt(bound.than) if isinstance(bound.than, int) else self.end(bound.than)
            line += f"; {reading.counted.noun} {bound.comparison} {than}"
        for label, names in (("among", reading.among), ("except", reading.excluded)):
            if names:
                line += f"; {label} {ALL.join(map(self.end, names))}"
        if reading.detail:
            line += f"; with {reading.detail}"
        return line + "".join(f'; unread "{words}"' for words in reading.unread)

    def triplet(self, triplet: Triplet) -> str:
        verbs = " or ".join(verb if verb in self._verbs else f'"{verb}"' for verb in triplet.verbs)
        return f"{'not ' if triplet.negated else ''}{self.end(triplet.head)} {verbs} {self.end(triplet.tail)}"

    def knows(self, triplet: Triplet) -> bool:
        """Whether its verbs are the schema's, and so need no quotes."""
        return self._verbs.issuperset(triplet.verbs)

    def end(self, end: End) -> str:
        return end.noun if isinstance(end, Variable) else self._letters.get(end, f'"{end}"')

    def tidy(self, line: str) -> str:
        """Drop a type before a letter and a final full stop, and quote a verb that the schema lacks."""
        typed = rf"({any_of(self._verbs)})(?= )|(?:{any_of(self._types)}/?)+ (?=[A-Z]\b)"
        line = re.sub(typed, lambda found: found[1] or "", line.removesuffix("."))
        end = f"(?:{_QUOTED}|{self._variable}|[A-Z])"
        alone = re.fullmatch(rf"(.+: (?:not )?{end}) ([a-z][a-z -]+?) ({end})", line)
        if alone and not {*alone[2].split(" or ")} <= self._verbs and "not" not in alone[2].split():
            return f'{alone[1]} "{alone[2]}" {alone[3]}'
        return line

    def parse(self, line: str) -> Reading:
        """The reading in a line that matches `pattern`."""
        opening, _, rest = line.partition(": ")
        body, *notes = rest.split("; ")
        ask, _, wanted = opening.partition(" ")
        if ask in (*_ABOUT, "none", "several"):
            return Reading(cast(Ask, ask), subjects=self._names(body))
        first = wanted.partition(" ")[0]
        variables = [] if ask == "check" else [self._typed(v) for v in re.findall(self._variable, wanted)]
        noted = {label: text for label, _, text in (note.partition(" ") for note in notes)}
        counted, bound = self._bound(notes[0] if notes else "")
        return Reading(
            cast(Ask, ask),
            self._clauses(body),
            denied=wanted == "not",
            target=variables[0] if variables else None,
            counted=variables[1] if variables[1:] else counted,
            places=0 if first == "all" else self._numbers.get(first, 1),
            bound=bound,
            among=self._names(noted.get("among", "")),
            excluded=self._names(noted.get("except", "")),
            unread=self._names(noted.get("unread", "")),
            detail=cast(Detail | None, noted.get("with")),
        )

    def _bound(self, note: str) -> tuple[Variable | None, Bound | None]:
        found = re.fullmatch(f"({self._variable}) ({any_of(get_args(Comparison))}) (.+)", note)
        if not found:
            return None, None
        than = self._numbers[found[3]] if found[3] in self._numbers else self._names(found[3])[0]
        return self._typed(found[1]), Bound(cast(Comparison, found[2]), than)

    def _clauses(self, body: str) -> tuple[Clause, ...]:
        """Alternatives, each a conjunction. One past the limit is kept, so that the audit sees too many."""
        name = f"(?:{_QUOTED}|[A-Z])"
        end = f"({self._variable}|{name}(?:(?:{ALL}|{ANY}){name})*)"
        verb = f"(?:{_QUOTED}|{any_of(self._verbs)})"
        triplet = f"(^| or | and )(not )?{end} ({verb}(?: or {verb})*) {end}(?= or | and |$)"
        written: list[list[list[Clause]]] = []
        for joiner, negated, head, verbs, tail in re.findall(triplet, body):
            if joiner != " and ":
                written.append([])
            named = tuple(dict.fromkeys(text.strip('"') for text in re.findall(verb, verbs)))
            written[-1].append(self._spread(head, named, tail, bool(negated)))
        clauses = (clause for factors in written for clause in _multiplied(factors))
        return tuple(dict.fromkeys(islice(clauses, MAX_CLAUSES + 1)))

    def _spread(self, head: str, verbs: tuple[str, ...], tail: str, negated: bool) -> list[Clause]:
        """One written triplet as alternatives. "Not" covers all of its names, so it swaps and with or."""

        def is_any(end: str) -> bool:
            return (ANY in re.sub(_QUOTED, "", end)) != negated

        def for_head(one: End) -> list[Clause]:
            triplets = tuple(Triplet(one, verbs, other, negated) for other in self._ends(tail))
            return list(zip(triplets)) if is_any(tail) else [triplets]

        parts = [for_head(one) for one in self._ends(head)]
        clauses = (clause for part in parts for clause in part) if is_any(head) else _multiplied(parts)
        return list(islice(clauses, MAX_CLAUSES + 1))

    def _ends(self, text: str) -> tuple[End, ...]:
        return (self._typed(text),) if re.fullmatch(self._variable, text) else self._names(text)

    def _names(self, text: str) -> tuple[str, ...]:
        found = re.findall(f"{_QUOTED}|[A-Z]", text)
        return tuple(dict.fromkeys(self._masked.names.get(name, name.strip('"')) for name in found))

    def _typed(self, text: str) -> Variable:
        if text in self._types:
            return Variable(self._types[text])
        ordinal, _, noun = text.partition(" ")
        return Variable(self._types[noun], ORDINALS.index(ordinal + " "))

    def _spelt(self, number: int) -> str:
        """As the question spells it."""
        return next((word for word, value in self._numbers.items() if value == number), str(number))


def _multiplied(factors: Iterable[list[Clause]]) -> Iterator[Clause]:
    """An "and" of alternatives, as alternatives."""
    return (tuple(dict.fromkeys(t for clause in chosen for t in clause)) for chosen in product(*factors))
