"""`kgarev graph`: load, update, push, describe and delete graphs."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kgarev.cli import graph_merge, graph_update, table_flags
from kgarev.cli.common import GraphFlag, JsonFlag, note, print_json, reporting, settings, show
from kgarev.cli.graph_view import columns, details, report_lines, show_schema, size, summary
from kgarev.errors import InputError, KgarevError
from kgarev.graph.catalog import BUILT_IN, MED, Catalog
from kgarev.graph.manifest import GraphInfo, lacking
from kgarev.graph.report import LoadReport
from kgarev.settings import SERVER_GRAPH

app = typer.Typer(help="Load, update, push, describe and delete graphs.", rich_markup_mode=None)
_Replace = Annotated[
    bool,
    typer.Option("--replace", help="Overwrite med or hpo, or discard what `graph add` and `remove` changed."),
]


@app.command()
def load(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zip archives.")],
    name: Annotated[str, typer.Option(help="What to call the graph. One of that name is updated.")],
    format: Annotated[str, typer.Option(help="auto, table, biokg, hetionet, hpo or primekg.")] = "auto",
    synonyms: table_flags.Synonyms = None,
    nodes: table_flags.Nodes = None,
    schema: table_flags.Schema = None,
    column: table_flags.Column = None,
    header: table_flags.Header = None,
    delimiter: table_flags.Delimiter = None,
    sheet: table_flags.Sheet = None,
    verb: table_flags.Verb = None,
    source: table_flags.Source = None,
    replace: _Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Load a graph from a table of your own, or from the files of a public release.

    \b
    kgarev graph load edges.csv --name mine
    """
    options, report = (
        table_flags.options(column, header, delimiter, sheet, verb, source, nodes, schema),
        LoadReport(),
    )
    with reporting() as progress:
        catalog = Catalog.of(settings(), progress)
        loaded = catalog.load(paths, name, format, synonyms, options, report, replace)
    _report_loaded(catalog, loaded, report, as_json)


@app.command()
def fetch(
    release: Annotated[str, typer.Argument(metavar="RELEASE", help="med, biokg, hetionet or primekg.")],
    name: Annotated[
        str | None, typer.Option(help="What to call the graph (default: as the release).")
    ] = None,
    copies: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="Take med's files from here, and download nothing."),
    ] = None,
    synonyms: table_flags.Synonyms = None,
    replace: _Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Complete med with the sources that it lacks, or download a public graph and load it."""
    if copies and release != MED:
        raise InputError(
            f"--from is for {MED}; load copies of another graph's files with `kgarev graph load`."
        )
    report = LoadReport()
    with reporting() as progress:
        catalog = Catalog.of(settings(), progress)
        if release == MED:
            loaded = catalog.fetch_med(name or MED, copies, synonyms, report, replace)
        else:
            loaded = catalog.fetch(release, name or release, synonyms, report, replace)
    _report_loaded(catalog, loaded, report, as_json)
    if loaded.missing:
        raise KgarevError(
            f"The graph {loaded.name} still lacks {lacking(loaded.sources)}; try again, or give copies of "
            "the files with --from FOLDER."
        )


app.command()(graph_merge.merge)
app.command("add", help=graph_update.ADD)(graph_update.update)
app.command("remove", help=graph_update.REMOVE)(graph_update.update)


@app.command()
def push(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The same as --graph.")] = None,
    graph: GraphFlag = None,
    batch: Annotated[int, typer.Option(min=1, max=100_000, help="Rows in each transaction.")] = 5000,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite a pushed graph that this one does not stem from.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a stored graph to the Neo4j database at NEO4J_URI. It is safe to run again."""
    chosen = settings(graph=name or graph)
    with reporting() as progress:
        pushed = Catalog.of(chosen, progress).push(chosen.graph, batch, replace)
    if as_json:
        print_json({"graph": chosen.graph, **asdict(pushed)})
    else:
        done = "Pushed" if pushed.written else "The database already holds"
        show(f"{done} {chosen.graph}: {pushed.nodes:,} nodes, {pushed.rows:,} relationships.")


@app.command()
def refresh(as_json: JsonFlag = False) -> None:
    """Read the names and the schema of the Neo4j database again."""
    with reporting() as progress:
        catalog = Catalog.of(settings(), progress)
        catalog.refresh()
        found = catalog.info(SERVER_GRAPH)
    if as_json:
        print_json(details(found))
    else:
        show(f"Read {size(found)}.")


@app.command("list")
def list_graphs(as_json: JsonFlag = False) -> None:
    """List the stored graphs."""
    graphs, faults = [], []
    with reporting() as progress:
        catalog = Catalog.of(settings(), progress)
        for name in catalog.names():
            try:
                graphs.append(catalog.info(name))
            except KgarevError as error:
                faults.append(str(error))
    for fault in faults:
        note(fault)
    if as_json:
        print_json({"graphs": [summary(graph) for graph in graphs]})
    elif graphs:
        rows = [(each.name, each.format, each.nodes, each.edges, each.fingerprint[:12]) for each in graphs]
        show(columns(("Graph", "Format", "Nodes", "Edges", "Fingerprint"), rows))
    else:
        show(f"No graph is stored; {' and '.join(BUILT_IN)} are built on first use.")
    if catalog.server_of(SERVER_GRAPH):
        note(f"NEO4J_URI is set, so the default graph is {SERVER_GRAPH}, the database there.")


@app.command()
def info(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The same as --graph.")] = None,
    graph: GraphFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a graph's sources, types and relations."""
    chosen = settings(graph=name or graph)
    with reporting() as progress:
        found = Catalog.of(chosen, progress).info(chosen.graph)
    if as_json:
        print_json(details(found))
        return
    show_schema(found)


@app.command()
def delete(name: Annotated[str, typer.Argument(metavar="NAME")], as_json: JsonFlag = False) -> None:
    """Delete a graph, with the reviewer and the proposer that were trained for it."""
    deleted = Catalog.of(settings()).delete(name)
    if as_json:
        print_json({"deleted": name, "parts": deleted})
    else:
        show(*(f"Deleted {what}." for what in deleted or [f"what was left of {name}"]))


def _report_loaded(catalog: Catalog, graph: GraphInfo, report: LoadReport, as_json: bool) -> None:
    due = graph_update.retraining_due(catalog, graph.name)
    if as_json:
        print_json(details(graph) | {"report": asdict(report), "retraining_due": due})
    else:
        loaded = f"Loaded {size(graph)}. Use it with --graph {graph.name}."
        show(loaded, *filter(None, [graph.credit]), *report_lines(report), *filter(None, [due]))
