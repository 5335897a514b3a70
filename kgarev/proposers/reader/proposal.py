"""What the reader hands to the loop: the question's reading, and every triplet that is to be reviewed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kgarev.claims import Question
from kgarev.pipeline.generate import Proposal
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading, Triplet
from kgarev.questions.reading_text import reading_text
from kgarev.questions.variable_tree import rival_of, wide_triplets

MAJORITY = 0.6
"""The share of the readings, by weight, that must agree."""


@dataclass(frozen=True)
class Interpretation:
    """One piece of text, as the model read it."""

    masked: Masked
    reading: Reading
    context: str = ""
    """The schema as the model was shown it."""
    unchecked: tuple[str, ...] = ()
    """Words of the text that the reading leaves out."""
    obstacle: str | None = None
    """Why no answer may be built on this reading, as a sentence."""
    share: float | None = None
    """Its weight among the readings of the text. None where the model gave one reading and no probability."""

    def replaced(self, triplets: Mapping[Triplet, Triplet]) -> "Interpretation":
        return replace(self, reading=self.reading.replaced(triplets))


@dataclass(frozen=True)
class ReadingProposal(Proposal):
    """One reading of a question, and of its options."""

    question: Question
    """With any options taken out of its text."""
    stem: Interpretation
    choices: Mapping[str, str] = field(default_factory=dict)
    """By label, the options that name something, each to be put in the place of the stem's target."""
    statements: Mapping[str, Interpretation] = field(default_factory=dict)
    """By label, the options that are statements of their own."""
    background: tuple[Triplet, ...] = ()
    """Open triplets that gather what is recorded of a subject."""

    @property
    def interpretations(self) -> tuple[Interpretation, ...]:
        return (self.stem, *self.statements.values())

    @property
    def cases(self) -> dict[str, Reading]:
        """One yes/no reading for each option. A chain or a ranking has none, and is joined instead."""
        stem = self.stem.reading
        cases = {label: statement.reading for label, statement in self.statements.items()}
        if stem.ask == "list" and stem.target and len(stem.variables) == 1:
            for label, name in self.choices.items():
                filled = stem.replaced({t: t.with_ends({stem.target: name}) for t in stem.triplets})
                cases[label] = replace(filled, ask="check", target=None)
        return cases

    @property
    def wants_probabilities(self) -> bool:
        return not self.choices

    @property
    def wide(self) -> set[Triplet]:
        return wide_triplets(self.stem.reading, offered=bool(self.choices) and not self.cases)

    @property
    def triplets(self) -> tuple[Triplet, ...]:
        if any(part.obstacle for part in self.interpretations):
            return ()
        readings = (self.stem.reading, rival_of(self.stem.reading), *self.cases.values())
        asked = (triplet for reading in readings if reading for triplet in reading.triplets)
        return tuple(dict.fromkeys((*asked, *self.stem.reading.besides, *self.background)))

    @property
    def text(self) -> str | None:
        """The reading, written out for people. None if there is none."""
        if not self.statements:
            return reading_text(self.stem.reading)
        cases = (f"{label}. {reading_text(case) or 'not read'}" for label, case in self.cases.items())
        return f"the {'false' if self.stem.reading.denied else 'true'} one of {'; '.join(cases)}"

    @property
    def summary(self) -> str:
        return f"Generate: {self.text or 'no reading fits this graph'}"
