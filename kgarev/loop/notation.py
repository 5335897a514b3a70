"""The one-line notation in which a model writes a reading. It is only ever parsed into data, never run.

    check: X treats Y
    list compound: compound treats or palliates X and not compound causes Y; except Z; unread "in children"
    top other disease by symptom: X presents symptom and other disease presents symptom

An end is a name's letter, quoted words of the question, or a type as a variable. A quoted verb is one that
the schema lacks.
"""

import re
from collections.abc import Iterable
from typing import cast

from kgarev.graph.schema import Schema
from kgarev.loop.masking import Masked
from kgarev.loop.reading import Ask, End, Reading, Triplet, Variable

MAX_TRIPLETS = 5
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
        self._variable = f"(?:other )?{any_of(self._types)}"

    def pattern(self, negation: bool = True) -> str:
        """Every well-formed reading. Types do not restrict verbs: that would force a wrong one."""
        word = any_of(re.findall(r"\w(?:[\w'+./-]*\w)?", self._masked.rest) or ["_"])
        quoted = f'"{word}(?: {word}){{0,11}}"'
        name = f"(?:{any_of(self._masked.names)}|{quoted})" if self._masked.names else quoted
        end = f"(?:{name}|{self._variable})"
        verb = any_of(self._verbs)
        triplet = (
            f'{"(?:not )?" * negation}{end} (?:{verb}(?: or {verb}){{0,3}}|"[a-z][a-z -]{{1,30}}") {end}'
        )
        variable = self._variable
        ask = f"(?:check{'(?: not)?' * negation}|(?:list|count) {variable}|top {variable} by {variable})"
        formula = f"{ask}: {triplet}(?: (?:and|or) {triplet}){{0,{MAX_TRIPLETS - 1}}}"
        about = f"(?:describe|explain|path): {name}(?:, {name}){{0,3}}"
        return f"none|{about}|{formula}(?:; except {name}){{0,3}}(?:; unread {quoted})?"

    def write(self, reading: Reading) -> str:
        line: str = reading.ask
        if reading.denied:
            line += " not"
        if reading.target:
            line += " " + self.end(reading.target)
        if reading.counted:
            line += " by " + self.end(reading.counted)
        clauses = (" and ".join(map(self.triplet, clause)) for clause in reading.clauses)
        if body := " or ".join(clauses) or ", ".join(map(self.end, reading.subjects)):
            line += ": " + body
        line += "".join(f"; except {self.end(name)}" for name in reading.excluded)
        return line + "".join(f'; unread "{words}"' for words in reading.unread)

    def triplet(self, triplet: Triplet) -> str:
        verbs = " or ".join(verb if verb in self._verbs else f'"{verb}"' for verb in triplet.verbs)
        return f"{'not ' * triplet.negated}{self.end(triplet.head)} {verbs} {self.end(triplet.tail)}"

    def end(self, end: End) -> str:
        if isinstance(end, Variable):
            return "other " * end.other + end.type.lower()
        return self._letters.get(end, f'"{end}"')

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
        if ask in ("none", "describe", "explain", "path"):
            subjects = [self._name(name) for name in body.split(", ") if name]
            return Reading(cast(Ask, ask), subjects=tuple(dict.fromkeys(subjects)))
        variables = (
            [self._typed(text) for text in re.findall(self._variable, wanted)] if ask != "check" else []
        )
        noted = [note.partition(" ") for note in notes]
        return Reading(
            cast(Ask, ask),
            self._clauses(body),
            denied=wanted == "not",
            target=variables[0] if variables else None,
            counted=variables[1] if len(variables) > 1 else None,
            excluded=tuple(self._name(text) for label, _, text in noted if label == "except"),
            unread=tuple(self._name(text) for label, _, text in noted if label == "unread"),
        )

    def _clauses(self, body: str) -> tuple[tuple[Triplet, ...], ...]:
        end = f"({_QUOTED}|{self._variable}|[A-Z])"
        verb = f"(?:{_QUOTED}|{any_of(self._verbs)})"
        triplet = f"(^| or | and )(not )?{end} ({verb}(?: or {verb})*) {end}(?= or | and |$)"
        clauses: list[list[Triplet]] = []
        for joiner, negated, head, verbs, tail in re.findall(triplet, body):
            if joiner != " and ":
                clauses.append([])
            named = tuple(dict.fromkeys(text.strip('"') for text in re.findall(verb, verbs)))
            clauses[-1].append(Triplet(self._end(head), named, self._end(tail), bool(negated)))
        return tuple(tuple(dict.fromkeys(clause)) for clause in clauses)

    def _end(self, text: str) -> End:
        return self._name(text) if text in self._masked.names or text.startswith('"') else self._typed(text)

    def _name(self, text: str) -> str:
        return self._masked.names.get(text, text.strip('"'))

    def _typed(self, text: str) -> Variable:
        if text in self._types:
            return Variable(self._types[text])
        return Variable(self._types[text.removeprefix("other ")], other=True)
