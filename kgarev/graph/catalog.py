"""The graphs under KGAREV_HOME, each with its name index and its reviewer, and the one on the server.

Heavy modules are imported where they are used, so that `linker` and `schema` stay quick.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgarev.errors import InputError, StoredDataError
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.manifest import GraphInfo, cure, lacking, needs_upgrade, read_info, write_info
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Schema
from kgarev.graph.stores.neo4j.address import Address
from kgarev.progress import Progress, silent
from kgarev.reviewer.checkpoint import deep_slot, fingerprint_of
from kgarev.settings import SERVER_GRAPH, Settings
from kgarev.storage import versions

if TYPE_CHECKING:
    from kgarev.graph.data import GraphData
    from kgarev.graph.graph import Graph
    from kgarev.graph.loaders.download import Downloader
    from kgarev.graph.stores.neo4j.push import Pushed
    from kgarev.graph.update.next_version import Update, Updated
    from kgarev.linking.approximate import NameSearch
    from kgarev.linking.linker import Linker

MED = "med"
BUILT_IN = (MED, "hpo")
"""The graphs that are built on first use."""
_FIRST_USE_SECONDS, _FETCH_SECONDS = 5, 60
"""How long a publisher may stay silent: while a question waits, and when the user asked for the download."""
_WAIT_SECONDS = 3600


class Catalog:
    """Opens, builds and changes the graphs of one home. It downloads nothing unless `offline` is False."""

    def __init__(
        self, home: Path, progress: Progress = silent, server: Address | None = None, offline: bool = True
    ) -> None:
        self.home = home
        self._progress, self._server, self._offline = progress, server, offline

    @classmethod
    def of(cls, settings: Settings, progress: Progress = silent) -> "Catalog":
        if "home" not in settings.model_fields_set:
            # Earlier releases left the default home open to others. A home that the user chose may be shared.
            with suppress(OSError):
                settings.home.chmod(0o700)
        return cls(settings.home, progress, Address.of(settings), settings.offline)

    def graph(self, name: str) -> "Graph":
        """Open a graph, which the caller closes. It stays as it is, whatever updates follow."""
        return self._graph(name, self._lease(name))

    def linker(self, name: str) -> "Linker":
        return self._linker(name, self._lease(name))

    def open(self, name: str) -> tuple["Graph", "Linker"]:
        """Both of one version. If the graph lacks some of its sources, one line of progress says so."""
        lease = self._lease(name)
        if missing := lacking(read_info(lease.folder, name).sources):
            command = "kgarev graph fetch med" + ("" if name == MED else f" --name {name}")
            self._progress(f"The graph {name} lacks {missing}; `{command}` completes it.")
        linker = self._linker(name, lease.again())
        return self._graph(name, lease), linker

    def search(self, linker: "Linker", settings: Settings) -> "NameSearch":
        from kgarev.linking.approximate import NameSearch
        from kgarev.models.encoder import SentenceEncoder

        encoder = (
            None if settings.lexical else SentenceEncoder(settings.encoder, settings.device, self._progress)
        )
        return NameSearch(linker, encoder, self.home / "vectors", self._progress)

    def version(self, name: str) -> Path | None:
        """Differs once the graph was updated or replaced, or its database was read again."""
        return versions.current(self._slot(name))

    def info(self, name: str) -> GraphInfo:
        with closing(self._lease(name)) as lease:
            return read_info(lease.folder, name)

    def data(self, name: str) -> "GraphData":
        """The whole of a stored graph, as a loader would give it."""
        from kgarev.graph.update.stored import read_stored

        self._refuse_server(name, "export its edges as a table, and use that")
        with closing(self._lease(name)) as lease:
            return read_stored(lease.folder, read_info(lease.folder, name))

    def schema(self, name: str) -> Schema:
        return self.info(name).schema

    def names(self) -> list[str]:
        """The graphs that are stored. A built-in one is among them once it was used."""
        slots = (self.home / "graphs").glob("*")
        return sorted(
            slot.name for slot in slots if versions.NAME.fullmatch(slot.name) and versions.current(slot)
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
        report: LoadReport | None = None,
        replace: bool = False,
    ) -> GraphInfo:
        """Read files into a graph. If the name is taken, this is its next version, once it is whole.

        Without `replace` it refuses to overwrite a built-in graph, or what `update` has changed.
        """
        from kgarev.graph.loaders.detect import read_graph

        report = report or LoadReport()
        details = options or TableOptions(), report, self._progress
        return self._publish(name, lambda: read_graph(paths, format, synonyms, *details), replace, report)

    def fetch(
        self,
        release: str,
        name: str,
        synonyms: Path | None = None,
        report: LoadReport | None = None,
        replace: bool = False,
    ) -> GraphInfo:
        """Download a public release, keep its files, and load it."""
        from kgarev.graph.loaders.download import fetch

        self._check_name(name, replace)
        if not replace:
            self._refuse_loss(name)
        files = fetch(release, self._downloader(_FETCH_SECONDS))
        return self.load(files, name, release, synonyms, report=report, replace=replace)

    def fetch_med(
        self,
        name: str = MED,
        copies: Path | None = None,
        synonyms: Path | None = None,
        report: LoadReport | None = None,
        replace: bool = False,
    ) -> GraphInfo:
        """Build `med` with every source that can be had, from its publisher or from a folder of `copies`.

        Without `replace`, a stored one keeps its sources and what the user has changed.
        """
        self._check_name(name, replace or name == MED)
        with self._writing(name), self._alone(name, f"build the graph {name}"):
            return self._publish_med(name, copies, synonyms, report or LoadReport(), replace, _FETCH_SECONDS)

    def store(self, name: str, data: "GraphData", replace: bool = False) -> GraphInfo:
        return self._publish(name, lambda: data, replace, LoadReport())

    def update(self, name: str, update: "Update", report: LoadReport) -> "Updated":
        """All of it or nothing. Readers keep the version that they opened."""
        from kgarev.graph.update.next_version import write_update

        self._refuse_server(name, "update a stored graph with --graph NAME, and push that")
        self.info(name)
        slot = self._slot(name)
        with (
            self._writing(name),
            versions.publishing(slot, f"the graph {name}") as folder,
            closing(self._lease(name)) as old,
        ):
            info = read_info(old.folder, name)
            return write_update(
                old.folder, folder, info, update, self._reviewed(name), report, self._progress
            )

    def push(self, name: str, batch: int, replace: bool) -> "Pushed":
        from kgarev.graph.update.push import push

        self._refuse_server(name, "say which stored graph to push with --graph NAME")
        with closing(self._lease(name)) as lease:
            return push(
                lease.folder, read_info(lease.folder, name), self._address(), batch, replace, self._progress
            )

    def refresh(self, force: bool = True) -> None:
        """Read the server's database again. Without `force`, only if it is seen to have changed."""
        from kgarev.graph.stores.neo4j.connection import Connection
        from kgarev.graph.update.mirror import refresh

        address = self._address()
        with self._writing(SERVER_GRAPH), closing(Connection(address)) as connection:
            refresh(self._mirror(address), connection, self._reviewed(SERVER_GRAPH), force, self._progress)

    def delete(self, name: str) -> list[str]:
        """Delete a graph with what was trained for it, and name each thing. A server's own data stays."""
        if not any(self._slot(name).glob("*")):
            raise self._unknown(name)
        graph = "the local copy of the database" if self.server_of(name) else f"the graph {name}"
        # The graph goes last, so that after a kill the same command finishes the work.
        slots = {
            f"the reviewer of {name}": self.reviewer_slot(name),
            f"the deep reviewer of {name}": deep_slot(self.reviewer_slot(name)),
            f"the proposer of {name}": self.proposer_slot(name),
            graph: self._slot(name),
        }
        with self._writing(name):
            return versions.withdraw_all(slots)[::-1]

    def _graph(self, name: str, lease: versions.Lease) -> "Graph":
        from kgarev.graph.graph import Graph

        info = read_info(lease.folder, name)
        if not (address := self.server_of(name)):
            from kgarev.graph.stores.embedded import LadybugStore

            return Graph(info, lease, LadybugStore(lease.folder, cure(name)))
        from kgarev.graph.stores.neo4j.connection import Connection
        from kgarev.graph.stores.neo4j.store import Neo4jStore

        with ExitStack() as failure:
            store = Neo4jStore(lease.folder, info.schema, failure.enter_context(closing(Connection(address))))
            failure.pop_all()
        return Graph(info, lease, store)

    def _linker(self, name: str, lease: versions.Lease) -> "Linker":
        from kgarev.linking.index import FOLDER
        from kgarev.linking.linker import Linker

        return lease.held_by(Linker(lease.folder / FOLDER, read_info(lease.folder, name).fingerprint))

    def _slot(self, name: str) -> Path:
        address = self.server_of(name)
        return (
            self._mirror(address) if address else self.home / "graphs" / versions.checked_name(name, "graph")
        )

    def _mirror(self, address: Address) -> Path:
        return self.home / "servers" / f"{SERVER_GRAPH}.{address.digest}"

    def _address(self) -> Address:
        if self._server is None:
            raise InputError(
                "No server is chosen; set NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD in the environment, or "
                "name the file that holds them with --settings .env."
            )
        return self._server

    def _refuse_server(self, name: str, advice: str) -> None:
        if self.server_of(name):
            raise InputError(f"The graph {name} is the database at NEO4J_URI, which is only read; {advice}.")

    def _reviewed(self, name: str) -> list[str]:
        """The fingerprints of the versions that the graph's reviewer can judge from."""
        with suppress(StoredDataError):
            if folder := versions.current(self.reviewer_slot(name)):
                return [fingerprint_of(folder)]
        return []

    def _lease(self, name: str) -> versions.Lease:
        """A built-in graph is built on first use, and a graph that needs it is upgraded."""
        slot = self._slot(name)
        if self.server_of(name):
            self.refresh(force=False)
        elif name in BUILT_IN and versions.current(slot) is None:
            self._build(name)
        elif self._is_outdated(name):
            self._upgrade(name)
        if (lease := versions.lease(slot)) is None:
            raise self._unknown(name)
        return lease

    def _build(self, name: str) -> None:
        with self._writing(name), self._alone(name, f"build the graph {name}"):
            if versions.current(self._slot(name)) is not None:
                return
            self._progress(f"Building the graph {name} (first use only)")
            if name == MED:
                self._publish_med(name, None, None, LoadReport(), True, _FIRST_USE_SECONDS)
            else:
                from kgarev.graph.loaders.hpo import installed_folder

                self.load([installed_folder()], name, "hpo", replace=True)

    def _publish_med(
        self,
        name: str,
        copies: Path | None,
        synonyms: Path | None,
        report: LoadReport,
        replace: bool,
        seconds: float,
    ) -> GraphInfo:
        from kgarev.graph.loaders.synonyms import read_synonyms, with_synonyms
        from kgarev.graph.update.fetch_med import fetch_med

        table = read_synonyms(synonyms) if synonyms else None
        with self._writing(name), versions.publishing(self._slot(name), f"the graph {name}") as folder:
            current = None if replace else versions.current(self._slot(name))
            old = (current, read_info(current, name)) if current else None
            if old and not old[1].sources:
                raise InputError(
                    f"The graph that is stored as {name} was not built from med's sources; choose another "
                    "--name, or add --replace to overwrite it."
                )
            data = fetch_med(old, copies, self._downloader(seconds), self._progress)
            if table:
                data = with_synonyms(data, *table, report)
            return self._write(folder, name, data, report, edited=bool(table or (old and old[1].edited)))

    def _downloader(self, seconds: float) -> "Downloader":
        from kgarev.graph.loaders.download import Downloader

        return Downloader(self.home / "downloads", self._progress, self._offline, seconds)

    def _is_outdated(self, name: str) -> bool:
        if (lease := versions.lease(self._slot(name))) is None:
            return False
        with closing(lease):
            return needs_upgrade(lease.folder, name)

    def _upgrade(self, name: str) -> None:
        from kgarev.graph.update.hpo_upgrade import write_upgrade

        slot = self._slot(name)
        with (
            versions.writing(f"the upgrade of the graph {name}", self.home),
            self._alone(name, f"upgrade the graph {name}"),
        ):
            if not self._is_outdated(name):
                return
            self._progress(f"Upgrading the graph {name}, which an earlier release stored (once only)")
            with versions.publishing(slot, f"the graph {name}", _WAIT_SECONDS) as folder:
                if (old := versions.current(slot)) is None:
                    raise self._unknown(name)
                write_upgrade(old, folder, read_info(old, name), self._reviewed(name), self._progress)

    @contextmanager
    def _alone(self, name: str, task: str) -> Iterator[None]:
        """For work that any reader may start, and that only one should do."""
        slot = self._slot(name)
        versions.make_private(slot.parent)
        lock = FileLock(slot.with_name(f".{name}.first-use.lock"))
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            self._progress(f"Waiting for another process to {task}")
            held = lock.acquire()
        with held:
            yield

    def _publish(
        self, name: str, read: Callable[[], "GraphData"], replace: bool, report: LoadReport
    ) -> GraphInfo:
        self._check_name(name, replace)
        slot = self._slot(name)
        with self._writing(name), versions.publishing(slot, f"the graph {name}") as folder:
            if not replace:
                self._refuse_loss(name)
            data = read()
            if not replace:
                self._refuse_loss(name, data)
            return self._write(folder, name, data, report, edited=False)

    def _write(
        self, folder: Path, name: str, data: "GraphData", report: LoadReport, edited: bool
    ) -> GraphInfo:
        from kgarev.graph.update.load import write_all
        from kgarev.graph.update.reload import inherited

        info = dataclasses.replace(write_all(folder, name, data, self._progress), edited=edited)
        if old := versions.current(self._slot(name)):
            info = dataclasses.replace(info, ancestors=inherited(old, folder, info, self._reviewed(name)))
            report.notes.append(f"It takes the place of the graph that was stored as {name}.")
        write_info(folder, info)
        return info

    def _check_name(self, name: str, replace: bool) -> None:
        versions.checked_name(name, "graph")
        self._refuse_server(name, "choose another --name")
        if name in BUILT_IN and not replace:
            raise InputError(
                f"The name {name} belongs to a built-in graph; choose another --name, or add --replace to "
                "overwrite that."
            )

    def _refuse_loss(self, name: str, data: "GraphData | None" = None) -> None:
        """Where the stored graph does not record whether it was updated, the new `data` helps to tell."""
        from kgarev.graph.update.reload import shows_updates

        if (old := versions.current(self._slot(name))) is None:
            return
        info = read_info(old, name)
        if info.edited or (info.edited is None and data is not None and shows_updates(old, info, data)):
            raise InputError(
                f"The graph {name} holds changes from `graph add` or `graph remove`, which loading over it "
                "would discard; choose another --name, or add --replace to discard them."
            )

    def _writing(self, name: str) -> AbstractContextManager[None]:
        return versions.writing(f"the graph {name}", self.home)

    def _unknown(self, name: str) -> InputError:
        others = ", ".join(sorted({*BUILT_IN, *self.names()} - {name}))
        choose = f"choose one of {others}, or " if others else ""
        if self._server:
            choose += "leave out --graph for the database at NEO4J_URI, or "
        return InputError(f"No graph named {name} is stored; {choose}load it with `kgarev graph load`.")
