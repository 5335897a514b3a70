"""A reviewer's report as a table for the terminal."""

from rich.table import Table

from kgarev.cli.common import safe
from kgarev.train.reviewer.figures import Figures
from kgarev.train.reviewer.report import ReviewerReport
from kgarev.train.reviewer.summary import best_baseline, percent

_HEADINGS = ("Relation", "AUROC", "Best\nbaseline", "True\naccepts", "Look-alike\naccepts", "Inference")


def summary_table(report: ReviewerReport) -> Table:
    """A row for each trained relation. AUROC is measured against degree-matched negatives."""
    table = Table(*_HEADINGS, box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    chosen = report.run.recipe["relations"]
    for relation in (item for item in report.relations if not chosen or item.id in chosen):
        above = relation.accepted_above
        inference = f"none: {relation.silent_because}" if above is None else f"above {above:.2f}"
        table.add_row(safe(relation.id), *_cells(relation.figures), inference)
    if len(report.measured) > 1:
        table.add_row("Mean", *_cells(report.overall), "", style="bold")
    return table


def _cells(figures: Figures | None) -> tuple[str, ...]:
    if figures is None:
        return ("-",) * 4
    matched = figures.matched
    best = best_baseline(matched)
    return (
        f"{matched.auroc.value:.3f}",
        f"{matched.rivals[best].auroc.value:.3f}" if best else "-",
        percent(figures.true_accepts),
        percent(figures.worst_accepts),
    )
