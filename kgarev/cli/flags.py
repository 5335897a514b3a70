"""Flags that stand for settings. Each defaults to None, which leaves the choice to the other sources."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from kgarev.cli.common import GraphFlag, settings
from kgarev.errors import InputError
from kgarev.privacy.hub import KNOWLEDGE_MODEL_SIZE

Device = Annotated[
    str | None, Option("--device", metavar="NAME", help="Where local models run, such as cpu or cuda.")
]
Rerank = Annotated[bool | None, Option("--rerank/--no-rerank", help="Order passages with a cross-encoder.")]
Pin = Annotated[
    list[str] | None,
    Option(
        "--pin", metavar="NAME=ID", help="Take a name to mean the entry with this ID. It can be repeated."
    ),
]
Restart = Annotated[bool, Option("--restart", help="Discard an unfinished run, and start over.")]


def _switch(name: str, help: str) -> Any:
    return Annotated[bool | None, Option(f"--{name}/--no-{name}", help=help)]


def _value(kind: Any, metavar: str | None, help: str) -> Any:
    return Annotated[kind | None, Option(metavar=metavar, help=help)]


# Each group maps the name of a setting to its flag.
REVIEWING = {
    "graph": GraphFlag,
    "strict": _switch("strict", "Use recorded facts only; predict nothing."),
    "closed_world": _switch("closed-world", 'Take the graph as complete, so that absence means "no".'),
    "reviewer": _value(Path, "DIR", "A reviewer checkpoint (default: the graph's own)."),
    "false_accepts": _value(
        float,
        "RATE",
        "The share of false triplets that the reviewer may accept, such as 0.01 (default: as trained).",
    ),
    "deep": _switch(
        "deep",
        "Let a model that knows medicine propose facts, and judge absent ones. "
        f"The first use downloads {KNOWLEDGE_MODEL_SIZE}.",
    ),
    "device": Device,
}
MODELS = {
    "model": _value(str, "NAME", "A Hugging Face model or folder, or a model of the endpoint."),
    "adapter": _value(Path, "DIR", "A proposer adapter for the model."),
    "endpoint": _value(str, "URL", "An OpenAI-compatible server. Questions are sent to it."),
}
SOURCES = {
    "corpus": _value(str, "NAME", "Also search these documents of yours."),
    "rerank": Rerank,
    "web": _switch("web", "Also search the web. Questions are sent to Tavily."),
}
WRITING = {
    "knowledge_model": _value(str, "NAME", "The model that proposes from its knowledge."),
    "explain": _switch("explain", "Answer in prose that is checked sentence by sentence."),
    "writer": _value(Path, "DIR", "A writer from train-writer."),
    "unverified": _switch("unverified", "Let a model choose when the evidence does not."),
}
SEARCHING = {
    "knowledge": _value(
        Literal["needed", "always", "never"],
        None,
        "When the model proposes from its own knowledge (default: needed).",
    ),
    "suggestions": _value(
        int,
        "N",
        "Up to N predictions beside any list (default: 5, only where the question asks for candidates).",
    ),
    "max_revisions": _value(int, "N", "The most rounds of repair (default: 2)."),
    "beam": _value(int, "N", "Other readings followed in a round of search (default: 4)."),
    "depth": _value(int, "N", "The most rounds of search (default: 2)."),
    "samples": _value(int, "N", "Readings drawn by chance for the vote, when in doubt."),
}
ANSWERING = REVIEWING | MODELS | SOURCES | WRITING | SEARCHING
Command = Callable[..., None]


def taking(flags: dict[str, Any]) -> Callable[[Command], Command]:
    """Add flags to a command, and pass it the resulting `Settings` as its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(settings(**{name: given.pop(name) for name in flags}), **given)

        _, *parameters = signature(command).parameters.values()
        for name, flag in flags.items():
            parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=flag))
        run.__dict__["__signature__"] = Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def pins(pairs: list[str] | None) -> dict[str, str]:
    """Turn the values of --pin, each NAME=ID, into a map from name to ID."""
    parts = [pair.rpartition("=") for pair in pairs or ()]
    if not all(name.strip() and identifier.strip() for name, _, identifier in parts):
        raise InputError("--pin takes NAME=ID, as in --pin PD1=Gene::5133; `kgarev link NAME` shows the IDs.")
    return {name.strip(): identifier.strip() for name, _, identifier in parts}
