"""The next version of `med`: built anew, or completed where that would lose something."""

from collections.abc import Sequence
from pathlib import Path

from kgarev.errors import KgarevError
from kgarev.graph.data import GraphData
from kgarev.graph.loaders.download import Downloader
from kgarev.graph.loaders.med import sources
from kgarev.graph.loaders.med.build import read_parts
from kgarev.graph.loaders.med.gather import download_all, find_copies
from kgarev.graph.loaders.med.schema import NAME
from kgarev.graph.manifest import GraphInfo, SourceInfo, lacking
from kgarev.graph.update.stored import read_stored
from kgarev.progress import Progress


def fetch_med(
    old: tuple[Path, GraphInfo] | None, copies: Path | None, downloader: Downloader, progress: Progress
) -> GraphData:
    """The graph, from the sources that can be had.

    Args:
        old: The folder and description of a stored `med` of which nothing may be lost.
        copies: A folder that holds the sources' files, in place of downloading them.
    """
    every = sources.SOURCES
    gathered = find_copies(every, copies, downloader) if copies else download_all(every, downloader)
    if old is None:
        return read_parts(gathered, progress).merged()
    folder, info = old
    _check_gain(info, [files.info for files in gathered])
    parts = read_parts(gathered, progress)
    _check_gain(info, parts.sources)
    lost = _present(info.sources) & {source.name for source in parts.sources if source.missing}
    keeps = lost or info.edited or info.format != NAME
    return parts.merged(read_stored(folder, info) if keeps else None)


def _check_gain(stored: GraphInfo, found: Sequence[SourceInfo]) -> None:
    """Refuse to spend a build on a graph that would still lack all that it lacks."""
    wanted = [source for source in found if source.name not in _present(stored.sources)]
    if wanted and not _present(wanted):
        raise KgarevError(
            f"The graph {stored.name} stays as it was, and lacks {lacking(wanted)}; try again, or give "
            "copies of the files with --from FOLDER."
        )


def _present(listed: Sequence[SourceInfo]) -> set[str]:
    return {source.name for source in listed if not source.missing}
