"""`kgarev paths`."""

from typing import Annotated, Literal

import typer

from kgarev.cli import flags
from kgarev.cli.common import GraphFlag, JsonFlag, note, opened, print_json, settings, show
from kgarev.errors import InputError


def paths(
    start: Annotated[str, typer.Argument(metavar="FROM", help="A name or an ID.")],
    end: Annotated[str, typer.Argument(metavar="TO", help="A name or an ID.")],
    via: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A stop on the way. Repeat it, in order.")
    ] = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Only paths with the fewest hops.")] = False,
    max_hops: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Between two stops: up to 3, or with --shortest 10 (default: 3, or 6)."
        ),
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most paths, up to 100.")] = 5,
    format: Annotated[
        Literal["text", "mermaid", "graphml"], typer.Option(help="How to print them.")
    ] = "text",
    pin: flags.Pin = None,
    graph: GraphFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find how things are connected. Specific paths rank above those through hubs.

    \b
    kgarev paths FBN1 "Loeys-Dietz syndrome"
    """
    from kgarev.answering.explanation import drawing
    from kgarev.cli.view import paths_view
    from kgarev.serialization import to_json

    if as_json and format != "text":
        raise InputError("--json and --format exclude each other; drop one.")
    with opened(settings(graph=graph)) as kgarev:
        found = kgarev.paths(
            start, end, via or (), shortest=shortest, max_hops=max_hops, limit=limit, pins=flags.pins(pin)
        )
    if as_json:
        print_json(to_json(found))
    elif format == "text":
        show(paths_view(found))
    else:
        if not found.paths:
            note(found.text)
        show((drawing.mermaid if format == "mermaid" else drawing.graphml)(found.claims))
