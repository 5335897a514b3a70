"""What a client may ask for. No field is a file's path, a model's address or a query."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from kgarev.factcheck.results import MAX_TEXT
from kgarev.questions.limits import MAX_NAME, MAX_OPTIONS, MAX_QUESTION, MAX_TRIPLET_PART, MAX_TRIPLETS

Mode = Literal["default", "strict", "closed_world"]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME, description="A name or an ID.")]
QuestionText = Annotated[
    str, Field(min_length=1, max_length=MAX_QUESTION, description="One question in English.")
]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT, description="The prose to fact-check.")]
Graph = Annotated[
    str | None, Field(max_length=100, description="A stored graph's name. Default: the server's.")
]
ModeChoice = Annotated[
    Mode | None,
    Field(
        description='"strict" predicts nothing; "closed_world" takes absence as "no". Default: the server\'s.'
    ),
]
Pins = Annotated[
    dict[Name, Name], Field(max_length=50, description="From a name to the ID that it is to mean.")
]
Options = Annotated[
    Annotated[list[Name] | dict[Name, Name], Field(max_length=MAX_OPTIONS)] | None,
    Field(description="Choices: a list, or a map from label to text."),
]
Previous = Annotated[
    QuestionText | None, Field(description="The full question before, if this may be a follow-up.")
]
Explain = Annotated[bool | None, Field(description="Answer in checked prose. It is slower.")]
Deep = Annotated[
    bool | None,
    Field(
        description="Let a model that knows medicine propose facts, and judge absent ones. It is slow. "
        "`health` says whether the server has one. Default: the server's."
    ),
]
_Part = Annotated[str, Field(min_length=1, max_length=MAX_TRIPLET_PART)]
Triplets = Annotated[
    Annotated[list[Annotated[list[_Part], Field(min_length=3, max_length=3)]], Field(max_length=MAX_TRIPLETS)]
    | None,
    Field(description="Your own facts to check, each [head, relation, tail]. See `proposals` in the result."),
]
Identifier = Annotated[
    Annotated[str, Field(max_length=200)] | int | None, Field(description="Comes back as it is.")
]
Stops = Annotated[list[Name], Field(max_length=10, description="Stops on the way, in order.")]


class ClientRequest(BaseModel):
    """A request about one graph. Unknown fields are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    graph: Graph = None


class Asking(ClientRequest):
    """A question to answer."""

    question: QuestionText
    options: Options = None
    triplets: Triplets = None
    previous: Previous = None
    pins: Pins = {}
    mode: ModeChoice = None
    explain: Explain = None
    deep: Deep = None
    id: Identifier = None


class Verifying(ClientRequest):
    """A text to fact-check."""

    text: Text
    pins: Pins = {}
    mode: ModeChoice = None
    deep: Deep = None
    id: Identifier = None


class Checking(ClientRequest):
    """A triplet to check."""

    head: Name
    relation: Name
    tail: Name
    pins: Pins = {}
    mode: ModeChoice = None
    deep: Deep = None


class Linking(ClientRequest):
    """A name to find in the graph."""

    text: Name
    type: Name | None = None
    context: Annotated[
        str, Field(max_length=MAX_QUESTION, description="May define the name as an abbreviation.")
    ] = ""


class Connecting(ClientRequest):
    """Two things to find paths between."""

    start: Name
    end: Name
    via: Stops = []
    shortest: bool = False
    max_hops: int | None = None
    limit: int = 5
    pins: Pins = {}


class Completing(ClientRequest):
    """The start of a name."""

    text: Name


class Describing(ClientRequest):
    """An entry to describe."""

    id: Name
    type: Name
