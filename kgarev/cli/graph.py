"""`kgarev graph`: load, fetch, list, describe and delete graphs."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from kgarev.cli.common import GraphFlag, JsonFlag, note, print_json, reporting, settings, show
from kgarev.errors import StoredDataError
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.schema import Relation
from kgarev.library import STARTER, Library

app = typer.Typer(help="Load, fetch, list, describe and delete graphs.", rich_markup_mode=None)

SynonymsFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table of more names: an ID and a synonym in each row.")
]


@app.command()
def load(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zip archives.")],
    name: Annotated[str, typer.Option(help="What to call the graph. One of that name is replaced.")],
    format: Annotated[str, typer.Option(help="auto, biokg, hetionet or hpo.")] = "auto",
    synonyms: SynonymsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Load a graph from files."""
    with reporting() as progress:
        loaded = Library(settings().home, progress).load(paths, name, format, synonyms)
    _report_loaded(loaded, as_json)


@app.command()
def fetch(
    release: Annotated[str, typer.Argument(metavar="RELEASE", help="biokg or hetionet.")],
    name: Annotated[
        str | None, typer.Option(help="What to call the graph (default: as the release).")
    ] = None,
    synonyms: SynonymsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Download a public graph and load it."""
    with reporting() as progress:
        loaded = Library(settings().home, progress).fetch(release, name or release, synonyms)
    _report_loaded(loaded, as_json)


@app.command("list")
def list_graphs(as_json: JsonFlag = False) -> None:
    """List the stored graphs."""
    library = Library(settings().home)
    graphs = []
    for name in library.names():
        try:
            graphs.append(library.info(name))
        except StoredDataError as error:
            note(str(error))
    if as_json:
        print_json({"graphs": [_summary(graph) for graph in graphs]})
    elif graphs:
        rows = [(each.name, each.format, each.nodes, each.edges, each.fingerprint[:12]) for each in graphs]
        show(_columns(("Graph", "Format", "Nodes", "Edges", "Fingerprint"), rows))
    else:
        show(f"No graph is stored. The starter, {STARTER}, is built on first use.")


@app.command()
def info(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The same as --graph.")] = None,
    graph: GraphFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a graph's types and relations."""
    chosen = settings(graph=name or graph)
    with reporting() as progress:
        found = Library(chosen.home, progress).info(chosen.graph)
    if as_json:
        print_json(_details(found))
        return
    types = [(kind.name, kind.count, ", ".join(kind.aliases)) for kind in found.schema.types]
    relations = [
        (each.id, each.head, each.name, each.tail, each.count, _notes(each))
        for each in found.schema.relations
    ]
    show(
        f"{_size(found)}\n{found.credit}\nFingerprint {found.fingerprint}\n",
        _columns(("Type", "Nodes", "Also called"), types) + "\n",
        _columns(("ID", "Head", "Relation", "Tail", "Edges", "Notes"), relations),
    )


@app.command()
def delete(name: Annotated[str, typer.Argument(metavar="NAME")], as_json: JsonFlag = False) -> None:
    """Delete a graph, with its name index and its trained reviewer."""
    Library(settings().home).delete(name)
    if as_json:
        print_json({"deleted": name})
    else:
        show(f"Deleted {name}.")


def _report_loaded(graph: GraphInfo, as_json: bool) -> None:
    if as_json:
        print_json(_details(graph))
    else:
        show(f"Loaded {_size(graph)}. Use it with --graph {graph.name}.\n{graph.credit}")


def _summary(graph: GraphInfo) -> dict[str, Any]:
    fields = ("name", "format", "nodes", "edges", "fingerprint", "credit")
    return {field: getattr(graph, field) for field in fields}


def _details(graph: GraphInfo) -> dict[str, Any]:
    return _summary(graph) | asdict(graph.schema)


def _size(graph: GraphInfo) -> str:
    return f"{graph.name}: {graph.nodes:,} nodes, {graph.edges:,} edges"


def _notes(relation: Relation) -> str:
    notes = {
        "symmetric": relation.symmetric,
        "hierarchy": relation.hierarchy,
        f"{relation.negatives:,} negatives": relation.negatives,
    }
    return ", ".join(text for text, holds in notes.items() if holds)


def _columns(titles: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    """Aligned text that is never cut to the terminal's width, since IDs are there to be copied."""
    columns = []
    for title, *values in zip(titles, *rows, strict=True):
        cells = [title, *(f"{value:,}" if isinstance(value, int) else value for value in values)]
        align = str.rjust if isinstance(values[0], int) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
