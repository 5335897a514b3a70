"""`kgarev link`: Ground alone."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.claims import Match
from kgarev.cli.common import GraphFlag, JsonFlag, print_json, reporting, safe, settings, show
from kgarev.errors import InputError
from kgarev.lines import encoding_problem, read_lines_leniently
from kgarev.loop.asking import MAX_NAME
from kgarev.serial import to_json

if TYPE_CHECKING:
    from kgarev.names.linker import Linker

_HOW = {"id": "ID", "name": "name", "synonym": "synonym {!r}", "words": "words of {!r}"}


def link(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A name, a synonym or an ID.")] = None,
    type: Annotated[str | None, typer.Option("--type", metavar="TYPE", help="Only this type.")] = None,
    input: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="Names, one a line; - is standard input.")
    ] = None,
    graph: GraphFlag = None,
    json: JsonFlag = False,
) -> None:
    """Find the graph's entries for a name. A poor match is no match.

    \b
    kgarev link "Marfan syndrome"
    """
    from kgarev.library import Library

    if (name is None) == (input is None):
        raise InputError("Give either a name or --input FILE; see 'kgarev link --help'.")
    if name is not None and (problem := _problem(name)):
        raise InputError(problem)
    lines = list(read_lines_leniently(input)) if input else [(1, name or "")]
    chosen = settings(graph=graph)
    with reporting() as progress:
        library = Library(chosen.home, progress)
        types = None if type is None else (library.schema(chosen.graph).type_named(type),)
        linker = library.linker(chosen.graph)
    for number, text in lines:
        if problem := _problem(text):
            _report_bad_line(text, f"Line {number}: {problem}", json)
        elif json:
            print_json({"text": text, "matches": [to_json(match) for match in linker.link(text, types)]})
        else:
            show(*_described(text, types, linker))


def _problem(text: str) -> str | None:
    if not text.strip():
        return "The name is empty; give a name or an ID."
    if len(text) > MAX_NAME:
        return f"The name has {len(text):,} characters; give one of at most {MAX_NAME:,}."
    return encoding_problem(text)


def _report_bad_line(text: str, error: str, json: bool) -> None:
    if json:
        print_json({"text": text, "matches": [], "error": error})
    else:
        show(error)


def _described(text: str, types: tuple[str] | None, linker: "Linker") -> list[str]:
    if matches := linker.link(text, types):
        return [safe(text), *(f"{_line(match)}  {_reason(match)}" for match in matches)]
    heading = f"{safe(text)}: no match" + (f" of type {types[0]}" if types else "")
    if elsewhere := linker.link(text):
        return [f"{heading}. Under other types:", *map(_line, elsewhere)]
    if near := linker.misspelt(text, types) or linker.near(text, types):
        return [f"{heading}. Near names:", *map(_line, near)]
    return [f"{heading}."]


def _line(match: Match) -> str:
    return safe(f"  {match.entity.name}  ({match.entity.type}, {match.entity.id})")


def _reason(match: Match) -> str:
    return safe(f"{match.score:.2f}, by {_HOW[match.how].format(match.via)}")
