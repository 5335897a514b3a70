"""`kgarev graph merge`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from kgarev.cli import table_flags
from kgarev.cli.common import JsonFlag, print_json, reporting, safe, settings, show
from kgarev.cli.graph_update import retraining_due
from kgarev.cli.graph_view import columns, details, report_lines, size
from kgarev.graph.catalog import Catalog
from kgarev.graph.merge.report import MEANINGS, MergeReport

_EXAMPLES = 3


def merge(
    graphs: Annotated[
        list[str],
        typer.Argument(metavar="GRAPH...", help="Stored graphs, files or folders. The first decides names."),
    ],
    name: Annotated[str, typer.Option(help="What to call the merged graph.")],
    relation: Annotated[
        list[str] | None,
        typer.Option(
            "--relation", metavar="ID|VERB", help="Take only this from the graphs after the first. Repeat it."
        ),
    ] = None,
    allow_twins: Annotated[
        bool, typer.Option("--allow-twins", help="Let several nodes of a later graph join one node.")
    ] = False,
    nodes: table_flags.Nodes = None,
    schema: table_flags.Schema = None,
    column: table_flags.Column = None,
    header: table_flags.Header = None,
    delimiter: table_flags.Delimiter = None,
    sheet: table_flags.Sheet = None,
    verb: table_flags.Verb = None,
    source: table_flags.Source = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the graph of that name.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Join graphs by their IDs and cross-references into a new one, and report what conflicts.

    \b
    kgarev graph merge med hetionet --relation CcSE --name med-plus
    kgarev graph merge med edges.csv --name mine
    """
    from kgarev.graph.merge.publish import merge_graphs

    chosen = settings()
    with reporting() as progress:
        done = merge_graphs(
            graphs,
            name,
            relations=relation or (),
            allow_twins=allow_twins,
            replace=replace,
            dry_run=dry_run,
            table=table_flags.options(column, header, delimiter, sheet, verb, source, nodes, schema),
            settings=chosen,
            progress=progress,
        )
    due = retraining_due(Catalog.of(chosen), name) if done.graph else None
    if as_json:
        reports = {"merge": asdict(done.report), "report": asdict(done.files), "retraining_due": due}
        print_json((details(done.graph) if done.graph else {"name": name}) | {"dry_run": dry_run} | reports)
        return
    show(*report_lines(done.files), *_joined(done.report), *_conflicts(done.report))
    if done.graph is None:
        show("Nothing was stored, since this is a dry run.")
    else:
        show(
            f"Merged {size(done.graph)}. Use it with --graph {name}.", *filter(None, [done.graph.credit, due])
        )


def _joined(report: MergeReport) -> Iterator[str]:
    types = [(one.graph, one.type, one.into, one.nodes, one.joined) for one in report.types]
    yield columns(("From", "Type", "Becomes", "Nodes", "Joined"), types) + "\n"
    relations = [
        (one.graph, one.relation, one.into, "yes" if one.joined else "no") for one in report.relations
    ]
    yield columns(("From", "Relation", "Becomes", "Joined"), relations) + "\n"
    for graph in dict.fromkeys(one.graph for one in report.types):
        if not any(one.joined for one in report.types if one.graph == graph):
            yield safe(
                f"No node of {graph} was joined. A merge needs shared IDs and types; `kgarev graph add` "
                "finds a table's ends by name."
            )


def _conflicts(report: MergeReport) -> Iterator[str]:
    if not report.conflicts:
        yield "Nothing conflicts."
    for kind, meaning in MEANINGS.items():
        if found := [one for one in report.conflicts if one.kind == kind]:
            yield f"{meaning} ({len(found):,}):"
            yield from (safe(f"  {one.graph}: {one.detail}") for one in found[:_EXAMPLES])
        if len(found) > _EXAMPLES:
            yield f"  and {len(found) - _EXAMPLES:,} more, which --json lists"
