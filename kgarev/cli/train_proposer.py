"""`kgarev train-proposer`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, print_json, reporting, settings, show


def train_proposer(
    graphs: Annotated[
        list[str] | None,
        Option("--graph", metavar="NAME", help="The graph to train for. Repeat it to learn more schemas."),
    ] = None,
    config: Annotated[Path | None, Option("--config", metavar="FILE", help="A recipe in YAML.")] = None,
    minutes: Annotated[float | None, Option("--minutes", metavar="N", help="The time budget.")] = None,
    device: flags.Device = None,
    restart: flags.Restart = False,
    as_json: JsonFlag = False,
) -> None:
    """Tune the adapter that reads questions, on examples made from a graph's schema.

    `kgarev answer` then uses it for that graph.
    """
    from kgarev.library import Library
    from kgarev.train.proposer.recipe import Recipe
    from kgarev.train.recipes import read_recipe

    chosen, recipe = settings(device=device), read_recipe(Recipe, config, minutes)
    names = graphs or [chosen.graph]
    with reporting() as progress:
        library = Library(chosen.home, progress)
        for name in names:
            library.info(name)  # An unknown graph is refused before torch is loaded.
        from kgarev.train.proposer import run

        folder, report = run.train_proposer(library, names, recipe, chosen.device, progress, restart)
    right, total = sum(report.right.values()), sum(report.total.values())
    if as_json:
        steps = report.outcome.steps
        print_json(
            {"graph": names[0], "checkpoint": str(folder), "steps": steps, "right": right, "of": total}
        )
    else:
        show(f"The proposer of {names[0]} read {right} of {total} fresh examples right.\nIt is in {folder}")
