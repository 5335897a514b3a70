"""What `med` knows of a source: its credit, its files and how to read them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import KgarevError
from kgarev.graph.data import GraphData
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.known import KnownNodes


@dataclass(frozen=True)
class SourceFile:
    """One file of a source. `sha256` is that of the download, where the publisher's file cannot change."""

    url: str
    sha256: str | None = None
    other_names: tuple[str, ...] = ()
    """What a copy may be called that holds the same fields in another release or container."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names under which a copy is accepted. The first is that of the download."""
        return (self.url.rpartition("/")[2], *self.other_names)


@dataclass(frozen=True)
class MedSource:
    """A publisher's tables. `name` is the `source` of their edge rows, and `holds` says what they record."""

    name: str
    credit: str
    release: str
    holds: str
    files: tuple[SourceFile, ...]
    reader: Callable[[Sequence[Path], SourceGraph], None]

    def read(self, paths: Sequence[Path], known: KnownNodes) -> GraphData:
        """The source's edges and their ends, with the IDs that those have in `med`.

        Args:
            paths: One for each of `files`, in that order.
            known: The core's nodes and those of earlier sources. It gains this source's, unless that fails.

        Raises:
            KgarevError: A file is not in the format that the reader was written for.
        """
        graph = SourceGraph(self.name, known)
        self.reader(paths, graph)
        data = graph.data(self.credit)
        if not data.edges.num_rows:
            names = ", ".join(path.name for path in paths)
            raise KgarevError(f"No row of {names} fits the graph's IDs; use the release {self.release}.")
        graph.remember()
        return data


def on_github(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"
