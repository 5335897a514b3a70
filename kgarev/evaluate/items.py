"""A question with its gold answer, and what a method makes of a question."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from kgarev.claims import Question, Usage, Value

Form = Literal["boolean", "choice", "list", "number", "text"]
Step = Literal["generate", "ground", "review", "revise", "answer", "model", "error"]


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
class Prediction:
    """A method's answer to one question."""

    value: Value
    status: str
    suspect: Step
    """The step most likely to blame, should the value be wrong or missing."""
    usage: Usage
    detail: str = ""
    """The reading, the model's reply, or the error."""


Method = Callable[[Question, Form], Prediction]
"""It never gets an `EvalItem`, so the gold cannot reach it. The loop is not even told the form."""
