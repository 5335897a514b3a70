"""What a training run tells of itself: as data, and as a model card."""

import platform
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import yaml

from kgarev.train.reviewer.calibration import Contrast, Figures

REPORT = "report.json"


@dataclass(frozen=True)
class RelationReport:
    id: str
    edges: int
    silent_because: str | None
    """Why nothing is inferred for the relation. None if its triplets can be accepted."""
    accepted_above: float | None = None
    """The probability that a triplet must pass."""
    figures: Figures | None = None


@dataclass(frozen=True)
class Report:
    graph: str
    fingerprint: str
    credit: str
    nodes: int
    edges: int
    hidden_edges: int
    processor: str
    seconds: float
    embedding_epochs: float
    tuning_examples: int
    tuning_steps: int
    recipe: dict[str, Any]
    relations: tuple[RelationReport, ...]


def processor(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    name = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        name = next(line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    threads = torch.get_num_threads()
    return f"{name}, {threads} thread{'s' * (threads > 1)}"


def model_card(report: Report) -> str:
    measured = [(item, item.figures) for item in report.relations if item.figures]
    aurocs = [
        _row(
            item.id, figures.true, figures.matched.false, *_aurocs(figures.matched), *_aurocs(figures.random)
        )
        for item, figures in measured
    ]
    accepts = [
        _row(
            item.id,
            f"{item.accepted_above:.2f}",
            f"{figures.true_accepts:.1%}",
            f"{figures.matched.false_accepts:.1%}",
            f"{figures.random.false_accepts:.1%}" if figures.random else "-",
        )
        for item, figures in measured
        if item.accepted_above is not None
    ]
    silent = [
        _row(item.id, f"{item.edges:,}", item.silent_because)
        for item in report.relations
        if item.silent_because
    ]
    return _CARD.format(
        report=report,
        model=report.recipe["tuning"]["model"],
        minutes=report.seconds / 60,
        aurocs="\n".join(aurocs),
        summary=summary(report),
        false_accepts=report.recipe["acceptance"]["false_accepts"],
        accepts="\n".join(accepts),
        silent="\n".join([_SILENT, *silent]) if silent else "Every relation can be inferred.",
        recipe=yaml.safe_dump(report.recipe, sort_keys=False),
    )


def summary(report: Report) -> str:
    contrasts = [item.figures.matched for item in report.relations if item.figures]
    if not contrasts:
        return "Too few edges were held out to measure the reviewer."
    full = sum(contrast.auroc for contrast in contrasts) / len(contrasts)
    cheap = sum(contrast.cheap_auroc for contrast in contrasts) / len(contrasts)
    return (
        f"Mean AUROC against matched negatives: {full:.3f}. The cheap score alone reaches {cheap:.3f}, "
        f"so the language model changes it by {full - cheap:+z.3f}."
    )


def _aurocs(contrast: Contrast | None) -> tuple[str, str]:
    return (f"{contrast.auroc:.3f}", f"{contrast.cheap_auroc:.3f}") if contrast else ("-", "-")


def _row(*cells: object) -> str:
    return "| " + " | ".join(" ".join(str(cell).split()).replace("|", "\\|") for cell in cells) + " |"


_SILENT = """\
Nothing is inferred for these relations:

| Relation | Edges | Why |
|---|---|---|"""

_CARD = """\
# Reviewer for the graph `{report.graph}`

Made by `kgarev train-reviewer`. It estimates whether a triplet that the graph lacks is a missing edge.
It is a research tool, and its predictions are neither facts nor medical advice.

## Data

{report.nodes:,} nodes and {report.edges:,} edges, fingerprint `{report.fingerprint}`.
It works with no other graph. {report.hidden_edges:,} edges were hidden from the embeddings and the path
counts: the held-out ones, and those that would give them away.

{report.credit}

## Held-out figures

Measured on edges that the embeddings, the tuning and the calibration never saw. *Matched* negatives swap
tails among those edges, so degree tells nothing. *Random* negatives have any tail of the right type. The
*cheap score* is a logistic regression on embedding scores, degrees and path counts, which the language model
corrects.

| Relation | True | Matched | AUROC, matched | Cheap score alone | AUROC, random | Cheap score alone |
|---|---|---|---|---|---|---|
{aurocs}

{summary}

These come from one split. With 100 true edges, an AUROC near 0.8 is uncertain by about 0.06 either way;
with 1,000, by about 0.02. A negative is only absent from the graph, so some are true.

## Probabilities and acceptance

A probability assumes **an even mix of true edges and degree-matched false ones**. Among arbitrary absent
triplets far fewer are true, and the real chance is then much lower. Each threshold was set on the calibration
share, to accept at most {false_accepts:.0%} of matched negatives. On the report share:

| Relation | Accepted above | True edges accepted | Matched negatives accepted | Random negatives accepted |
|---|---|---|---|---|
{accepts}

{silent}

## Training

{minutes:.1f} minutes on {report.processor}.
ComplEx embeddings had {report.embedding_epochs:.1f} epochs. The alignment network and a LoRA adapter on
`{model}` had {report.tuning_steps:,} steps, drawn from {report.tuning_examples:,} examples.

```yaml
{recipe}```
"""
