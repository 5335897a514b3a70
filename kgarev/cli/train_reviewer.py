"""`kgarev train-reviewer`."""

import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.cli.common import GraphFlag, JsonFlag, note, print_json, reporting, settings, show
from kgarev.cli.flags import Restart
from kgarev.errors import InputError
from kgarev.privacy.hub import KNOWLEDGE_MODEL_SIZE

if TYPE_CHECKING:
    from kgarev.settings import Settings
    from kgarev.train.deep.recipe import DeepRecipe
    from kgarev.train.reviewer.forecast import Forecast


def train_reviewer(
    graph: GraphFlag = None,
    config: Annotated[
        Path | None, typer.Option("--config", metavar="FILE", help="A YAML recipe (default: the CPU recipe).")
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(
            "--minutes", metavar="N", help="A time budget for the whole run (default: the recipe's)."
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
    deep: Annotated[
        bool,
        typer.Option(
            "--deep",
            help=f"Add a deep reviewer to the graph's quick one. It downloads {KNOWLEDGE_MODEL_SIZE}.",
        ),
    ] = False,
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
    chosen = settings(graph=graph)
    if deep:
        from kgarev.train.deep.recipe import DeepRecipe

        if embeddings:
            raise InputError(
                "A deep reviewer uses the quick one's embeddings; give --embeddings to that run."
            )
        own = read_recipe(DeepRecipe, config, minutes, flags)
        _train_deep(chosen, own, started, restart, tensorboard, dry_run, as_json)
        return
    recipe = read_recipe(ReviewerRecipe, config, minutes, flags)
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
        _show_forecast(report, as_json)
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


def _train_deep(
    chosen: "Settings",
    recipe: "DeepRecipe",
    started: float,
    restart: bool,
    tensorboard: Path | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    from kgarev.graph.catalog import Catalog
    from kgarev.reviewer.checkpoint import CARD
    from kgarev.storage import versions

    with reporting() as progress:
        catalog = Catalog.of(chosen, progress)
        with closing(catalog.graph(chosen.graph)) as opened:
            progress("Loading the training libraries")
            from kgarev.reviewer.deep.checkpoint import FOLDER
            from kgarev.train.deep.run import train_deep_reviewer
            from kgarev.train.reviewer.forecast import Forecast

            slot = catalog.reviewer_slot(chosen.graph)
            given = opened, slot, recipe, chosen.device, progress, started
            report = train_deep_reviewer(*given, restart, tensorboard, dry_run)
    folder = versions.current(slot) or slot
    if isinstance(report, Forecast):
        _show_forecast(report, as_json)
    elif as_json:
        print_json({"checkpoint": str(folder), **asdict(report)})
    else:
        show(*report.lines(), f"Model card: {folder / FOLDER / CARD}")


def _show_forecast(forecast: "Forecast", as_json: bool) -> None:
    if as_json:
        print_json(asdict(forecast))
    else:
        show(*forecast.lines(), "The trial passed, and nothing was changed. Leave out --dry-run to train.")
