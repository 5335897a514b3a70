"""`kgarev link`: look names up in the graph, without a question."""

from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.claims import Match, is_ambiguous
from kgarev.cli.common import GraphFlag, JsonFlag, print_json, reporting, safe, settings, show
from kgarev.errors import InputError
from kgarev.questions.limits import MAX_NAME
from kgarev.serialization import linked_json
from kgarev.storage.text_files import encodable, read_lines

if TYPE_CHECKING:
    from kgarev.linking.linker import Linker


def link(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A name, a synonym or an ID.")] = None,
    type: Annotated[str | None, typer.Option("--type", metavar="TYPE", help="Only this type.")] = None,
    input: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="Names, one a line; - is standard input.")
    ] = None,
    context: Annotated[
        str, typer.Option(metavar="TEXT", help="Text that may define the name as an abbreviation.")
    ] = "",
    lexical: Annotated[
        bool | None, typer.Option("--lexical/--no-lexical", help="Go by words alone, and load no model.")
    ] = None,
    graph: GraphFlag = None,
    json: JsonFlag = False,
) -> None:
    """Find the graph's entries for a name. A poor match is no match.

    \b
    kgarev link "Marfan syndrome"
    """
    from kgarev.graph.catalog import Catalog

    if (name is None) == (input is None):
        raise InputError("Give either a name or --input FILE; see 'kgarev link --help'.")
    if name is not None and (problem := _problem(name)):
        raise InputError(problem)
    lines = list(read_lines(input)) if input else [(1, name or "")]
    chosen = settings(graph=graph, lexical=lexical)
    with reporting(plain=True) as progress:
        catalog = Catalog.of(chosen, progress)
        types = None if type is None else (catalog.schema(chosen.graph).type_named(type),)
        linker = catalog.linker(chosen.graph)
        search = catalog.search(linker, chosen)
        for number, text in lines:
            if problem := _problem(text):
                _report_bad_line(text, f"Line {number}: {problem}", json)
                continue
            matches = search(text, types, context)
            if json:
                print_json(linked_json(text, matches))
            else:
                show(*(_matched(text, matches) if matches else _unmatched(text, types, linker)))


def _problem(text: str) -> str | None:
    if not text.strip():
        return "The name is empty; give a name or an ID."
    if len(text) > MAX_NAME:
        return f"The name has {len(text):,} characters; give one of at most {MAX_NAME:,}."
    return None if encodable(text) == text else "The name is not UTF-8 text; type it again."


def _report_bad_line(text: str, error: str, json: bool) -> None:
    if json:
        print_json({"text": text, "matches": [], "error": error})
    else:
        show(error)


def _matched(text: str, matches: list[Match]) -> Iterator[str]:
    best, ambiguous = matches[0], is_ambiguous(matches)
    yield safe(f"{text}: ambiguous" if ambiguous else text)
    yield from (f"{_line(match)}  {match.score:.2f}, by {safe(match.why)}" for match in matches)
    if ambiguous or best.approximate:
        doubt = "This is a guess, and verifies nothing. " if best.approximate else ""
        pin = quote(f"{text}={best.entity.id}")
        yield safe(f"  {doubt}To choose an entry in a question, add --pin {pin}")


def _unmatched(text: str, types: tuple[str] | None, linker: "Linker") -> list[str]:
    heading = f"{safe(text)}: no match" + (f" of type {types[0]}" if types else "")
    if elsewhere := linker.link(text):
        return [f"{heading}. Under other types:", *map(_line, elsewhere)]
    if near := linker.near(text, types):
        return [f"{heading}. Near names:", *map(_line, near)]
    return [f"{heading}."]


def _line(match: Match) -> str:
    return safe(f"  {match.entity.name}  ({match.entity.type}, {match.entity.id})")
