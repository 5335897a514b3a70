"""The reviewer's figures beside its baselines', on the report share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from kgarev.reviewer.arrays import Floats, Mask
from kgarev.reviewer.calibration import Calibration
from kgarev.train.reviewer.metrics import FALSE_RATES, Estimate, auroc, auroc_difference, mean, roc
from kgarev.train.reviewer.reliability import Reliability, pooled, reliability
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Share, Sort

BASELINES = {
    "cheap": "Graph score",
    "linear": "Linear score",
    "trees": "Boosted trees",
    "embedding": "Embedding score",
    "degree": "Node degree",
    "text": "Text alone",
    "untuned": "Untuned model",
}
"""The baselines, after the graph score, which is the reviewer less its language model."""
NEGATIVES = {
    "matched": [Sort.MATCHED],
    "random": [Sort.RANDOM],
    "curated": [Sort.CURATED],
    "look_alikes": [Sort.MISTAKE, Sort.CURATED],
}
STRICT_RATE = 0.05
"""The false-accept rate at which scorers are compared, whatever rate the reviewer was given."""
_FEWEST_OF_A_SIDE = 2


@dataclass(frozen=True)
class Baseline:
    """Another scorer, on those of the reviewer's triplets that it covered."""

    true: int
    false: int
    auroc: Estimate
    reviewer_auroc: float
    """On these same triplets."""
    lead: Estimate
    """The reviewer's AUROC less this scorer's."""
    roc: tuple[float, ...]


@dataclass(frozen=True)
class Contrast:
    """The true edges against one kind of negative."""

    true: int
    false: int
    auroc: Estimate
    roc: tuple[float, ...]
    false_accepts: float | None
    """None if nothing is inferred."""
    rivals: dict[str, Baseline]
    """The baselines, by name. `report.json` stores them under this key."""

    @property
    def true_at_strict_rate(self) -> float:
        """The share of true edges above the score that `STRICT_RATE` of these negatives pass."""
        return self.roc[FALSE_RATES.index(STRICT_RATE)]

    def sampled(self, name: str) -> bool:
        """Whether that baseline covered only some of the triplets."""
        return (self.rivals[name].true, self.rivals[name].false) != (self.true, self.false)


@dataclass(frozen=True)
class LookAlikeFigures:
    """The true edges against one kind of look-alike."""

    count: int
    auroc: Estimate
    false_accepts: float
    """For the reviewer's own first candidates, at the threshold of a suggestion."""
    mean_probability: float
    true_at_strict_rate: float
    """The share of true edges above the score that `STRICT_RATE` of this kind pass."""
    mislabelled: float | None
    """The estimated share of the kind that are true edges. None for denials."""


@dataclass(frozen=True)
class Figures:
    """All that is measured of one relation, or the mean over several."""

    against: dict[str, Contrast]
    """By the kind of negative. "matched" is always there."""
    true_accepts: float | None
    reliability: Reliability
    """Against look-alikes of all kinds together; against degree-matched negatives if none was measured."""
    look_alikes: dict[str, LookAlikeFigures]
    """By kind. Empty in a mean over relations."""

    @property
    def worst_accepts(self) -> float | None:
        """The greatest share that is accepted of any kind of look-alike."""
        return max((kind.false_accepts for kind in self.look_alikes.values()), default=None)

    @property
    def matched(self) -> Contrast:
        return self.against["matched"]


def measure(
    scores: Scores,
    calibration: Calibration,
    baselines: Mapping[str, Floats],
    mislabelled: Mapping[str, float],
) -> Figures | None:
    """None if the report share, which no earlier step has seen, has too few scored examples."""
    chosen = scores.scored(Share.REPORT)
    logits, sorts = scores.network[chosen], scores.examples.sorts[chosen]
    others = {"cheap": scores.graph_score, **baselines}
    true = sorts == Sort.TRUE
    against = {}
    for kind, false_sorts in NEGATIVES.items():
        both = true | np.isin(sorts, false_sorts)
        if _has_both_sides(true[both]):
            compared = {name: others[name][chosen][both] for name in BASELINES if name in others}
            against[kind] = _contrast(logits[both], true[both], compared, calibration)
    if "matched" not in against:
        return None
    samples = scores.look_alikes_in(Share.REPORT)
    look_alikes = {
        kind: LookAlikeFigures(
            count=len(false),
            auroc=auroc(logits[true], false),
            false_accepts=_accepts(false, calibration, suggested) or 0.0,
            mean_probability=round(float(_probabilities(false, calibration, suggested).mean()), 4),
            true_at_strict_rate=roc(logits[true], false)[FALSE_RATES.index(STRICT_RATE)],
            mislabelled=mislabelled.get(kind),
        )
        for kinds, suggested in ((samples, False), (scores.top_ranked_in(Share.REPORT), True))
        for kind, false in kinds.items()
    }
    false = np.concatenate(list(samples.values())) if samples else logits[sorts == Sort.MATCHED]
    return Figures(
        against,
        _accepts(logits[true], calibration),
        reliability(_probabilities(logits[true], calibration), _probabilities(false, calibration)),
        look_alikes,
    )


def average(parts: Sequence[Figures]) -> Figures:
    """Each figure's mean over the relations that have it. Counts are summed, and reliability is pooled."""
    found = {kind: [part.against[kind] for part in parts if kind in part.against] for kind in NEGATIVES}
    return Figures(
        {kind: _mean_contrast(contrasts) for kind, contrasts in found.items() if contrasts},
        _mean_rate([part.true_accepts for part in parts]),
        pooled([part.reliability for part in parts], [part.matched.true for part in parts]),
        {},
    )


def _contrast(
    logits: Floats, truths: Mask, others: Mapping[str, Floats], calibration: Calibration
) -> Contrast:
    true, false = logits[truths], logits[~truths]
    baselines = {}
    for name, values in others.items():
        covered = np.isfinite(values)
        if _has_both_sides(truths[covered]):
            baselines[name] = _baseline(logits[covered], values[covered], truths[covered])
    return Contrast(
        len(true), len(false), auroc(true, false), roc(true, false), _accepts(false, calibration), baselines
    )


def _baseline(logits: Floats, values: Floats, truths: Mask) -> Baseline:
    true, false = values[truths], values[~truths]
    return Baseline(
        true=len(true),
        false=len(false),
        auroc=auroc(true, false),
        reviewer_auroc=auroc(logits[truths], logits[~truths]).value,
        lead=auroc_difference(logits, values, truths),
        roc=roc(true, false),
    )


def _has_both_sides(truths: Mask) -> bool:
    return bool(min(truths.sum(), (~truths).sum()) >= _FEWEST_OF_A_SIDE)


def _probabilities(logits: Floats, calibration: Calibration, suggested: bool = False) -> Floats:
    return np.array([calibration.probability(logit, suggested) for logit in logits.tolist()], np.float32)


def _accepts(logits: Floats, calibration: Calibration, suggested: bool = False) -> float | None:
    threshold = calibration.threshold(suggested=suggested)
    return None if threshold is None else round(float(np.mean(logits.astype(np.float64) > threshold)), 4)


def _mean_contrast(parts: Sequence[Contrast]) -> Contrast:
    found = {name: [part.rivals[name] for part in parts if name in part.rivals] for name in BASELINES}
    return Contrast(
        true=sum(part.true for part in parts),
        false=sum(part.false for part in parts),
        auroc=mean([part.auroc for part in parts]),
        roc=_mean_curve([part.roc for part in parts]),
        false_accepts=_mean_rate([part.false_accepts for part in parts]),
        rivals={name: _mean_baseline(each) for name, each in found.items() if each},
    )


def _mean_baseline(parts: Sequence[Baseline]) -> Baseline:
    return Baseline(
        true=sum(part.true for part in parts),
        false=sum(part.false for part in parts),
        auroc=mean([part.auroc for part in parts]),
        reviewer_auroc=round(fmean(part.reviewer_auroc for part in parts), 4),
        lead=mean([part.lead for part in parts], least=-1),
        roc=_mean_curve([part.roc for part in parts]),
    )


def _mean_curve(curves: Sequence[tuple[float, ...]]) -> tuple[float, ...]:
    return tuple(np.mean(curves, axis=0).round(3).tolist())


def _mean_rate(rates: Sequence[float | None]) -> float | None:
    known = [rate for rate in rates if rate is not None]
    return round(fmean(known), 4) if known else None
