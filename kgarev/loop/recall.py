"""The part of Generate that draws on a model's own knowledge: it fills in blanks about names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kgarev.graph.graph import Graph
from kgarev.graph.schema import Schema
from kgarev.loop import prompts
from kgarev.loop.ground import Ground
from kgarev.loop.inflect import with_s
from kgarev.loop.reading import Reading, Triplet, Variable
from kgarev.models.base import LanguageModel, Request
from kgarev.names.linker import Linker

_MOST_BLANKS = 4
_NAME = r"[A-Za-z0-9][A-Za-z0-9 '()-]{0,40}"
_NAMES = rf"{_NAME}(?:, {_NAME}){{0,2}}\.?"


def open_triplets(name: str, linker: Linker, schema: Schema) -> Iterator[Triplet]:
    """One triplet with a blank for each relation that the name can stand in."""
    matches = linker.link(name)
    types = {match.entity.type for match in matches if match.score == matches[0].score}
    for relation in schema.relations:
        if relation.head in types:
            yield Triplet(name, (relation.name,), Variable(relation.tail))
        if relation.tail in types and not relation.symmetric:
            yield Triplet(Variable(relation.head), (relation.name,), name)


@dataclass(frozen=True)
class Recall:
    model: LanguageModel
    graph: Graph
    linker: Linker
    when: Literal["needed", "always", "never"]

    def __call__(self, question: str, reading: Reading) -> dict[Triplet, tuple[Triplet, ...]]:
        if self.when == "never" or (self.when == "needed" and reading.ask != "explain"):
            return {}
        return {blank: self.fill(question, blank) for blank in self._blanks(reading.names)}

    def fill(
        self, question: str, blank: Triplet, failed: Sequence[str] = (), round: int = 0
    ) -> tuple[Triplet, ...]:
        """The triplets that the model believes. `failed` are earlier ones, each with why it failed."""
        (variable,), (name,), verb = blank.variables, blank.names, blank.verbs[0]
        relation = Ground(self.linker, self.graph.schema)(blank).fits[0].relation
        asked = f"which {with_s(variable.type.lower())}"
        head, tail = (asked, name) if blank.head == variable else (name, asked)
        text = prompts.recall_text(question, relation.wording.format(head=head, tail=tail), failed)
        request = Request(
            "", text, _NAMES, prompts.RECALL_INSTRUCTIONS, prompts.RECALL_EXAMPLES, max_tokens=48
        )
        replies = (reply.strip(" .") for reply in self.model.complete(request).text.split(","))
        names = dict.fromkeys(reply for reply in replies if reply and reply.casefold() != name.casefold())
        ends = ((found, name) if blank.head == variable else (name, found) for found in names)
        return tuple(Triplet(head, (verb,), tail, round=round) for head, tail in ends)

    def _blanks(self, names: Sequence[str]) -> list[Triplet]:
        """Blanks that the graph can check: first those that could join two names, then the narrowest."""
        ground = Ground(self.linker, self.graph.schema)
        sizes: dict[Triplet, tuple[bool, int]] = {}
        for blank in (t for name in names for t in open_triplets(name, self.linker, self.graph.schema)):
            for fit in ground(blank).fits[:1]:
                if rows := self.graph.find(fit.relation.id, fit.heads, fit.tails):
                    sizes[blank] = (fit.relation.head == fit.relation.tail, len(rows))

        def order(blank: Triplet) -> tuple[bool, bool, int]:
            joins = any(b.variables == blank.variables and b.names != blank.names for b in sizes)
            return sizes[blank][0], not joins, sizes[blank][1]

        each = max(1, _MOST_BLANKS // max(1, len(names)))
        by_name = (sorted((b for b in sizes if name in b.names), key=order)[:each] for name in names)
        return [blank for blanks in by_name for blank in blanks][:_MOST_BLANKS]
