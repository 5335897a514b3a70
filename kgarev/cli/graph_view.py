"""Graphs, and reports on reading them, laid out for people and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from kgarev.cli.common import safe, show
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Relation
from kgarev.phrasebook.inflection import counted

_MOST_SKIPPED = 20


def show_schema(found: GraphInfo) -> None:
    types = [(kind.name, kind.count, ", ".join(kind.aliases)) for kind in found.schema.types]
    relations = [
        (each.id, each.head, each.name, each.tail, each.count, _notes(each))
        for each in found.schema.relations
    ]
    show(
        size(found),
        *filter(None, [_other_credit(found)]),
        f"Fingerprint {found.fingerprint}\n",
        *_source_lines(found),
        columns(("Type", "Nodes", "Also called"), types) + "\n",
        columns(("ID", "Head", "Relation", "Tail", "Edges", "Notes"), relations),
    )


def _other_credit(graph: GraphInfo) -> str:
    """Less what the table of sources says."""
    listed = tuple(source.citation for source in graph.sources)
    return "; ".join(part for part in graph.credit.split("; ") if not part.startswith(listed))


def _source_lines(graph: GraphInfo) -> Iterator[str]:
    if held := [(one.name, one.release, one.holds, one.credit) for one in graph.sources if not one.missing]:
        yield columns(("Source", "Release", "Holds", "Credit"), held) + "\n"
    if missing := [(one.name, one.holds, one.missing) for one in graph.missing]:
        yield columns(("Missing source", "Would add", "Why it is missing"), missing)
        yield "`kgarev graph fetch med` adds them, from their publishers or --from a folder of copies.\n"


def report_lines(report: LoadReport) -> Iterator[str]:
    for file in report.read:
        taken = ", ".join(f"{role} from {column}" for role, column in file.columns.items())
        yield safe(f"Read {counted(file.rows, 'row')} of {file.holds} from {file.file}: {taken}.")
    yield from (f"Merged {what}: {count:,}." for what, count in report.merged.items())
    yield from map(safe, report.notes)
    if skipped := sum(len(one.lines) for one in report.skipped):
        hint = " (--json lists every line)" if skipped > 10 else ""
        yield f"Skipped {counted(skipped, 'row')}{hint}:"
        yield from (safe(f"  {one}.") for one in report.skipped[:_MOST_SKIPPED])


def summary(graph: GraphInfo) -> dict[str, Any]:
    fields = ("name", "format", "nodes", "edges", "fingerprint", "credit")
    return {field: getattr(graph, field) for field in fields}


def details(graph: GraphInfo) -> dict[str, Any]:
    return summary(graph) | asdict(graph.schema) | {"sources": [asdict(one) for one in graph.sources]}


def size(graph: GraphInfo) -> str:
    return f"{graph.name}: {counted(graph.nodes, 'node')}, {counted(graph.edges, 'edge')}"


def _notes(relation: Relation) -> str:
    notes = {
        "causal": relation.causal,
        "symmetric": relation.symmetric,
        "hierarchy": relation.hierarchy,
        f"{relation.negatives:,} negatives": relation.negatives,
    }
    return ", ".join(text for text, holds in notes.items() if holds)


def columns(titles: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    """Aligned text that is never cut to the terminal's width, since IDs are there to be copied."""
    columns = []
    for title, *values in zip(titles, *rows, strict=True):
        cells = [title, *(f"{value:,}" if isinstance(value, int) else value for value in values)]
        align = str.rjust if isinstance(values[0], int) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
