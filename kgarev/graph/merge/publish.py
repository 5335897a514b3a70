"""Merges the graphs that a user names, and stores the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.manifest import GraphInfo
from kgarev.graph.merge.graphs import FORMAT, merge
from kgarev.graph.merge.inputs import read_input, resolve, with_relations
from kgarev.graph.merge.report import MergeReport
from kgarev.graph.report import LoadReport
from kgarev.progress import Progress, silent
from kgarev.settings import Settings, load_settings
from kgarev.storage import versions


@dataclass(frozen=True)
class MergeResult:
    """What `merge_graphs` did."""

    graph: GraphInfo | None
    """The stored graph. None after a dry run."""
    report: MergeReport
    files: LoadReport
    """How the tables among the inputs were read, and which rows were skipped."""


def merge_graphs(
    graphs: Sequence[str | Path],
    name: str,
    *,
    relations: Sequence[str] = (),
    allow_twins: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    table: TableOptions | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> MergeResult:
    """Join graphs by IDs and cross-references, and store the result. The inputs stay as they are.

        result = merge_graphs(["med", "hetionet"], "med-plus", relations=["CcSE"])

    Args:
        graphs: Names of stored graphs, files or folders. Where they disagree on a name, the earlier decides.
        name: What to call the merged graph.
        relations: Take only these from the graphs after the first, each by its ID or its verb.
        allow_twins: Let several nodes of a later graph join one node, as an OMIM and an Orphanet entry may.
        replace: Overwrite a graph of that name, even one of the inputs or one that no merge made.
        dry_run: Report, and store nothing.
        table: How to read the tables among the inputs.
        settings: Where graphs are stored. By default, as the environment says.
        progress: Called with a message for each step.
    """
    catalog, files = Catalog.of(settings or load_settings(), progress), LoadReport()
    inputs, table = resolve(catalog, graphs), table or TableOptions()
    versions.checked_name(name, "graph")
    if not replace and (name in inputs.values() or _is_loaded(catalog, name)):
        raise InputError(
            f"The name {name} is taken; choose another --name, or add --replace to overwrite it."
        )
    if table != TableOptions() and not any(isinstance(given, Path) for given in inputs.values()):
        raise InputError("The flags for a table do not apply to stored graphs; drop them, or name a file.")
    (first, base), *others = (
        (key, read_input(catalog, given, table, files, progress)) for key, given in inputs.items()
    )
    later = with_relations(dict(others), relations) if relations else dict(others)
    progress("Joining by IDs and cross-references")
    merged = merge({first: base, **later}, allow_twins=allow_twins)
    stored = None if dry_run else catalog.store(name, merged.data, replace)
    return MergeResult(stored, merged.report, files)


def _is_loaded(catalog: Catalog, name: str) -> bool:
    """Whether a graph of that name is stored that no merge made."""
    return name in catalog.names() and catalog.info(name).format != FORMAT
