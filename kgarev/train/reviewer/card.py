"""Writing a report into a checkpoint: as data, as a model card and as a figure."""

import json
from dataclasses import asdict
from pathlib import Path

import yaml

from kgarev.reviewer.calibration import CONFIDENCE, MARGIN
from kgarev.reviewer.checkpoint import CARD
from kgarev.train.reviewer import card_tables as tables
from kgarev.train.reviewer.card_tables import escaped
from kgarev.train.reviewer.plot import draw
from kgarev.train.reviewer.report import REPORT, ReviewerReport, RunFacts
from kgarev.train.reviewer.summary import summary

FIGURE = "report.png"


def write_report(folder: Path, report: ReviewerReport) -> None:
    (folder / REPORT).write_text(json.dumps(asdict(report), indent=1) + "\n", encoding="utf-8")
    (folder / CARD).write_text(model_card(report), encoding="utf-8")
    draw(report, folder / FIGURE)


def model_card(report: ReviewerReport) -> str:
    run = report.run
    recipe = yaml.safe_dump(run.recipe, sort_keys=False)
    return _CARD.format(
        report=report,
        run=run,
        graph=escaped(run.graph),
        summary="\n".join(f"- {line}" for line in summary(report).splitlines()),
        figure=FIGURE,
        matched=tables.aurocs(report, "matched"),
        random=tables.aurocs(report, "random"),
        curated=tables.aurocs(report, "curated"),
        leads=tables.leads(report),
        rate=f"{100 * run.recipe['acceptance']['false_accepts']:g}%",
        aim=f"{100 * MARGIN * run.recipe['acceptance']['false_accepts']:g}%",
        look_alikes=tables.look_alikes(report),
        confidence=CONFIDENCE,
        accepts=tables.accepts(report),
        silences=tables.silences(report),
        errors=tables.calibration_errors(report),
        rankings=tables.rankings(report),
        credit=escaped(run.credit) or "not stated",
        embeddings=escaped(run.embedding_model),
        epochs="trained elsewhere" if run.embedding_epochs is None else f"{run.embedding_epochs:.1f} epochs",
        model=escaped(run.recipe["tuning"]["model"]),
        processor=escaped(run.processor),
        processes="process" if run.processes == 1 else "processes",
        kept=_kept(run),
        minutes=run.seconds / 60,
        memory=f"{run.peak_memory / 1e9:.1f} GB" if run.peak_memory else "not known",
        seed=run.recipe["seed"],
        # Indented, since a name in the recipe could close a fence.
        recipe="\n".join(f"    {line}" for line in recipe.splitlines()),
    )


def _kept(run: RunFacts) -> str:
    best = (
        f"Those of step {run.best_step:,}, which did best on the validation share"
        if run.best_step
        else "None: the graph score alone did as well in validation, so the language model is muted"
    )
    return f"{best}. Tuning stopped early" if run.stopped_early else best


_CARD = """\
# Reviewer for the graph {graph}

Made by `kgarev train-reviewer`. It estimates whether a triplet that the graph lacks is a missing edge.
It is a research tool, and its predictions are neither facts nor medical advice.

{summary}

Every figure is measured on edges that the embeddings, the tuning and the calibration never saw. Intervals
are 95%. `report.json` holds the same as data.

![ROC curves with baselines, and reliability curves]({figure})

## AUROC beside the baselines

All scorers judge the same triplets. Where one had time for a sample only, its cell gives the sample's
size and the reviewer's AUROC on that sample. A dash means that it covered too few.

| Scorer | What it is |
| --- | --- |
| Graph score | The reviewer without its language model: an ablation, not a baseline |
| Boosted trees | Trees on the embedding scores, path counts and degrees |
| Embedding score | The embedding model's score, averaged over both directions |
| Node degree | The product of the two ends' degrees in the relation, each plus one |
| Text alone | The reviewer's language model, with its own adapter tuned on the names and no prefix |
| Untuned model | The whole language model, asked whether the triplet is true or false |

### Against degree-matched negatives

They swap tails among the true edges, so that popularity tells nothing. Cite this figure together
with those against look-alikes.

{matched}

### Against random negatives

They keep a true edge's head, and take any tail of the right type. Popularity alone does well here.

{random}

### Against curated negatives

The graph's sources deny them. Someone had reason to check each, so they look more like true edges than
others do.

{curated}

## Look-alikes

They are false triplets that resemble true ones: a recorded edge with one end replaced by a sibling in the
hierarchy, or by a node with a like name or like edges; the absent candidate that the reviewer itself ranks
first; and recorded negatives. An AUROC under 0.5 means that they score higher than true edges do.

{look_alikes}

## What the language model adds

Differences in AUROC against degree-matched negatives, with intervals from a paired bootstrap. The first
is what the language model adds to its inputs; the last is what the graph adds to the text. An interval
that spans zero shows no difference.

{leads}

## Acceptance

Each threshold was set to accept at most {rate} of degree-matched negatives and of every kind of look-alike.
For look-alikes it aims at {aim}, with {confidence:.0%} confidence. The table gives the share that is accepted
of the other kinds of triplet. `--false-accepts` chooses another rate, down to the lowest one shown.

{accepts}

### Relations for which nothing is inferred

{silences}

## Probabilities

A probability assumes **an even mix of true edges and the hardest kind of look-alike**, so 0.5 or less means
that the reviewer cannot tell the two apart. It is lower still where degree-matched negatives score as the
triplet does.

The error is against the kind with the lowest AUROC, over ten bins of equal width. Even perfect
probabilities show some error on a finite sample, which the last column gives.

{errors}

## Embeddings

Filtered ranks among all entities of the right type, in both directions.

{rankings}

## Data and training

| Item | Value |
| --- | --- |
| Graph | {graph}: {run.nodes:,} nodes, {run.edges:,} edges |
| Source | {credit} |
| Fingerprint | `{run.fingerprint}` |
| Hidden from the embeddings | {run.hidden_edges:,} edges: held out, giving those away, or only extracted |
| Hidden from paths too | {run.withheld_edges:,} of them: extracted, or used for calibration and this report |
| Embeddings | {embeddings}, {epochs} |
| Language model | {model}, {run.tuning_steps:,} steps drawn from {run.tuning_examples:,} examples |
| Weights kept | {kept} |
| Processor | {processor}; {run.processes} {processes}, {run.precision} |
| Time | {minutes:.1f} minutes |
| Peak memory | {memory} |

The recipe follows. `recipe.yaml` is the same with its steps pinned, which repeats this run.

{recipe}

## Limits

- The figures come from one split and one seed. Intervals cover the sampling of triplets, taken as
  independent, and not the luck of training.
- Held-out edges resemble recorded ones. Facts that the graph really lacks may be harder to find.
- A negative that is not recorded as one is only absent from the graph, so some are true.
- Paths and embeddings cannot tell benefit from harm.
- The language model may have met these facts in its own pre-training.

## Citing this run

> Reviewer for the graph {graph} (fingerprint {run.fingerprint:.16}), trained with kgarev
> {report.kgarev_version} on {report.date}, seed {seed}.

Cite the graph's source too, and publish `report.json` with your results: it holds the whole recipe.
"""
