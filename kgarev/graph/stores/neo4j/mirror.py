"""What is kept on this machine of a database: its schema, its nodes' handles, and a snapshot."""

from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa

from kgarev.errors import StoredDataError
from kgarev.graph.cypher import Route
from kgarev.graph.snapshot import read_arrow, write_arrow
from kgarev.storage import versions

CURE = "run `kgarev graph refresh`"
_KIND, _VERSION = "server layout", 1
_FOLDER, _HANDLES = "server", "handles.arrow"
_STALE = "stale"


@dataclass(frozen=True)
class Mirror:
    """How to query a database that has been scanned, and how to tell that it has changed."""

    census: list[int | str]
    """If the database's differs, the mirror is out of date."""
    pushed: bool
    keys: dict[str, list[str]]
    routes: dict[str, Route]

    def write(self, folder: Path, handles: pa.Table) -> None:
        (folder / _FOLDER).mkdir()
        write_arrow(folder / _FOLDER / _HANDLES, handles)
        versions.write_manifest(folder / _FOLDER, _KIND, _VERSION, asdict(self))

    @classmethod
    def read(cls, folder: Path) -> "Mirror":
        fields = versions.read_manifest(folder / _FOLDER, _KIND, _VERSION, CURE)
        try:
            routes = {key: Route(**route) for key, route in fields["routes"].items()}
            return cls(fields["census"], fields["pushed"], fields["keys"], routes)
        except (KeyError, TypeError, AttributeError) as error:
            raise StoredDataError(f"The {_KIND} in {folder} is damaged; {CURE}.") from error


def read_handles(folder: Path) -> pa.Table:
    return read_arrow(folder / _FOLDER / _HANDLES, CURE)


def mark_stale(folder: Path) -> None:
    (folder / _STALE).touch()


def is_stale(folder: Path) -> bool:
    return (folder / _STALE).exists()
