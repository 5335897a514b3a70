"""Joins the steps into a loop."""

from collections.abc import Callable, Collection
from typing import Literal

from kgarev.answering.readings.evaluate import ReadingEvaluator
from kgarev.answering.readings.evidence import Limits
from kgarev.linking.linker import Linker
from kgarev.models.base import LanguageModel
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.loop import Loop
from kgarev.pipeline.review import Review
from kgarev.proposers.knowledge.recall import Recall
from kgarev.proposers.reader.beam_search import BeamSearch, SearchWidth
from kgarev.proposers.reader.reader import Reader
from kgarev.proposers.reader.repair import Repair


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
    breadth: SearchWidth | None = None,
    limits: Limits | None = None,
    report: Callable[[str], None] = lambda step: None,
) -> Loop:
    """`reader` reads and repairs. `knower` proposes from its own knowledge."""
    graph = review.graph
    ground = Ground(linker, graph.schema)
    recall = Recall(knower, graph, ground, knowledge)
    return Loop(
        Reader(BeamSearch(reader, breadth or SearchWidth()), ground, recall, taught),
        ground,
        review,
        Repair(reader, ground, recall),
        ReadingEvaluator(graph, ground, review, closed_world, suggestions, limits or Limits()),
        max_revisions,
        report,
    )
