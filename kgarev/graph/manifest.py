"""What is known of a stored graph without opening its store."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from kgarev.errors import StoredDataError
from kgarev.graph.migration import was_causal
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.storage import versions

_KIND = "graph"
_VERSION = 3
"""Format 2 lacks `edited` and the relations' `causal`, and holds false denials from the HPO.

Format 1 is format 2 with no snapshot, ancestors or shared relation IDs, and keys that are row numbers.
"""


@dataclass(frozen=True)
class SourceInfo:
    """One of the publishers' tables that a graph is made of, or is meant to be."""

    name: str
    release: str
    credit: str
    holds: str
    """Its kinds of fact, in words: "approved uses of drugs"."""
    missing: str = ""
    """Why the graph lacks it. Empty if the graph has it."""

    @property
    def citation(self) -> str:
        """Its name and release."""
        return f"{self.name}, release {self.release}"


@dataclass(frozen=True)
class GraphInfo:
    """A stored graph's name, origin and schema."""

    name: str
    format: str
    fingerprint: str
    credit: str
    schema: Schema
    ancestors: tuple[str, ...] = ()
    """The fingerprints that it had before each update, oldest first."""
    edited: bool | None = False
    """Whether `graph add` or `graph remove` has changed it since it was loaded. None if that is unknown."""
    sources: tuple[SourceInfo, ...] = ()
    """Empty unless it is built from several publishers' tables, as `med` is."""

    @property
    def missing(self) -> list[SourceInfo]:
        """The sources that `graph fetch` has yet to add."""
        return [source for source in self.sources if source.missing]

    @property
    def nodes(self) -> int:
        return sum(kind.count for kind in self.schema.types)

    @property
    def edges(self) -> int:
        return sum(relation.count for relation in self.schema.relations)


def lacking(sources: Iterable[SourceInfo]) -> str:
    """The missing ones among the sources, by their reasons: "MAxO, repoDB (no connection)"."""
    by_reason = defaultdict(list)
    for source in sources:
        if source.missing:
            by_reason[source.missing].append(source.name)
    return " and ".join(f"{', '.join(names)} ({reason})" for reason, names in by_reason.items())


def cure(name: str) -> str:
    return f"load it again with --replace, or run `kgarev graph delete {name}`"


def write_info(folder: Path, info: GraphInfo) -> None:
    versions.write_manifest(folder, _KIND, _VERSION, asdict(info))


def read_info(folder: Path, name: str) -> GraphInfo:
    manifest = versions.read_manifest(folder, _KIND, _VERSION, cure(name))
    try:
        fields = manifest["format"], manifest["fingerprint"], manifest["credit"]
        ancestors = tuple(manifest.get("ancestors", ()))
        sources = tuple(SourceInfo(**source) for source in manifest.get("sources", ()))
        schema = schema_from(manifest["schema"])
        return GraphInfo(name, *fields, schema, ancestors, _edited(manifest), sources)
    except (KeyError, TypeError) as error:
        raise StoredDataError(f"The graph in {folder} is damaged; {cure(name)}.") from error


def needs_upgrade(folder: Path, name: str) -> bool:
    """Whether its rows must be rewritten before they are served. Other old graphs are read as they are."""
    manifest = versions.read_manifest(folder, _KIND, _VERSION, cure(name))
    return manifest.get("format") == "hpo" and int(manifest["format_version"]) < 3


def schema_from(fields: dict[str, Any]) -> Schema:
    """The inverse of `asdict`, after a trip through JSON."""
    return Schema(
        tuple(NodeType(**kind | {"aliases": tuple(kind["aliases"])}) for kind in fields["types"]),
        tuple(map(_relation_from, fields["relations"])),
    )


def _relation_from(fields: dict[str, Any]) -> Relation:
    causal = fields["causal"] if "causal" in fields else was_causal(fields["id"], fields["name"])
    overlaps, opposites = tuple(fields["overlaps"]), tuple(fields.get("opposites", ()))
    return replace(Relation(**fields), overlaps=overlaps, opposites=opposites, causal=causal)


def _edited(manifest: dict[str, Any]) -> bool | None:
    """Format 1 had no updates. In format 2 only they make ancestors, but one of synonyms makes none."""
    if manifest["format_version"] == 1:
        return False
    edited: bool | None = manifest.get("edited", True if manifest["ancestors"] else None)
    return edited
