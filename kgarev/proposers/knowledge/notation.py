"""How a model writes its triplets about a candidate: `disease: gout (it treats); gene: XDH (it targets)`.

The name comes before the relation. A small model that must choose the relation first takes the commonest
words of English, and then makes a name up to suit them. A reply is only ever parsed, and never run.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kgarev.graph.graph import Neighbour
from kgarev.graph.schema import Relation, Schema
from kgarev.proposers.reader.notation import any_of
from kgarev.questions.reading import Triplet

NONE = "none"
MOST_TRIPLETS = 2
NAME = r"[A-Za-z0-9][A-Za-z0-9'/+.-]{0,29}(?: [A-Za-z0-9][A-Za-z0-9'/+.-]{0,29}){0,5}"
"""Up to six words."""
_WRITTEN = re.compile(r"([^:;()]+): *([^:;()]+?) *\(([^()]+)\)")


@dataclass(frozen=True)
class TripletNotation:
    """The grammar for one candidate. It has only the relations in which the graph knows something of it."""

    schema: Schema
    candidate: str
    edges: Sequence[Neighbour]

    def pattern(self, most: int) -> str:
        """A regular expression for up to `most` triplets.

        The first is of another type than the candidate, or the model would begin by naming the candidate.
        """
        nouns = list(dict.fromkeys(noun for noun, _ in self._forms))
        own = self.schema.noun(str(self.edges[0].own.type)).casefold()
        first = self._one([noun for noun in nouns if noun != own] or nouns)
        return f"{first}(?:; {self._one(nouns)}){{0,{most - 1}}}"

    def without(self, tried: Collection[Triplet]) -> "TripletNotation":
        """Less the verbs of some triplets, if any other is left. Asked again, a model repeats itself."""
        verbs = {triplet.verbs[0] for triplet in tried}
        return replace(self, edges=[e for e in self.edges if e.relation.name not in verbs] or self.edges)

    def parse(self, reply: str) -> tuple[Triplet, ...]:
        """Each triplet once. One with the candidate at both ends says nothing, and is dropped."""
        found = self._facts(reply)
        triplets = (
            self.triplet(edge, name) for edge, name in found if name.casefold() != self.candidate.casefold()
        )
        return tuple(dict.fromkeys(triplets))

    def triplet(self, edge: Neighbour, name: str) -> Triplet:
        """From the candidate to a name, by the relation and in the direction of an edge."""
        triplet = Triplet(self.candidate, (edge.relation.name,), name, origin="model")
        return triplet if edge.own_is_head else triplet.turned()

    def other_end(self, triplet: Triplet) -> str:
        """The end that is not the candidate."""
        return str(triplet.tail if triplet.head == self.candidate else triplet.head)

    def like(self, triplet: Triplet, fitting: Collection[Relation]) -> Neighbour:
        """An edge of the candidate with the triplet's verb and direction, of a fitting relation if any."""
        name = self.other_end(triplet)
        alike = (edge for edge in self.edges if self.triplet(edge, name) == triplet)
        return max(alike, key=lambda edge: edge.relation in fitting)

    def write(self, edge: Neighbour, name: str) -> str:
        """That triplet as the model would write it."""
        noun, phrase = self._form(edge)
        return f"{noun}: {name} ({phrase})"

    def tidy(self, line: str) -> str:
        """Of a line from a server that keeps to no grammar, the triplets that do keep to it."""
        kept = [self.write(edge, name) for edge, name in self._facts(line) if re.fullmatch(NAME, name)]
        return "; ".join(kept[:MOST_TRIPLETS])

    def _one(self, nouns: Sequence[str]) -> str:
        phrases = {noun: any_of(phrase for own, phrase in self._forms if own == noun) for noun in nouns}
        forms = (rf"{any_of([noun])}: {NAME} \({phrases[noun]}\)" for noun in nouns)
        return f"(?:{'|'.join(forms)})"

    def _facts(self, reply: str) -> list[tuple[Neighbour, str]]:
        written = (
            ((noun.strip(" ,.-*").casefold(), phrase.strip()), name.strip("\"'"))
            for noun, name, phrase in _WRITTEN.findall(reply)
        )
        return [(self._forms[form], name) for form, name in written if form in self._forms]

    @cached_property
    def _forms(self) -> dict[tuple[str, str], Neighbour]:
        """By noun and phrase, one edge that is written so."""
        kinds = {(edge.relation.id, edge.own_is_head): edge for edge in self.edges}
        return {self._form(kinds[kind]): kinds[kind] for kind in sorted(kinds)}

    def _form(self, edge: Neighbour) -> tuple[str, str]:
        is_head = edge.own_is_head or edge.relation.symmetric
        phrase = edge.relation.wording.format(head="it" if is_head else "", tail="" if is_head else "it")
        noun = self.schema.noun(str(edge.other.type)).casefold()
        if edge.relation.hierarchy:  # Told apart by their phrases alone, the two directions are mixed up.
            noun = f"broader {noun}" if is_head else f"narrower {noun}"
        return noun, " ".join(phrase.split())


def names_pattern(most: int) -> str:
    """A regular expression for up to `most` names, with semicolons between them."""
    return rf"{NAME}(?:; {NAME}){{0,{most - 1}}}"


def some_of_or_none(lines: Iterable[str], most: int) -> str:
    """A regular expression for up to `most` of the lines, or for the word that declines them all."""
    line = any_of(lines)
    return rf"{NONE}|{line}(?:; {line}){{0,{most - 1}}}"
