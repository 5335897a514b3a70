"""The graphs under KGAREV_HOME, each with its name index and its reviewer.

Heavy modules are imported where they are used, so that `linker` and `schema` stay quick.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgarev import storage
from kgarev.claims import Entity
from kgarev.errors import InputError, KgarevError
from kgarev.graph.manifest import GraphInfo, cure, read_info
from kgarev.graph.schema import Schema
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    from kgarev.graph.data import GraphData
    from kgarev.graph.graph import Graph
    from kgarev.names.linker import Linker

STARTER = "hpo"
# Lower case only, because some file systems would take two spellings for one folder.
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_INDEX = "names"


class Library:
    def __init__(self, home: Path, progress: Progress = silent) -> None:
        self.home = home
        self._progress = progress

    def graph(self, name: str) -> "Graph":
        """Open a graph, which the caller closes. The starter is built on first use."""
        from kgarev.graph.graph import Graph
        from kgarev.graph.store import LadybugStore

        folder = self._folder(name)
        return Graph(read_info(folder, name), folder, LadybugStore(folder, cure(name)))

    def linker(self, name: str) -> "Linker":
        from kgarev.names.linker import Linker

        folder = self._folder(name)
        return Linker(folder / _INDEX, read_info(folder, name).fingerprint)

    def info(self, name: str) -> GraphInfo:
        return read_info(self._folder(name), name)

    def schema(self, name: str) -> Schema:
        return self.info(name).schema

    def names(self) -> list[str]:
        """The graphs that are stored. The starter is among them once it was used."""
        slots = (self.home / "graphs").glob("*")
        return sorted(slot.name for slot in slots if _NAME.fullmatch(slot.name) and storage.current(slot))

    def reviewer_slot(self, name: str) -> Path:
        return self.home / "reviewers" / _checked(name)

    def proposer_slot(self, name: str) -> Path:
        return self.home / "proposers" / _checked(name)

    def load(
        self, paths: Sequence[Path], name: str, format: str = "auto", synonyms: Path | None = None
    ) -> GraphInfo:
        """Read files into a graph. One of that name is replaced only when the new one is whole."""
        from kgarev.graph.formats.detect import read_graph

        return self._publish(name, lambda: read_graph(paths, format, synonyms, self._progress))

    def fetch(self, release: str, name: str, synonyms: Path | None = None) -> GraphInfo:
        """Download a public release, keep its files, and load it."""
        from kgarev.graph.fetch import fetch

        _checked(name)
        return self.load(fetch(release, self.home / "downloads", self._progress), name, release, synonyms)

    def store(self, name: str, data: "GraphData") -> GraphInfo:
        return self._publish(name, lambda: data)

    def delete(self, name: str) -> None:
        """Delete a graph with its index and what was trained for it."""
        if not any(self._slot(name).glob("*")):
            raise self._unknown(name)
        with self._writing(name):
            storage.withdraw(self.reviewer_slot(name), f"the reviewer of {name}")
            storage.withdraw(self.proposer_slot(name), f"the proposer of {name}")
            storage.withdraw(self._slot(name), f"the graph {name}")

    def _slot(self, name: str) -> Path:
        return self.home / "graphs" / _checked(name)

    def _folder(self, name: str) -> Path:
        slot = self._slot(name)
        if name == STARTER and storage.current(slot) is None:
            self._build_starter()
        folder = storage.current(slot)
        if folder is None:
            raise self._unknown(name)
        return folder

    def _build_starter(self) -> None:
        with self._writing(STARTER):
            self._slot(STARTER).parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._slot(STARTER).with_name(".starter.lock"))
            try:
                held = lock.acquire(timeout=0)
            except Timeout:
                self._progress("Waiting for another process to build the starter graph")
                held = lock.acquire()
            with held:
                if storage.current(self._slot(STARTER)) is None:
                    from kgarev.graph.formats.hpo import starter_folder

                    self._progress("Building the starter graph (first use only)")
                    self.load([starter_folder()], STARTER, "hpo")

    def _publish(self, name: str, read: Callable[[], "GraphData"]) -> GraphInfo:
        from kgarev.graph.build import write_graph

        with self._writing(name), storage.publishing(self._slot(name), f"the graph {name}") as folder:
            data = read()
            info = write_graph(folder, name, data, self._progress)
            self._progress("Indexing names")
            _write_index(folder / _INDEX, data, info.fingerprint)
        return info

    @contextmanager
    def _writing(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise KgarevError(
                f"Cannot write the graph {name} under {self.home} ({error.strerror or error}); "
                "free some space, or set KGAREV_HOME to a folder that you can write to."
            ) from error

    def _unknown(self, name: str) -> InputError:
        others = ", ".join(sorted({STARTER, *self.names()} - {name}))
        choose = f"choose one of {others}, or " if others else ""
        return InputError(f"No graph named {name} is stored; {choose}load it with `kgarev graph load`.")


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name[:80]!r} cannot name a graph; use up to 64 lower-case letters, digits, - and _, "
            "starting with a letter or a digit."
        )
    return name


def _write_index(folder: Path, data: "GraphData", fingerprint: str) -> None:
    from kgarev.names.index import Entry, build_index

    nodes = data.nodes.drop_columns("properties").sort_by([("type", "ascending"), ("id", "ascending")])
    entries = (
        Entry(Entity(node["id"], node["name"], node["type"]), tuple(node["synonyms"]), node["rank"])
        for node in nodes.to_pylist()
    )
    folder.mkdir()
    build_index(folder, entries, fingerprint)
