"""How a model writes the triplets that it volunteers: `(it, treats, gout) (ABCG2, causes, gout)`.

"it" is the candidate that the model was asked about. A reply is only ever parsed, and never run.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kgarev.graph.schema import Relation, Schema
from kgarev.proposers.reader.notation import any_of
from kgarev.questions.reading import Triplet

IT = "it"
NONE = "none"
MOST_TRIPLETS = 3
NAME = r"[A-Za-z0-9][A-Za-z0-9'/+.-]{0,29}(?: [A-Za-z0-9][A-Za-z0-9'/+.-]{0,29}){0,5}"
"""Up to six words."""
_WRITTEN = re.compile(r"\(([^(),]+), ?([^(),]+), ?([^()]+)\)")


@dataclass(frozen=True)
class TripletNotation:
    """The grammar for one candidate.

    If the graph has the candidate, as one of `types`, it is an end of each triplet, and only the relations of
    those types are allowed. Otherwise both ends are free.
    """

    schema: Schema
    candidate: str | None
    types: Collection[str] = ()

    @property
    def pattern(self) -> str:
        """A regular expression for a whole reply."""
        return rf"{self._one}(?: {self._one}){{0,{MOST_TRIPLETS - 1}}}"

    def parse(self, reply: str, round: int = 0) -> tuple[Triplet, ...]:
        """Each triplet once. One with the same name at both ends says nothing, and is dropped."""
        triplets = (
            Triplet(self._name(head), (verb.strip(),), self._name(tail), round=round, origin="model")
            for head, verb, tail in _WRITTEN.findall(reply)
        )
        return tuple(dict.fromkeys(t for t in triplets if str(t.head).casefold() != str(t.tail).casefold()))

    def write(self, triplet: Triplet) -> str:
        """The triplet as the model would write it."""
        head, tail = (IT if end == self.candidate else end for end in (triplet.head, triplet.tail))
        return f"({head}, {triplet.verbs[0]}, {tail})"

    def tidy(self, line: str) -> str:
        """Of a line from a server that keeps to no grammar, the triplets that do keep to it."""
        written = (self.write(triplet) for triplet in self.parse(line))
        return " ".join([one for one in written if re.fullmatch(self._one, one)][:MOST_TRIPLETS])

    @property
    def _one(self) -> str:
        relations = proposable(self.schema)
        forms = []
        if verbs := [relation.name for relation in relations if relation.head in self.types]:
            forms.append(f"{IT}, {any_of(verbs)}, {NAME}")
        if verbs := [relation.name for relation in relations if relation.tail in self.types]:
            forms.append(f"{NAME}, {any_of(verbs)}, {IT}")
        free = f"{NAME}, {any_of(relation.name for relation in relations)}, {NAME}"
        return rf"\((?:{'|'.join(forms) or free})\)"

    def _name(self, end: str) -> str:
        end = end.strip(" .\"'")
        is_candidate = self.candidate and end.casefold() in (IT, self.candidate.casefold())
        return self.candidate if self.candidate and is_candidate else end


def proposable(schema: Schema) -> list[Relation]:
    """The relations worth a model's words: not those that only say that two names are one thing."""
    return [relation for relation in schema.relations if not relation.equivalence]


def names_pattern(most: int) -> str:
    """A regular expression for up to `most` names, with semicolons between them."""
    return rf"{NAME}(?:; {NAME}){{0,{most - 1}}}"


def one_of_or_none(lines: Iterable[str], most: int) -> str:
    """A regular expression for up to `most` of the lines, or for the word that declines them all."""
    line = any_of(lines)
    return rf"{NONE}|{line}(?: {line}){{0,{most - 1}}}"
