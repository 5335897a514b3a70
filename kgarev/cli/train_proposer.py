"""`kgarev train-proposer`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, print_json, reporting, settings, show
from kgarev.errors import InputError

if TYPE_CHECKING:
    from kgarev.train.proposer.card import ProposerReport, ProposerScores


def train_proposer(
    graphs: Annotated[
        list[str] | None,
        Option("--graph", metavar="NAME", help="The graph to train for. Repeat it to learn more schemas."),
    ] = None,
    config: Annotated[Path | None, Option("--config", metavar="FILE", help="A recipe in YAML.")] = None,
    minutes: Annotated[float | None, Option("--minutes", metavar="N", help="The time budget.")] = None,
    pairs: Annotated[
        list[Path] | None,
        Option("--pairs", metavar="FILE", help="Your own questions with their readings, as JSON lines."),
    ] = None,
    left_out: Annotated[
        list[str] | None,
        Option("--leave-out", metavar="NAME", help="A graph to test on, and not to train on."),
    ] = None,
    examples: Annotated[
        Path | None,
        Option("--write-examples", metavar="FILE", help="Write the supervised set, and do not train."),
    ] = None,
    count: Annotated[
        int, Option("--count", metavar="N", min=1, max=1_000_000, help="How many examples to write.")
    ] = 1000,
    device: flags.Device = None,
    restart: flags.Restart = False,
    as_json: JsonFlag = False,
) -> None:
    """Tune the adapter that reads questions, on examples made from a graph's schema.

    `kgarev answer` then uses it for that graph.
    """
    from kgarev.graph.catalog import Catalog
    from kgarev.train.proposer.material import gather
    from kgarev.train.proposer.recipe import ProposerRecipe
    from kgarev.train.recipes import read_recipe

    chosen, recipe = settings(device=device), read_recipe(ProposerRecipe, config, minutes)
    names = graphs or [chosen.graph]
    if both := set(names) & set(left_out or ()):
        raise InputError(f"The graph {min(both)} is both trained on and left out; choose one.")
    with reporting() as progress:
        catalog = Catalog.of(chosen, progress)
        # A wrong graph or pair is refused before torch is loaded.
        material = gather(catalog, names, recipe, pairs or ())
        unseen = {name: gather(catalog, [name], recipe) for name in left_out or ()}
        if examples:
            material.write(examples, count)
        else:
            from kgarev.train.proposer import run

            slot = catalog.proposer_slot(names[0])
            folder, report = run.train_proposer(slot, material, unseen, chosen.device, progress, restart)
    if not examples:
        _print_report(names[0], folder, report, as_json)
    elif as_json:
        print_json({"graph": names[0], "file": str(examples), "examples": count})
    else:
        show(f"{count:,} examples are in {examples}")


def _print_report(graph: str, folder: Path, report: "ProposerReport", as_json: bool) -> None:
    def counts(scores: "ProposerScores") -> dict[str, int]:
        return {"right": scores.right.total(), "of": scores.total.total()}

    if as_json:
        left_out = {name: counts(scores) for name, scores in report.left_out.items()}
        about = {"graph": graph, "checkpoint": str(folder), "steps": report.outcome.steps}
        print_json({**about, **counts(report.scores), "left_out": left_out})
    else:
        others = "".join(f"\nOn {name}, left out: {scores}." for name, scores in report.left_out.items())
        show(f"The proposer of {graph} read {report.scores} fresh examples right.{others}\nIt is in {folder}")
