"""Makes four-option questions from a graph's own facts, on which the weights of weighing are fitted.

Each describes one entry by a few clues, loosely and with noise, as people do. The other options look like it.
"""

import random
from collections.abc import Iterator

from kgarev.claims import Entity, Question
from kgarev.graph.graph import Graph, Neighbour
from kgarev.linking.forms import form_of
from kgarev.linking.linker import Linker

_TYPES = ("Disease", "Disease", "Drug", "Gene")
_HUB = 400


class QuestionMaker:
    """The same questions for the same graph and seed."""

    def __init__(self, graph: Graph, linker: Linker, seed: int) -> None:
        self._graph, self._linker, self._chance = graph, linker, random.Random(seed)
        self._entities = {type: graph.entities(type) for type in _TYPES}

    def __iter__(self) -> Iterator[tuple[Question, str]]:
        """Questions without end, each with the label of its answer."""
        chance = self._chance
        while True:
            answer = chance.choice(self._entities[chance.choice(_TYPES)])
            if len(self._graph.neighbours([answer])) < 3 or len(others := self._look_alikes(answer)) < 3:
                continue
            options = [answer, *others]
            clues = [self._clue(answer, others) for _ in range(chance.randint(1, 3))]
            clues += [self._aside(options) for _ in range(chance.choice((0, 0, 1, 2, 4)))]
            chance.shuffle(clues)
            names = [option.name for option in options]
            text = f"Which {str(answer.type).lower()} {', and '.join(filter(None, clues))}?"
            yield Question(text, dict(zip("ABCD", names, strict=True))), "A"

    def _look_alikes(self, answer: Entity) -> list[Entity]:
        """Those with a like name, those that share a neighbour with it, and its parents and subtypes."""
        index = self._linker.index
        named = (
            name for key in index.retrieve(form_of(answer.name).stems, 8) for name in index.with_key(key)
        )
        pool = [name.entity for name in named if name.entity.type == answer.type]
        pool += [one.other for one in self._edges(answer) if one.relation.hierarchy][:4]
        for _ in range(4):
            if beside := [
                one for one in self._edges(self._edge(answer).other) if one.other.type == answer.type
            ]:
                pool.append(self._chance.choice(beside).other)
        distinct = list({one.identity: one for one in pool if one.identity != answer.identity}.values())
        return self._chance.sample(distinct, min(3, len(distinct)))

    def _clue(self, answer: Entity, others: list[Entity]) -> str:
        kind, edge = (
            self._chance.choice(("fact", "fact", "path", "definition", "definition", "denial", "family")),
            self._edge(answer),
        )
        definition = self._graph.properties(answer).get("definition")
        if kind == "definition" and definition:
            return f"is described as {self._loosely(definition[0], 0.5, 20)}"
        if kind == "path":
            onward = self._edge(edge.other)
            if onward.other != answer:
                return f"is linked to a {str(edge.other.type).lower()} that {self._fact(onward)}"
        if kind == "family":
            for relative in (one.other for one in self._edges(answer) if one.relation.hierarchy):
                return self._fact(self._edge(relative))
        if kind == "denial":
            own = {one.other for one in self._edges(answer)}
            theirs = [one.other for one in self._edges(self._chance.choice(others)) if one.other not in own]
            if findings := [one for one in theirs if one.type == "Phenotype"]:
                return f"{self._fact(edge)}, but no {self._chance.choice(findings).name}"
        return self._fact(edge)

    def _aside(self, options: list[Entity]) -> str:
        """True of any of the options, or of none."""
        about = self._chance.choice([*options, self._chance.choice(self._entities["Disease"])])
        definition = self._graph.properties(about).get("definition")
        if definition and self._chance.random() < 0.5:
            return self._loosely(definition[0], 0.4, 10)
        return f"came up with {self._name(self._edge(about).other)}" if self._edges(about) else ""

    def _fact(self, edge: Neighbour) -> str:
        name = self._name(edge.other)
        ends = (
            {"head": "", "tail": name} if edge.own_is_head else {"head": f"is such that {name}", "tail": "it"}
        )
        return edge.relation.wording.format(**ends).strip()

    def _name(self, entity: Entity) -> str:
        """Its name, a synonym, some of the words of one, or its definition in the place of a name."""
        if self._chance.random() < 0.3 and (definition := self._graph.properties(entity).get("definition")):
            return self._loosely(definition[0], 0.9, 12)
        name = self._chance.choice([entity.name, self._chance.choice(self._linker.index.texts(entity))])
        return self._loosely(name, 0.7, 8) if self._chance.random() < 0.3 else name

    def _loosely(self, text: str, kept: float, most: int) -> str:
        words = text.replace(".", "").split()
        start = self._chance.randrange(max(1, len(words) - most))
        return (
            " ".join(word for word in words[start : start + most] if self._chance.random() < kept) or words[0]
        )

    def _edge(self, entity: Entity) -> Neighbour:
        """Each of its relations is as likely as another, however many edges it has."""
        edges = self._edges(entity)
        relation = self._chance.choice(sorted({edge.relation.id for edge in edges}))
        return self._chance.choice([edge for edge in edges if edge.relation.id == relation])

    def _edges(self, entity: Entity) -> list[Neighbour]:
        edges = self._graph.neighbours([entity])
        return edges if len(edges) <= _HUB else self._chance.sample(edges, _HUB)
