"""The schemas of the graphs that are stored or can be fetched, read without opening or building any."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import StoredDataError
from kgarev.graph.catalog import Catalog
from kgarev.graph.manifest import read_info
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.storage import versions


@dataclass(frozen=True)
class KnownGraph:
    """A stored graph, or what `kgarev graph fetch NAME` would store."""

    name: str
    schema: Schema
    stored: bool


def known_graphs(home: Path) -> Iterator[KnownGraph]:
    """The stored ones first. One that is damaged is passed over."""
    for name in Catalog(home).names():
        with suppress(StoredDataError):
            if folder := versions.current(home / "graphs" / name):
                yield KnownGraph(name, read_info(folder, name).schema, stored=True)
    from kgarev.graph.loaders import biokg, hetionet
    from kgarev.graph.loaders.med import schema as med

    for name, relations in (
        (med.NAME, med.RELATIONS),
        ("hetionet", hetionet.RELATIONS),
        ("biokg", biokg.RELATIONS),
    ):
        yield KnownGraph(name, _schema_of(relations), stored=False)


def _schema_of(relations: Sequence[Relation]) -> Schema:
    types = sorted({end for relation in relations for end in (relation.head, relation.tail)})
    return Schema(tuple(map(NodeType, types)), tuple(relations))
