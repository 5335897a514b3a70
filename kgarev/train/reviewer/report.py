"""What a training run tells of itself, as data. The model card and the figure are drawn from it alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from kgarev.graph.schema import Relation
from kgarev.reviewer.arrays import Floats
from kgarev.reviewer.calibration import Calibration
from kgarev.train.embeddings.ranking import Ranking
from kgarev.train.reviewer.figures import BASELINES, Figures, average, measure
from kgarev.train.reviewer.metrics import FALSE_RATES
from kgarev.train.reviewer.scoring import Scores

REPORT = "report.json"
FORMAT_VERSION = 3


@dataclass(frozen=True)
class RunFacts:
    """The graph, the machine and the recipe of a run, and how far it trained."""

    graph: str
    fingerprint: str
    credit: str
    nodes: int
    edges: int
    hidden_edges: int
    """From the embeddings."""
    withheld_edges: int
    """Those among them that the finished reviewer's paths never take either."""
    processor: str
    processes: int
    precision: str
    seconds: float
    peak_memory: int | None
    """In bytes."""
    embedding_model: str
    embedding_epochs: float | None
    """None for embeddings that were trained elsewhere."""
    tuning_examples: int
    tuning_steps: int
    best_step: int
    """Whose weights were kept. 0 if the graph score alone did as well on the validation share."""
    stopped_early: bool
    recipe: dict[str, Any]

    @property
    def model(self) -> str | None:
        """The language model that was tuned, if one was."""
        model: str | None = self.recipe["tuning"]["model"]
        return model


@dataclass(frozen=True, eq=False)
class RelationOutcome:
    """What the run made of one relation."""

    relation: Relation
    untrained_because: str | None = None
    scores: Scores | None = None
    calibration: Calibration | None = None
    baselines: Mapping[str, Floats] = field(default_factory=dict)
    """A score for each example, NaN where the baseline did not run."""
    ranking: Ranking | None = None
    mislabelled: Mapping[str, float] = field(default_factory=dict)
    """By kind of look-alike, the estimated share that are true."""


@dataclass(frozen=True)
class RelationReport:
    """One relation's threshold and figures, or why it has none."""

    id: str
    name: str
    edges: int
    silent_because: str | None
    """Why nothing is inferred for the relation. None if its triplets can be accepted."""
    accepted_above: float | None
    """The probability that a triplet must pass."""
    suggested_above: float | None
    """The probability that one of its own candidates must pass. None if it accepts none."""
    lowest_rate: float | None
    """The smallest `false_accepts` setting at which anything is inferred."""
    figures: Figures | None
    ranking: Ranking | None

    @property
    def label(self) -> str:
        return self.id if self.name == self.id.replace("_", " ").lower() else f"{self.id} ({self.name})"


@dataclass(frozen=True)
class ReviewerReport:
    """The contents of `report.json`. Its fields are the file's keys."""

    format_version: int
    kgarev_version: str
    date: str
    run: RunFacts
    roc_false_rates: tuple[float, ...]
    """Where each `roc` was read."""
    relations: tuple[RelationReport, ...]
    overall: Figures | None
    """The mean over the measured relations; for accept rates, over those that infer."""

    @property
    def measured(self) -> list[tuple[RelationReport, Figures]]:
        return [(item, item.figures) for item in self.relations if item.figures]

    @property
    def baselines(self) -> dict[str, str]:
        """The titles of those to show. Without a language model the graph score is the reviewer itself."""
        left_out = () if self.run.model else ("cheap", "text", "untuned")
        return {name: title for name, title in BASELINES.items() if name not in left_out}


def build_report(facts: RunFacts, outcomes: Sequence[RelationOutcome]) -> ReviewerReport:
    relations = tuple(map(_on_relation, outcomes))
    measured = [item.figures for item in relations if item.figures]
    return ReviewerReport(
        format_version=FORMAT_VERSION,
        kgarev_version=version("kgarev"),
        date=datetime.now(UTC).date().isoformat(),
        run=facts,
        roc_false_rates=FALSE_RATES,
        relations=relations,
        overall=average(measured) if measured else None,
    )


def _on_relation(outcome: RelationOutcome) -> RelationReport:
    relation, scores, calibration = outcome.relation, outcome.scores, outcome.calibration
    accepted_above = _accepted_above(calibration, suggested=False)
    return RelationReport(
        id=relation.id,
        name=relation.name,
        edges=relation.count,
        silent_because=_silence(outcome) if accepted_above is None else None,
        accepted_above=accepted_above,
        suggested_above=_accepted_above(calibration, suggested=True),
        lowest_rate=calibration.lowest_rate if calibration else None,
        figures=measure(scores, calibration, outcome.baselines, outcome.mislabelled)
        if scores and calibration
        else None,
        ranking=outcome.ranking if outcome.ranking and outcome.ranking.edges else None,
    )


def _accepted_above(calibration: Calibration | None, suggested: bool) -> float | None:
    if calibration is None or (threshold := calibration.threshold(suggested=suggested)) is None:
        return None
    return calibration.probability(threshold, suggested)


def _silence(outcome: RelationOutcome) -> str:
    if outcome.calibration is None:
        return outcome.untrained_because or "too few examples"
    if not outcome.calibration.cutoffs:
        return "too little skill in calibration"
    look_alikes = outcome.calibration.look_alikes
    if not (look_alikes and look_alikes.vouching):
        return "too few look-alikes"
    if not look_alikes.separable:
        return "look-alikes score as high as true edges"
    return "too few negatives for the false-accept rate"
