"""Writing a report into a checkpoint: as data, as a model card and as a figure."""

import json
from dataclasses import asdict
from pathlib import Path

import yaml

from kgarev.reviewer.calibration import CONFIDENCE, MARGIN
from kgarev.reviewer.checkpoint import CARD
from kgarev.train.reviewer import card_tables as tables
from kgarev.train.reviewer.card_tables import escaped
from kgarev.train.reviewer.figures import STRICT_RATE
from kgarev.train.reviewer.mistakes import LACKING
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
        made_of=_WITH_MODEL if run.model else _WITHOUT_MODEL,
        scorers=tables.scorers(report),
        together=tables.together(report),
        lacking=round(1 / LACKING),
        strict=STRICT_RATE,
        alike=tables.aurocs(report, "look_alikes"),
        matched=tables.aurocs(report, "matched"),
        random=tables.aurocs(report, "random"),
        curated=tables.aurocs(report, "curated"),
        leads=_LEADS.format(leads=tables.leads(report)) if run.model else "",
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
        model=_language_model(run),
        processor=escaped(run.processor),
        processes="process" if run.processes == 1 else "processes",
        minutes=run.seconds / 60,
        memory=f"{run.peak_memory / 1e9:.1f} GB" if run.peak_memory else "not known",
        seed=run.recipe["seed"],
        # Indented, since a name in the recipe could close a fence.
        recipe="\n".join(f"    {line}" for line in recipe.splitlines()),
    )


def _language_model(run: RunFacts) -> str:
    if run.model is None:
        return "None"
    tuned = f"{escaped(run.model)}, {run.tuning_steps:,} steps drawn from {run.tuning_examples:,} examples"
    kept = (
        f"The weights are those of step {run.best_step:,}, which did best on the validation share"
        if run.best_step
        else "The graph score alone did as well in validation, so the language model is muted"
    )
    return f"{tuned}. {kept}. Tuning stopped early" if run.stopped_early else f"{tuned}. {kept}"


_WITHOUT_MODEL = """\
It is a graph score: small networks on embeddings, paths and likeness. It has no language model, and knows
nothing that the graph and its names do not show."""
_WITH_MODEL = (
    "It is a graph score, on embeddings, paths and likeness, that a tuned language model may correct."
)
_LEADS = """\
## What the language model adds

Differences in AUROC, with intervals from a paired bootstrap. The first is what the language model adds to its
inputs; the last is what the graph adds to the text. An interval that spans zero shows no difference.

{leads}

"""
_CARD = """\
# Reviewer for the graph {graph}

A probability of 0.8 means that 8 in 10 triplets with that number are true, if half of those that you ask
about are facts that the graph lacks and half are mistakes that look like facts.

The reviewer, made by `kgarev train-reviewer`, estimates whether an unrecorded triplet is a missing edge.
{made_of}
It is a research tool, and its predictions are neither facts nor medical advice.

{summary}

Every figure is measured on triplets that the embeddings, the fitting and the calibration never saw. Intervals
are 95%. `report.json` holds the same as data.

![ROC curves with baselines, and reliability curves]({figure})

## Look-alikes

They are false triplets that resemble true ones, and the reviewer is fitted, calibrated and measured on them.

| Kind | What it is |
| --- | --- |
| sibling, like name, like edges | A recorded or a held-out edge, with one end replaced by such a node |
| recorded negative | The graph's sources deny it |
| opposite relation | An edge of a relation that says the opposite, as "contraindicated in" does of "treats" |
| proposed by a model | A model volunteered it in an answer, and it was rejected as absent |
| top-ranked | The absent candidate that the reviewer itself puts first. It bears on suggestions alone |

"True at {strict:.0%}" is the share of true edges above the score that {strict:.0%} of the look-alikes pass.
The threshold in use is stricter, since it holds each kind under the rate: see [Acceptance](#acceptance).

### All kinds together, but the top-ranked

{together}

### Each kind

An AUROC under 0.5 means that the kind scores higher than true edges do. An absent edge may be true: the last
column estimates how many of the kind are, if the graph lacks one edge for every {lacking} that it has. It
comes from how often the same rule hits a hidden edge, or for opposites and proposals a recorded one.

{look_alikes}

## AUROC beside the baselines

All scorers judge the same triplets. Where one had time for a sample only, its cell gives the sample's
size and the reviewer's AUROC on that sample. A dash means that it covered too few.

{scorers}

### Against look-alikes

{alike}

### Against degree-matched negatives

They swap tails among the true edges, so that popularity tells nothing. Cite this figure together
with that against look-alikes.

{matched}

### Against random negatives

They keep a true edge's head, and take any tail of the right type. Popularity alone does well here.

{random}

### Against curated negatives

The graph's sources deny them. Someone had reason to check each, so they look more like true edges than
others do.

{curated}

{leads}## Acceptance

Each threshold was set to accept at most {rate} of degree-matched negatives and of every kind of look-alike.
For look-alikes it aims at {aim}, with {confidence:.0%} confidence. The table gives the share that is accepted
of the other kinds of triplet. `--false-accepts` chooses another rate, down to the lowest one shown.
A suggestion, which the reviewer picks itself, must also pass the top-ranked, which lower its probability.

{accepts}

### Relations for which nothing is inferred

{silences}

## Probabilities

A probability is for an even mix of true edges and look-alikes, so 0.5 means that the reviewer cannot tell the
two apart. It is lower still where degree-matched negatives score as the triplet does, and for a suggestion
where the top-ranked do. Where fewer than half of your triplets are true, it is too high.

The error is against all kinds but the top-ranked, over ten bins of equal width. Even perfect probabilities
show some error on a finite sample, which the last column gives.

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
| Language model | {model} |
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
- Paths and embeddings tell benefit from harm only as far as an opposite relation has shown the difference.
- A language model may have met these facts in its own pre-training.

## Citing this run

> Reviewer for the graph {graph} (fingerprint {run.fingerprint:.16}), trained with kgarev
> {report.kgarev_version} on {report.date}, seed {seed}.

Cite the graph's source too, and publish `report.json` with your results: it holds the whole recipe.
"""
