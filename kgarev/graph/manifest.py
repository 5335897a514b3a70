"""What is known of a stored graph without opening its store."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from kgarev import storage
from kgarev.errors import StoredDataError
from kgarev.graph.schema import NodeType, Relation, Schema

_KIND = "graph"
_VERSION = 2
"""Format 1 is format 2 with no snapshot, ancestors or shared relation IDs, and keys that are row numbers."""


@dataclass(frozen=True)
class GraphInfo:
    name: str
    format: str
    fingerprint: str
    credit: str
    schema: Schema
    ancestors: tuple[str, ...] = ()
    """The fingerprints that it had before each update, oldest first."""

    @property
    def nodes(self) -> int:
        return sum(kind.count for kind in self.schema.types)

    @property
    def edges(self) -> int:
        return sum(relation.count for relation in self.schema.relations)


def cure(name: str) -> str:
    return f"run `kgarev graph delete {name}`, then load it again"


def write_info(folder: Path, info: GraphInfo) -> None:
    storage.write_manifest(folder, _KIND, _VERSION, asdict(info))


def read_info(folder: Path, name: str) -> GraphInfo:
    manifest = storage.read_manifest(folder, _KIND, _VERSION, cure(name))
    try:
        fields = manifest["format"], manifest["fingerprint"], manifest["credit"]
        ancestors = tuple(manifest.get("ancestors", ()))
        return GraphInfo(name, *fields, schema_from(manifest["schema"]), ancestors)
    except (KeyError, TypeError) as error:
        raise StoredDataError(f"The graph in {folder} is damaged; {cure(name)}.") from error


def schema_from(fields: dict[str, Any]) -> Schema:
    """The inverse of `asdict`, after a trip through JSON."""
    return Schema(
        tuple(NodeType(**kind | {"aliases": tuple(kind["aliases"])}) for kind in fields["types"]),
        tuple(Relation(**each | {"overlaps": tuple(each["overlaps"])}) for each in fields["relations"]),
    )
