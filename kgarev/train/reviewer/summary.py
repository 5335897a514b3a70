"""A report's main findings in a few sentences, for the terminal and the top of the model card."""

from kgarev.train.reviewer.figures import BASELINES, Contrast, Figures
from kgarev.train.reviewer.metrics import Estimate
from kgarev.train.reviewer.report import ReviewerReport


def summary(report: ReviewerReport) -> str:
    """A sentence or two on each line."""
    if report.overall is None:
        return "Too few edges were held out to measure the reviewer."
    overall, count = report.overall, len(report.measured)
    relations = "relations" if count > 1 else "relation"
    lines = [
        f"Mean AUROC against degree-matched negatives, over {count} {relations}: "
        f"{interval(overall.matched.auroc)}.",
        _on_baselines(overall.matched),
        _on_language_model(overall.matched.rivals["cheap"].lead),
        _on_accepts(overall, sum(figures.true_accepts is not None for _, figures in report.measured)),
        _on_look_alikes(report),
        f"Expected calibration error, pooled: {overall.reliability.error:.3f}; "
        f"sampling noise alone would give {overall.reliability.noise:.3f}.",
    ]
    return "\n".join(filter(None, lines))


def best_baseline(contrast: Contrast) -> str | None:
    """The one that the reviewer leads least, which is fair to those that saw only a sample."""
    leads = {name: baseline.lead.value for name, baseline in contrast.rivals.items() if name != "cheap"}
    return min(leads, key=leads.__getitem__, default=None)


def interval(estimate: Estimate, signed: bool = False) -> str:
    form = "+z.3f" if signed else ".3f"
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def _on_baselines(contrast: Contrast) -> str | None:
    if (name := best_baseline(contrast)) is None:
        return None
    baseline = contrast.rivals[name]
    standing = _by_sign(baseline.lead, "is ahead of it", "is behind it", "cannot be told from it")
    sample = f" on a sample of {baseline.true + baseline.false:,}" if contrast.sampled(name) else ""
    return (
        f"The best baseline, {BASELINES[name].lower()}, reaches {baseline.auroc.value:.3f}{sample}. "
        f"The reviewer {standing}: {interval(baseline.lead, signed=True)}."
    )


def _on_language_model(gain: Estimate) -> str:
    effect = _by_sign(gain, "improves on", "does worse than", "adds nothing measurable to")
    return f"The language model {effect} the graph score that it starts from: {interval(gain, signed=True)}."


def _on_accepts(overall: Figures, count: int) -> str:
    if not count:
        return "No measured relation infers anything."
    where = f"Over the {count} relations that infer" if count > 1 else "In the one relation that infers"
    return (
        f"{where}, it accepts {percent(overall.true_accepts)} of true edges and "
        f"{percent(overall.matched.false_accepts)} of degree-matched negatives."
    )


def _on_look_alikes(report: ReviewerReport) -> str | None:
    kinds = [kind for _, figures in report.measured for kind in figures.look_alikes.values()]
    if not kinds:
        return None
    return (
        f"Against look-alikes its AUROC is {min(kind.auroc.value for kind in kinds):.2f} to "
        f"{max(kind.auroc.value for kind in kinds):.2f}, by relation and kind. It accepts at most "
        f"{percent(max(kind.false_accepts for kind in kinds))} of any kind."
    )


def _by_sign(difference: Estimate, above: str, below: str, unclear: str) -> str:
    return above if difference.low > 0 else below if difference.high < 0 else unclear
