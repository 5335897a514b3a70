"""The model card that stands beside a proposer's weights."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from kgarev.models.proposer import ProposerCheckpoint
from kgarev.train.proposer.recipe import ProposerRecipe
from kgarev.train.schedule import Schedule


@dataclass(frozen=True)
class ProposerScores:
    right: Counter[str] = field(default_factory=Counter)
    """By family of question."""
    total: Counter[str] = field(default_factory=Counter)

    def add(self, family: str, right: bool) -> None:
        self.right[family] += right
        self.total[family] += 1

    def __str__(self) -> str:
        return f"{self.right.total()} of {self.total.total()}"


@dataclass(frozen=True)
class ProposerReport:
    outcome: Schedule
    scores: ProposerScores
    left_out: dict[str, ProposerScores]
    """By graph."""


def write_card(
    folder: Path, proposer: ProposerCheckpoint, recipe: ProposerRecipe, report: ProposerReport
) -> None:
    settings = recipe.model_dump(mode="json")
    if isinstance(recipe.start, Path):
        settings["start"] = "an earlier adapter"
    right, total = report.scores.right, report.scores.total
    rows = "\n".join(f"| {family} | {right[family]} | {count} |" for family, count in total.most_common())
    left_out = "".join(
        f"\nOn {graph}, which was left out of this run: {scores}.\n"
        for graph, scores in report.left_out.items()
    )
    card = f"""\
# Proposer for {", ".join(proposer.graphs)}

A LoRA adapter for `{proposer.model}`. Shown a graph's schema and a question with its names
masked, it writes the question's reading. It is never asked for facts.

## Data

Questions generated from the schemas of these graphs, and from invented schemas, with kgarev's own
model-written sentence frames, and any pairs that were added with `--pairs`.
The frames hold no benchmark question.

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
| all | {right.total()} | {total.total()} |
{left_out}
## Limits

It reads English only. It can misread a question, which is why every answer shows its reading.
"""
    (folder / "README.md").write_text(card, encoding="utf-8")
