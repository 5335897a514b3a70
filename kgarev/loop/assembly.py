"""Joins the steps into a loop."""

from collections.abc import Callable
from typing import Literal

from kgarev.loop.answer import Conclude
from kgarev.loop.generate import Generate
from kgarev.loop.ground import Ground
from kgarev.loop.loop import Loop
from kgarev.loop.recall import Recall
from kgarev.loop.review import Review
from kgarev.loop.revise import Revise
from kgarev.models.base import LanguageModel
from kgarev.names.linker import Linker


def assemble(
    review: Review,
    linker: Linker,
    reader: LanguageModel,
    knower: LanguageModel,
    *,
    knowledge: Literal["needed", "always", "never"] = "needed",
    closed_world: bool = False,
    max_revisions: int = 2,
    report: Callable[[str], None] = lambda step: None,
) -> Loop:
    """`reader` reads and repairs. `knower` proposes from its own knowledge."""
    graph = review.graph
    ground, recall = Ground(linker, graph.schema), Recall(knower, graph, linker, knowledge)
    return Loop(
        Generate(reader, linker, graph.schema, recall),
        ground,
        review,
        Revise(reader, ground, recall),
        Conclude(graph, ground, review, closed_world),
        max_revisions,
        report,
    )
