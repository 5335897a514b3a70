"""A model's own knowledge as proposer: it fills in blanks about names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kgarev.graph.graph import Graph
from kgarev.graph.mechanisms import has_mechanism
from kgarev.models.base import LanguageModel, Request
from kgarev.phrasebook.inflection import with_s
from kgarev.pipeline.ground import Ground
from kgarev.proposers.knowledge.prompts import NAMES, diagnosis
from kgarev.proposers.reader import prompts
from kgarev.questions.reading import Reading, Triplet, Variable

_MOST_BLANKS = 4


def open_triplets(name: str, ground: Ground) -> Iterator[Triplet]:
    """One triplet with a blank for each relation that the name can stand in."""
    matches = ground.linker.link(name)
    types = {match.entity.type for match in matches if match.score == matches[0].score}
    for relation in ground.schema.relations:
        if relation.head in types:
            yield Triplet(name, (relation.name,), Variable(relation.tail))
        if relation.tail in types and not relation.symmetric:
            yield Triplet(Variable(relation.head), (relation.name,), name)


@dataclass(frozen=True)
class Recall:
    """Asks a model what it knows. With `when` "needed", a reading gets this only for a why or a how."""

    model: LanguageModel
    graph: Graph
    ground: Ground
    when: Literal["needed", "always", "never"]

    def __call__(self, question: str, reading: Reading) -> dict[Triplet, tuple[Triplet, ...]]:
        if self.when == "never" or (self.when == "needed" and reading.ask != "explain"):
            return {}
        subjects = [entity for name in reading.subjects for entity in self.ground.meant(name)]
        if self.when == "needed" and has_mechanism(self.graph, subjects):
            return {}
        return {blank: self.fill(question, blank) for blank in self._blanks(reading.names)}

    def fill(
        self, question: str, blank: Triplet, failed: Sequence[str] = (), round: int = 0
    ) -> tuple[Triplet, ...]:
        """The triplets that the model believes. `failed` are earlier ones, each with why it failed."""
        (variable,), (name,), verb = blank.variables, blank.names, blank.verbs[0]
        relation = self.ground.fits(blank)[0].relation
        asked = f"which {with_s(variable.type.lower())}"
        head, tail = (asked, name) if blank.head == variable else (name, asked)
        text = prompts.recall_text(question, relation.wording.format(head=head, tail=tail), failed)
        request = Request(
            "", text, NAMES, prompts.RECALL_INSTRUCTIONS, prompts.RECALL_EXAMPLES, max_tokens=48
        )
        replies = (reply.strip(" .") for reply in self.model.complete([request])[0].text.split(","))
        names = dict.fromkeys(reply for reply in replies if reply and reply.casefold() != name.casefold())
        ends = ((found, name) if blank.head == variable else (name, found) for found in names)
        return tuple(Triplet(head, (verb,), tail, round=round) for head, tail in ends)

    def diagnoses(self, case: str) -> list[str]:
        """The names of the diseases that the model thinks likeliest."""
        reply = self.model.complete([diagnosis(case)])[0].text
        return [name for part in reply.split(",") if (name := part.strip(" ."))]

    def _blanks(self, names: Sequence[str]) -> list[Triplet]:
        """Blanks that the graph can check, one for each name and type, in the order of the schema.

        Those that could join two of the names come first.
        """
        blanks: dict[tuple[str, Variable], Triplet] = {}
        for name in names:
            for blank in open_triplets(name, self.ground):
                key = (name, blank.variables[0])
                if key not in blanks and any(
                    self.graph.find(fit.relation.id, fit.heads, fit.tails) for fit in self.ground.fits(blank)
                ):
                    blanks[key] = blank
        joining = Counter(variable for _, variable in blanks)
        keys = sorted(blanks, key=lambda key: -joining[key[1]])
        each = max(1, _MOST_BLANKS // max(1, len(names)))
        chosen = (key for name in names for key in [key for key in keys if key[0] == name][:each])
        return [blanks[key] for key in chosen][:_MOST_BLANKS]
