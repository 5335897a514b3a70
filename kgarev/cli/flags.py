"""Flags that stand for settings. Each defaults to None, which leaves the choice to the other sources."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from kgarev.cli.common import GraphFlag, settings
from kgarev.errors import InputError

Strict = Annotated[
    bool | None, Option("--strict/--no-strict", help="Use recorded facts only; predict nothing.")
]
ClosedWorld = Annotated[
    bool | None,
    Option(
        "--closed-world/--no-closed-world", help='Take the graph as complete, so that absence means "no".'
    ),
]
Model = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="A Hugging Face model or folder, or a model of the endpoint."),
]
Adapter = Annotated[Path | None, Option("--adapter", metavar="DIR", help="A proposer adapter for the model.")]
Endpoint = Annotated[
    str | None,
    Option("--endpoint", metavar="URL", help="An OpenAI-compatible server. Questions are sent to it."),
]
Reviewer = Annotated[
    Path | None, Option("--reviewer", metavar="DIR", help="A reviewer checkpoint (default: the graph's own).")
]
FalseAccepts = Annotated[
    float | None,
    Option(
        "--false-accepts",
        metavar="RATE",
        help="The share of false triplets that the reviewer may accept, such as 0.01 (default: as trained).",
    ),
]
Suggestions = Annotated[
    int | None,
    Option(
        "--suggestions",
        metavar="N",
        help="Up to N predictions beside any list (default: 5, only where the question asks for candidates).",
    ),
]
MaxRevisions = Annotated[
    int | None, Option("--max-revisions", metavar="N", help="The most rounds of repair (default: 2).")
]
Beam = Annotated[
    int | None,
    Option("--beam", metavar="N", help="Other readings followed in a round of search (default: 4)."),
]
Depth = Annotated[int | None, Option("--depth", metavar="N", help="The most rounds of search (default: 2).")]
Samples = Annotated[
    int | None, Option("--samples", metavar="N", help="Readings drawn by chance for the vote, when in doubt.")
]
Knowledge = Annotated[
    Literal["needed", "always", "never"] | None,
    Option("--knowledge", help="When the model proposes from its own knowledge (default: needed)."),
]
KnowledgeModel = Annotated[
    str | None,
    Option("--knowledge-model", metavar="NAME", help="The model that proposes from its knowledge."),
]
Device = Annotated[
    str | None, Option("--device", metavar="NAME", help="Where local models run, such as cpu or cuda.")
]
Corpus = Annotated[
    str | None, Option("--corpus", metavar="NAME", help="Also search these documents of yours.")
]
Rerank = Annotated[bool | None, Option("--rerank/--no-rerank", help="Order passages with a cross-encoder.")]
Web = Annotated[
    bool | None, Option("--web/--no-web", help="Also search the web. Questions are sent to Tavily.")
]
Explain = Annotated[
    bool | None,
    Option("--explain/--no-explain", help="Answer in prose that is checked sentence by sentence."),
]
Writer = Annotated[Path | None, Option("--writer", metavar="DIR", help="A writer from train-writer.")]
Unverified = Annotated[
    bool | None,
    Option("--unverified/--no-unverified", help="Let a model choose when the evidence does not."),
]
Pin = Annotated[
    list[str] | None,
    Option(
        "--pin", metavar="NAME=ID", help="Take a name to mean the entry with this ID. It can be repeated."
    ),
]
Restart = Annotated[bool, Option("--restart", help="Discard an unfinished run, and start over.")]

REVIEWING = ("graph", "strict", "closed_world", "reviewer", "false_accepts", "device")
MODELS = ("model", "adapter", "endpoint")
SOURCES = ("corpus", "rerank", "web")
WRITING = ("knowledge_model", "explain", "writer", "unverified")
ANSWERING = (
    *REVIEWING, *MODELS, *SOURCES, *WRITING,
    "knowledge", "suggestions", "max_revisions", "beam", "depth", "samples",
)  # fmt: skip
_FLAGS: dict[str, Any] = {
    "graph": GraphFlag, "strict": Strict, "closed_world": ClosedWorld, "reviewer": Reviewer,
    "false_accepts": FalseAccepts, "device": Device, "model": Model, "adapter": Adapter, "endpoint": Endpoint,
    "corpus": Corpus, "rerank": Rerank, "web": Web, "knowledge_model": KnowledgeModel, "explain": Explain,
    "writer": Writer, "unverified": Unverified, "knowledge": Knowledge, "suggestions": Suggestions,
    "max_revisions": MaxRevisions, "beam": Beam, "depth": Depth, "samples": Samples,
}  # fmt: skip
Command = Callable[..., None]


def taking(*names: str) -> Callable[[Command], Command]:
    """Gives a command the flags of those settings. It gets the settings in force as its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(settings(**{name: given.pop(name) for name in names}), **given)

        _, *parameters = signature(command).parameters.values()
        parameters += (
            Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=_FLAGS[n]) for n in names
        )
        run.__dict__["__signature__"] = Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def pins(pairs: list[str] | None) -> dict[str, str]:
    parts = [pair.rpartition("=") for pair in pairs or ()]
    if not all(name.strip() and identifier.strip() for name, _, identifier in parts):
        raise InputError("--pin takes NAME=ID, as in --pin PD1=Gene::5133; `kgarev link NAME` shows the IDs.")
    return {name.strip(): identifier.strip() for name, _, identifier in parts}
