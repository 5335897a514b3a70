"""`kgarev graph add` and `kgarev graph remove`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kgarev.cli import table_flags
from kgarev.cli.common import JsonFlag, print_json, reporting, settings, show
from kgarev.cli.graph_view import details, report_lines, size
from kgarev.errors import InputError, StoredDataError
from kgarev.graph.catalog import BUILT_IN, Catalog
from kgarev.graph.report import LoadReport
from kgarev.phrasebook.inflection import counted

ADD = "Add edges, nodes or synonyms to a stored graph: all of them, or none."
REMOVE = "Remove edges, nodes (with their edges) or synonyms from a stored graph: all of them, or none."


def update(
    context: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Tables, as for `graph load`.")
    ] = None,
    graph: Annotated[str | None, typer.Option("--graph", metavar="NAME", help="The graph to change.")] = None,
    synonyms: table_flags.Synonyms = None,
    nodes: table_flags.Nodes = None,
    schema: table_flags.Schema = None,
    column: table_flags.Column = None,
    header: table_flags.Header = None,
    delimiter: table_flags.Delimiter = None,
    sheet: table_flags.Sheet = None,
    verb: table_flags.Verb = None,
    source: table_flags.Source = None,
    as_json: JsonFlag = False,
) -> None:
    from kgarev.graph.update.next_version import Update

    chosen, report, adds = settings(graph=graph), LoadReport(), context.command.name == "add"
    if graph is None and chosen.graph in BUILT_IN:
        raise InputError(
            "Say which graph to change with --graph NAME (`kgarev graph list` names them); for the default, "
            f"give --graph {chosen.graph}."
        )
    options = table_flags.options(column, header, delimiter, sheet, verb, source, nodes, schema)
    with reporting() as progress:
        catalog = Catalog.of(chosen, progress)
        done = catalog.update(chosen.graph, Update(adds, files or (), synonyms, options), report)
    due = retraining_due(catalog, chosen.graph)
    if as_json:
        counts = {"added" if adds else "removed": asdict(done.tally)}
        print_json(details(done.info) | counts | {"report": asdict(report), "retraining_due": due})
        return
    changed = ", ".join(counted(count, what.removesuffix("s")) for what, count in asdict(done.tally).items())
    show(
        f"{'Added' if adds else 'Removed'} {changed}. Now {size(done.info)}.",
        *report_lines(report),
        *filter(None, [due]),
    )


def retraining_due(catalog: Catalog, name: str) -> str | None:
    """Why the graph's reviewer should be trained again, if it should."""
    from kgarev.graph.history import remembered
    from kgarev.reviewer.checkpoint import find_checkpoint

    folder, fingerprint = catalog.version(name), catalog.info(name).fingerprint
    try:
        earlier = remembered(folder) if folder else set()
        checkpoint = find_checkpoint(catalog.reviewer_slot(name), fingerprint, None, earlier)
        if checkpoint is None or not earlier:
            return None
        from kgarev.reviewer.outdated import outdated

        with closing(catalog.graph(name)) as graph:
            old = outdated(checkpoint, name, graph.folder, graph.fingerprint, lambda: graph.snapshot)
            return old.due if old else None
    except StoredDataError as error:
        return str(error)
