"""Writes the next version of a graph, with its name index, into an empty folder."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph import history
from kgarev.graph.loaders.files import Source, one_source, sources
from kgarev.graph.loaders.schema_file import read_schema_file
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.table import Table, open_grid, open_tables
from kgarev.graph.manifest import GraphInfo, cure, write_info
from kgarev.graph.report import LoadReport
from kgarev.graph.snapshot import Snapshot
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.graph.stores.embedded_change import Change, apply, changed
from kgarev.graph.update.add import Addition
from kgarev.graph.update.remove import Removal
from kgarev.graph.update.rows import Tally
from kgarev.linking.index import FOLDER
from kgarev.linking.index_writer import NameChange, change_index
from kgarev.linking.linker import Linker
from kgarev.progress import Progress


@dataclass(frozen=True)
class Update:
    """The arguments of `graph add`, or of `graph remove` if `adds` is false."""

    adds: bool
    paths: Sequence[Path]
    synonyms: Path | None = None
    options: TableOptions = TableOptions()  # noqa: RUF009  # it is frozen


@dataclass(frozen=True)
class Updated:
    """The graph after an update, and how much changed."""

    info: GraphInfo
    tally: Tally


def write_update(
    old: Path,
    folder: Path,
    info: GraphInfo,
    update: Update,
    needed: Collection[str],
    report: LoadReport,
    progress: Progress,
) -> Updated:
    """Versions with the `needed` fingerprints are kept for their reviewers."""
    tables, described = _tables(update, report, progress), read_schema_file(update.options.schema)
    with closing(LadybugStore(old, cure(info.name))) as store:
        before = store.snapshot(info.schema)
        edit = (Addition if update.adds else Removal)(
            before, store, Linker(old / FOLDER, info.fingerprint), described, report
        )
        edit.read(tables)
        change, names, tally = edit.result()
        if tally != Tally(0, 0, 0):
            info = replace(info, edited=True)
        info = write_change(old, folder, info, store, before, change, names, needed, progress)
    return Updated(info, tally)


def write_change(
    old: Path,
    folder: Path,
    info: GraphInfo,
    store: LadybugStore,
    before: Snapshot,
    change: Change,
    names: NameChange,
    needed: Collection[str],
    progress: Progress,
) -> GraphInfo:
    """`info`, `store` and `before` are those of the old folder. The result describes the new one."""
    with ThreadPoolExecutor(1) as pool:
        beside = pool.submit(_write_snapshot, change, before, folder)
        apply(change, store, before, old, folder, progress)
    after, fingerprint = beside.result()
    ancestors = history.remember(
        old, folder, info, None if fingerprint == info.fingerprint else before, needed
    )
    info = replace(info, fingerprint=fingerprint, schema=after.schema, ancestors=ancestors)
    write_info(folder, info)
    change_index(old / FOLDER, folder / FOLDER, names, fingerprint)
    return info


def _write_snapshot(change: Change, before: Snapshot, folder: Path) -> tuple[Snapshot, str]:
    after = changed(change, before)
    after.write(folder)
    return after, after.fingerprint()


def _tables(update: Update, report: LoadReport, progress: Progress) -> list[Table]:
    def options_for(source: Source) -> TableOptions:
        """An added edge always has a source: its own, the one that was given, or the file's name."""
        named = Path(source.member or source.path).name if update.adds else None
        return replace(update.options, nodes=None, source=update.options.source or named, graded=update.adds)

    tables = [
        t
        for source in sources(update.paths)
        for t in open_tables([source], options_for(source), report, progress)
    ]
    tables += open_tables([], update.options, report, progress)
    if update.synonyms:
        grid = open_grid(one_source(update.synonyms, "--synonyms"), TableOptions(), progress)
        tables.append(Table(grid, TableOptions(), report, "synonyms"))
    if not tables:
        raise InputError("There is no table to read; give a file of edges, or --nodes or --synonyms.")
    return tables
