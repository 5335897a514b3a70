"""`kgarev link`: Ground alone."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.claims import Match
from kgarev.cli.common import GraphFlag, JsonFlag, print_json, reporting, safe, settings, show
from kgarev.cli.lines import encoding_problem, read_lines_leniently
from kgarev.errors import InputError
from kgarev.graph.schema import Schema
from kgarev.serial import to_json

if TYPE_CHECKING:
    from kgarev.names.linker import Linker

_LONGEST = 1000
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
        types = None if type is None else (_type_named(type, library.schema(chosen.graph)),)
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
    if len(text) > _LONGEST:
        return f"The name has {len(text):,} characters; give one of at most {_LONGEST:,}."
    return encoding_problem(text)


def _report_bad_line(text: str, error: str, json: bool) -> None:
    if json:
        print_json({"text": text, "matches": [], "error": error})
    else:
        show(error)


def _type_named(text: str, schema: Schema) -> str:
    """A type, by its name or else an alias, in any case."""
    nouns = {alias.casefold(): kind.name for kind in schema.types for alias in kind.aliases}
    nouns |= {kind.name.casefold(): kind.name for kind in schema.types}
    found = nouns.get(text.strip().casefold())
    if found is None:
        known = ", ".join(kind.name for kind in schema.types)
        raise InputError(f"The graph has no type {text[:80]!r}; choose one of {known}.")
    return found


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
