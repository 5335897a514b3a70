"""`kgarev train-reviewer`."""

import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.cli.common import GraphFlag, JsonFlag, note, print_json, reporting, safe, settings, show

if TYPE_CHECKING:
    from rich.table import Table

    from kgarev.train.reviewer.report import Report


def train_reviewer(
    graph: GraphFlag = None,
    config: Annotated[
        Path | None, typer.Option("--config", metavar="FILE", help="A YAML recipe (default: the CPU recipe).")
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(
            "--minutes", metavar="N", help="A time budget for the whole run (default: the recipe's, 15)."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train the reviewer that judges the edges a graph lacks. `answer` and `check` then use it."""
    started = time.monotonic()
    from kgarev import storage
    from kgarev.library import Library
    from kgarev.reviewer.checkpoint import CARD
    from kgarev.train.recipes import read_recipe
    from kgarev.train.reviewer.plan import trainable
    from kgarev.train.reviewer.recipe import Recipe

    chosen, recipe = settings(graph=graph), read_recipe(Recipe, config, minutes)
    with reporting() as progress:
        library = Library(chosen.home, progress)
        # Said before the libraries load, which takes a while.
        trainable(chosen.graph, library.schema(chosen.graph), recipe)
        progress("Loading the training libraries")
        from kgarev.train.reviewer import run
        from kgarev.train.reviewer.report import summary

        slot = library.reviewer_slot(chosen.graph)
        with closing(library.graph(chosen.graph)) as opened:
            report = run.train_reviewer(opened, slot, recipe, chosen.device, progress, started)
    folder = storage.current(slot) or slot
    if report.seconds > recipe.minutes * 60:
        note(f"Even the shortest run took {report.seconds / 60:.1f} minutes; allow more for a better one.")
    if as_json:
        print_json({"checkpoint": str(folder), **asdict(report)})
    else:
        show(_table(report), summary(report), f"Model card: {folder / CARD}")


def _table(report: "Report") -> "Table":
    from rich.table import Table

    table = Table("Relation", "AUROC, matched", "AUROC, random", "Inference", box=None, pad_edge=False)
    for relation in report.relations:
        figures = relation.figures
        contrasts = (figures.matched, figures.random) if figures else (None, None)
        aurocs = [f"{contrast.auroc:.3f}" if contrast else "-" for contrast in contrasts]
        above = relation.accepted_above
        inference = f"none: {relation.silent_because}" if above is None else f"above {above:.2f}"
        table.add_row(safe(relation.id), *aurocs, inference)
    return table
