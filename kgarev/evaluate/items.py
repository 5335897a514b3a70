"""A question with its gold answer, and what a method makes of a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from kgarev.claims import Question, Usage, Value

Form = Literal["boolean", "choice", "list", "number", "text"]
Step = Literal["generate", "ground", "review", "revise", "answer", "model", "error"]
Reach = Literal["not in graph", "no tie", "tied"]
"""Whether the graph has an option, and whether a recorded fact or a definition ties it to the question."""


@dataclass(frozen=True)
class Gold:
    """The right answer to a question, and its form."""

    form: Form
    value: Value
    """None if the right thing is to give no answer."""
    joined: bool = False
    """The list was one string, so a name with a comma in it is in pieces."""

    @property
    def reference(self) -> str | None:
        return self.value if self.form == "text" and isinstance(self.value, str) else None


@dataclass(frozen=True)
class EvalItem:
    """A question of a set, with its right answer, and its graph if the set names one."""

    id: str
    set: str
    graph: str | None
    question: Question
    gold: Gold


@dataclass(frozen=True)
class TripletCounts:
    """What became of the triplets that a model volunteered. Those of Revise count only as repairs."""

    proposed: int = 0
    grounded: int = 0
    confirmed: int = 0
    failed: int = 0
    """Neither confirmed nor accepted by the reviewer."""
    repaired: int = 0
    """Failed ones that Revise turned into a confirmed one, in any round."""
    repaired_to_evidence: int = 0
    """Those whose repair ties a candidate to the question."""


@dataclass(frozen=True)
class Prediction:
    """A method's answer to one question."""

    value: Value
    status: str
    suspect: Step
    """The step most likely to blame, should the value be wrong or missing."""
    usage: Usage
    detail: str = ""
    """The reading, the model's reply, or the error."""
    confidence: float | None = None
    triplets: TripletCounts = TripletCounts()
    reach: Mapping[str, Reach] = field(default_factory=dict, hash=False)
    """For each option, where no reading settled the question."""


Method = Callable[[Question, Form], Prediction]
"""It never gets an `EvalItem`, so the gold cannot reach it. The loop is not even told the form."""
