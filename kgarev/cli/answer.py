"""`kgarev answer`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, opened, print_json, show
from kgarev.errors import InputError

if TYPE_CHECKING:
    from kgarev.api import Kgarev
    from kgarev.claims import Answer
    from kgarev.cli.batch import OnAnswer
    from kgarev.settings import Settings


@flags.taking(flags.ANSWERING)
def answer(
    chosen: "Settings",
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
    as_json: JsonFlag = False,
    format: Annotated[
        Literal["text", "map", "mermaid", "markdown"],
        typer.Option(help="The answer, or its evidence map as JSON, a drawing or a report."),
    ] = "text",
    approved: Annotated[
        Path | None,
        typer.Option("--save-approved", metavar="FILE", help="Add approved prose to a set for train-writer."),
    ] = None,
) -> None:
    """Answer a question with what the graph supports, and show the evidence.

    \b
    kgarev answer "Which genes are associated with Marfan syndrome?"
    kgarev answer --input questions.jsonl --output answers.jsonl
    """
    if format != "text" and (as_json or source):
        raise InputError("--format is for one question, and excludes --json; drop one.")
    if approved and not chosen.explain:
        raise InputError("--save-approved keeps the prose of --explain; add that.")
    if approved:
        from kgarev.answering.explanation.approved_answers import check_set

        check_set(approved, source, output)

    def save_approved(kgarev: "Kgarev", result: "Answer") -> None:
        if approved:
            from kgarev.answering.explanation.approved_answers import append_example

            append_example(approved, result, kgarev.evidence_map(result))

    if source is not None:
        if question is not None or options:
            raise InputError("--input brings its own questions and options; drop it, or drop the others.")
        if pin:
            raise InputError("--pin is for one question; in a file, write the ID in place of the name.")
        from kgarev.cli.batch import answer_file

        answer_file(chosen, source, output, save_approved)
    elif question is None:
        raise InputError("There is no question; give one in quotes, or a file of them with --input.")
    elif output is not None:
        raise InputError("--output goes with --input; for one question, use --json and redirect the output.")
    else:
        _answer_one(chosen, question, options, flags.pins(pin), "json" if as_json else format, save_approved)


def _answer_one(
    chosen: "Settings",
    question: str,
    options: list[str] | None,
    pins: dict[str, str],
    format: str,
    save_approved: "OnAnswer",
) -> None:
    from kgarev.answering.explanation import exports
    from kgarev.cli.view import answer_view
    from kgarev.questions.limits import make_question
    from kgarev.serialization import to_json

    make_question(question, options or None)  # A bad question is refused before a graph is built for it.
    with opened(chosen) as kgarev:
        result = kgarev.answer(question, options or None, pins=pins)
        save_approved(kgarev, result)
    if format == "text":
        show(answer_view(result))
    elif format in ("json", "map"):
        print_json(to_json(result if format == "json" else kgarev.evidence_map(result)))
    elif format == "mermaid":
        show(exports.mermaid(kgarev.evidence_map(result)))
    else:
        show(exports.markdown(kgarev.evidence_map(result)))
