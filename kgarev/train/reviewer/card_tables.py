"""The model card's tables, in Markdown. Names come from the user's graph, and stay text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import fmean

from kgarev.train.reviewer.figures import BASELINES, Contrast, Figures
from kgarev.train.reviewer.metrics import Estimate
from kgarev.train.reviewer.report import ReviewerReport
from kgarev.train.reviewer.summary import interval, percent

# An underscore inside a word is no mark-up, and IDs are full of them.
_MARKUP = re.compile(r"[\\`*\[\]<>|&$~#]|(?<![^\W_])_|_(?![^\W_])")
_MEAN = "**Mean**"


def printable(text: str) -> str:
    """On one line, without control characters."""
    return " ".join("".join(" " if unicodedata.category(c)[0] == "C" else c for c in text).split())


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def aurocs(report: ReviewerReport, kind: str) -> str:
    found = [(label, figures.against[kind]) for label, figures in _rows(report) if kind in figures.against]
    if not found:
        return f"There are too few {kind} negatives to measure on."
    # The mean of one relation would only repeat it.
    found = found if len(found) > 2 else found[:1]
    rows = [
        (
            label,
            f"{contrast.true:,}",
            f"{contrast.false:,}",
            _spread(contrast.auroc),
            *_baseline_cells(contrast),
        )
        for label, contrast in found
    ]
    return _table(("Relation", "True", "False", "Reviewer", *BASELINES.values()), rows)


def leads(report: ReviewerReport) -> str:
    names = ("cheap", "trees", "text")
    rows = [
        (
            label,
            *(interval(baselines[name].lead, signed=True) if name in baselines else "-" for name in names),
        )
        for label, figures in _rows(report)
        for baselines in [figures.matched.rivals]
    ]
    return _table(("Relation", *(f"Reviewer less {BASELINES[name].lower()}" for name in names)), rows)


def accepts(report: ReviewerReport) -> str:
    rows = [
        (escaped(item.label), f"{item.accepted_above:.2f}", *_accepted(figures), f"{item.lowest_rate:g}")
        for item, figures in report.measured
        if item.accepted_above is not None
    ]
    if report.overall and len(rows) > 1:
        rows.append((_MEAN, "", *_accepted(report.overall), ""))
    return _table(("Relation", "Accepted above", "True", "Matched", "Random", "Curated", "Lowest rate"), rows)


def look_alikes(report: ReviewerReport) -> str:
    rows = [
        (
            escaped(item.label),
            name,
            f"{kind.count:,}",
            _spread(kind.auroc),
            percent(kind.false_accepts),
            f"{kind.mean_probability:.2f}",
        )
        for item, figures in report.measured
        for name, kind in figures.look_alikes.items()
    ]
    return _table(("Relation", "Kind", "Look-alikes", "AUROC", "Accepted", "Mean probability"), rows)


def calibration_errors(report: ReviewerReport) -> str:
    rows = [
        (label, f"{figures.reliability.error:.3f}", f"{figures.reliability.noise:.3f}")
        for label, figures in _rows(report, "**Pooled**")
    ]
    return _table(("Relation", "Expected calibration error", "From sampling noise alone"), rows)


def rankings(report: ReviewerReport) -> str:
    found = [(escaped(item.label), item.ranking) for item in report.relations if item.ranking]
    values = [(label, each.edges, each.mrr, each.hits_at_10) for label, each in found]
    if len(values) > 1:
        _, counts, mrrs, hits = zip(*values, strict=True)
        values.append((_MEAN, sum(counts), fmean(mrrs), fmean(hits)))
    rows = [(label, f"{edges:,}", f"{mrr:.3f}", f"{hit:.3f}") for label, edges, mrr, hit in values]
    return _table(("Relation", "Edges ranked", "MRR", "Hits@10"), rows)


def silences(report: ReviewerReport) -> str:
    rows = [
        (escaped(item.label), f"{item.edges:,}", item.silent_because)
        for item in report.relations
        if item.silent_because
    ]
    return _table(("Relation", "Edges", "Why"), rows)


def _rows(report: ReviewerReport, last: str = _MEAN) -> list[tuple[str, Figures]]:
    rows = [(escaped(item.label), figures) for item, figures in report.measured]
    return [*rows, (last, report.overall)] if report.overall and len(rows) > 1 else rows


def _baseline_cells(contrast: Contrast) -> Iterable[str]:
    for name in BASELINES:
        if (baseline := contrast.rivals.get(name)) is None:
            yield "-"
        elif contrast.sampled(name):
            sample = f"n = {baseline.true + baseline.false:,}; reviewer {baseline.reviewer_auroc:.3f}"
            yield f"{_spread(baseline.auroc)} ({sample})"
        else:
            yield _spread(baseline.auroc)


def _accepted(figures: Figures) -> tuple[str, ...]:
    contrasts = [figures.against.get(kind) for kind in ("matched", "random", "curated")]
    return percent(figures.true_accepts), *(
        percent(each.false_accepts if each else None) for each in contrasts
    )


def _spread(estimate: Estimate) -> str:
    return f"{estimate.value:.3f} ±{max(estimate.high - estimate.value, estimate.value - estimate.low):.3f}"


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return "None."
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))
