"""The model card's tables, in Markdown. Names come from the user's graph, and stay text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import fmean

from kgarev.train.reviewer.figures import BASELINES, STRICT_RATE, Contrast, Figures
from kgarev.train.reviewer.metrics import Estimate
from kgarev.train.reviewer.report import ReviewerReport
from kgarev.train.reviewer.summary import interval, percent

# An underscore inside a word is no mark-up, and IDs are full of them.
_MARKUP = re.compile(r"[\\`*\[\]<>|&$~#]|(?<![^\W_])_|_(?![^\W_])")
_MEAN = "**Mean**"
_STRICT = f"True at {STRICT_RATE:.0%}"
_SCORERS = {
    "cheap": "The reviewer without its language model: an ablation, not a baseline",
    "linear": "The graph score's logistic regression alone, which is fitted on degree-matched negatives",
    "trees": "Trees on the embedding scores, path counts and degrees, fitted on the same",
    "embedding": "The embedding model's score, averaged over both directions",
    "degree": "The product of the two ends' degrees in the relation, each plus one",
    "text": "The reviewer's language model, with its own adapter tuned on the names and no prefix",
    "untuned": "The whole language model, asked whether the triplet is true or false",
}


def printable(text: str) -> str:
    """On one line, without control characters."""
    return " ".join("".join(" " if unicodedata.category(c)[0] == "C" else c for c in text).split())


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def scorers(report: ReviewerReport) -> str:
    return table(
        ("Scorer", "What it is"), [(title, _SCORERS[name]) for name, title in report.baselines.items()]
    )


def aurocs(report: ReviewerReport, kind: str) -> str:
    found = [(label, figures.against[kind]) for label, figures in _rows(report) if kind in figures.against]
    if not found:
        return "There are too few of them to measure on."
    # The mean of one relation would only repeat it.
    found = found if len(found) > 2 else found[:1]
    rows = [
        (
            label,
            f"{contrast.true:,}",
            f"{contrast.false:,}",
            _spread(contrast.auroc),
            *_baseline_cells(contrast, report.baselines),
        )
        for label, contrast in found
    ]
    return table(("Relation", "True", "False", "Reviewer", *report.baselines.values()), rows)


def leads(report: ReviewerReport) -> str:
    names = ("cheap", "trees", "text")
    rows = [
        (
            label,
            negatives,
            *(interval(baselines[name].lead, signed=True) if name in baselines else "-" for name in names),
        )
        for kind, negatives in (("look_alikes", "Look-alikes"), ("matched", "Degree-matched"))
        for label, figures in _rows(report)
        if kind in figures.against
        for baselines in [figures.against[kind].rivals]
    ]
    return table(
        ("Relation", "Against", *(f"Reviewer less {BASELINES[name].lower()}" for name in names)), rows
    )


def accepts(report: ReviewerReport) -> str:
    rows = [
        (
            escaped(item.label),
            f"{item.accepted_above:.2f}",
            *_accepted(figures),
            f"{item.lowest_rate:g}",
            "never" if item.suggested_above is None else f"{item.suggested_above:.2f}",
        )
        for item, figures in report.measured
        if item.accepted_above is not None
    ]
    if report.overall and len(rows) > 1:
        rows.append((_MEAN, "", *_accepted(report.overall), "", ""))
    kinds = "True", "Look-alikes", "Matched", "Random", "Curated"
    return table(("Relation", "Accepted above", *kinds, "Lowest rate", "Suggestion accepted above"), rows)


def together(report: ReviewerReport) -> str:
    rows = [
        (
            label,
            f"{contrast.true:,}",
            f"{contrast.false:,}",
            _spread(contrast.auroc),
            percent(contrast.true_at_strict_rate),
            f"{figures.reliability.error:.3f}",
        )
        for label, figures in _rows(report)
        if (contrast := figures.against.get("look_alikes"))
    ]
    return table(("Relation", "True", "Look-alikes", "AUROC", _STRICT, "Calibration error"), rows)


def look_alikes(report: ReviewerReport) -> str:
    rows = [
        (
            escaped(item.label),
            name,
            f"{kind.count:,}",
            _spread(kind.auroc),
            percent(kind.true_at_strict_rate),
            percent(kind.false_accepts),
            f"{kind.mean_probability:.2f}",
            percent(kind.mislabelled),
        )
        for item, figures in report.measured
        for name, kind in figures.look_alikes.items()
    ]
    headings = (
        "Relation",
        "Kind",
        "Look-alikes",
        "AUROC",
        _STRICT,
        "Accepted",
        "Mean probability",
        "Really true",
    )
    return table(headings, rows)


def calibration_errors(report: ReviewerReport) -> str:
    rows = [
        (label, f"{figures.reliability.error:.3f}", f"{figures.reliability.noise:.3f}")
        for label, figures in _rows(report, "**Pooled**")
    ]
    return table(("Relation", "Expected calibration error", "From sampling noise alone"), rows)


def rankings(report: ReviewerReport) -> str:
    found = [(escaped(item.label), item.ranking) for item in report.relations if item.ranking]
    values = [(label, each.edges, each.mrr, each.hits_at_10) for label, each in found]
    if len(values) > 1:
        _, counts, mrrs, hits = zip(*values, strict=True)
        values.append((_MEAN, sum(counts), fmean(mrrs), fmean(hits)))
    rows = [(label, f"{edges:,}", f"{mrr:.3f}", f"{hit:.3f}") for label, edges, mrr, hit in values]
    return table(("Relation", "Edges ranked", "MRR", "Hits@10"), rows)


def silences(report: ReviewerReport) -> str:
    rows = [
        (escaped(item.label), f"{item.edges:,}", item.silent_because)
        for item in report.relations
        if item.silent_because
    ]
    return table(("Relation", "Edges", "Why"), rows)


def _rows(report: ReviewerReport, last: str = _MEAN) -> list[tuple[str, Figures]]:
    rows = [(escaped(item.label), figures) for item, figures in report.measured]
    return [*rows, (last, report.overall)] if report.overall and len(rows) > 1 else rows


def _baseline_cells(contrast: Contrast, names: Iterable[str]) -> Iterable[str]:
    for name in names:
        if (baseline := contrast.rivals.get(name)) is None:
            yield "-"
        elif contrast.sampled(name):
            sample = f"n = {baseline.true + baseline.false:,}; reviewer {baseline.reviewer_auroc:.3f}"
            yield f"{_spread(baseline.auroc)} ({sample})"
        else:
            yield _spread(baseline.auroc)


def _accepted(figures: Figures) -> tuple[str, ...]:
    contrasts = [figures.against.get(kind) for kind in ("look_alikes", "matched", "random", "curated")]
    return percent(figures.true_accepts), *(
        percent(each.false_accepts if each else None) for each in contrasts
    )


def _spread(estimate: Estimate) -> str:
    return f"{estimate.value:.3f} ±{max(estimate.high - estimate.value, estimate.value - estimate.low):.3f}"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return "None."
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))
