"""A report's main findings in a few sentences, for the terminal and the top of the model card."""

from kgarev.train.reviewer.figures import BASELINES, STRICT_RATE, Contrast, Figures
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
        _on_look_alikes(overall),
        _on_language_model(overall) if report.run.model else None,
        _on_accepts(overall, sum(figures.true_accepts is not None for _, figures in report.measured)),
        _on_kinds(report),
        f"Expected calibration error, pooled: {overall.reliability.error:.3f}; "
        f"sampling noise alone would give {overall.reliability.noise:.3f}.",
    ]
    return "\n".join(filter(None, lines))


def best_baseline(contrast: Contrast) -> str | None:
    """The one that the reviewer leads least, which is fair to those that saw only a sample."""
    # The graph score and its regression are parts of the reviewer.
    leads = {name: one.lead.value for name, one in contrast.rivals.items() if name not in ("cheap", "linear")}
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


def _on_look_alikes(overall: Figures) -> str | None:
    if (contrast := overall.against.get("look_alikes")) is None:
        return None
    return (
        f"Mean AUROC against look-alikes: {interval(contrast.auroc)}. "
        f"{percent(contrast.true_at_strict_rate)} of true edges score above all but "
        f"{STRICT_RATE:.0%} of them."
    )


def _on_language_model(overall: Figures) -> str:
    gain = overall.against.get("look_alikes", overall.matched).rivals["cheap"].lead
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


def _on_kinds(report: ReviewerReport) -> str | None:
    rates = [rate for _, figures in report.measured if (rate := figures.worst_accepts) is not None]
    return f"It accepts at most {percent(max(rates))} of any kind of look-alike." if rates else None


def _by_sign(difference: Estimate, above: str, below: str, unclear: str) -> str:
    return above if difference.low > 0 else below if difference.high < 0 else unclear
