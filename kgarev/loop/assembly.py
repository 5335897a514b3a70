"""Joins the steps into a loop."""

from collections.abc import Callable, Collection
from typing import Literal

from kgarev.loop.answer import Conclude
from kgarev.loop.generate import Generate
from kgarev.loop.ground import Ground
from kgarev.loop.loop import Loop
from kgarev.loop.outcome import Limits
from kgarev.loop.recall import Recall
from kgarev.loop.review import Review
from kgarev.loop.revise import Revise
from kgarev.loop.search import Breadth, Search
from kgarev.models.base import LanguageModel
from kgarev.names.linker import Linker


def assemble(
    review: Review,
    linker: Linker,
    reader: LanguageModel,
    knower: LanguageModel,
    *,
    taught: Collection[str] | None = None,
    knowledge: Literal["needed", "always", "never"] = "needed",
    closed_world: bool = False,
    max_revisions: int = 2,
    suggestions: int | None = None,
    breadth: Breadth | None = None,
    limits: Limits | None = None,
    report: Callable[[str], None] = lambda step: None,
) -> Loop:
    """`reader` reads and repairs. `knower` proposes from its own knowledge."""
    graph = review.graph
    ground = Ground(linker, graph.schema)
    recall = Recall(knower, graph, ground, knowledge)
    return Loop(
        Generate(Search(reader, breadth or Breadth()), ground, recall, taught),
        ground,
        review,
        Revise(reader, ground, recall),
        Conclude(graph, ground, review, closed_world, suggestions, limits or Limits()),
        max_revisions,
        report,
    )
