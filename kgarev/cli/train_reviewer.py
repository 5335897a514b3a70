"""`kgarev train-reviewer`."""

import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kgarev.cli.common import GraphFlag, JsonFlag, note, print_json, reporting, settings, show
from kgarev.cli.flags import Restart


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
    relations: Annotated[
        list[str] | None,
        typer.Option("--relation", metavar="ID", help="Train only this relation. It can be repeated."),
    ] = None,
    false_accepts: Annotated[
        float | None,
        typer.Option(
            "--false-accepts", metavar="RATE", help="The most look-alikes to accept (default: 0.05)."
        ),
    ] = None,
    embeddings: Annotated[
        Path | None,
        typer.Option(
            "--embeddings", metavar="FOLDER", help="Use these, as PyKEEN saved them, and train none."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="For the split and training.")
    ] = None,
    restart: Restart = False,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run", help="Try a few steps of each stage, print the time and memory to expect, and stop."
        ),
    ] = False,
    tensorboard: Annotated[
        Path | None,
        typer.Option("--tensorboard", metavar="FOLDER", help="Write the metrics there for TensorBoard."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train the reviewer that judges the edges a graph lacks. `answer` and `check` then use it."""
    started = time.monotonic()
    from kgarev.graph.catalog import Catalog
    from kgarev.reviewer.checkpoint import CARD
    from kgarev.storage import versions
    from kgarev.train.recipes import read_recipe
    from kgarev.train.reviewer.plan import trainable
    from kgarev.train.reviewer.recipe import ReviewerRecipe

    flags = {
        "relations": relations or None,
        "acceptance.false_accepts": false_accepts,
        "embeddings.folder": embeddings and str(embeddings),
        "seed": seed,
    }
    chosen, recipe = settings(graph=graph), read_recipe(ReviewerRecipe, config, minutes, flags)
    with reporting() as progress:
        catalog = Catalog.of(chosen, progress)
        # Said before the libraries load, which takes a while.
        trainable(chosen.graph, catalog.schema(chosen.graph), recipe)
        progress("Loading the training libraries")
        from kgarev.cli.report_view import summary_table
        from kgarev.train.reviewer import run
        from kgarev.train.reviewer.forecast import Forecast
        from kgarev.train.reviewer.summary import summary

        slot = catalog.reviewer_slot(chosen.graph)
        with closing(catalog.graph(chosen.graph)) as opened:
            given = opened, slot, recipe, chosen.device, progress, started
            report = (
                run.dry_run(*given, tensorboard)
                if dry_run
                else run.train_reviewer(*given, restart, tensorboard)
            )
    if report is None:
        return
    if isinstance(report, Forecast):
        if as_json:
            print_json(asdict(report))
        else:
            show(*report.lines(), "The trial passed, and nothing was changed. Leave out --dry-run to train.")
        return
    folder = versions.current(slot) or slot
    if report.run.seconds > recipe.minutes * 60:
        note(
            f"Even the shortest run took {report.run.seconds / 60:.1f} minutes; allow more for a better one."
        )
    if as_json:
        print_json({"checkpoint": str(folder), **asdict(report)})
    else:
        show(summary_table(report), summary(report), f"Model card: {folder / CARD}")
