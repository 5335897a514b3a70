"""`kgarev train-writer`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, print_json, reporting, settings, show


def train_writer(
    source: Annotated[Path, Argument(metavar="FILE", help="From `kgarev answer --explain --save-approved`.")],
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call the writer.")] = "default",
    config: Annotated[Path | None, Option("--config", metavar="FILE", help="A recipe in YAML.")] = None,
    minutes: Annotated[float | None, Option("--minutes", metavar="N", help="The time budget.")] = None,
    device: flags.Device = None,
    restart: flags.Restart = False,
    as_json: JsonFlag = False,
) -> None:
    """Tune a small model on approved answers, to draft the prose of --explain."""
    from kgarev.answering.explanation.approved_answers import read_examples
    from kgarev.storage.versions import checked_name

    chosen, examples = settings(device=device), read_examples(source)
    slot = chosen.home / "writers" / checked_name(name, "writer")
    with reporting() as progress:
        from kgarev.train import writer
        from kgarev.train.recipes import read_recipe

        recipe = read_recipe(writer.WriterRecipe, config, minutes)
        outcome = writer.train_writer(slot, examples, recipe, chosen.device, progress, restart)
    if as_json:
        print_json({"writer": str(slot), "examples": len(examples), "steps": outcome.steps})
    else:
        show(f"Tuned on {len(examples):,} examples, in {outcome.steps:,} steps. Use it with --writer {slot}")
