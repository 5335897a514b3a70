"""What decides in a deep reviewer: its figures beside those of each part of it, and its model card."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from kgarev.reviewer.arrays import Floats, Mask
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.checkpoint import CARD
from kgarev.train.deep.examples import DeepExamples
from kgarev.train.reviewer.card_tables import escaped, table
from kgarev.train.reviewer.figures import STRICT_RATE
from kgarev.train.reviewer.metrics import FALSE_RATES, Estimate, auroc, auroc_difference, mean, roc
from kgarev.train.reviewer.reliability import Reliability, pooled, reliability
from kgarev.train.reviewer.split import Share, Sort
from kgarev.train.reviewer.summary import interval

REPORT_FORMAT = 1
GRAPH, UNTUNED, WITH_UNTUNED, NO_PREFIX, WHOLE = "graph", "untuned", "with_untuned", "no_prefix", "whole"
_TITLES = {
    GRAPH: "Graph score alone",
    UNTUNED: "Untuned model alone",
    WITH_UNTUNED: "Both, nothing tuned",
    NO_PREFIX: "Tuned without the prefix",
    WHOLE: "The whole",
}
_MATCHED = "degree-matched"


@dataclass(frozen=True)
class KindFigures:
    """The true edges against one kind of negative."""

    count: int
    auroc: Estimate
    graph_auroc: float
    false_accepts: float


@dataclass(frozen=True)
class DeepFigures:
    """Of one relation on the report share. The false triplets are the mistakes and denials of all kinds."""

    true: int
    false: int
    unsure: float
    """The share of them that the model was asked about."""
    auroc: dict[str, Estimate]
    """By scorer. The untuned model alone is missing, since it read only the unsure."""
    auroc_unsure: dict[str, Estimate]
    gain: Estimate
    """The whole's AUROC less the graph score's."""
    true_at_strict_rate: dict[str, float]
    true_accepts: float
    quick_true_accepts: float
    reliability: Reliability
    kinds: dict[str, KindFigures]
    used: bool
    """Whether the model adds enough on the calibration share to be asked at all."""


@dataclass(frozen=True)
class DeepReport:
    graph: str
    model: str
    processor: str
    seconds: float
    triplets_read: int
    relations: dict[str, DeepFigures]

    def lines(self) -> list[str]:
        """The outcome in a few sentences."""
        parts = list(self.relations.values())
        whole, gain = mean([one.auroc[WHOLE] for one in parts]), mean([one.gain for one in parts], least=-1)
        error = pooled([one.reliability for one in parts], [one.true for one in parts])
        used = [name for name, one in self.relations.items() if one.used]
        return [
            f"Against look-alikes and denials its mean AUROC is {interval(whole)}. "
            f"The language model adds {interval(gain)} to the graph score.",
            f"Calibration error: {error.error:.3f}; sampling noise alone would give {error.noise:.3f}.",
            f"It judges {', '.join(used)}, and leaves any other relation to the quick reviewer."
            if used
            else "The language model adds nothing in any relation, so it will not be asked.",
        ]


def gain_in(share: Share, own: DeepExamples, logits: Floats) -> Estimate | None:
    """The AUROC of the logits less the graph score's. None if the share has too few examples."""
    rows, true = _compared(own, share)
    if min(true.sum(), (~true).sum()) < 2:
        return None
    return auroc_difference(logits[rows], own.graph_score[rows], true)


def measure(
    own: DeepExamples, scorers: Mapping[str, Floats], calibration: Calibration, used: bool
) -> DeepFigures | None:
    """`scorers` have a logit for each example, or NaN."""
    if (gain := gain_in(Share.REPORT, own, scorers[WHOLE])) is None:
        return None
    rows, true = _compared(own, Share.REPORT)
    logits, unsure = {name: values[rows] for name, values in scorers.items()}, own.unsure[rows]
    complete = {name: values for name, values in logits.items() if np.isfinite(values).all()}
    judgements = [calibration.judgement(logit) for logit in scorers[WHOLE].tolist()]
    probability = np.where(own.unsure, [one.probability for one in judgements], own.probability)[rows]
    accepted = np.where(own.unsure, [one.accepted for one in judgements], own.accepted)
    strict = FALSE_RATES.index(STRICT_RATE)
    return DeepFigures(
        true=int(true.sum()),
        false=int((~true).sum()),
        unsure=round(float(unsure.mean()), 3),
        auroc={name: auroc(values[true], values[~true]) for name, values in complete.items()},
        auroc_unsure={
            name: auroc(values[true & unsure], values[~true & unsure])
            for name, values in logits.items()
            if (true & unsure).any() and (~true & unsure).any()
        },
        gain=gain,
        true_at_strict_rate={name: roc(v[true], v[~true])[strict] for name, v in complete.items()},
        true_accepts=round(float(accepted[rows][true].mean()), 3),
        quick_true_accepts=round(float(own.accepted[rows][true].mean()), 3),
        reliability=reliability(probability[true], probability[~true]),
        kinds=_by_kind(own, scorers[WHOLE], accepted),
        used=used,
    )


def _compared(own: DeepExamples, share: Share) -> tuple[Mask, Mask]:
    """The share's true edges and mistakes, and which of those are true."""
    true = own.examples.sorts == Sort.TRUE
    rows = (own.examples.shares == share) & (true | own.examples.mistaken)
    return rows, true[rows]


def _by_kind(own: DeepExamples, logits: Floats, accepted: Mask) -> dict[str, KindFigures]:
    examples, found = own.examples, {}
    reported = examples.shares == Share.REPORT
    true, kinds = (
        reported & (examples.sorts == Sort.TRUE),
        np.where(examples.mistaken, examples.kinds, _MATCHED),
    )
    for kind in np.unique(kinds[reported & ~true]).tolist():
        false = reported & ~true & (kinds == kind)
        found[kind] = KindFigures(
            count=int(false.sum()),
            auroc=auroc(logits[true], logits[false]),
            graph_auroc=auroc(own.graph_score[true], own.graph_score[false]).value,
            false_accepts=round(float(accepted[false].mean()), 3),
        )
    return found


def write_report(folder: Path, report: DeepReport) -> None:
    """The model card, and the same as data."""
    data = {"format_version": REPORT_FORMAT, **asdict(report)}
    (folder / "report.json").write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    (folder / CARD).write_text("\n\n".join(_card(report)) + "\n", encoding="utf-8")


def _card(report: DeepReport) -> list[str]:
    relations = {escaped(name): one for name, one in report.relations.items()}
    return [
        f"# The deep reviewer of {escaped(report.graph)}",
        "A probability of 0.8 means that, among equally many missing edges and look-alikes, four in five "
        "triplets with that score are true.",
        " ".join(map(escaped, report.lines())),
        f"It stands on {escaped(report.model)}, which read {report.triplets_read:,} triplets. The run took "
        f"{report.seconds / 60:.0f} minutes on {escaped(report.processor)}. The model may have read a "
        "held-out edge in its pretraining. That is the knowledge that is wanted of it, but it will know less "
        "of a fact that is new.",
        "## What decides",
        "AUROC of held-out edges against look-alikes, denials and opposites, on examples that nothing was "
        "fitted on.",
        _scorers({name: one.auroc for name, one in relations.items()}),
        "The same, on only those that the quick reviewer was unsure of:",
        _scorers({name: one.auroc_unsure for name, one in relations.items()}),
        "## What it accepts",
        table(
            (
                "Relation",
                "True",
                "False",
                "Unsure",
                "Gain",
                "True at 5%: quick; deep",
                "True accepted: quick; deep",
            ),
            [
                (
                    name,
                    str(one.true),
                    str(one.false),
                    f"{one.unsure:.0%}",
                    interval(one.gain),
                    f"{one.true_at_strict_rate[GRAPH]:.0%}; {one.true_at_strict_rate[WHOLE]:.0%}",
                    f"{one.quick_true_accepts:.0%}; {one.true_accepts:.0%}",
                )
                for name, one in relations.items()
            ],
        ),
        "## Each kind of negative",
        "The quick reviewer's card estimates how many of each are in fact true.",
        table(
            ("Relation", "Kind", "Count", "Graph score", "The whole", "Accepted"),
            [
                (
                    name,
                    kind,
                    str(own.count),
                    f"{own.graph_auroc:.3f}",
                    interval(own.auroc),
                    f"{own.false_accepts:.1%}",
                )
                for name, one in relations.items()
                for kind, own in one.kinds.items()
            ],
        ),
    ]


def _scorers(by_relation: Mapping[str, Mapping[str, Estimate]]) -> str:
    names = [name for name in _TITLES if all(name in own for own in by_relation.values())]
    rows: list[Sequence[str]] = [
        (relation, *(f"{own[name].value:.3f}" for name in names)) for relation, own in by_relation.items()
    ]
    means = (mean([own[name] for own in by_relation.values()]) for name in names)
    return table(
        ("Relation", *(_TITLES[name] for name in names)), [*rows, ("**Mean**", *map(interval, means))]
    )
