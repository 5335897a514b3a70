"""`kgarev answer`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.cli import flags
from kgarev.cli.common import GraphFlag, JsonFlag, print_json, reporting, settings, show
from kgarev.errors import InputError

if TYPE_CHECKING:
    from kgarev.settings import Settings


def answer(
    question: Annotated[str | None, typer.Argument(metavar="QUESTION", hidden=True)] = None,
    options: Annotated[
        list[str] | None, typer.Option("--option", metavar="TEXT", help="A choice. Repeat it for each.")
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE", help="Questions as JSON lines; - is standard input."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Where their answers go. Run again to resume."),
    ] = None,
    pin: flags.Pin = None,
    graph: GraphFlag = None,
    as_json: JsonFlag = False,
    strict: flags.Strict = None,
    closed_world: flags.ClosedWorld = None,
    model: flags.Model = None,
    adapter: flags.Adapter = None,
    endpoint: flags.Endpoint = None,
    reviewer: flags.Reviewer = None,
    false_accepts: flags.FalseAccepts = None,
    suggestions: flags.Suggestions = None,
    max_revisions: flags.MaxRevisions = None,
    beam: flags.Beam = None,
    depth: flags.Depth = None,
    samples: flags.Samples = None,
    knowledge: flags.Knowledge = None,
    knowledge_model: flags.KnowledgeModel = None,
    device: flags.Device = None,
) -> None:
    """Answer a question with what the graph supports, and show the evidence.

    \b
    kgarev answer "Which genes are associated with Marfan syndrome?"
    kgarev answer --input questions.jsonl --output answers.jsonl
    """
    chosen = settings(
        graph=graph,
        strict=strict,
        closed_world=closed_world,
        model=model,
        adapter=adapter,
        endpoint=endpoint,
        reviewer=reviewer,
        false_accepts=false_accepts,
        suggestions=suggestions,
        max_revisions=max_revisions,
        beam=beam,
        depth=depth,
        samples=samples,
        knowledge=knowledge,
        knowledge_model=knowledge_model,
        device=device,
    )
    if source is not None:
        if question is not None or options:
            raise InputError("--input brings its own questions and options; drop it, or drop the others.")
        if pin:
            raise InputError("--pin is for one question; in a file, write the ID in place of the name.")
        from kgarev.cli.batch import answer_file

        answer_file(chosen, source, output)
    elif question is None:
        raise InputError("There is no question; give one in quotes, or a file of them with --input.")
    elif output is not None:
        raise InputError("--output goes with --input; for one question, use --json and redirect the output.")
    else:
        _answer_one(chosen, question, options, flags.pins(pin), as_json)


def _answer_one(
    chosen: "Settings", question: str, options: list[str] | None, pins: dict[str, str], as_json: bool
) -> None:
    from kgarev.api import Kgarev
    from kgarev.cli.view import answer_view
    from kgarev.loop.asking import make_question
    from kgarev.serial import to_json

    make_question(question, options or None)  # A bad question is refused before a graph is built for it.
    with reporting() as progress, Kgarev(chosen, progress=progress) as kgarev:
        result = kgarev.answer(question, options or None, pins=pins)
    if as_json:
        print_json(to_json(result))
    else:
        show(answer_view(result))
