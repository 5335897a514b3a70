"""The report's figure: for each relation, ROC curves beside a reliability curve."""

import math
import warnings
from pathlib import Path

from matplotlib import rc_context, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from kgarev.train.reviewer.card_tables import printable
from kgarev.train.reviewer.figures import Contrast, Figures
from kgarev.train.reviewer.metrics import FALSE_RATES
from kgarev.train.reviewer.reliability import Reliability
from kgarev.train.reviewer.report import ReviewerReport

# Okabe and Ito's colours, which the colour-blind can tell apart, and a dash of its own for each.
_LINES = {
    "cheap": ("#E69F00", "--"),
    "linear": ("#56B4E9", ":"),
    "trees": ("#0072B2", "-"),
    "embedding": ("#009E73", "-."),
    "degree": ("#999999", "-"),
    "text": ("#CC79A7", "--"),
    "untuned": ("#D55E00", ":"),
}
# In inches. The layout is fixed, since matplotlib takes longer to find one than to draw.
_SIDE, _LEFT, _ABOVE, _BELOW, _HEADER, _GAP = 1.75, 0.55, 0.4, 0.5, 0.6, 0.2
_MOST_PANELS = 61
_TITLE_WIDTH = 48
_SLIVER = 0.005


def draw(report: ReviewerReport, file: Path) -> None:
    panels = [
        (f"{item.label} [infers nothing]" if item.silent_because else item.label, figures)
        for item, figures in report.measured
    ]
    if report.overall and len(panels) > 1:
        panels.insert(0, (f"All {len(panels)} relations (mean ROC, pooled reliability)", report.overall))
    with (
        style.context("default"),
        rc_context({"font.size": 8, "text.parse_math": False}),
        warnings.catch_warnings(),
    ):
        # A name in a script that the font lacks shows as boxes, and the card has it whole.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _figure(panels[:_MOST_PANELS], len(panels) - _MOST_PANELS, report.baselines)
        figure.savefig(file, dpi=100, pil_kwargs={"optimize": True})


def _figure(panels: list[tuple[str, Figures]], left_out: int, baselines: dict[str, str]) -> Figure:
    columns = 2 if len(panels) <= 4 else 3
    pitch, rise = 2 * (_LEFT + _SIDE) + _GAP, _ABOVE + _SIDE + _BELOW
    width, height = columns * pitch, math.ceil(len(panels) / columns) * rise + _HEADER
    figure = Figure(figsize=(width, height))
    heading = "Held-out edges against look-alikes" if panels else "Nothing could be measured"
    if left_out > 0:
        heading += f" ({left_out} more relations are in the card)"
    figure.text(0.5, 1 - 0.1 / height, heading, ha="center", va="top", size=11)
    figure.legend(
        handles=_legend(baselines),
        loc="center",
        bbox_to_anchor=(0.5, 1 - 0.45 / height),
        ncols=8,
        frameon=False,
    )
    for place, (title, figures) in enumerate(panels):
        left, bottom = (
            place % columns * pitch + _LEFT,
            height - _HEADER - (place // columns + 1) * rise + _BELOW,
        )
        first, second = (
            figure.add_axes((start / width, bottom / height, _SIDE / width, _SIDE / height))
            for start in (left, left + _SIDE + _LEFT)
        )
        first.text(0, 1.05, _short(title), transform=first.transAxes, size=9, weight="bold")
        # As for reliability, degree-matched negatives stand in where there is no look-alike.
        _roc(first, figures.against.get("look_alikes", figures.matched), baselines)
        _reliability(second, figures.reliability)
    return figure


def _legend(baselines: dict[str, str]) -> list[Line2D]:
    lines = [
        Line2D([], [], color=_LINES[name][0], ls=_LINES[name][1], label=title)
        for name, title in baselines.items()
    ]
    return [Line2D([], [], color="black", lw=1.8, label="Reviewer"), *lines]


def _roc(axes: Axes, contrast: Contrast, baselines: dict[str, str]) -> None:
    _frame(axes, "False accepts", "True accepts", f"AUROC {contrast.auroc.value:.3f}\n{contrast.true:,} true")
    axes.plot(FALSE_RATES, contrast.roc, color="black", lw=1.8)
    for name in filter(contrast.rivals.__contains__, baselines):
        colour, dash = _LINES[name]
        axes.plot(FALSE_RATES, contrast.rivals[name].roc, color=colour, ls=dash, lw=1)


def _reliability(axes: Axes, found: Reliability) -> None:
    _frame(axes, "Probability", "Share that is true", f"ECE {found.error:.3f}\nnoise {found.noise:.3f}")
    bins = [each for each in found.bins if each.share >= _SLIVER]
    predicted, observed = [each.predicted for each in bins], [each.observed for each in bins]
    axes.errorbar(
        predicted,
        observed,
        [2 * each.noise for each in bins],
        fmt="o-",
        color="black",
        ecolor="#999999",
        ms=3,
        lw=1,
    )


def _frame(axes: Axes, across: str, up: str, note: str) -> None:
    ticks, limits = (0, 0.5, 1), (-0.02, 1.02)
    axes.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.plot((0, 1), (0, 1), color="#DDDDDD", lw=0.8)
    axes.text(1, 0.02, note, ha="right", va="bottom")


def _short(title: str) -> str:
    text = printable(title)
    half = _TITLE_WIDTH // 2
    return text if len(text) <= _TITLE_WIDTH else f"{text[:half]}…{text[-half:]}"
