"""The model card that stands beside a proposer's weights."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from kgarev.models.proposer import Proposer
from kgarev.train.proposer.recipe import Recipe
from kgarev.train.trainer import Outcome


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    right: dict[str, int]
    """By family of question."""
    total: dict[str, int]


def write_card(folder: Path, proposer: Proposer, recipe: Recipe, report: Report) -> None:
    settings = recipe.model_dump(mode="json")
    if isinstance(recipe.start, Path):
        settings["start"] = "an earlier adapter"
    families = sorted(report.total, key=lambda family: -report.total[family])
    rows = "\n".join(f"| {family} | {report.right[family]} | {report.total[family]} |" for family in families)
    card = f"""\
# Proposer for {", ".join(proposer.graphs)}

A LoRA adapter for `{proposer.model}`. Shown a graph's schema and a question with its names
masked, it writes the question's reading. It is never asked for facts.

## Data

Questions generated from the schemas of these graphs, and from invented schemas, with kgarev's own
model-written sentence frames. No benchmark question is among them.

## Recipe

This run took {report.outcome.steps:,} steps of {recipe.examples_per_step} examples, in \
{report.outcome.seconds / 60:.0f} minutes. The final loss was {report.outcome.loss:.2f} an example.

```yaml
{yaml.safe_dump(settings, sort_keys=False)}```

## Figures

Exactly right readings on a fresh draw from the same frames, with the saved weights. People word
questions in more ways than the frames do, so these are upper bounds.

| Family | Right | Of |
|---|---|---|
{rows}
| all | {sum(report.right.values())} | {sum(report.total.values())} |

## Limits

It reads English only. It can misread a question, which is why every answer shows its reading.
"""
    (folder / "README.md").write_text(card, encoding="utf-8")
