"""The graphs under KGAREV_HOME, each with its name index and its reviewer, and the one on the server.

Heavy modules are imported where they are used, so that `linker` and `schema` stay quick.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgarev import storage
from kgarev.errors import InputError, KgarevError, StoredDataError
from kgarev.graph.manifest import GraphInfo, cure, read_info
from kgarev.graph.report import Report
from kgarev.graph.schema import Schema
from kgarev.graph.server.address import Address
from kgarev.graph.tabular.options import TableOptions
from kgarev.progress import Progress, silent
from kgarev.reviewer.checkpoint import fingerprints_of
from kgarev.settings import SERVER_GRAPH, Settings

if TYPE_CHECKING:
    from kgarev.graph.data import GraphData
    from kgarev.graph.graph import Graph
    from kgarev.graph.server.push import Pushed
    from kgarev.names.guesses import Search
    from kgarev.names.linker import Linker
    from kgarev.upkeep.updating import Update, Updated

STARTER = "hpo"


class Library:
    def __init__(self, home: Path, progress: Progress = silent, server: Address | None = None) -> None:
        self.home = home
        self._progress, self._server = progress, server

    @classmethod
    def of(cls, settings: Settings, progress: Progress = silent) -> "Library":
        return cls(settings.home, progress, Address.of(settings))

    def graph(self, name: str) -> "Graph":
        """Open a graph, which the caller closes. It stays as it is, whatever updates follow."""
        return self._graph(name, self._lease(name))

    def linker(self, name: str) -> "Linker":
        return self._linker(name, self._lease(name))

    def open(self, name: str) -> tuple["Graph", "Linker"]:
        """Both of one version."""
        lease = self._lease(name)
        linker = self._linker(name, lease.again())
        return self._graph(name, lease), linker

    def search(self, linker: "Linker", settings: Settings) -> "Search":
        from kgarev.models.encoder import SentenceEncoder
        from kgarev.names.guesses import Search

        encoder = (
            None if settings.lexical else SentenceEncoder(settings.encoder, settings.device, self._progress)
        )
        return Search(linker, encoder, self.home / "vectors", self._progress)

    def version(self, name: str) -> Path | None:
        """Differs once the graph was updated or replaced, or its database was read again."""
        return storage.current(self._slot(name))

    def info(self, name: str) -> GraphInfo:
        with closing(self._lease(name)) as lease:
            return read_info(lease.folder, name)

    def schema(self, name: str) -> Schema:
        return self.info(name).schema

    def names(self) -> list[str]:
        """The graphs that are stored. The starter is among them once it was used."""
        slots = (self.home / "graphs").glob("*")
        return sorted(
            slot.name for slot in slots if storage.NAME.fullmatch(slot.name) and storage.current(slot)
        )

    def server_of(self, name: str) -> Address | None:
        """The server, if the name means its graph. A stored graph of that name comes first."""
        return self._server if name == SERVER_GRAPH and name not in self.names() else None

    def reviewer_slot(self, name: str) -> Path:
        return self.home / "reviewers" / self._slot(name).name

    def proposer_slot(self, name: str) -> Path:
        return self.home / "proposers" / self._slot(name).name

    def load(
        self,
        paths: Sequence[Path],
        name: str,
        format: str = "auto",
        synonyms: Path | None = None,
        options: TableOptions | None = None,
        report: Report | None = None,
    ) -> GraphInfo:
        """Read files into a graph. One of that name is replaced only when the new one is whole."""
        from kgarev.graph.formats.detect import read_graph

        details = options or TableOptions(), report or Report(), self._progress
        return self._publish(name, lambda: read_graph(paths, format, synonyms, *details))

    def fetch(
        self, release: str, name: str, synonyms: Path | None = None, report: Report | None = None
    ) -> GraphInfo:
        """Download a public release, keep its files, and load it."""
        from kgarev.graph.fetch import fetch

        storage.checked_name(name, "graph")
        files = fetch(release, self.home / "downloads", self._progress)
        return self.load(files, name, release, synonyms, report=report)

    def store(self, name: str, data: "GraphData") -> GraphInfo:
        return self._publish(name, lambda: data)

    def update(self, name: str, update: "Update", report: Report) -> "Updated":
        """All of it or nothing. Readers keep the version that they opened."""
        from kgarev.upkeep.updating import write_update

        self._refuse_server(name, "update a stored graph with --graph NAME, and push that")
        self.info(name)
        slot = self._slot(name)
        with (
            self._writing(name),
            storage.publishing(slot, f"the graph {name}") as folder,
            closing(self._lease(name)) as old,
        ):
            info = read_info(old.folder, name)
            return write_update(
                old.folder, folder, info, update, self._reviewed(name), report, self._progress
            )

    def push(self, name: str, batch: int, replace: bool) -> "Pushed":
        from kgarev.upkeep.pushing import push

        self._refuse_server(name, "say which stored graph to push with --graph NAME")
        with closing(self._lease(name)) as lease:
            return push(
                lease.folder, read_info(lease.folder, name), self._address(), batch, replace, self._progress
            )

    def refresh(self, force: bool = True) -> None:
        """Read the server's database again. Without `force`, only if it is seen to have changed."""
        from kgarev.graph.server.connection import Connection
        from kgarev.upkeep.mirroring import refresh

        address = self._address()
        with self._writing(SERVER_GRAPH), closing(Connection(address)) as connection:
            refresh(self._mirror(address), connection, self._reviewed(SERVER_GRAPH), force, self._progress)

    def delete(self, name: str) -> None:
        """Delete a graph with its index and what was trained for it. A server's own data stays."""
        slots = self.reviewer_slot(name), self.proposer_slot(name), self._slot(name)
        if not any(slots[-1].glob("*")):
            raise self._unknown(name)
        with self._writing(name):
            for slot, what in zip(slots, ("the reviewer of", "the proposer of", "the graph"), strict=True):
                storage.withdraw(slot, f"{what} {name}")

    def _graph(self, name: str, lease: storage.Lease) -> "Graph":
        from kgarev.graph.graph import Graph

        info = read_info(lease.folder, name)
        if not (address := self.server_of(name)):
            from kgarev.graph.embedded import LadybugStore

            return Graph(info, lease, LadybugStore(lease.folder, cure(name)))
        from kgarev.graph.server.connection import Connection
        from kgarev.graph.server.store import Neo4jStore

        with ExitStack() as failure:
            store = Neo4jStore(lease.folder, info.schema, failure.enter_context(closing(Connection(address))))
            failure.pop_all()
        return Graph(info, lease, store)

    def _linker(self, name: str, lease: storage.Lease) -> "Linker":
        from kgarev.names.index import FOLDER
        from kgarev.names.linker import Linker

        return lease.held_by(Linker(lease.folder / FOLDER, read_info(lease.folder, name).fingerprint))

    def _slot(self, name: str) -> Path:
        address = self.server_of(name)
        return (
            self._mirror(address) if address else self.home / "graphs" / storage.checked_name(name, "graph")
        )

    def _mirror(self, address: Address) -> Path:
        return self.home / "servers" / f"{SERVER_GRAPH}.{address.digest}"

    def _address(self) -> Address:
        if self._server is None:
            raise InputError("No server is chosen; set NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD.")
        return self._server

    def _refuse_server(self, name: str, advice: str) -> None:
        if self.server_of(name):
            raise InputError(f"The graph {name} is the database at NEO4J_URI, which is only read; {advice}.")

    def _reviewed(self, name: str) -> list[str]:
        """The fingerprint that the graph's reviewer needs."""
        with suppress(StoredDataError):
            return [
                one
                for folder in (storage.current(self.reviewer_slot(name)),)
                if folder
                for one in fingerprints_of(folder)
            ]
        return []

    def _lease(self, name: str) -> storage.Lease:
        """The starter is built on first use."""
        slot = self._slot(name)
        if self.server_of(name):
            self.refresh(force=False)
        elif name == STARTER and storage.current(slot) is None:
            self._build_starter()
        if (lease := storage.lease(slot)) is None:
            raise self._unknown(name)
        return lease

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
        from kgarev.upkeep.loading import write_all

        self._refuse_server(name, "choose another --name")
        with self._writing(name), storage.publishing(self._slot(name), f"the graph {name}") as folder:
            return write_all(folder, name, read(), self._progress)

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
        choose += "leave out --graph for the database at NEO4J_URI, or " * bool(self._server)
        return InputError(f"No graph named {name} is stored; {choose}load it with `kgarev graph load`.")
